"""Every definition of the product, with why it exists."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from governance.code.facts import TYPE, Definition
from governance.code.nodes import node
from governance.records.model import Record
from governance.trace.analysis import Analysis
from governance.trace.claims import Cover
from governance.trace.coverage import is_test_hook

#: Shared code serves a great many records, and a few of them are enough to explain it.
_MAX_RECORDS = 3


class Piece(NamedTuple):
    symbol: str
    line: int
    #: direct, inherited, untraced, misnamed (its marker is reported as wrong), support, baselined, unclaimed or drift.
    state: str
    #: The stories and decisions that claim it, or else the nearest that use it.
    records: list[Record]
    #: What its `@untraced` says.
    reason: str = ""


def pieces_by_file(analysis: Analysis) -> dict[str, list[Piece]]:
    """Return the definitions of each file that has any, in the order of their paths and lines."""
    sorter = _Sorter(analysis)
    return {
        path: [sorter.piece(path, definition) for definition in _counted(analysis, path)]
        for path, linked in sorted(analysis.codebase.files.items())
        if linked.units
    }


def _counted(analysis: Analysis, path: str) -> Iterator[Definition]:
    """Yield the definitions that `gov trace` counts: no test and no type, and one for each symbol."""
    units = analysis.codebase.files[path].units
    seen = set()
    for definition in analysis.sources.facts(path).definitions:
        if definition.kind == TYPE or definition.test or definition.symbol in seen:
            continue
        if node(path, definition.unit) in units:
            seen.add(definition.symbol)
            yield definition


class _Sorter:
    def __init__(self, analysis: Analysis) -> None:
        self._coverage = analysis.coverage
        table = analysis.codebase.surfaces
        self._surfaces = table.handlers | table.registrations
        self._users = _nearest_records(analysis)
        #: The covers of each definition by its path and symbol. Those of a whole file have no symbol.
        self._covers: dict[tuple[str, str | None], list[Cover]] = defaultdict(list)
        for cover in analysis.links.covers:
            symbols = cover.marker.covers if cover.marker else [None]
            for symbol in symbols:
                self._covers[cover.path, symbol].append(cover)

    def piece(self, path: str, definition: Definition) -> Piece:
        symbol, line = definition.symbol, definition.line
        covers = [*self._covers.get((path, symbol), ()), *self._covers.get((path, None), ())]
        records = [cover.record for cover in covers if cover.record]
        if records:
            return Piece(symbol, line, "direct", list(dict.fromkeys(records)))
        reasons = [cover.marker.reason for cover in covers if cover.marker and cover.is_exemption]
        if reasons:
            return Piece(symbol, line, "untraced", [], reasons[0])
        if covers:
            return Piece(symbol, line, "misnamed", [])
        name = self._coverage.graph.node_of(path, symbol, definition.unit)
        state = "drift" if node(path, symbol) in self._coverage.drift else self._state(name)
        return Piece(symbol, line, state, self._users.get(name, []) if state == "inherited" else [])

    def _state(self, name: str) -> str:
        """Return the state of a node that no marker covers."""
        coverage = self._coverage
        unit = coverage.graph.unit_of(name)
        if unit in coverage.drift:
            return "drift"
        if name not in self._surfaces:
            name = unit
        if name in coverage.serving:
            return "inherited"
        if name in coverage.supported or (name in coverage.doubtful and is_test_hook(name)):
            return "support"
        if name in coverage.covered or name in self._surfaces:
            return "unclaimed"
        return "baselined"


def _nearest_records(analysis: Analysis) -> Mapping[str, list[Record]]:
    """Return, for each node that marked code uses, the records of the markers that reach it in the fewest steps."""
    links, edges = analysis.links, analysis.coverage.graph.edges
    nearest: dict[str, list[Record]] = {}
    frontier: dict[str, set[Record]] = defaultdict(set)
    for cover in links.covers:
        if cover.record:
            for name in links.nodes(cover):
                frontier[name].add(cover.record)
    while frontier:
        for name, records in frontier.items():
            nearest[name] = sorted(records, key=lambda record: record.full_id)[:_MAX_RECORDS]
        following: dict[str, set[Record]] = defaultdict(set)
        for name in frontier:
            for used in edges.get(name, ()):
                if used not in nearest:
                    following[used].update(nearest[name])
        frontier = following
    return nearest
