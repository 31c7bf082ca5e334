"""What the page shows, as plain data for its scripts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from governance.finding_codes import CODES
from governance.findings import Finding
from governance.records.model import Decision, Record, Rule, Scenario, Story
from governance.records.records import Records
from governance.records.task import Task
from governance.reuse.dupes import Dupes
from governance.reuse.render.dupes import dupes_json
from governance.stats.render import stats_json
from governance.stats.result import Stats
from governance.trace.counts import Counts
from governance.trace.links import Link
from governance.trace.render.findings import finding_json
from governance.trace.result import Trace
from governance.trace.standing import SCENARIO_STATES, STORY_STATES, ScenarioStatus, StoryStatus, story_statuses

Data = dict[str, Any]

#: The kinds of record that a finding's subject may name, where the finding is not in that record's file.
_SUBJECTS: dict[str, type[Record]] = {
    "failing": Scenario,
    "wrong-pattern": Decision,
    "rule-violation": Rule,
    "out-of-scope": Story,
}
_EVENT_FIELDS = ("event", "step", "at", "failed", "reason", "by", "to", "notes", "fault")


class PageOrigin(NamedTuple):
    name: str
    branch: str
    commit: str
    made: str


class Picture(NamedTuple):
    origin: PageOrigin
    trace: Trace
    files: Mapping[str, Counts]
    dupes: Dupes
    stats: Stats
    tasks: Sequence[Task]
    steps: Sequence[str]


def content(picture: Picture) -> Data:
    trace, records = picture.trace, picture.trace.records
    codes = {name: [code.title, code.explanation] for name, code in CODES.items()}
    return {
        **picture.origin._asdict(),
        "words": {"story": STORY_STATES, "scenario": SCENARIO_STATES, "codes": codes},
        "hasResults": trace.proofs is not None,
        "notes": trace.notes,
        "broken": sorted(records.broken_files),
        "findings": _findings(trace),
        "goals": _goals(trace),
        "decisions": [_decision(decision, records) for decision in records.decisions],
        "rules": [_advice(record) for record in records.guidance],
        "steps": picture.steps,
        "files": [_file(path, counts) for path, counts in picture.files.items()],
        "dupes": dupes_json(picture.dupes),
        "stats": stats_json(picture.stats),
        "tasks": [_task(task) for task in reversed(picture.tasks)],
    }


def _file(path: str, counts: Counts) -> list[Any]:
    return [path, counts.direct, counts.inherited, counts.baselined, counts.drift, counts.unclaimed, counts.support]


def _findings(trace: Trace) -> list[Data]:
    records = trace.records
    every = (*records.stories, *records.scenarios, *records.decisions, *records.rules, *records.lessons)
    by_path_and_id = {(record.path, id): record for record in every for id in (record.id, record.full_id)}

    def about(finding: Finding) -> Data:
        kind = _SUBJECTS.get(finding.code)
        record = records.find(kind, finding.subject) if kind else by_path_and_id.get((finding.path, finding.subject))
        return {"about": [record.kind, record.full_id]} if record else {}

    return [finding_json(finding) | about(finding) for finding in trace.findings]


def _goals(trace: Trace) -> list[Data]:
    """Return the goals with their stories. A story whose goal did not load gets a placeholder goal."""
    goals: dict[tuple[str, int], Data] = {}
    for record in trace.records.goals:
        goals[record.path, record.document] = _record(record) | {"title": record.text("goal"), "stories": []}
    for status in story_statuses(trace):
        story = status.story
        unread = {"id": story.path, "place": [story.path, 1], "tags": [], "title": story.goal, "stories": []}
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
    for field in (*fields, "date", "source"):
        if text := record.text(field):
            data[field] = text
    return data


def _links(links: Sequence[Link]) -> list[tuple[str, int, str | None]]:
    return [(link.path, link.line, link.symbol) for link in links]


def _story(status: StoryStatus) -> Data:
    return _record(status.story, "as", "want", "so_that") | {
        "status": status.story.status,
        "state": status.state,
        "code": _links(status.code),
        "tests": _links(status.tests),
        "scenarios": list(map(_scenario, status.scenarios)),
    }


def _scenario(status: ScenarioStatus) -> Data:
    scenario = status.scenario
    faults = status.proof.faults if status.proof else ()
    return {
        "id": scenario.full_id,
        "state": status.state,
        **{field: scenario.texts(field) for field in ("given", "when", "then")},
        "tests": _links(status.tests),
        "faults": [(case.name or case.path, case.state, case.message) for case in faults],
    }


def _decision(decision: Decision, records: Records) -> Data:
    stories = (records.find(Story, id, decision.workspace) for id in decision.texts("stories"))
    return _record(decision, "question", "recommendation", "reason", "context") | {
        "state": decision.status,
        "wrong": [pattern._asdict() for pattern in decision.wrong_patterns],
        "successors": [each.full_id for each in records.successors(decision) if decision.status == "deprecated"],
        "stories": [story.full_id for story in stories if story],
        **_reach(decision),
    }


def _advice(record: Record) -> Data:
    return _record(record, "text", "why", "mistake") | {
        "kind": record.kind,
        "state": record.strength if isinstance(record, Rule) else record.kind,
        "steps": [step.casefold() for step in record.texts("steps")],
        "repeats": record.texts("repeats"),
        **_reach(record),
    }


def _reach(record: Record) -> Data:
    return {"paths": record.paths, "workspace": record.workspace.folder, "detected": bool(record.data.get("detect"))}


def _task_state(task: Task) -> str:
    if task.is_open:
        return "open"
    closing = task.all("close")[-1]
    return "forced" if closing.get("reason") else "closed"


def _task(task: Task) -> Data:
    return {
        "id": task.id,
        "title": task.title,
        "state": _task_state(task),
        "step": task.step,
        "started": task.started,
        "stories": task.stories,
        "place": [task.document.path, 1],
        "events": [{field: event.get(field) for field in _EVENT_FIELDS if field in event} for event in task.events],
    }
