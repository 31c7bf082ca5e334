"""Runs the agent of one step in a fresh process, and checks what it changed."""

import os
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from governance.errors import Refused
from governance.records.task import LOCK_FILE, MOVES, VERDICT_FILE, EventDetails
from governance.records.workflow import REVIEWER
from governance.repo import listings
from governance.repo.files import read_file, write_files
from governance.repo.notes import edited_note, read_note
from governance.repo.snapshot import is_bytecode
from governance.settings import SETTINGS_FILE, STATE_FOLDER
from governance.tasks.commands import Agents, environment, filled
from governance.tasks.problems import Problem
from governance.tasks.usage import AgentUsage, usage_in
from governance.util.dates import duration
from governance.util.processes import run_command, tail_of
from governance.util.terminal import escape_controls
from governance.workflow.actions import run_file
from governance.workflow.briefing import step_briefing
from governance.workflow.inspection import TaskState
from governance.workflow.log import LogEntry
from governance.workflow.model import GateFailure
from governance.workflow.render.status import missing_text, spent_text

#: How much of the end of a log is searched for the agent's report of its cost.
_USAGE_BYTES = 8 << 20
_MAX_QUOTED_LINES = 5
_MAX_QUOTED_WIDTH = 200
_MAX_LISTED_FILES = 10
#: What steers a run, and so is not an agent's to change.
_STEERING = (SETTINGS_FILE, f"{STATE_FOLDER}/workflows/", f"{STATE_FOLDER}/templates/")

#: Each file that differs from the task's start, with its digest. One that was deleted has none.
Files = Mapping[str, str]


class _AgentRun(NamedTuple):
    seconds: float
    usage: AgentUsage
    log_path: str
    #: None if the process succeeded.
    failure: GateFailure | None


# @story task-run
def work(task_state: TaskState, agents: Agents, last_failures: Sequence[GateFailure]) -> list[GateFailure]:
    """Run the step's agent, telling it the failures of the last attempt. Any failure returned stops the run."""
    repository = task_state.session.repository
    task = task_state.task
    write_files(repository, {task.file(VERDICT_FILE): None})
    before = _files(task_state)
    if task_state.step.by == REVIEWER and (failures := _begin_review(task_state, before)):
        return failures
    records = {path: read_file(repository, path) for path in (task.document.path, task.file(LOCK_FILE))}

    run = _run_agent(task_state, agents, _briefing(task_state, last_failures))

    violations = _restore_records(task_state, records) or _forbidden_changes(task_state, before, _files(task_state))
    if not violations:
        _end_review(task_state)
    failures = [*violations, run.failure] if run.failure else violations
    entry = LogEntry(task_state.session, task)
    entry.add("agent", **_event_details(run, failures))
    if violations:
        entry.add("block", failed=[violation.gate for violation in violations])
    if failures:
        entry.files[task.file(VERDICT_FILE)] = None
    entry.save()
    if task_state.announce:
        task_state.announce(f"  {_summary(run, agents)}")
    return failures


def _briefing(task_state: TaskState, last_failures: Sequence[GateFailure]) -> str:
    briefing = step_briefing(task_state, driven=True)
    if last_failures:
        lines = ["The last attempt left this missing:", *missing_text(last_failures)]
        briefing += "\n\n" + escape_controls("\n".join(lines))
    return briefing


def _run_agent(task_state: TaskState, agents: Agents, briefing: str) -> _AgentRun:
    repository = task_state.session.repository
    variables = environment(repository, task_state.task)
    began = time.monotonic()
    command = filled(agents.command_for(task_state.step), variables)
    log_path = _next_log(task_state)
    with open(log_path, "w+b") as log:
        ended = run_command(
            command, repository.root, log, environment=variables, feed=f"{briefing}\n", timeout=agents.timeout
        )
        size = log.seek(0, os.SEEK_END)
        log.seek(max(0, size - _USAGE_BYTES))
        usage = usage_in(log.read().decode(errors="replace"))
        last_lines = tail_of(log).splitlines()[-_MAX_QUOTED_LINES:]
    failure = None
    if ended.code:
        how = f"was stopped after {duration(agents.timeout)}" if ended.timed_out else f"exited with {ended.code}"
        output = tuple(line[:_MAX_QUOTED_WIDTH] for line in last_lines)
        problem = Problem(f"the agent {how}", notes=f"its log is {log_path}", output=output)
        failure = GateFailure("agent", problem, final=True)
    return _AgentRun(seconds=time.monotonic() - began, usage=usage, log_path=log_path, failure=failure)


