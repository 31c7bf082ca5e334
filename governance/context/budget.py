"""Fits whole items into a budget, names those that do not fit, and spends what is left on the index."""

import shlex
from collections.abc import Sequence

from governance.context.groups import grouped
from governance.context.items import Briefing, Item, index_item, index_remainder_item
from governance.context.layout import Layout, Selection, in_print_order
from governance.context.templates import Templates
from governance.records.model import Decision
from governance.util.tokens import BYTES_PER_TOKEN

DEFAULT_BUDGET = 2000

_NAME_SEPARATOR_BYTES = 2
#: After this many items in a row have not fitted, the room is taken to be full.
_MAX_MISFITS = 40


def fit(
    items: Sequence[Item],
    templates: Templates,
    *,
    budget: int,
    notes: Sequence[str],
    command: Sequence[str],
    index: Sequence[Decision] = (),
) -> Briefing:
    """Return a briefing of the items that fit in `budget` tokens, and of as much of the `index` as then does.

    `command` is the one that asked for this briefing. If items are left out, it is quoted with a budget that shows all.
    """
    layout = Layout(templates, notes)
    ranked = sorted(grouped(items), key=lambda item: (item.priority, item.kind, item.id))
    room = int(budget * BYTES_PER_TOKEN)
    layout.render(Selection(ranked[:1]))  # A fault in the repository's template is then known, and can be noted.

    # Memory takes only the room that is left over, and is not named when it is left out.
    wanted = list(ranked)
    while not (all_fit := _all_fit(layout, wanted, room)) and wanted and wanted[-1].section == "memory":
        wanted.pop()
    selection = Selection(wanted)
    if not all_fit:
        full_budget = int(sum(map(layout.size_at_most, ranked)) / BYTES_PER_TOKEN) // 1000 * 1000 + 2000
        layout.full_command = shlex.join([*command, "--budget", str(full_budget)])
        selection = _select(layout, wanted, room)

    lines = _index_lines(layout, selection, index, room)
    text = layout.render(selection._replace(kept=[*selection.kept, *lines]))
    has_content = bool(selection.kept or not all_fit or lines or notes or templates.faults)
    kept_keys = {item.key for item in selection.kept}
    return Briefing(
        text=text if has_content else "",
        items=in_print_order(selection.kept),
        omitted=[item for item in ranked if item.key not in kept_keys],
        indexed=[line.id for line in lines if line.id],
    )


def _all_fit(layout: Layout, items: Sequence[Item], room: int) -> bool:
    """Return whether all the items fit. Of a great many, only enough to fill the room are rendered."""
    spare = room
    started: set[tuple[str, ...]] = set()
    for item in items:
        spare -= layout.cost(item, started)
        started.update(item.groups)
        if spare < -room:
            return False
    return layout.size(Selection(items)) <= room


def _select(layout: Layout, ranked: Sequence[Item], room: int) -> Selection:
    """Return the items to show and to name, when not all can be shown."""
    kept = _estimate_kept(layout, ranked, room)
    while True:
        kept_keys = {item.key for item in kept}
        omitted = [item for item in ranked if item.key not in kept_keys]
        selection = _with_names(layout, kept, omitted, room)
        hides_binding_rule = any(item.binding for item in omitted[len(selection.named) :])
        if not kept or (layout.size(selection) <= room and not hides_binding_rule):
            return selection
        kept.pop()


def _estimate_kept(layout: Layout, ranked: Sequence[Item], room: int) -> list[Item]:
    """Return the items that seem to fit, judged by their sizes alone."""
    # Naming every binding rule comes before showing any, so each starts out with the room for its name.
    binding = [item for item in ranked if item.binding]
    frame_size = layout.size(Selection(kept=(), named=binding, unnamed=len(ranked)))
    all_names_size = sum(len(item.id) + _NAME_SEPARATOR_BYTES for item in ranked)
    spare = room - frame_size - min(room // 12, all_names_size)

    kept = []
    started: set[tuple[str, ...]] = set()
    misfits = 0
    for item in ranked:
        cost = layout.cost(item, started)
        if item.binding:
            cost -= len(item.id.encode()) + _NAME_SEPARATOR_BYTES
        misfits = 0 if cost <= spare else misfits + 1
        if misfits > _MAX_MISFITS:
            break
        if cost <= spare:
            kept.append(item)
            started.update(item.groups)
            spare -= cost
    return kept


def _with_names(layout: Layout, kept: Sequence[Item], omitted: Sequence[Item], room: int) -> Selection:
    """Return the selection that names as many of the omitted items as fit, by binary search."""

    def naming(count: int) -> Selection:
        return Selection(kept, named=omitted[:count], unnamed=len(omitted) - count)

    low, high = 0, len(omitted)
    while low < high:
        middle = (low + high + 1) // 2
        if layout.size(naming(middle)) <= room:
            low = middle
        else:
            high = middle - 1
    return naming(low)


def _index_lines(layout: Layout, selection: Selection, index: Sequence[Decision], room: int) -> list[Item]:
    """Return a line for each of the first decisions that fit beside a selection, and one that counts the others."""
    if not index:
        return []
    spare = room - layout.size(selection)
    lines: list[Item] = []
    started: set[tuple[str, ...]] = set()
    for rank, decision in enumerate(index):
        line = index_item(decision, rank)
        spare -= layout.cost(line, started)
        if spare < 0:
            break
        lines.append(line)
        started.update(line.groups)
    while lines:
        remainder = [index_remainder_item(len(index) - len(lines), len(lines))] if len(lines) < len(index) else []
        if layout.size(selection._replace(kept=[*selection.kept, *lines, *remainder])) <= room:
            return [*lines, *remainder]
        lines.pop()
    return []
