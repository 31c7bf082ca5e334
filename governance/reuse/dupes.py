"""Finds and ranks the functions that exist twice: copies and likely rewrites."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from governance.code.variants import are_platform_variants
from governance.reuse.differences import Difference
from governance.reuse.likeness import alike
from governance.reuse.profiles import Profile

COPY, SIMILAR = "copy", "similar"

_MIN_SCORE, _MAX_SCORE = 0.3, 0.99
#: Neighbours in a file, and methods that share a name, have words in common whatever they do.
_RELATED_DISCOUNT = 0.8


class DuplicatePair(NamedTuple):
    a: Profile
    b: Profile
    kind: str
    score: float
    differences: Sequence[Difference] = ()


class Dupes(NamedTuple):
    pairs: list[DuplicatePair]
    #: The pairs found, shown or not, and the functions compared.
    total: int
    compared: int


def ranked_pairs(functions: Sequence[Profile], is_wanted: Callable[[Profile], bool]) -> list[DuplicatePair]:
    """Return the pairs that hold a wanted function, the best first. If only one of the two is wanted, it is `b`."""
    by_fingerprint = defaultdict(list)
    for function in functions:
        by_fingerprint[function.fingerprint].append(function)
    pairs: list[DuplicatePair] = []
    # One function represents all its copies, so that ten copies of two rewrites are not a hundred pairs.
    representatives = []
    for group in by_fingerprint.values():
        group.sort(key=is_wanted)
        pairs += _copies(group, is_wanted)
        representatives.append(next(filter(is_wanted, group), group[0]))
    wanted = [position for position, function in enumerate(representatives) if is_wanted(function)]
    for one, other, score in alike(representatives, wanted):
        a, b = sorted((representatives[one], representatives[other]), key=is_wanted)
        if _are_related(a, b):
            score *= _RELATED_DISCOUNT
        if score >= _MIN_SCORE and not _are_same_function(a, b) and not _delegates(a, b):
            pairs.append(DuplicatePair(a, b, kind=SIMILAR, score=min(round(score, 3), _MAX_SCORE)))
    return sorted(pairs, key=lambda pair: (-pair.score, -pair.a.size, pair.a.location, pair.b.location))


def _copies(group: Sequence[Profile], is_wanted: Callable[[Profile], bool]) -> Iterator[DuplicatePair]:
    first, *rest = group
    for copy in rest:
        if is_wanted(copy) and not _are_same_function(first, copy):
            yield DuplicatePair(first, copy, kind=COPY, score=1.0)


def _are_related(a: Profile, b: Profile) -> bool:
    """Return whether two functions are in one file, or are methods of the same name."""
    are_methods = "." in a.symbol and "." in b.symbol
    return a.path == b.path or (are_methods and a.name == b.name)


def _are_same_function(a: Profile, b: Profile) -> bool:
    """Return whether two functions are overloads, platform variants, or one inside the other."""
    if a.path != b.path:
        return are_platform_variants((a.path, a.symbol), (b.path, b.symbol))
    return a.symbol == b.symbol or a.symbol.startswith(f"{b.symbol}.") or b.symbol.startswith(f"{a.symbol}.")


def _delegates(a: Profile, b: Profile) -> bool:
    """Return whether one function calls the other, which is reuse and not duplication."""
    return a.name != b.name and (a.name in b.names.split() or b.name in a.names.split())
