# @story curate

"""Records of which one says nothing that the other does not."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from governance.curation.directives import Directive
from governance.curation.likeness import Likeness, Pair
from governance.curation.model import OVERLAP, Guidance, Item, named
from governance.curation.mood import Mood
from governance.curation.rivals import are_apart, rivalries
from governance.curation.scopes import Scopes
from governance.records.headings import split_heading
from governance.records.model import Decision, Lesson, Rule
from governance.util.words import clipped

_AT_LEAST = 0.7
#: The model also finds two instructions alike that are merely about the same thing.
_MEANING_DISCOUNT = 0.04
_MAX_UNREAD = 0.4
#: The share of their terms that two decisions' questions must have in common.
_SAME_QUESTION = 0.5
#: What the surest overlap is worth, against the surest contradiction.
_WORTH = 0.9
#: What is taken off when the record that says less applies more widely, so that it cannot simply go.
_WIDER_PENALTY = 0.25
_QUOTE_WIDTH = 110
#: Numbers, and names from code. Two directives that each have one of their own are not the same.
_EXACT = re.compile(r"`[^`]+`|\d+")


def overlaps(likeness: Likeness, pairs: Sequence[Pair], scopes: Scopes) -> Iterator[Item]:
    """Yield an item for each record that another repeats, with the one that repeats it best."""
    directives = likeness.directives
    positions = {
        record: [each for each in own if likeness.terms[each] and not directives[each].is_refused_option]
        for record, own in likeness.positions.items()
    }

    def covered(record: Guidance, by: Guidance) -> float:
        """Return how fully one record's directives are said by the other, from 0 to 1."""
        if _unread_share(record, [directives[own] for own in positions[record]]) > _MAX_UNREAD:
            return 0.0
        total = repeated = 0.0
        for own in positions[record]:
            weight = likeness.weight(likeness.terms[own])
            total += weight
            repeated += weight * max((_agreement(likeness, own, other) for other in positions[by]), default=0.0)
        return repeated / total if total else 0.0

    found = []
    for pair in _weightiest_repeats(likeness, pairs):
        for spare, kept in permutations(directives[position] for position in pair):
            score = covered(spare.record, by=kept.record)
            if score >= _AT_LEAST and scopes.meet(spare.record, kept.record):
                is_lossless = scopes.includes(kept.record, spare.record)
                found.append((score if is_lossless else score - _WIDER_PENALTY, spare, kept))
    # Of two records that repeat each other, the one with less force is the one to go.
    found.sort(key=lambda row: (_force(row[1].record) > _force(row[2].record), -row[0]))
    spares = set()
    for score, spare, kept in found:
        # No item may advise deleting what another item keeps in its place.
        if spare.record not in spares and kept.record not in spares:
            spares.add(spare.record)
            yield _item(spare, kept, score, is_wider=not scopes.includes(kept.record, spare.record))


def _weightiest_repeats(likeness: Likeness, pairs: Sequence[Pair]) -> list[Pair]:
    """Return, for each two records that share an instruction, the pair of directives with the most in common."""
    directives = likeness.directives
    alike = [
        pair
        for pair in pairs
        if all(directives[position].mood != Mood.REMARK for position in pair)
        and max(_agreement(likeness, *each) for each in permutations(pair)) >= _AT_LEAST
    ]
    alike.sort(key=lambda pair: likeness.weight(likeness.terms[pair.first] & likeness.terms[pair.second]))
    return list({(directives[pair.first].record, directives[pair.second].record): pair for pair in alike}.values())


def _force(record: Guidance) -> int:
    """Return 0 for a lesson, 1 for a guideline, and 2 for a binding rule or a decision."""
    if isinstance(record, Lesson):
        return 0
    return 1 if isinstance(record, Rule) and record.strength != "rule" else 2


def _unread_share(record: Guidance, directives: Sequence[Directive]) -> float:
    """Return the share of a rule's text that gave no directive: examples, and long explanations."""
    if isinstance(record, Decision):
        return 0.0
    body = split_heading(record)[1] if isinstance(record, Rule) else record.text("text")
    return 1 - sum(map(len, {directive.quote for directive in directives})) / len(body)


def _agreement(likeness: Likeness, one: int, other: int) -> float:
    """Return how fully the other directive says what this one does, from 0 to 1."""
    first, second = likeness.directives[one], likeness.directives[other]
    if first.asks != second.asks or _differ_in_a_particular(first, second):
        return 0.0
    topic, other_topic = likeness.wordings[one].topic, likeness.wordings[other].topic
    are_decisions = isinstance(first.record, Decision) and isinstance(second.record, Decision)
    if are_decisions and min(likeness.share(topic, other_topic), likeness.share(other_topic, topic)) < _SAME_QUESTION:
        return 0.0
    terms, other_terms = likeness.terms[one], likeness.terms[other]
    if second.context and terms.isdisjoint(other_terms - likeness.wordings[other].subject):
        return 0.0  # The other holds only under a condition.
    cosine = likeness.cosine(one, other)
    # One word in place of another, as in "lint before a commit" and "test before a commit", is usually the point.
    if len(terms - other_terms) == len(other_terms - terms) == 1:
        return cosine**2
    by_words = min(likeness.sameness(one, other), likeness.share(terms, other_terms))
    # The items of one list are often close in meaning, and differ on purpose.
    if Mood.INSTRUCTION not in (first.mood, second.mood) or first.shares_source_with(second):
        return by_words
    return max(by_words, cosine - _MEANING_DISCOUNT)


def _differ_in_a_particular(first: Directive, second: Directive) -> bool:
    """Return whether two directives each have a name, a number, a choice or a place that the other lacks."""
    exact, other_exact = set(_EXACT.findall(first.subject)), set(_EXACT.findall(second.subject))
    if exact - other_exact and other_exact - exact:
        return True
    return bool(rivalries(first.subject, second.subject)) or are_apart(first.setting, second.setting)


def _item(spare: Directive, kept: Directive, score: float, *, is_wider: bool) -> Item:
    record = spare.record
    message = f'{named(record)} says "{clipped(spare.quote, _QUOTE_WIDTH)}", '
    message += f'and {named(kept.record)} "{clipped(kept.quote, _QUOTE_WIDTH)}"'
    if is_wider:
        help = f"{record.path} applies more widely, so take the repeated words out of {kept.record.path}"
    elif isinstance(record, Lesson):
        help = f"`gov lesson drop {record.full_id}`"
    elif isinstance(record, Decision):
        help = f"keep one: in {record.path}, set `status: deprecated` with `superseded_by` or a `reason`"
    else:
        help = f"delete {record.path}, after moving what only it has to {kept.record.path}"
    return Item(OVERLAP, (record, kept.record), message, help, score=_WORTH * score)
