"""Finds the functions that resemble each other, in time that grows with their number and not with its square."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from governance.reuse.profiles import Profile

#: The share of a score that vocabulary decides. Structure decides the rest.
_VOCABULARY_SHARE = 0.75
_OWN_WORD_WEIGHT = 0.7
#: A function is indexed under this many of its heaviest words, and of its heaviest runs.
_INDEXED_WORDS, _INDEXED_RUNS = 16, 8
#: One term gives a function at most this many candidates. Of all its candidates, only the best few are scored.
_MAX_PER_TERM, _MAX_SCORED = 48, 8
#: Weights are taken as if there were this many more functions, since a small repository says little of what is rare.
_SMOOTHING = 50

Vector = dict[str, float]


def alike(functions: Sequence[Profile], wanted: Iterable[int]) -> Iterator[tuple[int, int, float]]:
    """Yield pairs of positions, each with a wanted one in it, and their similarity from 0 to 1."""
    words = _weighted([_words(function) for function in functions])
    runs = _weighted([dict.fromkeys(function.runs.split(), 1.0) for function in functions])
    keys = [
        _heaviest(vocabulary, _INDEXED_WORDS, _VOCABULARY_SHARE)
        + _heaviest(structure, _INDEXED_RUNS, 1 - _VOCABULARY_SHARE)
        for vocabulary, structure in zip(words, runs, strict=True)
    ]
    postings = defaultdict(list)
    for position, terms in enumerate(keys):
        for weight, term in terms:
            postings[term].append((weight, position))
    index = {term: heapq.nlargest(_MAX_PER_TERM, entries) for term, entries in postings.items()}
    scored = set()
    for one in wanted:
        candidates: defaultdict[int, float] = defaultdict(float)
        for weight, term in keys[one]:
            for other_weight, other in index[term]:
                candidates[other] += weight * other_weight
        candidates.pop(one, None)
        for other in heapq.nlargest(_MAX_SCORED, candidates, key=candidates.__getitem__):
            pair = (min(one, other), max(one, other))
            if pair in scored:
                continue
            scored.add(pair)
            vocabulary = _cosine(words[one], words[other])
            structure = _cosine(runs[one], runs[other])
            yield *pair, _VOCABULARY_SHARE * vocabulary + (1 - _VOCABULARY_SHARE) * structure


def _words(function: Profile) -> Vector:
    return dict.fromkeys(function.own_words.split(), _OWN_WORD_WEIGHT) | dict.fromkeys(
        function.outer_words.split(), 1.0
    )


def _weighted(vectors: list[Vector]) -> list[Vector]:
    """Weight each term by its rarity, and scale each vector to length 1.

    A term that only one vector has counts towards its length, and is then dropped.
    """
    counts: Counter[str] = Counter()
    for vector in vectors:
        counts.update(vector.keys())
    rarity = {term: math.log((len(vectors) + _SMOOTHING) / (count + 1)) for term, count in counts.items()}
    for position, vector in enumerate(vectors):
        length = math.hypot(*(weight * rarity[term] for term, weight in vector.items()))
        vectors[position] = {t: weight * rarity[t] / length for t, weight in vector.items() if counts[t] > 1}
    return vectors


def _heaviest(vector: Vector, count: int, share: float) -> list[tuple[float, str]]:
    scale = math.sqrt(share)
    return sorted([(weight * scale, term) for term, weight in vector.items()], reverse=True)[:count]


def _cosine(one: Vector, other: Vector) -> float:
    return math.fsum([one[term] * other[term] for term in one.keys() & other.keys()])
