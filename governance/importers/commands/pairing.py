# @story import-update

"""Finds the record that each part of a source became, even after it was reworded or its file was moved."""

from collections.abc import Collection
from typing import NamedTuple

from governance.importers.commands.items import Item, wording_of
from governance.importers.commands.jobs import Job
from governance.importers.commands.merge import similar_pairs
from governance.importers.commands.plan import Plan
from governance.importers.commands.recut import Recut
from governance.importers.specs import identity
from governance.records.imported import file_of
from governance.records.model import ROOT, Goal, Record, Rule, Story

#: Below this, two texts are a removal and an addition. A wrong pair would give old markers a new meaning.
_MIN_LIKENESS = {"decision": 0.6, "rule": 0.6, "story": 0.7}
_MIN_LIKENESS_OF_SCENARIOS = 0.9


class Pairing(NamedTuple):
    #: By the key of each item that has one.
    records: dict[str, Record]
    #: The records whose source no longer has them.
    orphans: list[Record]


def name_of(kind: str, source: str) -> str:
    """Return what a record is known by in any file. For a rule, that is the fingerprint of its words."""
    return source.rpartition("#")[2] if kind == "rule" else identity(source)


def pair(plan: Plan, job: Job, items: list[Item], files: Collection[str], recut: Recut) -> Pairing:
    """Pair items with records. Only a record that came from one of the files can be an orphan."""
    records = plan.state.records
    rules = [rule for rule in records.rules if rule.workspace in (job.workspace, ROOT)]
    imported = [each for each in (*records.goals, *records.stories, *records.decisions, *rules) if each.text("source")]
    by_name = {(each.kind, name_of(each.kind, each.text("source"))): each for each in reversed(imported)}
    names = {(item.kind, name_of(item.kind, item.key)): item for item in items}
    paired = {item.key: by_name[name] for name, item in names.items() if name in by_name}
    unnamed = [each for each in imported if (each.kind, name_of(each.kind, each.text("source"))) not in names]
    orphans = [each for each in unnamed if file_of(each.text("source")) in files and _is_followed(plan, each)]
    for name in sorted({item.files[0] for item in items if item.key not in paired}):
        new = [item for item in items if item.files[0] == name and item.key not in paired]
        near = [each for each in orphans if identity(file_of(each.text("source"))) == identity(name)]
        paired |= _reworded(plan, new, [each for each in near if each not in paired.values()])
    new = [item for item in items if item.key not in paired]
    moved = [each for each in orphans if each not in paired.values() and _may_have_moved(each, job)]
    paired |= _reworded(plan, new, moved)
    paired |= _pair_without_receipts(plan, recut, [item for item in items if item.key not in paired])
    _pair_moved_goals(items, paired, orphans)
    return Pairing(paired, [each for each in orphans if each not in paired.values() and not isinstance(each, Goal)])


def _is_followed(plan: Plan, record: Record) -> bool:
    """Return False for a rule that no receipt lists. `--move` may have taken it out of its file."""
    return not isinstance(record, Rule) or plan.has_receipt(record)


def _pair_without_receipts(plan: Plan, recut: Recut, items: list[Item]) -> dict[str, Record]:
    """Pair items with the rules of an earlier release that have some of their lines, or similar words."""
    overlaps = recut.overlaps()
    paired: dict[str, Record] = {}
    for item in items:
        if item.key in overlaps and not overlaps[item.key].is_whole:
            free = [rule for rule in overlaps[item.key].rules if rule not in paired.values()]
            if free:
                paired[item.key] = max(free, key=lambda rule: len(rule.text("text")))
    rewritten = recut.rewritten()
    for name in sorted({file_of(rule.text("source")) for rule in rewritten}):
        new = [item for item in items if name in item.files and item.key not in overlaps and item.key not in paired]
        paired |= _reworded(plan, new, [rule for rule in rewritten if file_of(rule.text("source")) == name])
    return paired


def _may_have_moved(record: Record, job: Job) -> bool:
    return file_of(record.text("source")) in job.gone


def _reworded(plan: Plan, items: list[Item], records: list[Record]) -> dict[str, Record]:
    pairs: dict[str, Record] = {}
    # What was withdrawn before stays so: only its own key brings it back.
    living = [record for record in records if record.text("status") != "retired"]
    for kind, min_score in _MIN_LIKENESS.items():
        new = {item.key: item for item in items if item.kind == kind}
        old = [record for record in living if record.kind == kind]
        new_steps = {key: " ".join(map(wording_of, item.scenarios.values())) for key, item in new.items()}
        old_steps = {record: _steps_of(plan, record) for record in old}
        whole = similar_pairs(
            {key: f"{wording_of(item.fields)} {new_steps[key]}" for key, item in new.items()},
            {record: f"{wording_of(record.data)} {old_steps[record]}" for record in old},
            min_score,
        )
        by_steps = similar_pairs(
            {key: steps for key, steps in new_steps.items() if steps and key not in whole},
            {record: steps for record, steps in old_steps.items() if steps and record not in whole.values()},
            _MIN_LIKENESS_OF_SCENARIOS,
        )
        pairs |= whole | by_steps
    return pairs


def _steps_of(plan: Plan, record: Record) -> str:
    if not isinstance(record, Story):
        return ""
    return " ".join(wording_of(scenario.data) for scenario in plan.state.records.scenarios_of(record))


def _pair_moved_goals(items: list[Item], paired: dict[str, Record], orphans: list[Record]) -> None:
    """Pair the goal of a file that has moved, which is known by its stories."""
    goals = {record.text("source"): record for record in orphans if isinstance(record, Goal)}
    for item in items:
        if item.kind != "story" or item.key not in paired or item.files[0] in paired:
            continue
        if goal := goals.pop(file_of(paired[item.key].text("source")), None):
            paired[item.files[0]] = goal
