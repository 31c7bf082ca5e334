"""A short sketch of a definition's words, by which it is recognised after a rename."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, islice

from governance.code.facts import MODULE
from governance.code.nodes import node, place_of
from governance.code.sources import Sources

#: The share of two sketches that must agree for them to be the same definition.
ALIKE = 0.4

_WORDS_KEPT = 12
_DIGITS = 3
_MAX_CANDIDATES = 200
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
    pairs = _pair_equal(old, new, same_file=True)
    pairs |= _pair_equal(_without(old, pairs.values()), _without(new, pairs), same_file=False)
    index = _Index(_without(old, pairs.values()))
    scored = []
    for name, shape in _without(new, pairs).items():
        parts = _parts(shape)
        path, symbol = place_of(name)
        for other in index.candidates(path, parts):
            shared = len(parts & index.parts[other])
            likeness = shared / (len(parts) + len(index.parts[other]) - shared)
            if likeness < at_least:
                continue
            other_path, other_symbol = place_of(other)
            if (symbol == MODULE) == (other_symbol == MODULE):
                scored.append((-likeness, path != other_path, name, other))
    taken = set()
    for _, _, name, other in sorted(scored):
        if name not in pairs and other not in taken:
            pairs[name] = other
            taken.add(other)
    return pairs


def _without(shapes: Mapping[str, str], names: Iterable[str]) -> dict[str, str]:
    unwanted = set(names)
    return {name: shape for name, shape in shapes.items() if name not in unwanted}


def _pair_equal(old: Mapping[str, str], new: Mapping[str, str], *, same_file: bool) -> dict[str, str]:
    """Pair the nodes whose sketches are equal, in the order of their names. After a sweeping rename that is most."""

    def key(name: str, shape: str) -> tuple[str, str, bool]:
        path, symbol = place_of(name)
        return shape, path if same_file else "", symbol == MODULE

    free = defaultdict(list)
    for name in sorted(old, reverse=True):
        free[key(name, old[name])].append(name)
    pairs = {}
    for name in sorted(new):
        equal = free.get(key(name, new[name]))
        if equal and new[name]:
            pairs[name] = equal.pop()
    return pairs


class _Index:
    """Old nodes by file and by the parts of their sketches, so that a new one need not be compared with all."""

    def __init__(self, shapes: Mapping[str, str]) -> None:
        self.parts = {name: _parts(shapes[name]) for name in sorted(shapes) if shapes[name]}
        self._by_file: dict[str, list[str]] = defaultdict(list)
        self._by_part: dict[str, list[str]] = defaultdict(list)
        for name, parts in self.parts.items():
            path, _ = place_of(name)
            self._by_file[path].append(name)
            for part in parts:
                self._by_part[part].append(name)

    def candidates(self, path: str, parts: set[str]) -> set[str]:
        """Return a bounded number of nodes to compare with: those of the file, and those that share a rare part."""
        holders = sorted((self._by_part.get(part, []) for part in sorted(parts)), key=len)
        neighbours = self._by_file.get(path, [])[:_MAX_CANDIDATES]
        return {*neighbours, *islice(chain.from_iterable(holders), _MAX_CANDIDATES)}
