"""Links one file: its units, and the edges that leave them."""

import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from governance.code.dialect import extensions
from governance.code.facts import MODULE, TYPE, Facts, Marker
from governance.code.nodes import node
from governance.code.resolve import Resolver
from governance.code.roles import SOURCE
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
    #: The print of each function that could be a copy, by its node.
    prints: dict[str, str]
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
    """A file that passes nothing on, so that only its markers matter."""
    return Linked(digest, role, {}, {}, (), tuple(map(tuple, facts.markers)), facts.problem, False, "", "", b"", {})


def link(resolver: Resolver, path: str, digest: str, role: str, frameworks: FrameworksInUse) -> Linked:
    world, dialect = resolver.world, resolver.dialect(path)
    world.keys = set()
    facts = world.facts(path)
    # Other files pass use on, but are never drift.
    accountable = role == SOURCE and not facts.generated and not dialect.only_for_tests(world, path)
    proofs = {symbol for marker in facts.markers if marker.kind == "scenario" for symbol in marker.covers}
    definitions = [d for d in facts.definitions if not d.test and d.unit not in proofs]
    unit_of = {MODULE: MODULE} | {definition.symbol: definition.unit for definition in definitions}
    wiring = link_wiring(resolver, path, frameworks, is_own_code=accountable or not facts.definitions)
    parts = set_apart(path, facts, definitions, wiring, frameworks.controllers)
    node_of = unit_of | parts.owners

    # Overloads share a symbol, and one may stand inside its class while another stands outside.
    targets = {unit: {(path, MODULE)} for unit in (MODULE, *(definition.unit for definition in definitions))}
    targets |= {name: set() for name in parts.holders}
    busy = {*facts.uses, *facts.strings, *(item.within for item in facts.imports)}
    for symbol in busy & node_of.keys():
        targets[node_of[symbol]] |= resolver.used_in(path, symbol)
    targets[MODULE].update((file, MODULE) for file in dialect.runs_with(world, path))

    adopted: set[tuple[str, str]] = set()
    contents: dict[str, set[str]] = defaultdict(set)
    kinds = {definition.symbol: definition.kind for definition in definitions}
    for definition in definitions:
        unit = definition.unit
        if definition.kind != TYPE and kinds[unit] != TYPE:
            contents[unit].add(definition.symbol)
        if definition.symbol != unit:
            continue
        if facts.problem or unit in dialect.initialisers:
            targets[MODULE].add((path, unit))
        if definition.owner:
            owners = resolver.meaning(path, definition.owner) or {(path, MODULE)}
            targets[unit] |= owners
            adopted.update((node(*owner), node(path, unit)) for owner in owners)
    for symbol, extended in extensions(facts):
        for caller in resolver.meaning(path, extended, symbol):
            if symbol in unit_of and dialect.calls_extensions(world, *caller):
                adopted.add((node(*caller), node(path, unit_of[symbol])))

    # Interned, so that each name is stored once in the cache however many edges lead to it.
    edges = {
        sys.intern(node(path, unit)): tuple(sorted(sys.intern(node(*t)) for t in used if t != (path, unit)))
        for unit, used in targets.items()
    }
    units = {sys.intern(node(path, unit)): len(symbols) for unit, symbols in contents.items()}
    return Linked(
        digest,
        role,
        units if accountable else {},
        edges,
        tuple(sorted(adopted)),
        tuple(map(tuple, facts.markers)),
        facts.problem if accountable else None,
        facts.runs,
        facts.members,
        " ".join(world.names(path).units),
        b"".join(hashed(world.keys)),
        {sys.intern(node(path, symbol)): mark for mark, symbol in facts.prints if accountable and symbol in unit_of},
        wiring=tuple(wiring) if wiring else None,
        parts={node(path, name): (node(path, holder), parts.sizes[name]) for name, holder in parts.holders.items()},
    )
