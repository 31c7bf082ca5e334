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
    codebase, coverage = surfaces.codebase, surfaces.coverage
    definition = subject if isinstance(subject, Definition) else None
    here = ChainStep(path, subject.line if subject else 1, definition.symbol if definition else None)
    if isinstance(subject, Entrance):
        own, direct = subject.part, []
    else:
        own = coverage.graph.node_of(path, definition.symbol, definition.unit) if definition else node(path)
        direct = [cover for cover in links.covers if cover.path == path and _covers(cover, definition)]
    entrances = [item for item in surfaces.entrances if item is subject or handler_node(item) == own]
    direct += [claim.cover for entrance in entrances for claim in surfaces.claims(entrance)]
    reasons = {cover.record: Reason(cover.record, _note(cover), [here]) for cover in direct if _counts(cover)}
    if (own in coverage.serving or own in coverage.supported) and codebase.sources.settings.inherit:
        steps = coverage.graph.next_steps_to(own)
        routes = ((list(_route(steps, n)), c) for c in links.covers for n in links.nodes(c) if n in steps)
        for route, cover in sorted(routes, key=lambda found: (len(found[0]), found[0])):
            if cover.record not in reasons and _counts(cover):
                reasons[cover.record] = Reason(cover.record, _note(cover), _chain(codebase, cover, route, here))
    linked, unit = codebase.files.get(path), coverage.graph.unit_of(own)
    states = {
        TEST: (linked is not None and linked.role == TEST) or (definition is not None and definition.test),
        "direct": bool(direct),
        "drift": unit in coverage.drift or node(path, here.symbol or MODULE) in coverage.drift,
        "inherited": own in coverage.serving or bool(reasons),
        "support": own in coverage.supported,
        "unclaimed": own in coverage.covered or bool(entrances),
        "baselined": unit in coverage.baselined,
        "doubtful": unit in coverage.doubtful,
    }
    state = next((name for name, holds in states.items() if holds), "exempt")
    names = [f"{item.kind} {name}" for item in entrances for name in surfaces.namer.names(item)]
    return Explanation(here.symbol, here.line, state, list(reasons.values()), names)


def _counts(cover: Cover) -> bool:
    return cover.record is not None or (cover.marker is not None and cover.marker.kind == "untraced")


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
    """The graph joins whole classes. This names, in each, the method that takes the next step."""
    marker = cover.marker
    chain = [ChainStep(cover.path, marker.line, marker.symbol) if marker else ChainStep(cover.path, 1, None)]
    for name, following in pairwise(route):
        path, unit = place_of(name)
        facts = codebase.sources.facts(path)
        if lines := next((part.lines for part in map(Part._make, facts.parts) if part.name == unit), None):
            chain.append(ChainStep(path, lines[0][0], None))
            continue
        inside = [d for d in facts.definitions if unit in (d.unit, d.symbol)]
        users = [d for d in inside if place_of(following) in codebase.resolver.used_by(path, d.symbol)]
        marked = [d for d in users if marker and path == cover.path and d.symbol in marker.covers]
        user = next(iter(marked or users or inside), None)
        chain.append(ChainStep(path, user.line, user.symbol) if user else ChainStep(path, 1, None))
    chain.append(end)
    return [chain[0], *(b for a, b in pairwise(chain) if (a.path, a.symbol) != (b.path, b.symbol))]
