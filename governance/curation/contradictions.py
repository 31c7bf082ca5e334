# @story curate

"""Records in force that say opposite things about the same work."""

import re
from collections.abc import Iterator, Sequence

from governance.curation.conflict import conflict
from governance.curation.directives import Directive, is_exception
from governance.curation.likeness import Likeness, Pair
from governance.curation.model import CONTRADICTION, Guidance, Item, named
from governance.curation.mood import Mood
from governance.curation.scopes import Scopes
from governance.records.model import Decision, Rule
from governance.util.words import clipped

_AT_LEAST = 0.68
#: What is taken off for a statement, which may only describe. An imported one was never meant as a rule of its own.
_STATEMENT_PENALTY, _IMPORTED_STATEMENT_PENALTY = 0.03, 0.11
#: And for a ban with an exception, or a request with "only", since each may leave room for the other.
_EXCEPTION_PENALTY = 0.2
#: And for what a preference only puts second.
_PREFERENCE_PENALTY = 0.25
#: Two rules from one file must be this alike, since their author saw them side by side.
_SAME_FILE_SAMENESS = 0.85
_RESTRICTED = re.compile(r"(?i)\bonly\s(?:\w+\s){0,2}(?:when|if|for|in|within|as|where)\b")
_QUOTE_WIDTH = 110


def contradictions(likeness: Likeness, pairs: Sequence[Pair], scopes: Scopes) -> Iterator[Item]:
    """Yield an item for each two records, with the two sentences that conflict the most."""
    directives = likeness.directives
    best: dict[tuple[Guidance, Guidance], tuple[float, Pair]] = {}
    for pair in pairs:
        score = _score(likeness, pair)
        if score >= _AT_LEAST and not _is_explained(likeness, pair):
            records = directives[pair.first].record, directives[pair.second].record
            best[records] = max(best.get(records, (0.0, pair)), (score, pair))
    for records, (score, pair) in best.items():
        if scopes.meet(*records):
            yield _item(directives[pair.first], directives[pair.second], score)


def _score(likeness: Likeness, pair: Pair) -> float:
    """Return how surely two directives conflict, less the doubts that their wording leaves."""
    first, second = (likeness.directives[position] for position in pair)
    if Mood.REMARK in (first.mood, second.mood):
        return 0.0
    if first.shares_source_with(second) and likeness.sameness(*pair) < _SAME_FILE_SAMENESS:
        return 0.0
    score = conflict(likeness, pair) - _doubt(first) - _doubt(second)
    if score >= _AT_LEAST and (first.is_second_best or second.is_second_best) and not _is_reversed(likeness, pair):
        score -= _PREFERENCE_PENALTY
    return score


def _is_explained(likeness: Likeness, pair: Pair) -> bool:
    """Return whether one side calls itself an exception, or also says what the other does."""
    if any(is_exception(likeness.directives[position]) for position in pair):
        return True
    return _is_outweighed(likeness, pair.first, pair.second) or _is_outweighed(likeness, pair.second, pair.first)


def _doubt(directive: Directive) -> float:
    """Return how much less sure a conflict is for the way in which one of its sides is put."""
    doubt = 0.0
    if directive.mood == Mood.STATEMENT:
        is_imported = isinstance(directive.record, Rule) and directive.source_file
        doubt += _IMPORTED_STATEMENT_PENALTY if is_imported else _STATEMENT_PENALTY
    if directive.exception or (directive.asks and _RESTRICTED.search(directive.quote)):
        doubt += _EXCEPTION_PENALTY
    return doubt


def _is_outweighed(likeness: Likeness, own: int, other: int) -> bool:
    """Return whether the other's record also agrees with a directive, on the very words that are in dispute."""
    directives, terms = likeness.directives, likeness.terms
    disputed = terms[own]
    if directives[own].asks != directives[other].asks:
        disputed &= terms[other]
    for each in likeness.positions[directives[other].record]:
        if (
            each == other
            or directives[each].asks != directives[own].asks
            or disputed.isdisjoint(likeness.wordings[each].subject)
        ):
            continue
        if not disputed <= terms[each]:
            continue
        if directives[each].quote == directives[other].quote:
            return True
        if likeness.sameness(own, each) >= likeness.sameness(own, other):
            return True
    return False


def _is_reversed(likeness: Likeness, pair: Pair) -> bool:
    """Return whether a preference is met by a sentence that also rules out, or puts second, what it puts first."""
    first, second = (_other_side(likeness, position) for position in pair)
    return any(conflict(likeness, Pair(one, other)) >= _AT_LEAST for one in first for other in second)


def _other_side(likeness: Likeness, position: int) -> list[int]:
    """Return what a ban's sentence asks for, or what a request's sentence rules out."""
    directives = likeness.directives
    own = directives[position]
    siblings = [each for each in likeness.positions[own.record] if directives[each].quote == own.quote]
    return [each for each in siblings if directives[each].asks != own.asks]


def _item(first: Directive, second: Directive, score: float) -> Item:
    message = f"{_says(first)}, but {_says(second)}"
    help = f"correct or delete one, or give them `paths` that do not meet: {first.record.path}, {second.record.path}"
    if decision := next((each.record for each in (first, second) if isinstance(each.record, Decision)), None):
        help += f"\na decision is replaced, not edited: `gov decide QUESTION --supersedes {decision.full_id} ...`"
    return Item(CONTRADICTION, (first.record, second.record), message, help, score)


def _says(directive: Directive) -> str:
    verb = "says"
    if isinstance(directive.record, Decision):
        verb = "ruled out" if directive.is_refused_option else "chose"
    return f'{named(directive.record)} {verb} "{clipped(directive.quote, _QUOTE_WIDTH)}"'
