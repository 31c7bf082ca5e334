"""Which markers and `paths` claim which surfaces."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from governance.code.facts import Marker
from governance.code.nodes import node, place_of
from governance.code.surfaces.linked import Entrance
from governance.records.model import Record, Story


class Cover(NamedTuple):
    """A reason for code to exist. Without a marker it is a story's `paths`, and covers the file."""

    path: str
    marker: Marker | None
    #: None for `@untraced`, and for a marker that is reported as wrong.
    record: Record | None

    @property
    def is_exemption(self) -> bool:
        return self.marker is not None and self.marker.kind == "untraced"

    @property
    def is_retired(self) -> bool:
        return isinstance(self.record, Story) and self.record.status == "retired"


class Claim(NamedTuple):
    cover: Cover
    #: Whether the marker is on a file, a class or a function around the handler, and so may not be meant for it.
    encloses: bool = False


class Claims:
    def __init__(self, entrances: Sequence[Entrance], covers: Sequence[Cover]) -> None:
        #: The claims that count. An entrance with none is left out.
        self.on: dict[Entrance, list[Claim]] = {}
        #: The nodes of the surfaces that each cover claims, even if its story is retired.
        self.nodes: dict[Cover, list[str]] = {}
        by_path: dict[str, list[Cover]] = defaultdict(list)
        for cover in covers:
            by_path[cover.path].append(cover)
        for entrance in entrances:
            for claim in _claims_on(entrance, by_path):
                self.nodes.setdefault(claim.cover, []).extend(nodes_of(entrance))
                if not claim.cover.is_retired:
                    self.on.setdefault(entrance, []).append(claim)
        #: The files of the covers that claim anything. A path is much quicker to look up than a cover.
        self.paths = {cover.path for cover in self.nodes}


def handler_node(entrance: Entrance) -> str:
    """Return the node that stands for a handler: its own, or its registration's, or that of the unit around it."""
    if entrance.handler and entrance.is_definition:
        return node(entrance.handler_file, entrance.handler)
    if entrance.handler is None and entrance.part:
        return entrance.part
    return entrance.unit


def nodes_of(entrance: Entrance) -> list[str]:
    """Return what a claim on a surface makes used."""
    return [name for name in (handler_node(entrance), entrance.unit, entrance.part) if name]


def _claims_on(entrance: Entrance, covers: Mapping[str, Sequence[Cover]]) -> Iterator[Claim]:
    for path in dict.fromkeys((entrance.file, entrance.handler_file)):
        for cover in covers.get(path, ()):
            if path == entrance.file and _is_on_registration(entrance, cover.marker):
                yield Claim(cover)
            elif path == entrance.handler_file:
                if _is_on_handler(entrance, cover.marker):
                    yield Claim(cover)
                elif cover.marker and _encloses(entrance, cover.marker):
                    yield Claim(cover, encloses=True)


def _is_on_registration(entrance: Entrance, marker: Marker | None) -> bool:
    if entrance.is_file:
        return marker is None or marker.covers_file or marker.symbol == "default"
    if marker is None or not marker.parts:
        return False
    _, part_name = place_of(entrance.part)
    return part_name in marker.parts


def _is_on_handler(entrance: Entrance, marker: Marker | None) -> bool:
    """Return whether a story's `paths` hold the handler, or a marker is on it or inside it."""
    if marker is None or entrance.handler == "":
        return True
    if entrance.handler is None or marker.symbol is None or marker.parts:
        return False
    return f"{marker.symbol}.".startswith(f"{entrance.handler}.")


def _encloses(entrance: Entrance, marker: Marker) -> bool:
    if entrance.handler is None:
        return not marker.parts and marker.first_line <= entrance.line <= marker.last_line
    if entrance.handler in marker.covers or marker.covers_file:
        return True
    return not marker.parts and entrance.handler.startswith(f"{marker.symbol}.")
