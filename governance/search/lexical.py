"""BM25, scaled so that a score means the same whatever the query's length or the collection's size."""

import heapq
import math
import zlib
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from governance.search.documents import SearchDocument
from governance.search.languages import ENGLISH, is_everyday, language_of, languages_of, stems_in, words_in

_SATURATION = 1.5
_LENGTH_EFFECT = 0.85
#: Every query is taken to have half a rare word that nothing matches: one word in common proves little.
_UNMATCHED_WEIGHT = 2.0

# Word statistics collapse in a handful of documents, so every collection is padded with imaginary ones
# in which everyday words are common and others rare.
_PADDING = 40
_EVERYDAY_SHARE, _OTHER_SHARE = 0.3, 0.02

#: A quick search reads this many entries of the query's rarest terms, and then scores only this many documents in full.
_QUICK_ENTRIES, _QUICK_DOCUMENTS = 1000, 14
_TERMS_PER_PAGE = 50

#: A shard's position in the index, and a document's position in that shard. It is a plain tuple because one is made
#: for every matching document.
Place = tuple[int, int]
Scores = dict[Place, float]
Keep = Callable[[str], bool]


class Postings(NamedTuple):
    """One shard's inverted index. It is searched in its cached form, so nothing has to be unpacked."""

    keys: list[str]
    lengths: list[float]
    #: How many of the documents are in each language.
    languages: dict[str, int]
    #: A line for each term: the term, where its entries start, and how many there are. A term's hash picks its page.
    directory: list[str]
    documents: bytes
    frequencies: bytes

    def of(self, term: str) -> tuple[Sequence[int], Sequence[float]]:
        """Return the rising numbers of the documents that have a term, and its weighted frequency in each."""
        span = self.span_of(term)
        if not span:
            return (), ()
        entries = slice(span.start, span.stop)
        return memoryview(self.documents).cast("I")[entries], memoryview(self.frequencies).cast("f")[entries]

    def span_of(self, term: str) -> range:
        """Return the positions of a term's entries."""
        page = self.directory[_page_of(term, len(self.directory))]
        line_start = page.find(f"\n{term} ")
        if line_start < 0:
            return range(0)
        _, start, count = page[line_start : page.index("\n", line_start + 1)].split()
        return range(int(start), int(start) + int(count))


