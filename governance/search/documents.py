"""The documents that are searched, and the results of a search."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from governance.search.words import without_urls


class SearchDocument(NamedTuple):
    key: str
    #: Texts for matching words, each with how many times its words count.
    fields: Sequence[tuple[str, float]]
    #: Texts for matching meaning, each short enough to be about one thing. The first sums up the whole.
    passages: Sequence[str]


class Shard(NamedTuple):
    """Documents that are indexed together, and read again only when the fingerprint changes."""

    #: Its place in the cache. A new fingerprint replaces what the same name held.
    name: str
    fingerprint: str
    documents: Callable[[], Sequence[SearchDocument]]
    #: Whether the documents are sentences, which may be in any language. Code is taken to be in English.
    is_prose: bool = False


class SearchHit(NamedTuple):
    key: str
    #: From 0 to 1, and comparable between queries.
    score: float
    #: The score, less half the mean of the runners-up. It tells a real match from merely familiar vocabulary.
    standing: float
    #: The share of the query's words that the document has, weighted by their rarity.
    lexical: float
    #: The cosine of the best passage, or None without a model.
    semantic: float | None


class Ranking(NamedTuple):
    #: The best first.
    hits: list[SearchHit]
    mode: str


def windows(text: str, size: int = 70) -> Iterator[str]:
    """Yield a text in pieces of about `size` words, cut between lines where possible."""
    piece: list[str] = []
    for line in without_urls(text).splitlines():
        line_words = line.split()
        if piece and len(piece) + len(line_words) > size and len(piece) > size // 3:
            yield " ".join(piece)
            piece = []
        piece += line_words
        while len(piece) > size * 1.5:
            yield " ".join(piece[:size])
            piece = piece[size:]
    if piece:
        yield " ".join(piece)
