"""Ranks documents for a query."""

import heapq
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from governance.repo.cache import Cache
from governance.search import lexical
from governance.search.documents import Ranking, SearchDocument, SearchHit, Shard
from governance.search.embedding import NoModel
from governance.search.words import terms

if TYPE_CHECKING:
    from governance.search.semantic import Embedder

HYBRID, LEXICAL = "hybrid", "lexical"

#: The ranks of the runners-up. Their scores show what a query gets merely by being about the project.
_RUNNERS_UP = slice(2, 10)
#: What an unrelated document scores. It stands in for runners-up that a small collection lacks.
_CHANCE_SCORE = {HYBRID: 0.11, LEXICAL: 0.03}

#: A shard's position in the search, and a document's position in that shard. It is a plain tuple because one is made
#: for every matching document.
_Place = tuple[int, int]
_Scores = dict[_Place, float]


class _Embedded(NamedTuple):
    places: list[_Place]
    #: How many passages each of those documents has.
    passage_counts: list[int]
    #: A vector for each passage, one after another.
    vectors: bytes


class Engine:
    """Ranks documents by their words and, with an embedder, by their meaning.

    Without an embedder it gives the same answer on every machine.
    """

    def __init__(self, cache: Cache, embedder: "Embedder | None" = None, note: str = "") -> None:
        self._cache = cache
        self._embedder = embedder
        self._documents: dict[tuple[str, str], Sequence[SearchDocument]] = {}
        #: Why the search is by words alone, when the user did not ask for that.
        self.note = note
        #: The most passages to embed for one shard. If more are missing, the search is by words alone.
        self.max_embeddings: int | None = None
        #: Whether `max_embeddings` has made a search fall back to words alone.
        self.index_incomplete = False

    def rank(
        self,
        shards: Sequence[Shard],
        query: str,
        limit: int,
        *,
        keep: Callable[[str], bool] | None = None,
        shortlist: int | None = None,
        meaning: float = 0.5,
    ) -> Ranking:
        """Return the best documents that `keep` accepts, with `meaning` as the model's share of the score.

        A `shortlist` suits a large collection: only that many, the best by their words, are embedded.
        """
        indexes = [self._postings(shard) for shard in shards]
        by_words: _Scores = {}
        for position, number, score in lexical.scores(indexes, terms(query)):
            by_words[position, number] = score

        def key_at(place: _Place) -> str:
            position, number = place
            return indexes[position].keys[number]

        def best(scores: _Scores, count: int) -> list[_Place]:
            places = list(scores)
            if keep:
                places = [place for place in places if keep(key_at(place))]
            # Only the places that can make the cut are sorted. Keys break ties, so the order is stable.
            cutoff = min(heapq.nlargest(count, map(scores.__getitem__, places)), default=0.0)
            places = [place for place in places if scores[place] >= cutoff]
            places.sort(key=lambda place: (-scores[place], key_at(place)))
            return places[:count]

        shortlisted = best(by_words, shortlist) if shortlist else None
        by_meaning = self._semantic_scores(shards, query, shortlisted)
        if by_meaning is None:
            mode = LEXICAL
            scores = by_words
        else:
            mode = HYBRID
            scores = _fuse(by_words, by_meaning, meaning)

        places = best(scores, max(limit, _RUNNERS_UP.stop))
        background = _background_score([scores[place] for place in places], mode)
        hits = []
        for place in places[:limit]:
            hit = SearchHit(
                key=key_at(place),
                score=scores[place],
                standing=scores[place] - background / 2,
                lexical=by_words.get(place, 0.0),
                semantic=by_meaning[place] if by_meaning else None,
            )
            hits.append(hit)
        return Ranking(hits, mode)

    def _read(self, shard: Shard) -> Sequence[SearchDocument]:
        key = (shard.name, shard.fingerprint)
        if key not in self._documents:
            self._documents[key] = shard.documents()
        return self._documents[key]

    def _postings(self, shard: Shard) -> lexical.Postings:
        """Return a shard's inverted index, from the cache if it is up to date."""
        saved = self._cache.get("postings", shard.name)
        if saved:
            fingerprint, fields = saved
            if fingerprint == shard.fingerprint:
                return lexical.Postings._make(fields)
        postings = lexical.build(self._read(shard))
        self._cache.put("postings", shard.name, (shard.fingerprint, tuple(postings)))
        return postings

    def _semantic_scores(self, shards: Sequence[Shard], query: str, shortlisted: list[_Place] | None) -> _Scores | None:
        """Return the cosine of each document's best passage, or None if the search must be by words alone."""
        embedder = self._embedder
        if embedder is None:
            return None
        try:
            if shortlisted is None:
                embedded = self._embed_all(embedder, shards)
            else:
                embedded = self._embed(embedder, shards, shortlisted)
            if embedded is None:
                self.note = "the records are not all embedded yet"
                self.index_incomplete = True
                return None
            if not embedded.places:
                return {}
            cosines = embedder.cosines(embedder.embed([query]) or b"", embedded.vectors)
        except NoModel as error:
            self._embedder = None
            self.note = str(error)
            return None
        scores = {}
        start = 0
        for place, count in zip(embedded.places, embedded.passage_counts, strict=True):
            scores[place] = max(cosines[start : start + count], default=0.0)
            start += count
        return scores

    def _embed(self, embedder: "Embedder", shards: Sequence[Shard], places: list[_Place]) -> _Embedded | None:
        """Embed the documents at `places`. Return None if that would exceed `max_embeddings`."""
        passages: list[str] = []
        counts = []
        for position, number in places:
            document = self._read(shards[position])[number]
            passages += document.passages
            counts.append(len(document.passages))
        vectors = embedder.embed(passages, self.max_embeddings)
        if vectors is None:
            return None
        return _Embedded(places, counts, vectors)

    def _embed_all(self, embedder: "Embedder", shards: Sequence[Shard]) -> _Embedded | None:
        places: list[_Place] = []
        counts: list[int] = []
        vectors = []
        for position in range(len(shards)):
            embedded = self._embed_shard(embedder, shards, position)
            if embedded is None:
                return None
            places += embedded.places
            counts += embedded.passage_counts
            vectors.append(embedded.vectors)
        return _Embedded(places, counts, b"".join(vectors))

    def _embed_shard(self, embedder: "Embedder", shards: Sequence[Shard], position: int) -> _Embedded | None:
        """Embed the whole shard at `position`, or take its vectors from the cache if they are up to date."""
        shard = shards[position]
        fingerprint = f"{shard.fingerprint} {embedder.name}"
        saved = self._cache.get("shard vectors", shard.name)
        if saved:
            saved_fingerprint, counts, vectors = saved
            if saved_fingerprint == fingerprint:
                return _Embedded(_places_in(position, len(counts)), counts, vectors)
        embedded = self._embed(embedder, shards, _places_in(position, len(self._read(shard))))
        if embedded is not None:
            self._cache.put("shard vectors", shard.name, (fingerprint, embedded.passage_counts, embedded.vectors))
        return embedded


def _places_in(position: int, document_count: int) -> list[_Place]:
    return [(position, number) for number in range(document_count)]


def _fuse(by_words: _Scores, by_meaning: _Scores, meaning_share: float) -> _Scores:
    """Return the weighted mean of the two scores, for each document that was embedded."""
    fused = {}
    for place, cosine in by_meaning.items():
        fused[place] = meaning_share * max(0.0, cosine) + (1 - meaning_share) * by_words.get(place, 0.0)
    return fused


def _background_score(best_scores: list[float], mode: str) -> float:
    """Return the mean score of the runners-up."""
    padded = best_scores + [_CHANCE_SCORE[mode]] * _RUNNERS_UP.stop
    runners_up = padded[_RUNNERS_UP]
    return sum(runners_up) / len(runners_up)
