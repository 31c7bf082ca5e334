"""What the page shows, as plain data for its scripts."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from governance.curation.model import Curation
from governance.curation.render import item_json
from governance.finding_codes import CODES
from governance.page.changes import review_data
from governance.page.definitions import Piece
from governance.page.findings import findings_data
from governance.page.records import Data, advice_data, decision_data, faults_data, goals_data
from governance.page.waiting import Wait
from governance.records.task import Task, Tasks
from governance.reuse.dupes import Dupes
from governance.reuse.render.dupes import dupes_json
from governance.review.model import Review
from governance.stats.render import stats_json
from governance.stats.result import Stats
from governance.trace.render.surfaces import surface_json
from governance.trace.result import Trace
from governance.trace.standing import SCENARIO_STATES, STORY_STATES
from governance.trace.surfaces import Surfaces

_EVENT_FIELDS = ("event", "step", "at", "failed", "reason", "by", "to", "notes", "fault")


class PageOrigin(NamedTuple):
    name: str
    branch: str
    commit: str
    made: str


class Picture(NamedTuple):
    origin: PageOrigin
    trace: Trace
    files: Mapping[str, Sequence[Piece]]
    surfaces: Surfaces
    dupes: Dupes
    stats: Stats
    tasks: Tasks
    #: What each open task waits for, by its ID.
    waits: Mapping[str, Wait]
    #: Every step, with those that it is declared to be like.
    steps: Mapping[str, Sequence[str]]
    review: Review | None
    curation: Curation


def content(picture: Picture) -> Data:
    trace, records = picture.trace, picture.trace.records
    codes = {name: [code.title, code.explanation] for name, code in CODES.items()}
    broken_tasks = sorted(document.path for document in picture.tasks.broken.values())
    invalid = {finding.path for finding in trace.findings if finding.code == "invalid"}
    unplaced = {finding.subject for finding in trace.findings if finding.code == "unplaced-failure"}
    return {
        **picture.origin._asdict(),
        "words": {"story": STORY_STATES, "scenario": SCENARIO_STATES, "codes": codes},
        "hasResults": trace.proofs is not None,
        "otherFailures": faults_data([case for case in trace.other_failures if case.id not in unplaced]),
        "notes": trace.notes,
        "broken": sorted({*records.broken_files, *broken_tasks, *invalid}),
        "brokenTasks": broken_tasks,
        "findings": findings_data(trace.findings, records),
        "review": picture.review and review_data(picture.review, records),
        "goals": goals_data(trace),
        "surfaces": list(_surfaces(picture.surfaces)),
        "decisions": [decision_data(decision, records) for decision in records.decisions],
        "rules": [advice_data(record) for record in records.guidance],
        "curation": list(map(item_json, picture.curation.items)),
        "steps": list(picture.steps.items()),
        "files": [[path, list(map(_piece, pieces))] for path, pieces in picture.files.items()],
        "dupes": dupes_json(picture.dupes),
        "stats": stats_json(picture.stats),
        "tasks": [_task(task, picture.waits.get(task.id)) for task in reversed(picture.tasks.all)],
    }


def _piece(piece: Piece) -> list[Any]:
    records = [(record.kind, record.full_id) for record in piece.records]
    return [piece.symbol, piece.line, piece.state, records, piece.reason]


def _surfaces(surfaces: Surfaces) -> Iterator[Data]:
    for surface, listed in zip(surfaces.named(), surfaces.listed(), strict=True):
        covers = [claim.cover for claim in surfaces.claims(surface.entrance)]
        # A marker that names nothing keeps the checks from reporting a surface twice, and is still no story.
        is_misnamed = bool(covers) and not any(cover.record or cover.is_exemption for cover in covers)
        if listed.stories:
            state = "claimed"
        elif listed.is_unclaimed or is_misnamed:
            state = "unclaimed"
        else:
            state = "exempt"
        yield surface_json(listed) | {"state": state}


def _task(task: Task, wait: Wait | None) -> Data:
    data = {
        "id": task.id,
        "title": task.title,
        "step": task.step,
        "branch": task.branch,
        "started": task.started,
        "stories": task.stories,
        "place": [task.document.path, 1],
        "events": [{field: event.get(field) for field in _EVENT_FIELDS if field in event} for event in task.events],
    }
    if wait is None:
        closing = task.all("close")[-1]
        return data | {"state": "forced" if closing.get("reason") else "closed"}
    return data | {
        "state": wait.state,
        "quotedId": shlex.quote(task.id),
        "isRunByAgents": bool(task.all("agent")),
        "cause": wait.cause,
        "conditions": [condition._asdict() for condition in wait.conditions],
        "left": [{"name": step.name, "by": step.by} for step in wait.steps],
        "canGoBack": wait.can_go_back,
        "sentBack": task.sent_back,
    }
