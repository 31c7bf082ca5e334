"""BM25, scaled so that a score means the same whatever the query's length or the collection's size."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from governance.search.documents import SearchDocument
from governance.search.words import everyday_terms, stems, words

_SATURATION = 1.5
_LENGTH_EFFECT = 0.85
#: Every query is taken to have half a rare word that nothing matches: one word in common proves little.
_DOUBT = 2.0

# Word statistics collapse in a handful of documents, so every collection is padded with imaginary ones
# in which everyday words are common and others rare.
_PADDING = 40
_EVERYDAY_SHARE, _OTHER_SHARE = 0.3, 0.02


class Postings(NamedTuple):
    """One shelf's inverted index. It is searched as it lies in the cache, with nothing to unpack."""

    keys: list[str]
    lengths: list[float]
    #: A line for each term: the term, where its entries start, and how many there are.
    directory: str
    documents: bytes
    frequencies: bytes

    def of(self, term: str) -> Sequence[tuple[int, float]]:
        line = self.directory.find(f"\n{term} ")
        if line < 0:
            return ()
        start, count = map(int, self.directory[line : self.directory.index("\n", line + 1)].split()[1:])
        span = slice(start, start + count)
        numbers, frequencies = memoryview(self.documents).cast("I"), memoryview(self.frequencies).cast("f")
        return list(zip(numbers[span], frequencies[span], strict=True))


def build(documents: Sequence[SearchDocument]) -> Postings:
    counted = [[(Counter(words(text)), weight) for text, weight in document.fields] for document in documents]
    stem = stems({word for fields in counted for counts, _ in fields for word in counts})
    entries: dict[str, dict[int, float]] = defaultdict(dict)
    for number, fields in enumerate(counted):
        for counts, weight in fields:
            for word, count in counts.items():
                entry = entries[stem[word]]
                entry[number] = entry.get(number, 0.0) + weight * count
    lines, numbers, frequencies = [], array("I"), array("f")
    for term, entry in entries.items():
        lines.append(f"\n{term} {len(numbers)} {len(entry)}")
        numbers.extend(entry)
        frequencies.extend(entry.values())
    lengths = [sum(weight * counts.total() for counts, weight in fields) for fields in counted]
    keys = [document.key for document in documents]
    return Postings(keys, lengths, "".join(lines) + "\n", numbers.tobytes(), frequencies.tobytes())


def scores(shards: Sequence[Postings], query: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    """The shelf, the position and a score from 0 to 1, for each document that has a term of the query."""
    total = sum(len(shard.keys) for shard in shards)
    average = sum(sum(shard.lengths) for shard in shards) / max(1, total) or 1.0
    constant, slope = _SATURATION * (1 - _LENGTH_EFFECT), _SATURATION * _LENGTH_EFFECT / average
    sums: list[dict[int, float]] = [defaultdict(float) for _ in shards]
    attainable = _DOUBT
    for term in query:
        found = [shard.of(term) for shard in shards]
        imagined = _PADDING * (_EVERYDAY_SHARE if term in everyday_terms() else _OTHER_SHARE)
        rarity = math.log((total + _PADDING + 1) / (sum(map(len, found)) + imagined + 0.5))
        attainable += rarity
        for shard, entries, summed in zip(shards, found, sums, strict=True):
            lengths = shard.lengths
            for number, frequency in entries:
                summed[number] += rarity * frequency / (frequency + constant + slope * lengths[number])
    for position, summed in enumerate(sums):
        for number, value in summed.items():
            yield position, number, value / attainable
