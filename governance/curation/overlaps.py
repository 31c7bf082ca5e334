# @story curate

"""Records of which one says nothing that the other does not."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from governance.curation.directives import Directive
from governance.curation.likeness import Likeness, Pair
from governance.curation.model import OVERLAP, Guidance, Item, named
from governance.curation.scopes import Scopes
from governance.records.headings import split_heading
from governance.records.model import Decision, Lesson, Rule
from governance.search.words import everyday_terms
from governance.util.words import clipped

_AT_LEAST = 0.68
#: The model also finds two instructions alike that are merely about the same thing.
_MEANING_DISCOUNT = 0.04
_MIN_TERMS = 4
_MAX_UNREAD = 0.4
_QUOTE_WIDTH = 110
#: Numbers, and names from code. Two directives that each have one of their own are not the same.
_EXACT = re.compile(r"`[^`]+`|\d+")


def overlaps(likeness: Likeness, pairs: Sequence[Pair], scopes: Scopes) -> Iterator[Item]:
    """Yield an item for each record that another repeats, with the one that repeats it best."""
    directives = likeness.directives
    positions = defaultdict(list)
    for position, directive in enumerate(directives):
        if likeness.terms[position] and (directive.asks or not isinstance(directive.record, Decision)):
            positions[directive.record].append(position)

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
    alike = []
    for pair in pairs:
        if (
            not _is_scrap(likeness, pair)
            and max(_agreement(likeness, *each) for each in permutations(pair)) >= _AT_LEAST
        ):
            alike.append(pair)
    # The weightiest pair of each two records comes last, and is the one that is quoted.
    alike.sort(key=lambda pair: likeness.weight(likeness.terms[pair.first] & likeness.terms[pair.second]))
    by_records = {(directives[pair.first].record, directives[pair.second].record): pair for pair in alike}
    for (one, other), pair in by_records.items():
        score, reverse_score = covered(one, by=other), covered(other, by=one)
        if max(score, reverse_score) >= _AT_LEAST and scopes.meet(one, other):
            spare, kept = pair if score > reverse_score else reversed(pair)
            found.append((max(score, reverse_score), directives[spare], directives[kept]))
    reported = set()
    for score, spare_directive, kept_directive in sorted(found, key=lambda row: -row[0]):
        if spare_directive.record not in reported:
            reported.add(spare_directive.record)
            yield _item(spare_directive, kept_directive, score)


def _is_scrap(likeness: Likeness, pair: Pair) -> bool:
    """Return whether two directives are only titles, or other scraps of a few words."""
    return any(not likeness.directives[each].mood and len(likeness.terms[each]) < _MIN_TERMS for each in pair)


def _unread_share(record: Guidance, directives: Sequence[Directive]) -> float:
    """Return the share of a rule's text that gave no directive: examples, and long explanations."""
    if isinstance(record, Decision):
        return 0.0
    body = split_heading(record)[1] if isinstance(record, Rule) else record.text("text")
    return 1 - sum(map(len, {directive.quote for directive in directives})) / len(body)


def _agreement(likeness: Likeness, one: int, other: int) -> float:
    """Return how fully the other directive says what this one does, from 0 to 1."""
    first, second = likeness.directives[one], likeness.directives[other]
    exact, other_exact = set(_EXACT.findall(first.subject)), set(_EXACT.findall(second.subject))
    if first.asks != second.asks or (exact - other_exact and other_exact - exact):
        return 0.0
    terms, other_terms = likeness.terms[one], likeness.terms[other]
    cosine = likeness.cosine(one, other)
    by_words = min(likeness.sameness(one, other), likeness.share(terms, other_terms))
    # One word in place of another, as in "lint before a commit" and "test before a commit", is usually the point.
    if len(terms - other_terms) == len(other_terms - terms) == 1 and (terms ^ other_terms).isdisjoint(everyday_terms()):
        return cosine**2
    return max(by_words, cosine - _MEANING_DISCOUNT)


def _item(spare: Directive, kept: Directive, score: float) -> Item:
    record = spare.record
    message = f'{named(record)} says "{clipped(spare.quote, _QUOTE_WIDTH)}", '
    message += f'and {named(kept.record)} "{clipped(kept.quote, _QUOTE_WIDTH)}"'
    if isinstance(record, Lesson):
        help = f"`gov lesson drop {record.full_id}`"
    elif isinstance(record, Decision):
        help = f"keep one: in {record.path}, set `status: deprecated` with `superseded_by` or a `reason`"
    else:
        help = f"delete {record.path}, after moving what only it has to {kept.record.path}"
    return Item(OVERLAP, (record, kept.record), message, help, score=0.85 * score)
