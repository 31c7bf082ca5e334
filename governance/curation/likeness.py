"""Finds the pairs of directives that are about the same thing, and scores how alike they are."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from governance.curation.directives import Directive
from governance.curation.model import Guidance
from governance.curation.rivals import choices_in
from governance.curation.terms import names_in, phrases_of, reworded, terms_of, word_pairs_in_code
from governance.search.engine import Engine
from governance.search.languages import ENGLISH, is_everyday, languages_of
from governance.util.verbs import IMPERATIVES

#: A term that more directives have than this leads to no candidates, so the work grows only with their number.
_MAX_HOLDERS = 200
_ENGLISH_FORCE = re.compile(r"(?i)\b(?:always|never|don't|do not|must|should|avoid|with|the)\b")
_OCCASION = re.compile(r"(?i)\s(?:before|after)\s[^,:]*$")
_MEANS = re.compile(
    r"\b(?i:uses?|using|with|via|through|by) (?:the |an? )?((?:(?:`[^`]+`|[A-Z][\w.-]*)(?: v?\d+)?(?: |$))+)"
)
_PLACE = re.compile(
    r"(?i)\b(?:keep|kept|put|placed?|stored?|saved?|defined?|lives?|go|goes|belongs?|stays?)\b.*? (?:in|into|under) ([^,]+)$"
)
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


class Wording(NamedTuple):
    """A directive's terms."""

    #: Those of each part of its subject.
    phrases: Sequence[frozenset[str]]
    subject: frozenset[str]
    #: Those of its subject that only say when, as in "before you push".
    occasion: frozenset[str]
    #: Those of its subject and its context.
    terms: frozenset[str]
    topic: frozenset[str]
    #: Those of its whole sentence and its topic.
    setting: frozenset[str]
    instead: frozenset[str]
    exception: frozenset[str]
    #: Those of its subject that are names.
    names: frozenset[str]
    #: Each two words that follow one another in its subject's code, as in `npm install`.
    commands: frozenset[tuple[str, str]]
    #: Those of the name that does its job, as in "use Zod" and "with Zod".
    means: frozenset[str]
    #: Those of the place where it puts something.
    place: frozenset[str]


def _is_english_order(text: str) -> bool:
    return text.isascii() and (text.partition(" ")[0].lower() in IMPERATIVES or bool(_ENGLISH_FORCE.search(text)))


def _choice(pattern: re.Pattern[str], text: str, language: str) -> frozenset[str]:
    """Return the terms of what a pattern finds, with the parts of its compound names."""
    match = pattern.search(text)
    if not match:
        return frozenset()
    return terms_of(match[1], language) | terms_of(re.sub(r"[\W_]", " ", match[1]), language)


def _wording(directive: Directive, language: str) -> Wording:
    phrases = phrases_of(reworded(directive.subject), language)
    subject = frozenset().union(*phrases)
    tools = (" ".join(members) for group, members in choices_in(directive.subject).items() if group.job)
    return Wording(
        phrases,
        subject,
        occasion=subject - terms_of(_OCCASION.sub("", reworded(directive.subject)), language),
        terms=subject | terms_of(reworded(directive.context), language),
        topic=terms_of(reworded(directive.topic), language),
        setting=terms_of(reworded(directive.setting), language),
        instead=terms_of(reworded(directive.instead), language),
        exception=terms_of(directive.exception, language),
        names=subject & (names_in(directive.subject, language) | terms_of(" ".join(tools), language)),
        commands=word_pairs_in_code(directive.subject),
        means=_choice(_MEANS, directive.subject, language),
        place=_choice(_PLACE, directive.subject, language),
    )


class Likeness:
    def __init__(self, directives: Sequence[Directive], engine: Engine) -> None:
        self.directives = directives
        languages = languages_of([directive.quote for directive in directives])
        # A terse instruction has too few stop words to tell its language by them alone.
        languages = [
            ENGLISH if _is_english_order(directive.quote) else language
            for directive, language in zip(directives, languages, strict=True)
        ]
        self.wordings = [_wording(*each) for each in zip(directives, languages, strict=True)]
        self.terms = [wording.terms for wording in self.wordings]
        self._holders: dict[str, list[int]] = defaultdict(list)
        self.everyday: set[str] = set()
        for position, (wording, language) in enumerate(zip(self.wordings, languages, strict=True)):
            self.everyday.update(term for term in wording.terms | wording.setting if is_everyday(term, language))
            for term in wording.terms:
                self._holders[term].append(position)
        self._size = max(len(directives), _ASSUMED_SIZE)
        #: The positions of each record's directives.
        self.positions: dict[Guidance, list[int]] = defaultdict(list)
        for position, directive in enumerate(directives):
            self.positions[directive.record].append(position)
        readable = [position for position, language in enumerate(languages) if engine.reads(language or ENGLISH)]
        texts = [f"{directives[position].subject} {directives[position].context}".strip() for position in readable]
        close = engine.close_pairs(texts, at_least=_MIN_COSINE)
        self._cosines = {Pair(readable[first], readable[second]): cosine for (first, second), cosine in close.items()}

    def rarity(self, term: str) -> float:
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
        pairs.update(self._tool_pairs())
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

    def cosine(self, one: int, other: int) -> float:
        """Return how close two directives are in meaning. Zero if they are far apart, or there is no model."""
        return self._cosines.get(Pair(min(one, other), max(one, other)), 0.0)

    def share(self, terms: frozenset[str], among: frozenset[str]) -> float:
        """Return the share of some terms, by their rarity, that are among others."""
        total = self.weight(terms)
        return self.weight(terms & among) / total if total else 0.0

    def weight(self, terms: frozenset[str]) -> float:
        return math.fsum(map(self.rarity, terms))

    def sameness(self, one: int, other: int) -> float:
        """Return how nearly two directives are about the same thing, from 0 to 1, whether or not they agree."""
        terms, other_terms = self.terms[one], self.terms[other]
        by_words = (self.share(terms, other_terms) + self.share(other_terms, terms)) / 2
        cosine = self.cosine(one, other)
        return max(by_words, (by_words + 2 * cosine) / 3)
