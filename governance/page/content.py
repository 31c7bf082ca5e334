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
    at_home = {(record.path, id): record for record in every for id in (record.id, record.full_id)}

    def about(finding: Finding) -> Data:
        kind = _SUBJECTS.get(finding.code)
        record = records.find(kind, finding.subject) if kind else at_home.get((finding.path, finding.subject))
        return {"about": [record.kind, record.full_id]} if record else {}

    return [finding_json(finding) | about(finding) for finding in trace.findings]


def _goals(trace: Trace) -> list[Data]:
    """A story whose goal did not load stands under what could be read of it."""
    goals: dict[tuple[str, int], Data] = {
        (g.path, g.document): _record(g) | {"title": g.text("goal"), "stories": []} for g in trace.records.goals
    }
    for standing in story_statuses(trace):
        story = standing.story
        unread = {"id": story.path, "place": [story.path, 1], "tags": [], "title": story.goal, "stories": []}
        goals.setdefault((story.path, story.document), unread)["stories"].append(_story(standing))
    # Goals may share an ID, and each needs an address.
    seen: Counter[str] = Counter()
    for goal in goals.values():
        seen[key := goal["id"].casefold()] += 1
        goal["id"] += f"~{seen[key]}" if seen[key] > 1 else ""
    return list(goals.values())


def _record(record: Record, *fields: str) -> Data:
    texts = {field: text for field in (*fields, "date", "source") if (text := record.text(field))}
    return {"id": record.full_id, "place": record.place()[:2], "tags": record.texts("tags"), **texts}


def _links(links: Sequence[Link]) -> list[tuple[str, int, str | None]]:
    return [(link.path, link.line, link.symbol) for link in links]


def _story(standing: StoryStatus) -> Data:
    return _record(standing.story, "as", "want", "so_that") | {
        "status": standing.story.status,
        "state": standing.state,
        "code": _links(standing.code),
        "tests": _links(standing.tests),
        "scenarios": list(map(_scenario, standing.scenarios)),
    }


def _scenario(standing: ScenarioStatus) -> Data:
    scenario, faults = standing.scenario, standing.proof.faults if standing.proof else ()
    return {
        "id": scenario.full_id,
        "state": standing.state,
        **{field: scenario.texts(field) for field in ("given", "when", "then")},
        "tests": _links(standing.tests),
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


def _task(task: Task) -> Data:
    forced = not task.is_open and task.all("close")[-1].get("reason")
    return {
        "id": task.id,
        "title": task.title,
        "state": "open" if task.is_open else "forced" if forced else "closed",
        "step": task.step,
        "started": task.started,
        "stories": task.stories,
        "place": [task.document.path, 1],
        "events": [{field: event.get(field) for field in _EVENT_FIELDS if field in event} for event in task.events],
    }
