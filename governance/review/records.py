"""What a branch did to the stories, scenarios, decisions and rules."""

from collections.abc import Iterator, Mapping
from typing import Any

from governance.records.model import Decision, Record, Rule, Scenario, Story
from governance.records.records import Records
from governance.review.model import ADDED, CHANGED, REMOVED, FieldChange, RecordChange
from governance.trace.record_pairs import MEANING, Pairs, pair_records, pair_scenarios
from governance.util.words import one_line

#: The fields that a reader cares about. The others, such as a date, a stamp or tags, are bookkeeping.
_FIELDS = {
    "story": ("as", "want", "so_that", "status", "paths"),
    "scenario": ("given", "when", "then"),
    "decision": (
        *("question", "recommendation", "wrong_pattern", "status", "superseded_by", "reason"),
        *("context", "paths", "detect", "source"),
    ),
    "rule": ("text", "why", "kind", "steps", "paths", "detect"),
}
_DEFAULTS = {"status": "active", "kind": "rule"}


class Intent:
    def __init__(self, now: Records, base: Records) -> None:
        self.stories = pair_records(now, base, Story)
        self._scenarios = pair_scenarios(now, base, self.stories)
        self._others = (pair_records(now, base, Decision), pair_records(now, base, Rule))

    def changes(self) -> list[RecordChange]:
        """Return the changes: each story's before those of its scenarios, and then those of decisions and rules."""
        changes = sorted([*_changes(self.stories), *_changes(self._scenarios)], key=_by_story)
        for pairs in self._others:
            changes += sorted(_changes(pairs), key=_by_story)
        return changes

    def reworded(self) -> set[Story]:
        """Return the stories, as they are now, that promise something else than they did."""
        stories = {new for old, new in self.stories.kept.items() if _differ_in_meaning(old, new)}
        scenarios = [new for old, new in self._scenarios.kept.items() if _differ_in_meaning(old, new)]
        scenarios += [*self._scenarios.added, *self._scenarios.removed]
        for scenario in scenarios:
            if scenario.story:
                stories.add(self.stories.kept.get(scenario.story, scenario.story))
        return stories & set(self.stories.kept.values())

    def touched(self) -> set[Story]:
        """Return the stories, as they are now, that are new, were reworded or have another status."""
        moved_on = {new for old, new in self.stories.kept.items() if old.status != new.status}
        return {*self.stories.added, *moved_on, *self.reworded()}


def _by_story(change: RecordChange) -> tuple[str, bool, int]:
    return change.id.partition("/")[0], change.kind == "scenario", change.line


def _changes(pairs: Pairs[Any]) -> Iterator[RecordChange]:
    for record in pairs.added:
        yield _change(record, ADDED, [])
    for record in pairs.removed:
        yield _change(record, REMOVED, [])
    for old, new in pairs.kept.items():
        fields = _field_changes(old, new)
        if fields:
            yield _change(new, CHANGED, fields)


def _change(record: Record, change: str, fields: list[FieldChange]) -> RecordChange:
    path, line, _ = record.place()
    return RecordChange(record.kind, record.full_id, change, path, line, _summary(record), fields)


def _summary(record: Record) -> str:
    if isinstance(record, Scenario):
        steps = [field for field in _FIELDS["scenario"] if _value(record, field)]
        return ", ".join(f"{field} {_value(record, field)}" for field in steps)
    if isinstance(record, Decision):
        status = "" if record.status == "active" else f"({record.status}) "
        return f"{_value(record, 'question')} {status}{_value(record, 'recommendation')}"
    return _value(record, MEANING[record.kind][0])


def _field_changes(old: Record, new: Record) -> list[FieldChange]:
    changes = []
    # A scenario's ID follows from its story's, and from its position if it has none of its own.
    is_renamed = old.full_id != new.full_id
    if isinstance(old, Scenario) and isinstance(new, Scenario):
        is_renamed = old.text("id") != new.text("id")
    if is_renamed:
        changes.append(FieldChange("id", old.full_id, new.full_id))
    if old.data != new.data:
        for field in _FIELDS[new.kind]:
            if _value(old, field) != _value(new, field):
                changes.append(FieldChange(field, _value(old, field), _value(new, field)))
    return changes


def _differ_in_meaning(old: Record, new: Record) -> bool:
    return any(change.field in MEANING[new.kind] for change in _field_changes(old, new))


def _value(record: Record, field: str) -> str:
    """Return a field as one line of text."""
    value = record.data.get(field, _DEFAULTS.get(field, ""))
    items = value if isinstance(value, list | tuple) else [value]
    return one_line("; ".join(map(_item, items)))


def _item(item: object) -> str:
    if not isinstance(item, Mapping):
        return str(item).strip()
    parts = [item.get(key) for key in ("language", "pattern", "regex", "approach", "seemed_right", "why_wrong")]
    return ": ".join(str(part).strip() for part in parts if part)
