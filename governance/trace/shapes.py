"""A short sketch of a definition's words, by which it is recognised after a rename."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from governance.code.facts import MODULE
from governance.code.nodes import node, place_of
from governance.code.sources import Sources

#: The share of two sketches that must agree for them to be the same definition.
ALIKE = 0.4

_WORDS_KEPT = 12
_DIGITS = 3
_WORD = re.compile(rb"[\w\x80-\xff]+")
_KEYWORDS = frozenset(
    b"async await class const def default else end export fn for fun func function if in let new pass private"
    b" pub public return self static this var void".split()
)


def shapes(sources: Sources, nodes: Iterable[str]) -> dict[str, str]:
    """Return the sketch of each node that the snapshot has."""
    symbols = defaultdict(list)
    for name in nodes:
        path, symbol = place_of(name)
        if path in sources.snapshot.files:
            symbols[path].append(symbol)
    digests = sources.digests(symbols)
    known = sources.cache.get_all("shapes", digests.values())
    missing = [path for path, digest in digests.items() if digest not in known]
    fresh = {digests[path]: _shapes_in(sources, path, source) for path, source in sources.sources(missing)}
    sources.cache.put_all("shapes", fresh)
    known |= fresh
    sketches = {}
    for path, wanted in symbols.items():
        table = known[digests[path]]
        for symbol in wanted:
            if symbol in table:
                sketches[node(path, symbol)] = table[symbol]
    return sketches


def _shapes_in(sources: Sources, path: str, source: bytes) -> dict[str, str]:
    table = {MODULE: sketch(source)}
    for definition in sources.facts(path).definitions:
        if definition.symbol not in table:
            table[definition.symbol] = sketch(source[definition.start : definition.end], definition.name)
    return table


def sketch(body: bytes, name: str = "") -> str:
    """Return a short sample of the hashes of a body's words, leaving out keywords and its name.

    The words with the smallest hashes are a fair sample, and the same sample wherever the words are.
    """
    words = set(_WORD.findall(body)) - _KEYWORDS - {name.encode()} or {b""}
    sample = sorted(map(zlib.crc32, words))[:_WORDS_KEPT]
    return "".join(f"{value:08x}"[-_DIGITS:] for value in sample)


def _parts(shape: str) -> set[str]:
    return {shape[start : start + _DIGITS] for start in range(0, len(shape), _DIGITS)}


def pair_by_shape(old: Mapping[str, str], new: Mapping[str, str], at_least: float = ALIKE) -> dict[str, str]:
    """Pair new nodes with old ones, one to one, the most alike first and then those in the same file."""
    holders: dict[str, list[str]] = defaultdict(list)
    sizes = {}
    for name, shape in old.items():
        parts = _parts(shape)
        sizes[name] = len(parts)
        for part in parts:
            holders[part].append(name)
    scored = []
    for name, shape in new.items():
        parts = _parts(shape)
        path, symbol = place_of(name)
        shared_parts: Counter[str] = Counter()
        for part in parts:
            shared_parts.update(holders.get(part, ()))
        for other, shared in shared_parts.items():
            likeness = shared / (len(parts) + sizes[other] - shared)
            other_path, other_symbol = place_of(other)
            if likeness >= at_least and (symbol == MODULE) == (other_symbol == MODULE):
                scored.append((-likeness, path != other_path, name, other))
    pairs: dict[str, str] = {}
    taken = set()
    for _, _, name, other in sorted(scored):
        if name not in pairs and other not in taken:
            pairs[name] = other
            taken.add(other)
    return pairs
