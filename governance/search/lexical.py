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
_UNMATCHED_WEIGHT = 2.0

# Word statistics collapse in a handful of documents, so every collection is padded with imaginary ones
# in which everyday words are common and others rare.
_PADDING = 40
_EVERYDAY_SHARE, _OTHER_SHARE = 0.3, 0.02


class Postings(NamedTuple):
    """One shard's inverted index. It is searched in its cached form, so nothing has to be unpacked."""

    keys: list[str]
    lengths: list[float]
    #: A line for each term: the term, where its entries start, and how many there are.
    directory: str
    documents: bytes
    frequencies: bytes

    def of(self, term: str) -> Sequence[tuple[int, float]]:
        """Return the number of each document that has a term, with the term's weighted frequency there."""
        line_start = self.directory.find(f"\n{term} ")
        if line_start < 0:
            return ()
        line_end = self.directory.index("\n", line_start + 1)
        _, start, count = self.directory[line_start:line_end].split()
        span = slice(int(start), int(start) + int(count))
        numbers = memoryview(self.documents).cast("I")
        frequencies = memoryview(self.frequencies).cast("f")
        return list(zip(numbers[span], frequencies[span], strict=True))


def build(documents: Sequence[SearchDocument]) -> Postings:
    """Return the inverted index of the documents."""
    counted = []
    vocabulary: set[str] = set()
    lengths = []
    for document in documents:
        fields = [(Counter(words(text)), weight) for text, weight in document.fields]
        counted.append(fields)
        lengths.append(sum(weight * counts.total() for counts, weight in fields))
        for counts, _ in fields:
            vocabulary.update(counts)

    stem_of = stems(vocabulary)
    entries: dict[str, dict[int, float]] = defaultdict(dict)
    for number, fields in enumerate(counted):
        for counts, weight in fields:
            for word, count in counts.items():
                entry = entries[stem_of[word]]
                entry[number] = entry.get(number, 0.0) + weight * count

    lines = []
    numbers = array("I")
    frequencies = array("f")
    for term, entry in entries.items():
        lines.append(f"\n{term} {len(numbers)} {len(entry)}")
        numbers.extend(entry)
        frequencies.extend(entry.values())
    return Postings(
        keys=[document.key for document in documents],
        lengths=lengths,
        directory="".join(lines) + "\n",
        documents=numbers.tobytes(),
        frequencies=frequencies.tobytes(),
    )


def scores(shards: Sequence[Postings], query: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    """Yield the shard's position, the document's number and a score from 0 to 1, for each document that matches."""
    document_count = sum(len(shard.keys) for shard in shards)
    total_length = sum(sum(shard.lengths) for shard in shards)
    average_length = total_length / document_count if total_length else 1.0
    constant = _SATURATION * (1 - _LENGTH_EFFECT)
    slope = _SATURATION * _LENGTH_EFFECT / average_length
    totals_by_shard: list[dict[int, float]] = [defaultdict(float) for _ in shards]
    attainable = _UNMATCHED_WEIGHT
    for term in query:
        entries_by_shard = [shard.of(term) for shard in shards]
        rarity = _rarity(term, matches=sum(map(len, entries_by_shard)), document_count=document_count)
        attainable += rarity
        for shard, entries, totals in zip(shards, entries_by_shard, totals_by_shard, strict=True):
            lengths = shard.lengths
            # This runs for every entry of every term, so the formula stays inline.
            for number, frequency in entries:
                totals[number] += rarity * frequency / (frequency + constant + slope * lengths[number])
    for position, totals in enumerate(totals_by_shard):
        for number, total in totals.items():
            yield position, number, total / attainable


def _rarity(term: str, *, matches: int, document_count: int) -> float:
    """Return a term's inverse document frequency in the padded collection."""
    share = _EVERYDAY_SHARE if term in everyday_terms() else _OTHER_SHARE
    return math.log((document_count + _PADDING + 1) / (matches + _PADDING * share + 0.5))
