"""Scores how likely it is that a proposed decision and a recorded one belong to the same debate.

Two questions that look alike prove little, since a project asks "Where are ... stored?" of many things. So most of the
score comes from the answers: whether the proposal takes an option that the record weighed, on the record's subject.
The weights were set on the fitted projects of benchmarks/recording.py.
"""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from governance.decisions.questions import Question
from governance.records.model import Decision
from governance.search.engine import Engine
from governance.search.languages import is_everyday, terms_in
from governance.search.words import STOP_WORDS, tokens

Terms = frozenset[str]
#: Returns a term's rarity, from 0 to 1.
Weight = Callable[[str], float]

#: An imported record may run to pages. Its first words say what was chosen, or what an option is.
_MAX_WORDS = 60
_MAX_REJECTED = 8
#: The shared terms that count as evidence, the rarest first. The first is left out, since one may be chance.
_EVIDENCE = slice(1, 4)
#: The number of terms in a short decision. Longer ones share terms more easily, so theirs count for less.
_USUAL_TERMS = 12
_SENTENCE_END = re.compile(r"(?<=\w\w)[.;]\s")


class Stance(NamedTuple):
    """What a decision asks, chooses and rules out."""

    question: str
    chosen: str
    rejected: Sequence[str]

    @property
    def answer(self) -> str:
        """The question with its answer."""
        return f"{self.question} {self.chosen}"

    @property
    def options(self) -> list[str]:
        """The first sentence of each rejected approach. It names the option, and the rest gives reasons."""
        return [_SENTENCE_END.split(text)[0] for text in self.rejected]

    @property
    def text(self) -> str:
        return " ".join((self.answer, *self.rejected))


def stance_of(decision: Decision) -> Stance:
    rejected = [_opening(pattern.approach) for pattern in decision.wrong_patterns[:_MAX_REJECTED]]
    return Stance(_opening(decision.text("question")), _opening(decision.text("recommendation")), rejected)


def _opening(text: str) -> str:
    return " ".join(text.split()[:_MAX_WORDS])


class Wording:
    """The terms of a stance, in one language."""

    def __init__(self, stance: Stance, language: str) -> None:
        self.stance = stance
        self.asked = Question(stance.question, language)
        self.question = terms_in(stance.question, language)
        self.chosen = terms_in(stance.chosen, language)
        self.rejected = [terms_in(text, language) for text in stance.rejected]
        self.whole = self.question.union(self.chosen, *self.rejected)
        #: What the question is about: its terms that are not everyday ones.
        self.subject = frozenset(term for term in self.question if not is_everyday(term, language))


def are_parallel(new: Wording, old: Wording) -> bool:
    """Return whether two questions have one frame, and each fills it with something that the other never mentions."""
    return new.asked.shares_frame(old.asked) and bool(new.question - old.whole) and bool(old.question - new.whole)


def by_words(new: Wording, old: Wording, weight: Weight) -> float:
    """Return the likeness of two stances' words, from 0 to about 1."""
    if new.whole.isdisjoint(old.whole):
        return 0.0

    def total(terms: Terms) -> float:
        return math.fsum(map(weight, terms)) if terms else 0.0

    # Each text is taken to have a little that nothing matches, so that one word cannot make a perfect match.
    def cosine(one: Terms, other: Terms) -> float:
        shared = total(one & other)
        return shared and shared / math.sqrt((total(one) + 0.5) * (total(other) + 0.5))

    def covered(part: Terms, whole: Terms, unmatched: float) -> float:
        shared = total(part & whole)
        return shared and shared / (total(part) + unmatched)

    same_subject = (covered(old.subject, new.whole, 0.5) + covered(new.subject, old.whole, 0.5)) / 2
    takes_rejected = max((cosine(new.chosen, option) for option in old.rejected), default=0.0)
    new_option = new.chosen - new.question
    names_rejected = max((cosine(new_option, option - old.question) for option in old.rejected), default=0.0)
    rejects_chosen = max((cosine(option, old.chosen) for option in new.rejected), default=0.0)
    answer_is_known = covered(new.chosen, old.whole, 1.0)

    beyond_frame = (new.whole & old.whole) - (new.question & old.question)
    evidence = sum(sorted(map(weight, beyond_frame), reverse=True)[_EVIDENCE]) / 3
    evidence *= min(1.0, _USUAL_TERMS**2 / (len(new.whole) * len(old.whole)))
    return (
        0.35 * math.sqrt(same_subject * takes_rejected)
        + 0.1 * names_rejected
        + 0.2 * rejects_chosen
        + 0.1 * math.sqrt(same_subject * cosine(new.chosen, old.chosen))
        + 0.1 * answer_is_known
        + 0.2 * evidence
    )


def by_meaning(engine: Engine, new: Stance, others: Sequence[Stance]) -> list[float] | None:
    """Return the likeness in meaning of a stance to each of the others, or None without a working model."""
    wholes = engine.cosines(_without_frame(new.text), [_without_frame(old.text) for old in others])
    answers = engine.cosines(_without_frame(new.answer), [_without_frame(old.answer) for old in others])
    if wholes is None or answers is None:
        return None

    def nearest(texts: Sequence[str], options: Sequence[str]) -> float:
        cosines = [cosine for text in texts for cosine in engine.cosines(text, options) or ()]
        return max(cosines, default=0.0)

    scores = []
    for old, whole, answer in zip(others, wholes, answers, strict=True):
        # An option alone may be a bare name, so it is also compared as an answer to its question.
        reverses = nearest([new.answer], [f"{old.question} {option}" for option in old.options])
        takes_rejected = nearest([new.chosen], old.options)
        rejects_chosen = nearest(new.options, [old.chosen])
        scores.append(0.2 * whole + 0.2 * answer + 0.27 * reverses + 0.16 * takes_rejected + 0.17 * rejects_chosen)
    return scores


def _without_frame(text: str) -> str:
    """Return a text without its stop words, to which the model gives much weight in a short one."""
    return " ".join(token for token in tokens(text) if token.casefold() not in STOP_WORDS)
