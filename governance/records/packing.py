"""Loaded records as plain values for the cache. Unpacking thousands takes a third of the time of loading them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from governance.findings import Finding
from governance.records.model import ROOT, Decision, Goal, Lesson, Record, Rule, Scenario, Story, Workspace
from governance.records.records import Records

R = TypeVar("R", bound=Record)


def pack(records: Records) -> dict[str, Any]:
    """Return all that loading has found. A workspace or a story is given by its position."""
    workspace_numbers = {workspace: number for number, workspace in enumerate((ROOT, *records.workspaces))}
    story_numbers: dict[Story | None, int] = {story: number for number, story in enumerate(records.stories)}

    def rows(of_kind: Sequence[Record]) -> list[tuple[Any, ...]]:
        return [(record.id, workspace_numbers[record.workspace], *record.content) for record in of_kind]

    return {
        **{kind.kind: rows(records.of_kind(kind)) for kind in (Goal, Story, Scenario, Decision, Rule, Lesson)},
        "goals of stories": [story.goal for story in records.stories],
        "stories of scenarios": [story_numbers.get(scenario.story) for scenario in records.scenarios],
        "findings": list(map(tuple, records.findings)),
        "broken files": records.broken_files,
        "doubted": records.doubted,
    }


def unpack(packed: dict[str, Any], records: Records) -> None:
    """Fill records that have the same workspaces as those that were packed."""
    workspaces: list[Workspace] = [ROOT, *records.workspaces]

    def of_kind(kind: type[R]) -> list[R]:
        return [
            kind(id, workspaces[number], path, data, places, document, pointer)
            for id, number, path, data, places, document, pointer in packed[kind.kind]
        ]

    records.goals = of_kind(Goal)
    records.stories = of_kind(Story)
    records.scenarios = of_kind(Scenario)
    records.decisions = of_kind(Decision)
    records.rules = of_kind(Rule)
    records.lessons = of_kind(Lesson)
    for story, goal in zip(records.stories, packed["goals of stories"], strict=True):
        story.goal = goal
    for scenario, number in zip(records.scenarios, packed["stories of scenarios"], strict=True):
        if number is not None:
            scenario.story = records.stories[number]
    records.findings = list(map(Finding._make, packed["findings"]))
    records.broken_files = packed["broken files"]
    records.doubted = packed["doubted"]
