"""The parts of a briefing."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from governance.records.model import Decision, Lesson, Record, Rule, Scenario, Story

#: In the order in which they are printed. What changes least comes first, so that a prefix cache holds.
SECTIONS = {
    "rules": "Rules",
    "guidelines": "Guidelines and smells",
    "stories": "Stories",
    "decisions": "Decisions",
    "lessons": "Lessons",
    "symbols": "Existing code to reuse",
    "memory": "From earlier conversations (not reviewed)",
    "task": "Task",
}

# The order in which items are given room.
BINDING, NAMED, SCOPED, RELEVANT, EXTRA, REMEMBERED = range(6)

_LINKS_SHOWN = 8


class Item(NamedTuple):
    #: Also the name of its template.
    kind: str
    id: str
    why: str
    section: str
    #: The lowest is given room first.
    claim: tuple[int, ...]
    #: The lowest is printed first in its section.
    position: int
    #: What its template is given: plain values only.
    values: Mapping[str, Any]

    @property
    def binding(self) -> bool:
        return self.claim[0] == BINDING


class Briefing(NamedTuple):
    text: str
    items: list[Item]
    omitted: list[Item]


def guidance_item(record: Rule | Lesson, why: str, tier: int, rank: int = 0) -> Item:
    """A mistake that was repeated comes before one that was not. Age plays no part."""
    steps, repeats = record.texts("steps"), len(record.texts("repeats"))
    narrowness = 2 * bool(record.paths) + bool(steps)
    strength = record.strength if isinstance(record, Rule) else "lesson"
    section = {"rule": "rules", "lesson": "lessons"}.get(strength, "guidelines")
    values = _texts(record, "text", "why", "mistake") | {"strength": strength, "repeats": repeats}
    values |= {"steps": steps, "paths": _paths(record)}
    position = narrowness if tier != RELEVANT else 4
    return Item(record.kind, record.full_id, why, section, (tier, rank, -narrowness, -repeats), position, values)


def decision_item(decision: Decision, why: str, tier: int, rank: int = 0) -> Item:
    values = _texts(decision, "question", "recommendation") | {"status": decision.status, "paths": _paths(decision)}
    values["wrong_patterns"] = [item._asdict() for item in decision.wrong_patterns]
    return Item("decision", decision.full_id, why, "decisions", (tier, rank, -4), tier == RELEVANT, values)


def story_item(
    story: Story, scenarios: Sequence[Scenario], code: Sequence[str], tests: Sequence[str], why: str, tier: int
) -> Item:
    values = _texts(story, "want", "so_that") | {"who": story.text("as"), "goal": story.goal, "status": story.status}
    values["scenarios"] = [
        {"id": scenario.full_id} | {key: " and ".join(scenario.texts(key)) for key in ("given", "when", "then")}
        for scenario in scenarios
    ]
    for key, places in (("code", code), ("tests", tests)):
        more = len(places) - _LINKS_SHOWN
        values[key] = [*places[:_LINKS_SHOWN], *([f"{more} more"] if more > 0 else [])]
    return Item("story", story.full_id, why, "stories", (tier, 0, -5), 0, values)


def symbol_item(id: str, signature: str, summary: str, rank: int) -> Item:
    """It has no line number, so that an edit above it leaves the briefing as it was."""
    values = {"id": id, "signature": signature, "summary": summary}
    return Item("symbol", id, "relevant to the task", "symbols", (EXTRA, rank), rank, values)


def memory_item(id: str, type: str, text: str, rank: int) -> Item:
    """They are printed by ID, so that the same slices give the same bytes however they were asked for."""
    values = {"id": id, "type": type, "text": text}
    return Item("memory", id, "learned in an earlier conversation", "memory", (REMEMBERED, rank), 0, values)


def task_item(id: str, values: Mapping[str, Any]) -> Item:
    return Item("task", id, "the active task", "task", (BINDING - 1,), 0, values)


def _texts(record: Record, *fields: str) -> dict[str, Any]:
    return {"id": record.full_id} | {field: record.text(field) for field in fields}


def _paths(record: Record) -> list[str]:
    folder = record.workspace.folder
    return [f"{glob} (in {folder})" if folder else glob for glob in record.paths]
