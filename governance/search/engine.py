"""Ranks documents for a query."""

import heapq
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from governance.repo.cache import Cache
from governance.search import lexical
from governance.search.documents import Ranking, SearchDocument, SearchHit, Shard
from governance.search.embedding import NoModel
from governance.search.words import terms

if TYPE_CHECKING:
    from governance.search.semantic import Embedder

HYBRID, LEXICAL = "hybrid", "lexical"

#: The ranks whose scores show what a query gets by being about the project at all.
_CROWD = slice(2, 10)
#: What an unrelated document scores. It stands in where there are too few to make a crowd.
_BY_CHANCE = {HYBRID: 0.11, LEXICAL: 0.03}

_Place = tuple[int, int]


class Engine:
    """Without an embedder it ranks by words alone, and gives the same answer on every machine."""

    def __init__(self, cache: Cache, embedder: "Embedder | None" = None, note: str = "") -> None:
        self._cache = cache
        self._embedder = embedder
        self._documents: dict[tuple[str, str], Sequence[SearchDocument]] = {}
        #: Why the search is by words alone, when the user did not ask for that.
        self.note = note
        #: The most passages that one shelf may wait to have embedded. Past it the search is by words alone.
        self.max_embeddings: int | None = None
        #: Whether impatience has cost a search anything.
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
        """The best documents among those that `keep` accepts, with `meaning` as the model's share of the score.

        A `shortlist` suits a large collection: only that many, the best by their words, are embedded.
        """
        indexes = [self._postings(shard) for shard in shards]
        by_words = {(shard, number): value for shard, number, value in lexical.scores(indexes, terms(query))}

        def key(place: _Place) -> str:
            return indexes[place[0]].keys[place[1]]

        def best(values: dict[_Place, float], count: int) -> list[_Place]:
            kept = [place for place in values if keep(key(place))] if keep else values
            floor = min(heapq.nlargest(count, map(values.__getitem__, kept)), default=0.0)
            return sorted((p for p in kept if values[p] >= floor), key=lambda p: (-values[p], key(p)))[:count]

        by_meaning = self._by_meaning(shards, query, best(by_words, shortlist) if shortlist else None)
        mode, fused = LEXICAL, by_words
        if by_meaning is not None:
            mode = HYBRID
            fused = {p: meaning * max(0.0, v) + (1 - meaning) * by_words.get(p, 0.0) for p, v in by_meaning.items()}
        places = best(fused, max(limit, _CROWD.stop))
        scores = [*(fused[place] for place in places), *[_BY_CHANCE[mode]] * _CROWD.stop]
        crowd = sum(scores[_CROWD]) / len(scores[_CROWD])
        hits = [
            SearchHit(
                key(p), fused[p], fused[p] - crowd / 2, by_words.get(p, 0.0), by_meaning[p] if by_meaning else None
            )
            for p in places[:limit]
        ]
        return Ranking(hits, mode)

    def _read(self, shard: Shard) -> Sequence[SearchDocument]:
        if shard[:2] not in self._documents:
            self._documents[shard.name, shard.fingerprint] = shard.documents()
        return self._documents[shard.name, shard.fingerprint]

    def _postings(self, shard: Shard) -> lexical.Postings:
        saved = self._cache.get("postings", shard.name)
        if saved and saved[0] == shard.fingerprint:
            return lexical.Postings._make(saved[1])
        postings = lexical.build(self._read(shard))
        self._cache.put("postings", shard.name, (shard.fingerprint, tuple(postings)))
        return postings

    def _by_meaning(
        self, shards: Sequence[Shard], query: str, chosen: list[_Place] | None
    ) -> dict[_Place, float] | None:
        embedder = self._embedder
        if embedder is None:
            return None
        try:
            parts = self._all_vectors(embedder, shards) if chosen is None else self._vectors(embedder, shards, chosen)
            if parts is None:
                self.note, self.index_incomplete = "the records are not all embedded yet", True
                return None
            places, counts, vectors = parts
            cosines = embedder.cosines(embedder.embed([query]) or b"", vectors) if places else []
        except NoModel as error:
            self._embedder, self.note = None, str(error)
            return None
        values, start = {}, 0
        for place, count in zip(places, counts, strict=True):
            values[place] = max(cosines[start : start + count], default=0.0)
            start += count
        return values

    def _vectors(
        self, embedder: "Embedder", shards: Sequence[Shard], places: list[_Place]
    ) -> tuple[list[_Place], list[int], bytes] | None:
        passages = [self._read(shards[shard])[number].passages for shard, number in places]
        vectors = embedder.embed([text for texts in passages for text in texts], self.max_embeddings)
        return None if vectors is None else (places, list(map(len, passages)), vectors)

    def _all_vectors(
        self, embedder: "Embedder", shards: Sequence[Shard]
    ) -> tuple[list[_Place], list[int], bytes] | None:
        places: list[_Place] = []
        counts: list[int] = []
        vectors = []
        for position, shard in enumerate(shards):
            fingerprint = f"{shard.fingerprint} {embedder.name}"
            saved = self._cache.get("shelf vectors", shard.name)
            if not saved or saved[0] != fingerprint:
                parts = self._vectors(embedder, shards, [(position, n) for n in range(len(self._read(shard)))])
                if parts is None:
                    return None
                saved = (fingerprint, *parts[1:])
                self._cache.put("shelf vectors", shard.name, saved)
            places += [(position, number) for number in range(len(saved[1]))]
            counts += saved[1]
            vectors.append(saved[2])
        return places, counts, b"".join(vectors)
