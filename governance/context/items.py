"""The parts of a briefing."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from governance.records.headings import split_heading
from governance.records.model import Decision, Lesson, Record, Rule, Scenario, Story
from governance.records.records import Records
from governance.util.negation import has_negation
from governance.util.words import clipped

#: In the order in which they are printed. What changes least comes first, so that a prefix cache holds.
SECTIONS = {
    "rules": "Rules",
    "guidelines": "Guidelines and smells",
    "stories": "Stories",
    "decisions": "Decisions",
    "index": "Other decisions (read any that bears on the work: `gov show decision/ID`)",
    "lessons": "Lessons",
    "symbols": "Existing code to reuse",
    "memory": "From earlier conversations (not reviewed)",
    "task": "Task",
}

# The order in which items are given room.
BINDING, NAMED, SCOPED, RELEVANT, EXTRA, REMEMBERED, INDEXED = range(7)

_MAX_LINKS = 8
_INDEX_QUESTION_WIDTH = 120
#: Guidance that is only relevant is printed after guidance of any narrowness, which runs from 0 to 3.
_AFTER_SCOPED = 4
#: Within one tier and rank, stories are given room first, then decisions, then guidance from the narrowest.
_STORY_PRIORITY = -5
_DECISION_PRIORITY = -4


class Item(NamedTuple):
    #: Also the name of its template.
    kind: str
    id: str
    why: str
    section: str
    #: The tier, then tie-breakers. The lowest is given room first.
    priority: tuple[int, ...]
    #: The lowest is printed first in its section.
    position: int
    #: What its template is given: plain values only.
    values: Mapping[str, Any]
    #: The lines that it is printed under, the outermost first. Each says what several items share.
    leads: tuple[str, ...] = ()

    @property
    def groups(self) -> list[tuple[str, ...]]:
        """Its section, and then each of its leads together with all that lies around that."""
        return [(self.section, *self.leads[:depth]) for depth in range(len(self.leads) + 1)]

    @property
    def key(self) -> tuple[str, str]:
        """The kind and the ID, which together identify an item."""
        return self.kind, self.id

    @property
    def binding(self) -> bool:
        tier = self.priority[0]
        return tier == BINDING


class Briefing(NamedTuple):
    text: str
    items: list[Item]
    omitted: list[Item]
    #: The IDs of the decisions that only the index lists.
    indexed: Sequence[str] = ()


def guidance_item(record: Rule | Lesson, why: str, tier: int, rank: int = 0) -> Item:
    """Return the item for a rule or a lesson.

    A mistake that was repeated is given room before one that was not, and then a prohibition before other advice.
    Age plays no part.
    """
    steps = record.texts("steps")
    repeats = len(record.texts("repeats"))
    narrowness = 2 * bool(record.paths) + bool(steps)
    strength = record.strength if isinstance(record, Rule) else "lesson"
    values = _texts(record, "text", "why", "mistake")
    heading, body = split_heading(record) if isinstance(record, Rule) else ("", "")
    if heading:
        gap = "" if body.startswith("\n") else " "
        values |= {"heading": heading, "text": f"{heading}:{gap}{body}"}
    values |= {"strength": strength, "repeats": repeats, "steps": steps, "paths": _paths(record)}
    return Item(
        kind=record.kind,
        id=record.full_id,
        why=why,
        section={"rule": "rules", "lesson": "lessons"}.get(strength, "guidelines"),
        priority=(tier, rank, -narrowness, -repeats, -has_negation(values["text"])),
        position=_AFTER_SCOPED if tier == RELEVANT else narrowness,
        values=values,
    )


def decision_item(decision: Decision, why: str, tier: int, rank: int = 0) -> Item:
    values = _texts(decision, "question", "recommendation")
    values |= {"status": decision.status, "paths": _paths(decision)}
    values["wrong_patterns"] = [pattern._asdict() for pattern in decision.wrong_patterns]
    return Item(
        kind="decision",
        id=decision.full_id,
        why=why,
        section="decisions",
        priority=(tier, rank, _DECISION_PRIORITY),
        position=1 if tier == RELEVANT else 0,
        values=values,
    )


def index_item(decision: Decision, rank: int) -> Item:
    values = {"id": decision.full_id, "question": clipped(decision.text("question"), _INDEX_QUESTION_WIDTH), "more": 0}
    return Item("index", decision.full_id, why="", section="index", priority=(INDEXED,), position=rank, values=values)


def index_remainder_item(count: int, rank: int) -> Item:
    """Return the index's last line, which counts the decisions that it has no room for."""
    values = {"id": "", "question": "", "more": count}
    return Item("index", "", why="", section="index", priority=(INDEXED,), position=rank, values=values)


def story_item(
    story: Story, records: Records, *, code: Sequence[str], tests: Sequence[str], why: str, tier: int
) -> Item:
    values = _texts(story, "want", "so_that")
    values |= {"who": story.text("as"), "goal": story.goal, "status": story.status}
    # Whom a story is for says nothing if every story is for the same one.
    role = story.data.get("as")
    values["roles_differ"] = bool(role) and any(other.data.get("as") != role for other in records.stories)
    values["scenarios"] = [_scenario_values(scenario) for scenario in records.scenarios_of(story)]
    values["code"] = _first_links(code)
    values["tests"] = _first_links(tests)
    return Item(
        kind="story",
        id=story.full_id,
        why=why,
        section="stories",
        priority=(tier, 0, _STORY_PRIORITY),
        position=0,
        values=values,
    )


def symbol_item(id: str, signature: str, summary: str, rank: int) -> Item:
    """Return the item for existing code. It has no line number, so an edit above it does not change the briefing."""
    return Item(
        kind="symbol",
        id=id,
        why="relevant to the task",
        section="symbols",
        priority=(EXTRA, rank),
        position=rank,
        values={"id": id, "signature": signature, "summary": summary},
    )


def memory_item(id: str, type: str, text: str, rank: int) -> Item:
    """Return the item for a slice of memory.

    Slices are printed by ID and not by rank, so the same slices give the same bytes however they were asked for.
    """
    return Item(
        kind="memory",
        id=id,
        why="learned in an earlier conversation",
        section="memory",
        priority=(REMEMBERED, rank),
        position=0,
        values={"id": id, "type": type, "text": text},
    )


def task_item(id: str, values: Mapping[str, Any]) -> Item:
    """Return the item for the active task, which is given room even before binding rules."""
    return Item(
        kind="task", id=id, why="the active task", section="task", priority=(BINDING - 1,), position=0, values=values
    )


def _scenario_values(scenario: Scenario) -> dict[str, str]:
    values = {"id": scenario.full_id}
    for field in ("given", "when", "then"):
        values[field] = " and ".join(scenario.texts(field))
    return values


def _first_links(places: Sequence[str]) -> list[str]:
    """Return the first few places, followed by a count of the rest."""
    listed = list(places[:_MAX_LINKS])
    if len(places) > _MAX_LINKS:
        listed.append(f"{len(places) - _MAX_LINKS} more")
    return listed


def _texts(record: Record, *fields: str) -> dict[str, Any]:
    return {"id": record.full_id} | {field: record.text(field) for field in fields}


def _paths(record: Record) -> list[str]:
    folder = record.workspace.folder
    if not folder:
        return list(record.paths)
    return [f"{glob} (in {folder})" for glob in record.paths]
