"""Finds the pairs of directives that are about the same thing, and scores how alike they are."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from governance.curation.directives import Directive
from governance.search.engine import Engine
from governance.search.languages import ENGLISH, is_everyday, languages_of, terms_in

#: A term that more directives have than this leads to no candidates, so the work grows only with their number.
_MAX_HOLDERS = 200
#: A name from code is a term as a whole too, since `Current.user` and `current_user` have the same parts.
_DOTTED_NAME = re.compile(r"\w+(?:[_./:]+\w+)+")
_CANDIDATES = 12
_EVERYDAY_WEIGHT = 0.4
#: Directives that are less close in meaning than this are candidates only by their words.
_MIN_COSINE = 0.6
#: A collection is taken to have at least this many directives, so that a word is rare even among two.
_ASSUMED_SIZE = 100


class Pair(NamedTuple):
    """Two directives of different records, by their positions."""

    first: int
    second: int


class Likeness:
    def __init__(self, directives: Sequence[Directive], engine: Engine) -> None:
        self.directives = directives
        languages = languages_of([directive.quote for directive in directives])
        #: The terms of each directive's subject, and of its subject with its context.
        self.subjects: list[frozenset[str]] = []
        self.terms: list[frozenset[str]] = []
        self._holders: dict[str, list[int]] = defaultdict(list)
        everyday: set[str] = set()
        for position, (directive, language) in enumerate(zip(directives, languages, strict=True)):
            subject = terms_in(directive.subject, language).union(_DOTTED_NAME.findall(directive.subject))
            terms = subject | terms_in(directive.context, language)
            self.subjects.append(subject)
            self.terms.append(terms)
            everyday.update(term for term in terms if is_everyday(term, language))
            for term in terms:
                self._holders[term].append(position)
        size = max(len(directives), _ASSUMED_SIZE)
        self._weights = {
            term: math.log(1 + size / len(holders)) * (_EVERYDAY_WEIGHT if term in everyday else 1)
            for term, holders in self._holders.items()
        }
        readable = [position for position, language in enumerate(languages) if engine.reads(language or ENGLISH)]
        texts = [f"{directives[position].subject} {directives[position].context}".strip() for position in readable]
        close = engine.close_pairs(texts, at_least=_MIN_COSINE)
        self._cosines = {Pair(readable[first], readable[second]): cosine for (first, second), cosine in close.items()}

    def candidates(self) -> list[Pair]:
        """Return the pairs that share rare terms, or are close in meaning."""
        pairs = set(self._cosines)
        for position, terms in enumerate(self.terms):
            shared: Counter[int] = Counter()
            for term in sorted(terms):
                if len(self._holders[term]) <= _MAX_HOLDERS:
                    shared.update(dict.fromkeys(self._holders[term], round(100 * self._weights[term])))
            record = self.directives[position].record
            others = [other for other, _ in shared.most_common() if self.directives[other].record is not record]
            pairs.update(Pair(min(position, other), max(position, other)) for other in others[:_CANDIDATES])
        directives = self.directives
        return sorted(pair for pair in pairs if directives[pair.first].record is not directives[pair.second].record)

    def cosine(self, one: int, other: int) -> float:
        """Return how close two directives are in meaning. Zero if they are far apart, or there is no model."""
        return self._cosines.get(Pair(min(one, other), max(one, other)), 0.0)

    def share(self, terms: frozenset[str], among: frozenset[str]) -> float:
        """Return the share of some terms, by their rarity, that are among others."""
        total = self.weight(terms)
        return self.weight(terms & among) / total if total else 0.0

    def weight(self, terms: frozenset[str]) -> float:
        return math.fsum(self._weights[term] for term in terms)

    def sameness(self, one: int, other: int) -> float:
        """Return how nearly two directives are about the same thing, from 0 to 1, whether or not they agree."""
        terms, other_terms = self.terms[one], self.terms[other]
        by_words = (self.share(terms, other_terms) + self.share(other_terms, terms)) / 2
        cosine = self.cosine(one, other)
        return max(by_words, (by_words + 2 * cosine) / 3)
