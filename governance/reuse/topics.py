"""The pieces of code that `--suggest` compares a story with: each surface, and the rest of each file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from governance.code.facts import TYPE
from governance.code.nodes import node, place_of
from governance.code.surfaces.model import PROGRAM
from governance.code.surfaces.naming import Surface
from governance.reuse.catalogue import Catalogue
from governance.reuse.symbols import Symbol
from governance.trace.analysis import Analysis
from governance.trace.claims import handler_node, nodes_of

#: A marker on a surface gives its story the code behind it too, so that code seldom needs one of its own.
_BEHIND_A_SURFACE = 0.45
_BESIDE_SURFACES = 0.6
_CLAIMED = 0.7


class Topic(NamedTuple):
    #: The definitions that say what it is about. A surface has one, which is made up for an inline handler.
    symbols: Sequence[Symbol]
    #: How ready gov is to offer it, from 0 to 1.
    preference: float
    surface: Surface | None = None


def topics_of(analysis: Analysis, catalogue: Catalogue) -> list[Topic]:
    """Return the topics in a catalogue's files. Support code, and code that only it uses, is in none."""
    catalogue.load(catalogue.paths)
    paths = set(catalogue.paths)
    coverage, table = analysis.coverage, analysis.codebase.surfaces
    surfaces = [surface for surface in analysis.surfaces.named() if surface.kind != PROGRAM and surface.path in paths]
    behind = coverage.graph.reach(name for entrance in table.entrances for name in nodes_of(entrance))
    support = {*table.support, *table.support.values()} | (coverage.supported - behind)
    # A marker on the class around a handler would claim every surface in it.
    around_handlers = {surface.entrance.unit for surface in surfaces}

    topics = list(_surface_topics(analysis, catalogue, surfaces))
    for path in catalogue.paths:
        symbols = [item for item in catalogue.symbols(path) if node(path, item.unit) not in around_handlers]
        symbols = [item for item in symbols if node(path, item.unit) not in support]
        if all(item.kind == TYPE for item in symbols):
            continue
        units = {node(path, item.unit) for item in symbols}
        preference = 1.0
        if surfaces:
            preference = _BESIDE_SURFACES if units.isdisjoint(behind) else _BEHIND_A_SURFACE
        topics.append(Topic(symbols, preference))
    return topics


def _surface_topics(analysis: Analysis, catalogue: Catalogue, surfaces: Sequence[Surface]) -> Iterator[Topic]:
    by_handler: dict[tuple[str, str | None], list[Surface]] = defaultdict(list)
    for surface in surfaces:
        by_handler[handler_node(surface.entrance), surface.symbol].append(surface)
    for served in by_handler.values():
        first = min(served, key=lambda surface: len(surface.name))
        defined = (item for item in catalogue.symbols(first.path) if item.symbol == first.symbol)
        inline = Symbol(first.path, "", first.kind, first.line, unit="", signature=first.name, doc="", body="")
        preference = _CLAIMED if analysis.surfaces.claims(first.entrance) else 1.0
        yield Topic([next(defined, inline)], preference, first)


def neighbours_of(analysis: Analysis, topics: Sequence[Topic]) -> list[set[int]]:
    """Return, for each topic, the numbers of those that it uses or that use it directly."""
    in_file: dict[str, int] = {}
    at_handler: dict[str, int] = {}
    for number, topic in enumerate(topics):
        if topic.surface:
            at_handler[handler_node(topic.surface.entrance)] = number
        else:
            in_file[topic.symbols[0].path] = number

    def topic_at(name: str) -> int | None:
        path, _ = place_of(name)
        return at_handler.get(name, in_file.get(path))

    neighbours: list[set[int]] = [set() for _ in topics]
    for user, used in analysis.coverage.graph.edges.items():
        one = topic_at(user)
        if one is None:
            continue
        for other in map(topic_at, used):
            if other is not None and other != one:
                neighbours[one].add(other)
                neighbours[other].add(one)
    return neighbours
