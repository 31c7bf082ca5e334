"""Links one file: its units, and the edges that leave them."""

import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from governance.code.dialect import extensions
from governance.code.facts import MODULE, TYPE, Definition, Facts, Marker
from governance.code.nodes import node
from governance.code.resolve import Resolver, Target
from governance.code.roles import SOURCE, is_served_from_test_folder
from governance.code.surfaces.linking import link_wiring
from governance.code.surfaces.manifests import FrameworksInUse
from governance.code.surfaces.parts import set_apart


class Linked(NamedTuple):
    """What a run needs to know about a file without opening its facts. It holds only plain values."""

    digest: str
    role: str
    #: The nodes that can be drift, each with the number of definitions in it.
    units: dict[str, int]
    edges: dict[str, tuple[str, ...]]
    #: Edges that lead here from another file's nodes: from a type to its methods.
    adopted: tuple[tuple[str, str], ...]
    marker_rows: tuple[tuple[Any, ...], ...]
    problem: tuple[int, str] | None
    runs: bool
    members: str
    #: Its top-level names, separated by spaces.
    declared: str
    #: The hashes of the questions that linking asked about other files.
    keys: bytes
    #: The fingerprint of each function that could be a copy, by its node.
    fingerprints: dict[str, str]
    #: The fields of its `LinkedWiring`, if it has any.
    wiring: tuple[Any, ...] | None = None
    #: The nodes that are set apart from a unit, each with the node that holds it and the number of definitions in it.
    parts: dict[str, tuple[str, int]] | None = None

    @property
    def markers(self) -> list[Marker]:
        return list(map(Marker._make, self.marker_rows))


def hashed(keys: Iterable[str]) -> list[bytes]:
    return [zlib.crc32(key.encode(errors="surrogatepass")).to_bytes(4) for key in keys]


def unlinked(digest: str, role: str, facts: Facts) -> Linked:
    """Return the links of a file that passes no use on, so that only its markers matter."""
    return Linked(
        digest=digest,
        role=role,
        units={},
        edges={},
        adopted=(),
        marker_rows=tuple(map(tuple, facts.markers)),
        problem=facts.problem,
        runs=False,
        members="",
        declared="",
        keys=b"",
        fingerprints={},
    )


def link(resolver: Resolver, path: str, digest: str, role: str, frameworks: FrameworksInUse) -> Linked:
    """Return a file's units and edges, with the keys of the questions that finding them asked."""
    world, dialect = resolver.world, resolver.dialect(path)
    world.reset_keys()
    facts = world.facts(path)
    # Other files pass use on, but are never drift.
    can_drift = role == SOURCE and not facts.generated and not dialect.only_for_tests(world, path)
    definitions = _product_definitions(facts)
    unit_of = {MODULE: MODULE} | {definition.symbol: definition.unit for definition in definitions}
    is_own_code = can_drift or not facts.definitions or is_served_from_test_folder(path)
    wiring = link_wiring(resolver, path, frameworks, is_own_code)
    parts = set_apart(path, facts, definitions, wiring, frameworks.controllers)

    # Overloads share a symbol, and one may stand inside its class while another stands outside.
    # So the units come from the definitions, and not from `unit_of`.
    targets: dict[str, set[Target]] = {MODULE: {(path, MODULE)}}
    for definition in definitions:
        targets[definition.unit] = {(path, MODULE)}
    for name in parts.holders:
        targets[name] = set()

    node_of = unit_of | parts.owners
    users = {*facts.uses, *facts.strings, *(item.within for item in facts.imports)}
    for symbol in users & node_of.keys():
        targets[node_of[symbol]] |= resolver.used_in(path, symbol)
    for file in dialect.runs_with(world, path):
        targets[MODULE].add((file, MODULE))

    adopted = _edges_from_extended(resolver, path, unit_of)
    for definition in definitions:
        unit = definition.unit
        if definition.symbol != unit:
            continue
        if facts.problem or unit in dialect.initialisers:
            targets[MODULE].add((path, unit))
        if definition.owner:
            owners = resolver.meaning(path, definition.owner) or {(path, MODULE)}
            targets[unit] |= owners
            adopted.update((node(*owner), node(path, unit)) for owner in owners)

    units = {}
    fingerprints = {}
    problem = None
    if can_drift:
        units = _unit_sizes(path, definitions)
        problem = facts.problem
        for fingerprint, symbol in facts.fingerprints:
            if symbol in unit_of:
                fingerprints[sys.intern(node(path, symbol))] = fingerprint

    # This notes a key too, so it comes before the keys are read.
    declared = " ".join(world.names(path).units)
    return Linked(
        digest=digest,
        role=role,
        units=units,
        edges=_edges(path, targets),
        adopted=tuple(sorted(adopted)),
        marker_rows=tuple(map(tuple, facts.markers)),
        problem=problem,
        runs=facts.runs,
        members=facts.members,
        declared=declared,
        keys=b"".join(hashed(world.keys)),
        fingerprints=fingerprints,
        wiring=tuple(wiring) if wiring else None,
        parts={node(path, name): (node(path, holder), parts.sizes[name]) for name, holder in parts.holders.items()},
    )


def _product_definitions(facts: Facts) -> list[Definition]:
    """Return the definitions that are not test code. A scenario marker makes what it covers a test."""
    tests: set[str] = set()
    for marker in facts.markers:
        if marker.kind == "scenario":
            tests.update(marker.covers)
    return [definition for definition in facts.definitions if not definition.test and definition.unit not in tests]


def _edges_from_extended(resolver: Resolver, path: str, unit_of: dict[str, str]) -> set[tuple[str, str]]:
    """Return an edge to each of a file's units from what it extends, and so is called by."""
    world, dialect = resolver.world, resolver.dialect(path)
    edges = set()
    for symbol, extended in extensions(world.facts(path)):
        for caller in resolver.meaning(path, extended, symbol):
            if symbol in unit_of and dialect.calls_extensions(world, *caller):
                edges.add((node(*caller), node(path, unit_of[symbol])))
    return edges


def _unit_sizes(path: str, definitions: list[Definition]) -> dict[str, int]:
    """Return the number of definitions in each unit, by its node. Types do not count."""
    kinds = {definition.symbol: definition.kind for definition in definitions}
    contents: dict[str, set[str]] = defaultdict(set)
    for definition in definitions:
        if definition.kind != TYPE and kinds[definition.unit] != TYPE:
            contents[definition.unit].add(definition.symbol)
    return {sys.intern(node(path, unit)): len(symbols) for unit, symbols in contents.items()}


def _edges(path: str, targets: dict[str, set[Target]]) -> dict[str, tuple[str, ...]]:
    """Return the nodes that each node uses. Names are interned, so that the cache stores each of them once."""
    edges = {}
    for unit, used in targets.items():
        nodes = [sys.intern(node(*target)) for target in used if target != (path, unit)]
        edges[sys.intern(node(path, unit))] = tuple(sorted(nodes))
    return edges