def _event_details(run: _AgentRun, failures: Sequence[GateFailure]) -> EventDetails:
    details = EventDetails(seconds=round(run.seconds))
    if run.usage.cost is not None:
        details["cost"] = run.usage.cost
    if run.usage.tokens is not None:
        details["tokens"] = run.usage.tokens
    if failures:
        details["fault"] = failures[0].problem.cause
    return details


def _summary(run: _AgentRun, agents: Agents) -> str:
    parts = [duration(run.seconds)]
    if (agents.max_cost and run.usage.cost is None) or (agents.max_tokens and run.usage.tokens is None):
        parts.append("it reported nothing that the ceiling can count")
    elif spent := spent_text(run.usage):
        parts.append(spent)
    parts.append(f"log {os.path.relpath(run.log_path)}")
    return ", ".join(parts)


def _next_log(task_state: TaskState) -> str:
    folder = os.path.dirname(run_file(task_state))
    try:
        os.makedirs(folder, exist_ok=True)
        number = sum(name.endswith(".log") for name in os.listdir(folder)) + 1
    except OSError as error:
        raise Refused(f"cannot write logs in {folder}: {error.strerror}") from None
    return os.path.join(folder, f"{number:02}-{task_state.step.name}.log")


def _files(task_state: TaskState) -> Files:
    snapshot, task = task_state.session.work_tree().snapshot, task_state.task
    paths = listings.paths_changed_since(snapshot, task_state.start) - {task.file(VERDICT_FILE), task.document.path}
    paths = {path for path in paths if not is_bytecode(path)}
    return dict.fromkeys(paths, "") | snapshot.digests(paths & snapshot.files.keys())


def _restore_records(task_state: TaskState, records: Mapping[str, bytes | None]) -> list[GateFailure]:
    """Put back any of gov's own files that the agent changed, and return a failure for each."""
    repository = task_state.session.repository
    task = task_state.task
    if repository.branch() != task.branch and read_file(repository, task.document.path) is None:
        raise Refused(f"the agent left the branch {task.branch}", "switch back to it, and run again")
    changed = {path: content for path, content in records.items() if read_file(repository, path) != content}
    write_files(repository, changed)
    failures = []
    for path in changed:
        problem = Problem(f"the agent changed {path}, which only gov writes", notes="it has been put back")
        failures.append(GateFailure("tampering", problem, final=True))
    return failures


def _forbidden_changes(task_state: TaskState, before: Files, after: Files) -> list[GateFailure]:
    """Return a failure if a reviewer changed any file, or one for each steering file that another agent changed."""
    changed = sorted(path for path in {*before, *after} if before.get(path) != after.get(path))
    if changed and task_state.step.by == REVIEWER:
        problem = Problem(
            f"the work tree changed under review: {', '.join(changed[:_MAX_LISTED_FILES])}",
            "its verdict does not count: undo that and run again, or go on with `gov task next --force --reason TEXT`",
        )
        return [GateFailure("reviewer", problem, final=True)]
    failures = []
    for path in changed:
        if path.startswith(_STEERING):
            remedy = "read that change; running again accepts it"
            problem = Problem(f"the agent changed {path}, which steers the run", remedy)
            failures.append(GateFailure("tampering", problem, final=True))
    return failures


def _begin_review(task_state: TaskState, files: Files) -> list[GateFailure]:
    """Note the files that the reviewer is given.

    If an earlier review at this visit was killed or changed files, compare with the files that it was given instead.
    """
    unfinished = read_note(run_file(task_state)).get("review")
    if unfinished and unfinished.get("visit") == _visit(task_state):
        return _forbidden_changes(task_state, unfinished["files"], files)
    with edited_note(run_file(task_state)) as note:
        note["review"] = {"visit": _visit(task_state), "files": files}
    return []


def _end_review(task_state: TaskState) -> None:
    with edited_note(run_file(task_state)) as note:
        note["review"] = None


def _visit(task_state: TaskState) -> int:
    """Return a number that tells this visit to a step from every other."""
    return len(task_state.task.all(*MOVES))
