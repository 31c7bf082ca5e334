"""Fits whole items into a budget, and names those that do not fit."""

import shlex
from collections.abc import Sequence

from governance.context.items import SECTIONS, Briefing, Item
from governance.context.templates import Rendered, Templates
from governance.util.tokens import BYTES_PER_TOKEN, byte_size, tokens_in

DEFAULT_BUDGET = 2000

_ORDER = {section: number for number, section in enumerate(SECTIONS)}
_NAME_SEPARATOR_BYTES = 2
_HEADING_MARKUP_BYTES = 5


def fit(
    items: Sequence[Item], templates: Templates, *, budget: int, notes: Sequence[str], command: Sequence[str]
) -> Briefing:
    """Return a briefing of the items that fit in `budget` tokens.

    `command` is the one that asked for this briefing. If items are left out, it is quoted with a budget that shows all.
    """
    layout = _Layout(items, templates, notes)
    ranked = sorted(items, key=lambda item: (item.priority, item.kind, item.id))
    room = int(budget * BYTES_PER_TOKEN)

    layout.render(ranked[:1])  # A fault in the repository's template is then known, and can be noted.
    full_text = layout.render(ranked)
    if byte_size(full_text) <= room:
        has_content = bool(items or notes or templates.faults)
        return Briefing(full_text if has_content else "", _in_print_order(ranked), omitted=[])
    if ranked and ranked[-1].section == "memory":
        # Memory takes only the room that is left over, and is not named when it is left out.
        *others, memory = ranked
        briefing = fit(others, templates, budget=budget, notes=notes, command=command)
        return briefing._replace(omitted=[*briefing.omitted, memory])

    full_budget = tokens_in(full_text) // 1000 * 1000 + 1000
    layout.full_command = shlex.join([*command, "--budget", str(full_budget)])
    kept = _estimate_kept(layout, ranked, room)
    while True:
        kept_keys = {item.key for item in kept}
        omitted = [item for item in ranked if item.key not in kept_keys]
        name_count = _count_names_that_fit(layout, kept, omitted, room)
        unnamed = omitted[name_count:]
        text = layout.render(kept, named=omitted[:name_count], unnamed=len(unnamed))
        hides_binding_rule = any(item.binding for item in unnamed)
        if not kept or (byte_size(text) <= room and not hides_binding_rule):
            return Briefing(text, _in_print_order(kept), omitted)
        kept.pop()


class _Layout:
    """Renders a briefing from any selection of its items. Each item is rendered only once."""

    def __init__(self, items: Sequence[Item], templates: Templates, notes: Sequence[str]) -> None:
        self._templates = templates
        self._notes = notes
        self.texts = {item.key: Rendered(templates.render(item.kind, item.values)) for item in items}
        #: The command that shows everything. It is set once something has to be left out.
        self.full_command = ""

    def render(self, kept: Sequence[Item], *, named: Sequence[Item] = (), unnamed: int = 0) -> str:
        """Return the text that shows `kept`, lists the IDs of `named`, and counts `unnamed` more."""
        ordered = _in_print_order(kept)
        sections = []
        for name, title in SECTIONS.items():
            entries = [self.texts[item.key] for item in ordered if item.section == name]
            if entries:
                sections.append({"name": name, "title": title, "entries": entries})
        ids_by_label: dict[str, list[str]] = {}
        for item in named:
            label = "binding rule" if item.binding else item.kind
            ids_by_label.setdefault(label, []).append(item.id)
        values = {
            "sections": sections,
            "omitted": ids_by_label,
            "unnamed": unnamed,
            "command": self.full_command,
            "notes": [*self._notes, *self._templates.faults.values()],
        }
        return self._templates.render("briefing", values)


def _estimate_kept(layout: _Layout, ranked: Sequence[Item], room: int) -> list[Item]:
    """Return the items that seem to fit, judged by their sizes alone."""
    # Naming every binding rule comes before showing any, so each starts out with the room for its name.
    binding = [item for item in ranked if item.binding]
    frame_size = byte_size(layout.render((), named=binding, unnamed=len(ranked)))
    all_names_size = sum(len(item.id) + _NAME_SEPARATOR_BYTES for item in ranked)
    spare = room - frame_size - min(room // 12, all_names_size)

    kept = []
    started_sections = set()
    for item in ranked:
        cost = byte_size(layout.texts[item.key]) + len("\n")
        if item.section not in started_sections:
            cost += len(SECTIONS[item.section]) + _HEADING_MARKUP_BYTES
        if item.binding:
            cost -= byte_size(item.id) + _NAME_SEPARATOR_BYTES
        if cost <= spare:
            kept.append(item)
            started_sections.add(item.section)
            spare -= cost
    return kept


def _count_names_that_fit(layout: _Layout, kept: Sequence[Item], omitted: Sequence[Item], room: int) -> int:
    """Return how many of the omitted items can be named, by binary search."""
    low, high = 0, len(omitted)
    while low < high:
        middle = (low + high + 1) // 2
        text = layout.render(kept, named=omitted[:middle], unnamed=len(omitted) - middle)
        if byte_size(text) <= room:
            low = middle
        else:
            high = middle - 1
    return low


def _in_print_order(items: Sequence[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (_ORDER[item.section], item.position, ":" in item.id, item.id))
