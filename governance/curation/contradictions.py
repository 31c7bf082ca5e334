# @story curate

"""Records in force that say opposite things about the same work."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from governance.curation.conflict import conflict
from governance.curation.directives import Directive, is_exception
from governance.curation.likeness import Likeness, Pair
from governance.curation.model import CONTRADICTION, Guidance, Item, named
from governance.curation.mood import Mood
from governance.curation.scopes import Scopes
from governance.records.model import Decision, Rule
from governance.util.words import clipped

_AT_LEAST = 0.66
#: What is taken off for a statement, which may only describe. An imported one was never meant as a rule of its own.
_STATEMENT_PENALTY, _IMPORTED_STATEMENT_PENALTY = 0.05, 0.15
#: And for a ban with an exception, or a request with "only", since each may leave room for the other.
_EXCEPTION_PENALTY = 0.2
#: And for two rules from one file, since their author saw them side by side.
_SAME_FILE_PENALTY = 0.2
#: And for what a preference only puts second.
_PREFERENCE_PENALTY = 0.25
_RESTRICTED = re.compile(r"(?i)\bonly\s(?:\w+\s){0,2}(?:when|if|for|in|within|as|where)\b")
_QUOTE_WIDTH = 110


def contradictions(likeness: Likeness, pairs: Sequence[Pair], scopes: Scopes) -> Iterator[Item]:
    """Yield an item for each two records, with the two sentences that conflict the most."""
    directives = likeness.directives
    positions = defaultdict(list)
    for position, directive in enumerate(directives):
        positions[directive.record].append(position)

    def is_outweighed(own: int, other: int) -> bool:
        """Return whether the other record also agrees with a directive, on the very words that are in dispute."""
        terms = likeness.terms
        is_rivalry = directives[own].asks == directives[other].asks
        disputed = terms[own] if is_rivalry else terms[own] & terms[other]
        return any(
            directives[each].asks == directives[own].asks
            and disputed <= terms[each]
            and (
                directives[each].quote == directives[other].quote
                or likeness.sameness(own, each) >= likeness.sameness(own, other)
            )
            for each in positions[directives[other].record]
            if each != other
        )

    def is_reversed(pair: Pair) -> bool:
        """Return whether a preference is met by a sentence that also rules out, or puts second, what it puts first."""
        first, second = (other_side(position) for position in pair)
        return any(conflict(likeness, Pair(one, other)) >= _AT_LEAST for one in first for other in second)

    def other_side(own: int) -> list[int]:
        siblings = (
            each for each in positions[directives[own].record] if directives[each].quote == directives[own].quote
        )
        return [each for each in siblings if directives[each].asks != directives[own].asks]

    best: dict[tuple[Guidance, Guidance], tuple[float, Pair]] = {}
    for pair in pairs:
        first, second = directives[pair.first], directives[pair.second]
        if Mood.REMARK in (first.mood, second.mood):
            continue
        score = conflict(likeness, pair) - _doubt(first) - _doubt(second)
        if _source_file(first) and _source_file(first) == _source_file(second):
            score -= _SAME_FILE_PENALTY
        if (first.is_second_best or second.is_second_best) and not is_reversed(pair):
            score -= _PREFERENCE_PENALTY
        if score < _AT_LEAST or is_exception(first) or is_exception(second):
            continue
        if is_outweighed(*pair) or is_outweighed(*reversed(pair)):
            continue
        records = first.record, second.record
        best[records] = max(best.get(records, (0.0, pair)), (score, pair))
    for records, (score, pair) in best.items():
        if scopes.meet(*records):
            yield _item(directives[pair.first], directives[pair.second], score)


def _source_file(directive: Directive) -> str:
    """Return the file that a directive's record was imported from, if any."""
    return directive.record.text("source").partition("#")[0]


def _doubt(directive: Directive) -> float:
    """Return how much less sure a conflict is for the way in which one of its sides is put."""
    doubt = 0.0
    if directive.mood == Mood.STATEMENT:
        is_imported = isinstance(directive.record, Rule) and _source_file(directive)
        doubt += _IMPORTED_STATEMENT_PENALTY if is_imported else _STATEMENT_PENALTY
    if directive.exception or (directive.asks and _RESTRICTED.search(directive.quote)):
        doubt += _EXCEPTION_PENALTY
    return doubt


def _item(first: Directive, second: Directive, score: float) -> Item:
    message = f"{_says(first)}, but {_says(second)}"
    help = f"correct or delete one, or give them `paths` that do not meet: {first.record.path}, {second.record.path}"
    if decision := next((each.record for each in (first, second) if isinstance(each.record, Decision)), None):
        help += f"\na decision is replaced, not edited: `gov decide QUESTION --supersedes {decision.full_id} ...`"
    return Item(CONTRADICTION, (first.record, second.record), message, help, score)


def _says(directive: Directive) -> str:
    verb = "says"
    if isinstance(directive.record, Decision):
        verb = "chose" if directive.asks else "ruled out"
    return f'{named(directive.record)} {verb} "{clipped(directive.quote, _QUOTE_WIDTH)}"'
