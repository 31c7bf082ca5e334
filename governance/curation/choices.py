"""Scores how surely two requests make different choices about one thing."""

import re
from collections.abc import Sequence

from governance.curation.directives import Directive
from governance.curation.likeness import Likeness, Pair
from governance.curation.rivals import Rivalry
from governance.curation.terms import lacks_a_phrase, terms_of
from governance.curation.wording import FILLER
from governance.search.languages import ENGLISH

#: The score of two choices that could, rarely, both be made.
_LIKELY = 0.8
#: The share of their other words that two requests must each have in common to choose rival values.
_SAME_FRAME = 0.4
#: The share that they must have in common on average, if no list knows their choices.
_SAME_PURPOSE = 0.78
_SAME_QUESTION = 0.8
_UNIVERSAL = re.compile(r"(?i)\b(?:only|exclusively|all|every)\b")
_LIMITED = re.compile(r"(?i)\b(?:for|in|on|when|if)\b")


def other_choice(likeness: Likeness, pair: Pair, rivalries: Sequence[Rivalry]) -> float:
    """Return a score from 0 to 1."""
    scores = [0.0]
    if _answer_one_question(likeness, pair) or _serve_one_purpose(likeness, pair):
        scores.append(_LIKELY)
    for rivalry in rivalries:
        known = terms_of(f"{rivalry.choices} {rivalry.job}", ENGLISH).union(rivalry.choices.split(), FILLER)
        score = _rival_tools if rivalry.job else _rival_values
        scores.append(score(likeness, pair, known))
    return max(scores)


def _rival_tools(likeness: Likeness, pair: Pair, known: frozenset[str]) -> float:
    """Return how surely two tools for one job are asked for in the same place, by the terms that are not `known`."""
    frame, other_frame = (likeness.terms[position] - known for position in pair)
    if not frame and not other_frame:
        return 1.0
    if not frame or not other_frame or any(_is_universal(likeness.directives[position]) for position in pair):
        return _LIKELY
    lower, higher = sorted(likeness.shares(pair, frame, other_frame))
    if higher == 1:
        return max(_LIKELY, lower)
    return min(1.0, higher * _LIKELY + lower / 2)


def _is_universal(directive: Directive) -> bool:
    """Return whether a request leaves no place for another choice."""
    is_limited = _LIMITED.search(f"{directive.subject} {directive.context}")
    return bool(_UNIVERSAL.search(directive.subject)) and not is_limited


def _rival_values(likeness: Likeness, pair: Pair, known: frozenset[str]) -> float:
    """Return how surely two opposite words or numbers are said of one thing, by the terms that are not `known`."""
    first, second = (likeness.wordings[position] for position in pair)
    frame, other_frame = first.terms - known, second.terms - known
    lower, higher = sorted(likeness.shares(pair, frame, other_frame))
    if lower < 1 and frame & other_frame <= likeness.everyday:
        return 0.0
    if lower < _SAME_FRAME and higher < 1:
        return 0.0
    for own, other in ((first, second), (second, first)):
        narrowing = [phrase - known for phrase in own.phrases if phrase - known]
        if not lacks_a_phrase(narrowing, other.terms | other.topic):
            return (2 * higher + lower) / 3
    return 0.0


def _answer_one_question(likeness: Likeness, pair: Pair) -> bool:
    """Return whether two decisions give unrelated answers to one question."""
    if not all(map(likeness.is_answer, pair)):
        return False
    first, second = (likeness.wordings[position] for position in pair)
    if (first.subject & second.subject) - first.question - FILLER or likeness.cosine(*pair):
        return False
    shares = likeness.share(first.question, second.question), likeness.share(second.question, first.question)
    return min(shares) >= _SAME_QUESTION


def _serve_one_purpose(likeness: Likeness, pair: Pair) -> bool:
    """Return whether two requests give one job to different names, or put one thing in different places."""
    first, second = (likeness.wordings[position] for position in pair)
    for own, other in ((first.means, second.means), (first.place, second.place)):
        if own <= second.setting | other or other <= first.setting | own:
            continue
        purpose, other_purpose = first.terms - own - FILLER, second.terms - other - FILLER
        sameness = sum(likeness.shares(pair, purpose, other_purpose)) / 2
        if sameness >= _SAME_PURPOSE and len(purpose & other_purpose) > 1:
            return True
    return False
