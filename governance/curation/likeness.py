"""Finds the pairs of directives that are about the same thing, and scores how alike they are."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from governance.curation.directives import Directive
from governance.curation.model import Guidance
from governance.curation.rivals import choices_in
from governance.curation.wording import wording_of
from governance.records.model import Decision
from governance.search.engine import Engine
from governance.search.languages import ENGLISH, is_everyday, languages_of
from governance.util.verbs import IMPERATIVES

#: A term that more directives have than this leads to no candidates, so the work grows only with their number.
_MAX_HOLDERS = 200
_ENGLISH_FORCE = re.compile(r"(?i)\b(?:always|never|don't|do not|must|should|avoid|with|the)\b")
_CANDIDATES = 20
_EVERYDAY_WEIGHT = 0.4
#: Directives that are less close in meaning than this are candidates only by their words.
_MIN_COSINE = 0.6
#: A collection is taken to have at least this many directives, so that a word is rare even among two.
_ASSUMED_SIZE = 100
#: A term counts as no rarer than this, or the one word that two directives do not share would outweigh the rest.
_ASSUMED_HOLDERS = 4


class Pair(NamedTuple):
    """Two directives of different records, by their positions."""

    first: int
    second: int


def _is_english_order(text: str) -> bool:
    return text.isascii() and (text.partition(" ")[0].lower() in IMPERATIVES or bool(_ENGLISH_FORCE.search(text)))


class Likeness:
    def __init__(self, directives: Sequence[Directive], engine: Engine) -> None:
        self.directives = directives
        languages = languages_of([directive.quote for directive in directives])
        # A terse instruction has too few stop words to tell its language by them alone.
        languages = [
            ENGLISH if _is_english_order(directive.quote) else language
            for directive, language in zip(directives, languages, strict=True)
        ]
        self.wordings = [wording_of(*each) for each in zip(directives, languages, strict=True)]
        self.terms = [wording.terms for wording in self.wordings]
        self._holders: dict[str, list[int]] = defaultdict(list)
        self.everyday: set[str] = set()
        for position, (wording, language) in enumerate(zip(self.wordings, languages, strict=True)):
            self.everyday.update(term for term in wording.terms | wording.setting if is_everyday(term, language))
            for term in wording.terms:
                self._holders[term].append(position)
        self._size = max(len(directives), _ASSUMED_SIZE)
        self.rarity = cache(self._rarity)
        #: The positions of each record's directives.
        self.positions: dict[Guidance, list[int]] = defaultdict(list)
        for position, directive in enumerate(directives):
            self.positions[directive.record].append(position)
        readable = [position for position, language in enumerate(languages) if engine.reads(language or ENGLISH)]
        texts = [f"{directives[position].subject} {directives[position].context}".strip() for position in readable]
        close = engine.close_pairs(texts, at_least=_MIN_COSINE)
        self._cosines = {Pair(readable[first], readable[second]): cosine for (first, second), cosine in close.items()}

    def _rarity(self, term: str) -> float:
        holders = max(len(self._holders.get(term, ())), _ASSUMED_HOLDERS)
        return math.log(1 + self._size / holders) * (_EVERYDAY_WEIGHT if term in self.everyday else 1)

    def candidates(self) -> list[Pair]:
        """Return the pairs that share rare terms, or are close in meaning."""
        pairs = set(self._cosines)
        for position, terms in enumerate(self.terms):
            shared: Counter[int] = Counter()
            for term in sorted(terms):
                if len(self._holders[term]) <= _MAX_HOLDERS:
                    shared.update(dict.fromkeys(self._holders[term], round(100 * self.rarity(term))))
            record = self.directives[position].record
            others = [other for other, _ in shared.most_common() if self.directives[other].record is not record]
            pairs.update(Pair(min(position, other), max(position, other)) for other in others[:_CANDIDATES])
        pairs.update(self._tool_pairs(), self._answer_pairs())
        directives = self.directives
        return sorted(pair for pair in pairs if directives[pair.first].record is not directives[pair.second].record)

    def _tool_pairs(self) -> Iterator[Pair]:
        """Yield the pairs that name different tools for one job, which may share no word."""
        naming = defaultdict(list)
        for position, directive in enumerate(self.directives):
            for group, members in choices_in(directive.subject).items():
                if group.job and directive.asks and directive.mood:
                    naming[group].append((position, members))
        for holders in naming.values():
            for (first, members), (second, others) in combinations(holders[:_MAX_HOLDERS], 2):
                if members.isdisjoint(others):
                    yield Pair(first, second)

    def _answer_pairs(self) -> Iterator[Pair]:
        """Yield the pairs of answers to one question, which may share no word."""
        answers = defaultdict(list)
        for position, wording in enumerate(self.wordings):
            if self.is_answer(position):
                answers[wording.question].append(position)
        for positions in answers.values():
            yield from map(Pair._make, combinations(positions[:_MAX_HOLDERS], 2))

    def is_answer(self, position: int) -> bool:
        """Return whether a directive is the first of a decision."""
        record = self.directives[position].record
        return isinstance(record, Decision) and self.positions[record][0] == position

    def cosine(self, one: int, other: int) -> float:
        """Return how close two directives are in meaning. Zero if they are far apart, or there is no model."""
        return self._cosines.get(Pair(min(one, other), max(one, other)), 0.0)

    def share(self, terms: frozenset[str], among: frozenset[str]) -> float:
        """Return the share of some terms, by their rarity, that are among others."""
        total = self.weight(terms)
        return self.weight(terms & among) / total if total else 0.0

    def shares(self, pair: Pair, first_terms: frozenset[str], second_terms: frozenset[str]) -> tuple[float, float]:
        """Return, for some terms of each of two directives, the share that the other has in its words or its topic."""
        first, second = (self.wordings[position] for position in pair)
        return self.share(first_terms, second.terms | second.topic), self.share(second_terms, first.terms | first.topic)

    def weight(self, terms: frozenset[str]) -> float:
        return math.fsum(map(self.rarity, terms))

    def sameness(self, one: int, other: int) -> float:
        """Return how nearly two directives are about the same thing, from 0 to 1, whether or not they agree."""
        terms, other_terms = self.terms[one], self.terms[other]
        by_words = (self.share(terms, other_terms) + self.share(other_terms, terms)) / 2
        cosine = self.cosine(one, other)
        return max(by_words, (by_words + 2 * cosine) / 3)
