"""What exists twice: copies and likely rewrites, ranked."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from governance.reuse.differences import Difference
from governance.reuse.likeness import alike
from governance.reuse.profiles import Profile

COPY, SIMILAR = "copy", "similar"

_LEAST_SCORE, _MAX_SCORE = 0.3, 0.99
#: Neighbours in a file, and methods that share a name, have words in common whatever they do.
_RELATED = 0.8


class Pair(NamedTuple):
    a: Profile
    b: Profile
    kind: str
    score: float
    differences: Sequence[Difference] = ()


class Dupes(NamedTuple):
    pairs: list[Pair]
    #: The pairs found, shown or not, and the functions compared.
    total: int
    compared: int


def ranked_pairs(functions: Sequence[Profile], is_wanted: Callable[[Profile], bool]) -> list[Pair]:
    """The pairs that hold a wanted function. If only one of the two is wanted, it is `b`."""
    by_mark = defaultdict(list)
    for function in functions:
        by_mark[function.mark].append(function)
    groups = [sorted(group, key=is_wanted) for group in by_mark.values()]
    pairs = [pair for group in groups for pair in _copies(group, is_wanted)]
    # One function speaks for all its copies, so that ten copies of two rewrites are not a hundred pairs.
    speakers = [next(filter(is_wanted, group), group[0]) for group in groups]
    for one, other, score in alike(speakers, [n for n, speaker in enumerate(speakers) if is_wanted(speaker)]):
        a, b = sorted((speakers[one], speakers[other]), key=is_wanted)
        score *= _RELATED if a.path == b.path or (a.name == b.name and "." in a.symbol and "." in b.symbol) else 1
        if score >= _LEAST_SCORE and not _are_one(a, b) and not _delegates(a, b):
            pairs.append(Pair(a, b, SIMILAR, min(round(score, 3), _MAX_SCORE)))
    return sorted(pairs, key=lambda pair: (-pair.score, -pair.a.size, pair.a[:3], pair.b[:3]))


def _copies(group: Sequence[Profile], is_wanted: Callable[[Profile], bool]) -> Iterator[Pair]:
    first, *rest = group
    return (Pair(first, copy, COPY, 1.0) for copy in rest if is_wanted(copy) and not _are_one(first, copy))


def _are_one(a: Profile, b: Profile) -> bool:
    """Overloads, a Go function's variants for each platform, or a function and one inside it."""
    if a.path != b.path:
        return a.path.endswith(".go") and a.symbol == b.symbol and a.path.split("/")[:-1] == b.path.split("/")[:-1]
    return a.symbol == b.symbol or a.symbol.startswith(f"{b.symbol}.") or b.symbol.startswith(f"{a.symbol}.")


def _delegates(a: Profile, b: Profile) -> bool:
    """To call a function is to reuse it."""
    return a.name != b.name and (a.name in b.names.split() or b.name in a.names.split())
