"""Scores topics for stories, by the cosine of their words and then by their meaning.

BM25 asks how much of a query a document has, and no definition has much of a long story. A cosine asks whether the two
are about the same things.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from governance.reuse.symbols import Symbol, document
from governance.reuse.topics import Topic
from governance.search.documents import SearchDocument
from governance.search.engine import Engine
from governance.search.languages import ENGLISH, language_of
from governance.search.vectors import VectorSpace
from governance.search.words import stems, words

#: A story says what it is about first: its first word counts this much more, and that fades over so many words.
_LEAD_BONUS, _LEAD_WORDS = 2.0, 15
#: Stands for stories that are not written yet, so that a few stories make no word common.
_UNWRITTEN_STORIES = 10
_SURFACE_NAME_WEIGHT = 3.0
#: The share of a topic's score that comes from its best definition, and not from all of its words.
_BEST_DEFINITION = 0.3
#: The share that comes from its best neighbour. One with more neighbours than this says less about each.
_BEST_NEIGHBOUR, _FEW_NEIGHBOURS = 0.3, 8
#: How much a topic loses for suiting another story better.
_RIVALRY = 0.3
_SHORTLIST, _PASSAGES = 24, 3

Terms = Mapping[str, float]


class Score(NamedTuple):
    value: float
    #: The topic's definitions that share a word with the story, the most fitting first.
    symbols: Sequence[Symbol]


#: One story's scores, by the topics' numbers.
Scores = dict[int, Score]


def story_terms(texts: Sequence[str]) -> list[Terms]:
    """Return each story's weighted terms. What many stories say, as the lines of a template, counts for little."""
    counted = []
    for text in texts:
        weights: dict[str, float] = {}
        for position, word in enumerate(words(text)):
            weights[word] = weights.get(word, 0.0) + 1 + _LEAD_BONUS * math.exp(-position / _LEAD_WORDS)
        counted.append(weights)
    stemmed = _stemmed(counted)
    counts = Counter(term for terms in stemmed for term in terms)
    rarity = {term: math.log((len(texts) + _UNWRITTEN_STORIES) / count) for term, count in counts.items()}
    return [{term: weight * rarity[term] for term, weight in terms.items()} for terms in stemmed]


def _stemmed(documents: Sequence[Terms]) -> list[Terms]:
    stem_of = stems({word for weights in documents for word in weights})
    return [_summed((stem_of[word], weight) for word, weight in weights.items()) for weights in documents]


def _summed(weighted: Iterable[tuple[str, float]]) -> Terms:
    total: dict[str, float] = {}
    for term, weight in weighted:
        total[term] = total.get(term, 0.0) + weight
    return total


def _document(topic: Topic, symbol: Symbol) -> SearchDocument:
    found = document(symbol)
    if topic.surface is None:
        return found
    name = topic.surface.name
    passages = [f"{' '.join(words(name))}. {passage}" for passage in found.passages]
    return SearchDocument(found.key, [*found.fields, (name, _SURFACE_NAME_WEIGHT)], passages)


class Matcher:
    def __init__(self, topics: Sequence[Topic], neighbours: Sequence[set[int]]) -> None:
        self._topics = topics
        self._neighbours = neighbours
        #: Every definition, after its topic's number.
        self._symbols = [(number, symbol) for number, topic in enumerate(topics) for symbol in topic.symbols]
        counted = []
        for number, symbol in self._symbols:
            fields = _document(topics[number], symbol).fields
            counted.append(_summed((word, weight) for text, weight in fields for word in words(text)))
        of_symbols = _stemmed(counted)
        of_topics: list[list[tuple[str, float]]] = [[] for _ in topics]
        for (number, _), terms in zip(self._symbols, of_symbols, strict=True):
            of_topics[number] += terms.items()
        self._by_symbol = VectorSpace(of_symbols)
        self._by_topic = VectorSpace(list(map(_summed, of_topics)))

    def by_words(self, story: Terms) -> Scores:
        """Return the scores of the topics that share a word with a story, from 0 to 1."""
        cosines = self._by_symbol.cosines(self._by_symbol.unit_vector(story))
        symbols: dict[int, list[Symbol]] = {}
        best: dict[int, float] = {}
        for position in sorted(cosines, key=lambda position: (-cosines[position], position)):
            number, symbol = self._symbols[position]
            symbols.setdefault(number, []).append(symbol)
            best.setdefault(number, cosines[position])
        scores = {}
        for number, whole in self._by_topic.cosines(self._by_topic.unit_vector(story)).items():
            scores[number] = Score((1 - _BEST_DEFINITION) * whole + _BEST_DEFINITION * best[number], symbols[number])
        return scores

    def with_meaning(self, engine: Engine, text: str, scores: Scores) -> Scores | None:
        """Return a story's best topics, weighed by how close the model finds them, or None if no model reads it."""
        if not scores or not engine.reads(language_of(text) or ENGLISH):
            return None
        preferred = {number: score.value * self._topics[number].preference for number, score in scores.items()}
        numbers = []
        passages = []
        for number in heapq.nlargest(_SHORTLIST, sorted(preferred), key=preferred.__getitem__):
            for symbol in scores[number].symbols[:_PASSAGES]:
                numbers.append(number)
                passages.append(_document(self._topics[number], symbol).passages[0])
        cosines = engine.cosines(text, passages)
        if cosines is None:
            return None
        closest: dict[int, float] = {}
        for number, cosine in zip(numbers, cosines, strict=True):
            closest[number] = max(cosine, closest.get(number, 0.0))
        return {number: _scaled(scores[number], cosine) for number, cosine in closest.items()}

    def in_context(self, stories: Sequence[Scores]) -> list[Scores]:
        """Return the scores after what the topics' neighbours, the other stories and gov's preferences say."""
        spread = list(map(self._with_neighbours, stories))
        highest: dict[int, float] = {}
        for scores in spread:
            for number, score in scores.items():
                highest[number] = max(score.value, highest.get(number, 0.0))
        results = []
        for scores in spread:
            result = {}
            for number, score in scores.items():
                if score.value:
                    standing = (score.value / highest[number]) ** _RIVALRY
                    result[number] = _scaled(score, standing * self._topics[number].preference)
            results.append(result)
        return results

    def _with_neighbours(self, scores: Scores) -> Scores:
        spread = {}
        for number, score in scores.items():
            near = self._neighbours[number] & scores.keys()
            borrowed = max((scores[other].value * self._tie(number, other) for other in near), default=0.0)
            spread[number] = score._replace(value=(1 - _BEST_NEIGHBOUR) * score.value + _BEST_NEIGHBOUR * borrowed)
        return spread

    def _tie(self, one: int, other: int) -> float:
        most = max(len(self._neighbours[one]), len(self._neighbours[other]))
        return math.sqrt(min(1.0, _FEW_NEIGHBOURS / most))


def _scaled(score: Score, factor: float) -> Score:
    return score._replace(value=score.value * factor)