def build(documents: Sequence[SearchDocument], *, is_prose: bool) -> Postings:
    """Return the inverted index of the documents. Prose is stemmed in its own language, and code as English."""
    languages = [ENGLISH] * len(documents)
    if is_prose:
        languages = languages_of([" ".join(text for text, _ in document.fields) for document in documents])
    counted = list(map(_weighted_counts, documents, languages))
    vocabularies: dict[str, set[str]] = defaultdict(set)
    for counts, language in zip(counted, languages, strict=True):
        vocabularies[language].update(counts)
    stems = {language: stems_in(vocabulary, language) for language, vocabulary in vocabularies.items()}

    entries: dict[str, dict[int, float]] = defaultdict(dict)
    for number, counts in enumerate(counted):
        stem_of = stems[languages[number]]
        for word, count in counts.items():
            entry = entries[stem_of[word]]
            entry[number] = entry.get(number, 0.0) + count

    pages: list[list[str]] = [[] for _ in range(len(entries) // _TERMS_PER_PAGE + 1)]
    numbers = array("I")
    frequencies = array("f")
    for term, entry in entries.items():
        pages[_page_of(term, len(pages))].append(f"\n{term} {len(numbers)} {len(entry)}")
        numbers.extend(entry)
        frequencies.extend(entry.values())
    return Postings(
        keys=[document.key for document in documents],
        lengths=[sum(counts.values()) for counts in counted],
        languages=dict(Counter(languages)),
        directory=["".join(lines) + "\n" for lines in pages],
        documents=numbers.tobytes(),
        frequencies=frequencies.tobytes(),
    )


def _page_of(term: str, page_count: int) -> int:
    return zlib.crc32(term.encode(errors="surrogatepass")) % page_count


def _weighted_counts(document: SearchDocument, language: str) -> dict[str, float]:
    counts: dict[str, float] = defaultdict(float)
    for text, weight in document.fields:
        for word in words_in(text, language):
            counts[word] += weight
    return counts


class _Entries(NamedTuple):
    """The documents of one shard that have a term."""

    position: int
    numbers: Sequence[int]
    frequencies: Sequence[float]


class _Term(NamedTuple):
    rarity: float
    matches: int
    entries: list[_Entries]


class Index:
    """The inverted indexes of several shards, searched as one collection."""

    def __init__(self, shards: Sequence[Postings]) -> None:
        self._shards = shards
        self._document_count = sum(len(shard.keys) for shard in shards)
        self._languages = sum((Counter(shard.languages) for shard in shards), Counter[str]())
        self._entries_of: dict[str, list[_Entries]] = {}

    @property
    def is_english(self) -> bool:
        return self._languages.keys() <= {ENGLISH}

    def language_of(self, query: str) -> str:
        """Return which of the collection's languages a query is in."""
        if self.is_english:
            return ENGLISH
        return language_of(query, self._languages) or max(sorted(self._languages), key=self._languages.__getitem__)

    def key_at(self, place: Place) -> str:
        position, number = place
        return self._shards[position].keys[number]

    def best(self, scores: Scores, count: int, keep: Keep | None = None) -> list[Place]:
        """Return the places with the highest scores, among those whose keys `keep` accepts. Keys break ties."""
        chosen: list[Place] = []
        for place in sorted(scores, key=scores.__getitem__, reverse=True):
            if len(chosen) >= count and (not chosen or scores[place] < scores[chosen[-1]]):
                break
            if keep is None or keep(self.key_at(place)):
                chosen.append(place)
        chosen.sort(key=lambda place: (-scores[place], self.key_at(place)))
        return chosen[:count]

    def weight(self, term: str, language: str, but_for: int = 0) -> float:
        """Return a term's rarity from 0 to 1, where 1 is a term of one document. `but_for` matches do not count."""
        matches = sum([len(shard.span_of(term)) for shard in self._shards]) - but_for
        rarity = self._rarity(max(1, matches), everyday=is_everyday(term, language))
        return rarity / self._greatest_rarity

    @cached_property
    def _greatest_rarity(self) -> float:
        return self._rarity(1, everyday=False)

    def scores(self, query: str, language: str, *, quick: bool = False) -> Scores:
        """Return a score from 0 to 1 for each document that matches.

        A `quick` search costs the same in a collection of any size. It leaves out the documents that match only the
        query's commonest terms.
        """
        terms = self._terms(query, language)
        attainable = _UNMATCHED_WEIGHT + sum(term.rarity for term in terms)
        common: list[_Term] = []
        if quick:
            terms, common = _split_by_rarity(terms)
        totals = self._totals(terms)
        if common:
            leaders = heapq.nlargest(_QUICK_DOCUMENTS, totals, key=totals.__getitem__)
            totals = {place: totals[place] + self._total_at(place, common) for place in leaders}
        return {place: total / attainable for place, total in totals.items()}

    def _terms(self, query: str, language: str) -> list[_Term]:
        """Return the query's distinct terms. A word matches its stem in each language of the collection."""
        words = words_in(query, language)
        stems = [stems_in(words, each) for each in dict.fromkeys([language, *self._languages])]
        variants: dict[str, dict[str, None]] = defaultdict(dict)
        for word in words:
            variants[stems[0][word]].update((stem_of[word], None) for stem_of in stems)
        terms = []
        for term, spellings in variants.items():
            entries = [each for spelling in spellings for each in self._entries(spelling)]
            matches = min(self._document_count, sum(len(each.numbers) for each in entries))
            terms.append(_Term(self._rarity(matches, everyday=is_everyday(term, language)), matches, entries))
        return terms

    def _entries(self, term: str) -> list[_Entries]:
        if term not in self._entries_of:
            found = [_Entries(position, *shard.of(term)) for position, shard in enumerate(self._shards)]
            self._entries_of[term] = [entries for entries in found if entries.numbers]
        return self._entries_of[term]

    def _totals(self, terms: Iterable[_Term]) -> Scores:
        """Return the sum of the terms' scores in each document that has any of them."""
        by_shard: list[dict[int, float]] = [defaultdict(float) for _ in self._shards]
        for rarity, _, entries in terms:
            for position, numbers, frequencies in entries:
                totals = by_shard[position]
                saturations = self._saturations[position]
                # This runs for every entry of every term, so the formula stays inline.
                for number, frequency in zip(numbers, frequencies, strict=True):
                    totals[number] += rarity * frequency / (frequency + saturations[number])
        return {
            (position, number): total for position, totals in enumerate(by_shard) for number, total in totals.items()
        }

    def _total_at(self, place: Place, terms: Iterable[_Term]) -> float:
        """Return the sum of the terms' scores in one document."""
        wanted_position, number = place
        saturation = self._saturations[wanted_position][number]
        total = 0.0
        for rarity, _, entries in terms:
            for position, numbers, frequencies in entries:
                if position != wanted_position:
                    continue
                at = bisect_left(numbers, number)
                if at < len(numbers) and numbers[at] == number:
                    total += rarity * frequencies[at] / (frequencies[at] + saturation)
        return total

    @cached_property
    def _saturations(self) -> list[list[float]]:
        """For each document, the frequency at which a term gets half of its score. It grows with the length."""
        average_length = sum(sum(shard.lengths) for shard in self._shards) / self._document_count
        constant = _SATURATION * (1 - _LENGTH_EFFECT)
        slope = _SATURATION * _LENGTH_EFFECT / average_length
        return [[constant + slope * length for length in shard.lengths] for shard in self._shards]

    def _rarity(self, matches: int, *, everyday: bool) -> float:
        """Return the inverse document frequency, in the padded collection, of a term with so many matches."""
        share = _EVERYDAY_SHARE if everyday else _OTHER_SHARE
        return math.log((self._document_count + _PADDING + 1) / (matches + _PADDING * share + 0.5))


def _split_by_rarity(terms: list[_Term]) -> tuple[list[_Term], list[_Term]]:
    """Return the rarest terms, as many as a quick search reads in full, and the others."""
    ordered = sorted(terms, key=lambda term: term.matches)
    entry_count = 0
    for count, term in enumerate(ordered):
        if entry_count and entry_count + term.matches > _QUICK_ENTRIES:
            return ordered[:count], ordered[count:]
        entry_count += term.matches
    return ordered, []
