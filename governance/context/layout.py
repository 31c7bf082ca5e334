"""Renders a briefing from any selection of its items."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import NamedTuple

from governance.context.items import SECTIONS, Item
from governance.context.templates import Rendered, Templates
from governance.util.tokens import byte_size

_ORDER = {section: number for number, section in enumerate(SECTIONS)}
_INDENT = "  "
_HEADING_MARKUP_BYTES = 5


class Selection(NamedTuple):
    #: The items that are shown.
    kept: Sequence[Item]
    #: Those whose IDs are listed as left out.
    named: Sequence[Item] = ()
    #: How many more are left out.
    unnamed: int = 0


class Layout:
    """Each item is rendered only once, and only if it is asked for."""

    def __init__(self, templates: Templates, notes: Sequence[str]) -> None:
        self._templates = templates
        self._notes = notes
        self._texts: dict[tuple[str, str], str] = {}
        #: The command that shows everything. It is set once something has to be left out.
        self.full_command = ""

    def render(self, selection: Selection) -> str:
        ordered = in_print_order(selection.kept)
        sections = []
        for name, title in SECTIONS.items():
            entries = list(self._entries([item for item in ordered if item.section == name]))
            if entries:
                sections.append({"name": name, "title": title, "entries": entries})
        ids_by_label: dict[str, list[str]] = {}
        for item in selection.named:
            label = "binding rule" if item.binding else item.kind
            ids_by_label.setdefault(label, []).append(item.id)
        values = {
            "sections": sections,
            "omitted": ids_by_label,
            "unnamed": selection.unnamed,
            "command": self.full_command,
            "notes": [*self._notes, *self._templates.faults.values()],
        }
        return self._templates.render("briefing", values)

    def size(self, selection: Selection) -> int:
        return byte_size(self.render(selection))

    def cost(self, item: Item, started: set[tuple[str, ...]]) -> int:
        """Return the bytes that an item adds, with its section's title and its leads unless they have `started`."""
        cost = byte_size(self._text(item)) + len("\n")
        if (item.section,) not in started:
            cost += len(SECTIONS[item.section]) + _HEADING_MARKUP_BYTES
        for depth, lead in enumerate(item.leads):
            if (item.section, *item.leads[: depth + 1]) not in started:
                cost += byte_size(self._lead(lead, depth)) + len("\n")
        return cost

    def size_at_most(self, item: Item) -> int:
        """Return a generous bound on an item's bytes, without rendering it."""
        return 2 * byte_size(self._texts.get(item.key) or repr(item.values)) + byte_size(repr(item.leads))

    def _entries(self, items: Sequence[Item]) -> Iterator[Rendered]:
        started: set[tuple[str, ...]] = set()
        for item in items:
            for depth, lead in enumerate(item.leads):
                if (item.section, *item.leads[: depth + 1]) not in started:
                    yield Rendered(self._lead(lead, depth))
            started.update(item.groups)
            yield Rendered(self._text(item))

    def _text(self, item: Item) -> str:
        # The index's last line has no ID, and changes with the lines above it.
        if item.key not in self._texts or not item.id:
            self._texts[item.key] = indent(self._templates.render(item.kind, item.values), _INDENT * len(item.leads))
        return self._texts[item.key]

    def _lead(self, lead: str, depth: int) -> str:
        return indent(self._templates.render("lead", {"text": lead}), _INDENT * depth)


def in_print_order(items: Sequence[Item]) -> list[Item]:
    """Return the items by section and position. Those with the same leads follow the first of them."""
    ordered = sorted(items, key=lambda item: (_ORDER[item.section], item.position, ":" in item.id, item.id))
    first_of: dict[tuple[str, ...], int] = {}
    places = {}
    for number, item in enumerate(ordered):
        places[item.key] = [*(first_of.setdefault(group, number) for group in item.groups), number]
    return sorted(ordered, key=lambda item: places[item.key])
