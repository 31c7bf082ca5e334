"""Ranks documents for a query."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from governance.repo.cache import Cache
from governance.search import lexical
from governance.search.documents import Ranking, SearchDocument, SearchHit, Shard
from governance.search.embedding import NoModel
from governance.search.languages import ENGLISH
from governance.search.lexical import Keep, Place, Scores

if TYPE_CHECKING:
    from governance.search.semantic import Embedder

HYBRID, LEXICAL = "hybrid", "lexical"

#: The ranks of the runners-up. Their scores show what a query gets merely by being about the project.
_RUNNERS_UP = slice(2, 10)
#: What an unrelated document scores. It stands in for runners-up that a small collection lacks.
_CHANCE_SCORE = {HYBRID: 0.11, LEXICAL: 0.03}


class _Embedded(NamedTuple):
    places: list[Place]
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
        self._indexes: dict[tuple[tuple[str, str], ...], lexical.Index] = {}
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
        keep: Keep | None = None,
        shortlist: int | None = None,
        meaning: float = 0.5,
    ) -> Ranking:
        """Return the best documents that `keep` accepts, with `meaning` as the model's share of the score.

        A `shortlist` suits a large collection: only that many, the best by their words, are embedded.
        """
        index = self.index(shards)
        language = index.language_of(query)
        by_words = index.scores(query, language)
        by_meaning = None
        if self.reads(language):
            shortlisted = index.best(by_words, shortlist, keep) if shortlist else None
            by_meaning = self._semantic_scores(shards, query, shortlisted)
        if by_meaning is None:
            mode = LEXICAL
            scores = by_words
        else:
            mode = HYBRID
            scores = _fuse(by_words, by_meaning, meaning)

        places = index.best(scores, max(limit, _RUNNERS_UP.stop), keep)
        background = _background_score([scores[place] for place in places], mode)
        hits = []
        for place in places[:limit]:
            hit = SearchHit(
                key=index.key_at(place),
                score=scores[place],
                standing=scores[place] - background / 2,
                lexical=by_words.get(place, 0.0),
                semantic=by_meaning[place] if by_meaning else None,
            )
            hits.append(hit)
        return Ranking(hits, mode)

    def index(self, shards: Sequence[Shard]) -> lexical.Index:
        """Return the index of the shards' words."""
        key = tuple((shard.name, shard.fingerprint) for shard in shards)
        if key not in self._indexes:
            self._indexes[key] = lexical.Index([self._postings(shard) for shard in shards])
        return self._indexes[key]

    def reads(self, language: str) -> bool:
        """Return whether there is a model that understands a language."""
        if self._embedder is None:
            return False
        if language != ENGLISH and self._embedder.english_only:
            self.note = f"the model reads only English, and this is {language.capitalize()}"
            return False
        return True

    def cosines(self, text: str, others: Sequence[str]) -> list[float] | None:
        """Return how close a text is in meaning to each of the others, or None without a working model."""
        if self._embedder is None:
            return None
        try:
            return self._embedder.cosines(self._embedder.embed([text]) or b"", self._embedder.embed(others) or b"")
        except NoModel as error:
            self._drop_model(error)
            return None

    def vector(self, text: str) -> bytes | None:
        """Return a text's vector, with a signed byte for each dimension, or None without a working model."""
        try:
            return self._embedder.embed([text]) if self._embedder else None
        except NoModel as error:
            self._drop_model(error)
            return None

    def close_pairs(self, texts: Sequence[str], at_least: float) -> dict[tuple[int, int], float]:
        """Return the cosine of each two texts that are this close, by their positions. Empty without a model."""
        if self._embedder is None or not texts:
            return {}
        try:
            vectors = self._embedder.embed(texts, self.max_embeddings)
        except NoModel as error:
            self._drop_model(error)
            return {}
        if vectors is None:
            self.note = "the records are not all embedded yet"
            return {}
        return self._embedder.close_pairs(vectors, len(texts), at_least)

    def _drop_model(self, error: NoModel) -> None:
        self._embedder = None
        self.note = str(error)

    def _read(self, shard: Shard) -> Sequence[SearchDocument]:
        key = (shard.name, shard.fingerprint)
        if key not in self._documents:
            self._documents[key] = shard.documents()
        return self._documents[key]

    def _postings(self, shard: Shard) -> lexical.Postings:
        """Return a shard's inverted index, from the cache if it is up to date."""
        # A check reads the records of two commits, so their versions share a few slots.
        slot = f"{shard.name} {shard.fingerprint[0]}" if shard.is_prose else shard.name
        saved = self._cache.get("postings", slot)
        if saved:
            fingerprint, fields = saved
            if fingerprint == shard.fingerprint:
                return lexical.Postings._make(fields)
        postings = lexical.build(self._read(shard), is_prose=shard.is_prose)
        self._cache.put("postings", slot, (shard.fingerprint, tuple(postings)))
        return postings

    def _semantic_scores(self, shards: Sequence[Shard], query: str, shortlisted: list[Place] | None) -> Scores | None:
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
            self._drop_model(error)
            return None
        scores = {}
        start = 0
        for place, count in zip(embedded.places, embedded.passage_counts, strict=True):
            scores[place] = max(cosines[start : start + count], default=0.0)
            start += count
        return scores

    def _embed(self, embedder: "Embedder", shards: Sequence[Shard], places: list[Place]) -> _Embedded | None:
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
        places: list[Place] = []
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


def _places_in(position: int, document_count: int) -> list[Place]:
    return [(position, number) for number in range(document_count)]


def _fuse(by_words: Scores, by_meaning: Scores, meaning_share: float) -> Scores:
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
