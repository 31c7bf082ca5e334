"""Goals, stories, decisions, rules and lessons, as plain data for the page's scripts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from governance.page import markdown
from governance.records.model import Decision, Record, Rule, Story
from governance.records.records import Records
from governance.trace.links import Link
from governance.trace.result import Trace
from governance.trace.results.cases import Case
from governance.trace.standing import ScenarioStatus, StoryStatus, story_statuses
from governance.util.words import clipped, one_line

Data = dict[str, Any]

_TITLE_WIDTH = 240


def goals_data(trace: Trace) -> list[Data]:
    """Return the goals with their stories. A story whose goal did not load gets a placeholder goal."""
    goals: dict[tuple[str, int], Data] = {}
    for record in trace.records.goals:
        goals[record.path, record.document] = _record(record, "goal") | {"stories": []}
    for status in story_statuses(trace):
        story = status.story
        unread = {"id": story.path, "place": [story.path, 1], "tags": [], "goal": story.goal, "stories": []}
        goals.setdefault((story.path, story.document), unread)["stories"].append(_story(status))
    # Goals may share an ID, and each needs an address.
    uses: Counter[str] = Counter()
    for goal in goals.values():
        key = goal["id"].casefold()
        uses[key] += 1
        if uses[key] > 1:
            goal["id"] += f"~{uses[key]}"
    return list(goals.values())


def _record(record: Record, *fields: str) -> Data:
    """Return the data that every record has, with those of the given text fields that are set."""
    path, line, _column = record.place()
    data: Data = {"id": record.full_id, "place": (path, line), "tags": record.texts("tags")}
    for field in ("date", "source"):
        if text := record.text(field):
            data[field] = text
    return data | _texts({field: record.text(field) for field in fields}, is_imported="source" in data)


def _texts(texts: Mapping[str, str], *, is_imported: bool) -> Data:
    """Return the texts that are set, in plain words. Those that hold Markdown are also under `rich`, as trees.

    A single line that was typed into a record is not Markdown: its stars and underscores are meant as they stand.
    """
    data: Data = {}
    for field, text in texts.items():
        if not text:
            continue
        data[field] = text
        if is_imported or "\n" in text:
            tree = markdown.tree(text, keeps_line_breaks=not is_imported)
            words = markdown.plain(tree)
            if "\n" in text or words != one_line(text):
                data[field] = words or text
                data.setdefault("rich", {})[field] = tree
    return data


def _links(links: Sequence[Link]) -> list[tuple[str, int, str | None]]:
    return [(link.path, link.line, link.symbol) for link in links]


def faults_data(cases: Sequence[Case]) -> list[tuple[str, str, str]]:
    return [(case.name or case.path or case.id, case.state, case.message) for case in cases]


def _story(status: StoryStatus) -> Data:
    return _record(status.story, "as", "want", "so_that") | {
        "status": status.story.status,
        "state": status.state,
        "code": _links(status.code),
        "tests": _links(status.tests),
        "faults": faults_data(status.proof.failures if status.proof else ()),
        "scenarios": [_scenario(each, is_imported=bool(status.story.text("source"))) for each in status.scenarios],
    }


def _scenario(status: ScenarioStatus, *, is_imported: bool) -> Data:
    def words(text: str) -> str:
        if not is_imported:
            return text
        return markdown.plain(markdown.tree(text, keeps_line_breaks=False)) or text

    scenario = status.scenario
    return {
        "id": scenario.full_id,
        "state": status.state,
        **{field: list(map(words, scenario.texts(field))) for field in ("given", "when", "then")},
        "tests": _links(status.tests),
        "faults": faults_data(status.proof.faults if status.proof else ()),
    }


def decision_data(decision: Decision, records: Records) -> Data:
    stories = (records.find(Story, id, decision.workspace) for id in decision.texts("stories"))
    is_imported = bool(decision.text("source"))
    return _record(decision, "question", "recommendation", "reason", "context") | {
        "state": decision.status,
        "wrong": [_texts(pattern._asdict(), is_imported=is_imported) for pattern in decision.wrong_patterns],
        "successors": [each.full_id for each in records.successors(decision) if decision.status == "deprecated"],
        "stories": [story.full_id for story in stories if story],
        **_reach(decision),
    }


def advice_data(record: Record) -> Data:
    data = _record(record, "text", "why", "mistake")
    return data | {
        "title": _opening(data),
        "kind": record.kind,
        "state": record.strength if isinstance(record, Rule) else record.kind,
        "steps": [step.casefold() for step in record.texts("steps")],
        "repeats": record.texts("repeats"),
        **_reach(record),
    }


def _opening(advice: Data) -> str:
    """Return the start of a rule's or a lesson's text, short enough for a title."""
    text: str = advice["text"]
    blocks = advice.get("rich", {}).get("text", ())
    if len(blocks) > 1:
        text = f"{markdown.plain(blocks[:1])} ..."
    return clipped(text, _TITLE_WIDTH) if len(text) > _TITLE_WIDTH else text


def _reach(record: Record) -> Data:
    return {"paths": record.paths, "workspace": record.workspace.folder, "detected": bool(record.data.get("detect"))}
