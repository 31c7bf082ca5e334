"""Links one file: its units, and the edges that leave them."""

import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from governance.code.dialect import extensions
from governance.code.facts import MODULE, TYPE, Facts, Marker
from governance.code.resolve import Resolver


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

    @property
    def markers(self) -> list[Marker]:
        return list(map(Marker._make, self.marker_rows))


def node(path: str, symbol: str = MODULE) -> str:
    """The name of a unit in the graph."""
    return f"{path}\0{symbol}"


def place_of(name: str) -> tuple[str, str]:
    path, _, symbol = name.partition("\0")
    return path, symbol


def hashed(keys: Iterable[str]) -> list[bytes]:
    return [zlib.crc32(key.encode(errors="surrogatepass")).to_bytes(4) for key in keys]


def unlinked(digest: str, role: str, facts: Facts) -> Linked:
    """A file that passes nothing on, so that only its markers matter."""
    return Linked(digest, role, {}, {}, (), tuple(map(tuple, facts.markers)), facts.problem, False, "", "", b"", {})


def link(resolver: Resolver, path: str, digest: str, role: str, accountable: bool) -> Linked:
    """`accountable` is false for a file that passes use on but is never drift."""
    world, dialect = resolver.world, resolver.dialect(path)
    world.keys = set()
    facts = world.facts(path)
    accountable = accountable and not facts.generated and not dialect.only_for_tests(world, path)
    proofs = {symbol for marker in facts.markers if marker.kind == "scenario" for symbol in marker.covers}
    definitions = [d for d in facts.definitions if not d.test and d.unit not in proofs]
    unit_of = {MODULE: MODULE} | {definition.symbol: definition.unit for definition in definitions}

    # Overloads share a symbol, and one may stand inside its class while another stands outside.
    targets = {unit: {(path, MODULE)} for unit in (MODULE, *(definition.unit for definition in definitions))}
    busy = {*facts.uses, *facts.strings, *(item.within for item in facts.imports)}
    for symbol in busy & unit_of.keys():
        targets[unit_of[symbol]] |= resolver.used_by(path, symbol)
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
    )
