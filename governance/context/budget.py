"""Fits whole items into a budget, and names those that do not fit."""

import shlex
from collections.abc import Sequence

from governance.context.items import SECTIONS, Briefing, Item
from governance.context.templates import Rendered, Templates
from governance.util.tokens import BYTES_PER_TOKEN, byte_size, tokens_in

DEFAULT_BUDGET = 2000

_ORDER = {section: number for number, section in enumerate(SECTIONS)}


def fit(
    items: Sequence[Item], templates: Templates, budget: int, notes: Sequence[str], command: Sequence[str]
) -> Briefing:
    """`command` is the one that asked for this briefing. With a larger budget it shows everything."""
    texts = {item[:2]: Rendered(templates.render(item.kind, item.values)) for item in items}
    ranked = sorted(items, key=lambda item: (item.claim, item.kind, item.id))
    room = int(budget * BYTES_PER_TOKEN)

    def page(kept: Sequence[Item], named: Sequence[Item], unnamed: int) -> str:
        sections = [
            {"name": name, "title": title, "entries": entries}
            for name, title in SECTIONS.items()
            if (entries := [texts[item[:2]] for item in _in_print_order(kept) if item.section == name])
        ]
        groups: dict[str, list[str]] = {}
        for item in named:
            groups.setdefault("binding rule" if item.binding else item.kind, []).append(item.id)
        values = {"sections": sections, "omitted": groups, "unnamed": unnamed, "command": everything}
        return templates.render("briefing", values | {"notes": [*notes, *templates.faults.values()]})

    everything = ""
    page(ranked[:1], (), 0)  # A fault of the repository's template is then known, and can be noted.
    whole = page(ranked, (), 0)
    if byte_size(whole) > room and ranked and ranked[-1].section == "memory":
        # Memory takes only the room that is left over, and none to be named in.
        rest = fit(ranked[:-1], templates, budget, notes, command)
        return rest._replace(omitted=[*rest.omitted, ranked[-1]])
    if byte_size(whole) <= room:
        return Briefing(whole if items or notes or templates.faults else "", _in_print_order(ranked), [])
    everything = shlex.join([*command, "--budget", str(tokens_in(whole) // 1000 * 1000 + 1000)])

    # Naming every binding rule comes before showing any, so each starts out with the room for its name.
    binding = [item for item in ranked if item.binding]
    spare = room - byte_size(page((), binding, len(ranked))) - min(room // 12, sum(len(item.id) + 2 for item in ranked))
    kept, sections = [], set()
    for item in ranked:
        cost = byte_size(texts[item[:2]]) + 1 + (0 if item.section in sections else len(SECTIONS[item.section]) + 5)
        cost -= byte_size(item.id) + 2 if item.binding else 0
        if cost <= spare:
            kept.append(item)
            sections.add(item.section)
            spare -= cost

    while True:
        taken = {item[:2] for item in kept}
        omitted = [item for item in ranked if item[:2] not in taken]
        low, high = 0, len(omitted)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (
                (middle, high)
                if byte_size(page(kept, omitted[:middle], len(omitted) - middle)) <= room
                else (low, middle - 1)
            )
        text = page(kept, omitted[:low], len(omitted) - low)
        unnamed = omitted[low:]
        if kept and (byte_size(text) > room or any(item.binding for item in unnamed)):
            kept.pop()
        else:
            return Briefing(text, _in_print_order(kept), omitted)


def _in_print_order(items: Sequence[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (_ORDER[item.section], item.position, ":" in item.id, item.id))
