"""What a worksheet lists: each piece of code that one marker claims, with the surfaces that it handles."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from governance.code.surfaces.naming import Surface
from governance.spec.targets import LinkPlace, place_for
from governance.trace.analysis import Analysis
from governance.trace.claims import handler_node

#: The kind of a library's public definition, which stands in for a surface.
EXPORT = "export"


class Handler(NamedTuple):
    kind: str
    #: Its surfaces' names, the shortest first.
    names: tuple[str, ...]
    path: str
    line: int
    #: Empty for an inline handler, and for a whole file.
    symbol: str
    #: Where the markers go. There are several only if nothing tells two inline handlers apart.
    places: tuple[LinkPlace, ...]
    #: Its nodes in the graph of use.
    nodes: tuple[str, ...]
    #: The files that register it.
    registered_in: tuple[str, ...]
    is_unclaimed: bool

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def at(self) -> str:
        """Where to read it: PATH:SYMBOL, PATH:LINE for an inline handler, or PATH."""
        if self.symbol:
            return f"{self.path}:{self.symbol}"
        return f"{self.path}:{self.line}" if self.line > 1 else self.path

    def is_in(self, folder: str) -> bool:
        """Return whether a folder or a file holds it or its registration. An empty one is the root."""
        return not folder or any(f"{path}/".startswith(f"{folder}/") for path in (self.path, *self.registered_in))


def handlers_of(analysis: Analysis) -> list[Handler]:
    """Return the handlers of all surfaces, claimed or not, in the order of their files and lines."""
    by_place: dict[LinkPlace, list[Surface]] = defaultdict(list)
    for surface in analysis.surfaces.named():
        by_place[place_for(surface.entrance)].append(surface)
    by_identity: dict[tuple[str, str, str], list[LinkPlace]] = defaultdict(list)
    for place, surfaces in by_place.items():
        first = _shortest_first(surfaces)[0]
        by_identity[first.path, first.symbol or "", first.name].append(place)
    handlers = []
    for places in by_identity.values():
        surfaces = [surface for place in places for surface in by_place[place]]
        handlers.append(_handler(analysis, _shortest_first(surfaces), places))
    return handlers


def _shortest_first(surfaces: Sequence[Surface]) -> list[Surface]:
    return sorted(surfaces, key=lambda surface: (len(surface.name), surface.name))


def _handler(analysis: Analysis, surfaces: Sequence[Surface], places: Sequence[LinkPlace]) -> Handler:
    first = surfaces[0]
    entrances = [surface.entrance for surface in surfaces]
    return Handler(
        kind=first.kind,
        names=tuple(dict.fromkeys(surface.name for surface in surfaces)),
        path=first.path,
        line=first.line,
        symbol=first.symbol or "",
        places=tuple(places),
        nodes=tuple(dict.fromkeys(map(handler_node, entrances))),
        registered_in=tuple(dict.fromkeys(entrance.file for entrance in entrances)),
        is_unclaimed=any(map(analysis.surfaces.is_unclaimed, entrances)),
    )
