"""One agent step of a run: a fresh process, watched."""

import os
import time
from collections.abc import Mapping, Sequence

from governance.context.briefing import context
from governance.context.query import BriefingRequest
from governance.errors import Refused
from governance.records.task import LOCK_FILE, VERDICT_FILE
from governance.records.workflow import REVIEWER
from governance.repo import snapshot as snapshots
from governance.repo.files import read_file, write_files
from governance.repo.notes import edited_note, read_note
from governance.settings import SETTINGS_FILE, STATE_FOLDER
from governance.tasks.commands import Agents, environment, filled
from governance.tasks.usage import usage_in
from governance.util.dates import duration
from governance.util.processes import run_command, tail_of
from governance.util.terminal import escape_controls
from governance.workflow.actions import run_file
from governance.workflow.inspection import TaskState
from governance.workflow.log import LogEntry
from governance.workflow.model import GateFailure
from governance.workflow.render.status import missing_text, quoted, spent_text

_USAGE_BYTES = 8 << 20
#: What steers a run, and so is not an agent's to change.
_STEERING = (SETTINGS_FILE, f"{STATE_FOLDER}/workflows/", f"{STATE_FOLDER}/templates/")

#: Each file that differs from the task's start, with its digest. One that was deleted has none.
Files = Mapping[str, str]


# @story task-run
def work(seen: TaskState, agents: Agents, lacking: Sequence[GateFailure]) -> list[GateFailure]:
    """Run the step's agent, telling it what the last one left `lacking`. Any answer stops the run."""
    repository, task, step = seen.session.repository, seen.task, seen.step
    write_files(repository, {task.file(VERDICT_FILE): None})
    before = _files(seen)
    if step.by == REVIEWER and (faults := _unfinished_review(seen, before)):
        return faults
    records = {path: read_file(repository, path) for path in (task.document.path, task.file(LOCK_FILE))}
    briefing = context(seen.session, BriefingRequest(task_id=task.id, driven=True)).text
    if lacking:
        briefing += escape_controls("\n".join(["\n\nThe last attempt left this missing:", *missing_text(lacking)]))

    values, began = environment(repository, task), time.monotonic()
    command, path = filled(agents.command_for(step), values), _next_log(seen)
    with open(path, "w+b") as log:
        ended = run_command(
            command, repository.root, log, environment=values, feed=f"{briefing}\n", timeout=agents.timeout
        )
        log.seek(max(0, log.seek(0, os.SEEK_END) - _USAGE_BYTES))
        usage, tail = usage_in(log.read().decode(errors="replace")), tail_of(log)
    seconds = time.monotonic() - began

    faults = _restored(seen, records) or _trespass(seen, before, _files(seen))
    if not faults:
        _watch(seen, None)
    if ended.code:
        how = f"was stopped after {duration(agents.timeout)}" if ended.timed_out else f"exited with {ended.code}"
        output = quoted(line[:200] for line in tail.splitlines()[-5:])
        faults.append(GateFailure("agent", f"the agent {how}\nits log is {path}{output}", final=True))
    entry = LogEntry(seen.session, task)
    entry.add("agent", seconds=round(seconds), **usage._asdict(), fault=faults and faults[0].message.partition("\n")[0])
    if failed := [each.gate for each in faults if each.gate != "agent"]:
        entry.add("block", failed=failed)
    if faults:
        entry.files[task.file(VERDICT_FILE)] = None
    entry.save()
    if seen.announce:
        unmetered = (agents.max_cost and usage.cost is None) or (agents.max_tokens and usage.tokens is None)
        cost = "it reported nothing that the ceiling can count" if unmetered else spent_text(usage)
        seen.announce("  " + ", ".join(filter(None, (duration(seconds), cost, f"log {os.path.relpath(path)}"))))
    return faults


def _next_log(seen: TaskState) -> str:
    folder = os.path.dirname(run_file(seen))
    try:
        os.makedirs(folder, exist_ok=True)
        number = sum(name.endswith(".log") for name in os.listdir(folder)) + 1
    except OSError as error:
        raise Refused(f"cannot write logs in {folder}: {error.strerror}") from None
    return os.path.join(folder, f"{number:02}-{seen.step.name}.log")


def _files(seen: TaskState) -> Files:
    snapshot, task = seen.session.work_tree().snapshot, seen.task
    paths = snapshots.paths_changed_since(snapshot, seen.start) - {task.file(VERDICT_FILE), task.document.path}
    paths = {path for path in paths if not snapshots.is_bytecode(path)}
    return dict.fromkeys(paths, "") | snapshot.digests(paths & snapshot.files.keys())


def _restored(seen: TaskState, records: Mapping[str, bytes | None]) -> list[GateFailure]:
    repository = seen.session.repository
    if repository.branch() != seen.task.branch and read_file(repository, seen.task.document.path) is None:
        raise Refused(f"the agent left the branch {seen.task.branch}", "switch back to it, and run again")
    changed = {path: content for path, content in records.items() if read_file(repository, path) != content}
    write_files(repository, changed)
    message = "the agent changed {}, which only gov writes\nit has been put back"
    return [GateFailure("tampering", message.format(path), final=True) for path in changed]


def _trespass(seen: TaskState, before: Files, after: Files) -> list[GateFailure]:
    changed = sorted(path for path in {*before, *after} if before.get(path) != after.get(path))
    if changed and seen.step.by == REVIEWER:
        cause = f"the work tree changed under review: {', '.join(changed[:10])}"
        help = "undo that and run again, or go on with `gov task next --force --reason TEXT`"
        return [GateFailure("reviewer", f"{cause}\nits verdict does not count: {help}", final=True)]
    message = "the agent changed {}, which steers the run\nread that change; running again accepts it"
    return [
        GateFailure("tampering", message.format(path), final=True) for path in changed if path.startswith(_STEERING)
    ]


def _unfinished_review(seen: TaskState, now: Files) -> list[GateFailure]:
    """A review that was killed, or that changed files, is held to the files that it was given."""
    watched = read_note(run_file(seen)).get("review") or {}
    if watched.get("visit") == _visit(seen):
        return _trespass(seen, watched["files"], now)
    _watch(seen, now)
    return []


def _watch(seen: TaskState, files: Files | None) -> None:
    with edited_note(run_file(seen)) as note:
        note["review"] = None if files is None else {"visit": _visit(seen), "files": files}


def _visit(seen: TaskState) -> int:
    return len(seen.task.all("pass", "force", "loop"))
