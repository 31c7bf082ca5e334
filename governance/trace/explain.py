"""Explains why code exists: the stories that it serves, and by which chain of use."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from governance.code.codebase import Codebase
from governance.code.facts import MODULE, TYPE, Definition
from governance.code.nodes import node, place_of
from governance.code.roles import TEST
from governance.code.surfaces.linked import Entrance
from governance.code.surfaces.model import Part
from governance.records.model import Decision, Record, Rule
from governance.trace.claims import Cover, handler_node
from governance.trace.graph import Graph
from governance.trace.links import Links
from governance.trace.surfaces import Surfaces


class ChainStep(NamedTuple):
    path: str
    line: int
    #: None for a file, or its top-level statements.
    symbol: str | None


class Reason(NamedTuple):
    #: None for `@untraced`, whose reason is then the note.
    record: Record | None
    note: str
    #: From the marked code to the code in question.
    chain: list[ChainStep]


class Explanation(NamedTuple):
    symbol: str | None
    line: int
    #: direct, inherited, unclaimed, support, baselined, doubtful, drift, test or exempt.
    state: str
    reasons: list[Reason]
    #: The kind and name of each surface that it handles.
    surfaces: list[str]


class Why(NamedTuple):
    path: str
    explanations: list[Explanation]
    decisions: list[Decision]
    rules: list[Rule]


def explain(links: Links, surfaces: Surfaces, path: str, subject: Definition | Entrance | None) -> Explanation:
    """Explain a definition, a registration with an inline handler, or with neither the file's top level."""
    codebase = surfaces.codebase
    coverage = surfaces.coverage
    definition = None
    if isinstance(subject, Definition):
        definition = subject
        here = ChainStep(path, subject.line, subject.symbol)
        target = coverage.graph.node_of(path, subject.symbol, subject.unit)
    elif subject:
        here = ChainStep(path, subject.line, symbol=None)
        target = subject.part
    else:
        here = _top_of(path)
        target = node(path)

    direct = []
    if not isinstance(subject, Entrance):
        direct = [cover for cover in links.covers if cover.path == path and _covers(cover, definition)]
    entrances = [item for item in surfaces.entrances if item is subject or handler_node(item) == target]
    surface_names = []
    for entrance in entrances:
        direct += [claim.cover for claim in surfaces.claims(entrance)]
        surface_names += [f"{entrance.kind} {name}" for name in surfaces.namer.names(entrance)]

    reasons = {cover.record: Reason(cover.record, _note(cover), [here]) for cover in direct if _is_reason(cover)}
    is_reached = target in coverage.serving or target in coverage.supported
    if is_reached and codebase.sources.settings.inherit:
        for cover, route in _routes_to(target, links, coverage.graph):
            if cover.record not in reasons and _is_reason(cover):
                reasons[cover.record] = Reason(cover.record, _note(cover), _chain(codebase, cover, route, here))

    linked = codebase.files.get(path)
    unit = coverage.graph.unit_of(target)
    # The first that holds is the state.
    states = {
        TEST: (linked is not None and linked.role == TEST) or (definition is not None and definition.test),
        "direct": bool(direct),
        "drift": unit in coverage.drift or node(path, here.symbol or MODULE) in coverage.drift,
        "inherited": target in coverage.serving or bool(reasons),
        "support": target in coverage.supported,
        "unclaimed": target in coverage.covered or bool(entrances),
        "baselined": unit in coverage.baselined,
        "doubtful": unit in coverage.doubtful,
    }
    state = next((name for name, holds in states.items() if holds), "exempt")
    return Explanation(
        symbol=here.symbol, line=here.line, state=state, reasons=list(reasons.values()), surfaces=surface_names
    )


def _top_of(path: str) -> ChainStep:
    return ChainStep(path, line=1, symbol=None)


def _routes_to(target: str, links: Links, graph: Graph) -> list[tuple[Cover, list[str]]]:
    """Return each cover with each route from one of its nodes to the target, the shortest routes first."""
    steps = graph.next_steps_to(target)
    routes = []
    for cover in links.covers:
        routes += [(cover, list(_route(steps, name))) for name in links.nodes(cover) if name in steps]

    def shortest_first(item: tuple[Cover, list[str]]) -> tuple[int, list[str]]:
        _, route = item
        return len(route), route

    return sorted(routes, key=shortest_first)


def _is_reason(cover: Cover) -> bool:
    """Return whether a cover explains its code, as a marker that is reported as wrong does not."""
    return cover.record is not None or cover.is_exemption


def _note(cover: Cover) -> str:
    return cover.marker.reason if cover.marker and cover.record is None else ""


def _covers(cover: Cover, definition: Definition | None) -> bool:
    marker = cover.marker
    if marker is None:
        return True
    if definition is None:
        return MODULE in marker.units
    named = definition.kind == TYPE and marker.first_line <= definition.line <= marker.last_line
    return named or definition.symbol in marker.covers


def _route(steps: dict[str, str | None], start: str | None) -> Iterator[str]:
    while start:
        yield start
        start = steps[start]


def _chain(codebase: Codebase, cover: Cover, route: list[str], end: ChainStep) -> list[ChainStep]:
    """Return the steps from a cover along a route to `end`, without repeats."""
    start = _top_of(cover.path)
    if cover.marker:
        start = ChainStep(cover.path, cover.marker.line, cover.marker.symbol)
    steps = [_step(codebase, cover, name, following) for name, following in pairwise(route)]
    chain = [start]
    for step in (*steps, end):
        previous = chain[-1]
        if (step.path, step.symbol) != (previous.path, previous.symbol):
            chain.append(step)
    return chain


def _step(codebase: Codebase, cover: Cover, name: str, following: str) -> ChainStep:
    """Return the place in a node that uses the following one: a method, where the graph has the whole class."""
    path, unit = place_of(name)
    facts = codebase.sources.facts(path)
    part = next((part for part in map(Part._make, facts.parts) if part.name == unit), None)
    if part and part.lines:
        first_line, _ = part.lines[0]
        return ChainStep(path, first_line, symbol=None)
    inside = [item for item in facts.definitions if unit in (item.unit, item.symbol)]
    if not inside:
        return _top_of(path)
    users = [item for item in inside if place_of(following) in codebase.resolver.used_by(path, item.symbol)]
    marked = []
    if cover.marker and path == cover.path:
        marked = [item for item in users if item.symbol in cover.marker.covers]
    best = (marked or users or inside)[0]
    return ChainStep(path, best.line, best.symbol)
