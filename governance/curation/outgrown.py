# @story curate

"""Records whose form no longer fits how they are used."""

import datetime
from collections import Counter
from collections.abc import Iterator

from governance.check.table import Excused
from governance.context.budget import DEFAULT_BUDGET
from governance.curation.model import OUTGROWN, Item, in_force, named
from governance.records.model import Record, Rule
from governance.records.records import Records
from governance.trace.analysis import Analysis
from governance.util.tokens import tokens_in
from governance.util.words import plural, some_of

_MIN_EXCUSED = 3
_MIN_REPEATS = 2
_PROPOSED_DAYS = 14
#: The share of a briefing's budget that imported rules may take before anything else has had its turn.
_CROWDING = 0.5


def outgrown(now: Analysis) -> Iterator[Item]:
    records = now.state.records
    yield from _excused_detectors(now)
    yield from _repeated_lessons(records)
    yield from _left_proposed(records)
    yield from _crowding_imports(records)


def _excused_detectors(now: Analysis) -> Iterator[Item]:
    """Yield an item for each record whose detectors' matches are mostly allowed or baselined."""
    records = now.state.records
    watched = [record for record in in_force(records) if "detect" in record.data]
    if not watched:
        return
    allowed: Counter[Record | str] = Counter()
    for markers in now.links.allowed.values():
        allowed.update(target for _, target in markers)
    excused = Excused(now)
    baselined = Counter((entry.code, entry.subject) for entry in excused.kept)
    reported = Counter((item.code, item.subject) for item in excused.findings)
    for record in watched:
        key = "rule-violation" if isinstance(record, Rule) else "wrong-pattern", record.full_id
        count = allowed[record] + baselined[key]
        if count >= _MIN_EXCUSED and count > reported[key]:
            message = f"{named(record)} has {count + reported[key]} matches in the code, and {count} are excused: "
            message += f"{allowed[record]} by `@allow`, {baselined[key]} in the baseline"
            help = f"narrow its `detect` or `paths` in {record.path} if those are fine, or else fix them"
            yield Item(OUTGROWN, (record,), message, help, score=min(0.8, 0.4 + count / 50), detail="detector")


def _repeated_lessons(records: Records) -> Iterator[Item]:
    for lesson in records.lessons:
        repeats = lesson.texts("repeats")
        if len(repeats) >= _MIN_REPEATS:
            message = f"the mistake of {named(lesson)} came back {len(repeats)} times, last on {max(repeats)}"
            help = f"make it binding: `gov lesson promote {lesson.full_id}`, and give the rule a detector if one fits"
            yield Item(OUTGROWN, (lesson,), message, help, score=min(0.9, 0.6 + len(repeats) / 20))


def _left_proposed(records: Records) -> Iterator[Item]:
    cutoff = (datetime.date.today() - datetime.timedelta(days=_PROPOSED_DAYS)).isoformat()
    for decision in records.decisions:
        date = decision.text("date")
        if decision.status == "proposed" and date <= cutoff:
            since = f" since {date}" if date else ""
            message = f"{named(decision)} has been only proposed{since}, so no briefing carries it"
            help = f"settle it: set `status` to `active` or `rejected` in {decision.path}"
            yield Item(OUTGROWN, (decision,), message, help, score=0.6, detail="proposed")


def _crowding_imports(records: Records) -> Iterator[Item]:
    """Yield one item if the imported rules that bind everywhere fill much of every briefing."""
    rules = [rule for rule in records.rules if rule.strength == "rule" and "source" in rule.data]
    everywhere = [rule for rule in rules if not rule.paths and not rule.texts("steps") and not rule.workspace.name]
    sizes = {rule: tokens_in(rule.text("text")) for rule in everywhere}
    total = sum(sizes.values())
    if total > DEFAULT_BUDGET * _CROWDING:
        longest_first = sorted(everywhere, key=lambda rule: -sizes[rule])
        message = f"{plural(len(everywhere), 'imported rule binds', 'imported rules bind')} every task, with some "
        message += f"{total:,} tokens against a briefing's {DEFAULT_BUDGET:,}. The longest first: "
        message += some_of([f"`{rule.full_id}`" for rule in longest_first])
        help = "give each `paths` or `steps`, or `kind: guideline` so that it comes only when it is relevant"
        yield Item(OUTGROWN, longest_first, message, help, score=0.9, detail="imported")
