"""`gov task next` and `close`: passes a step, or refuses it."""

from collections.abc import Sequence
from typing import Any

from governance.errors import Refused
from governance.records.create import render
from governance.records.edit import RecordEditor
from governance.records.task import LOCK_FILE, VERDICT_FILE
from governance.session.state import Session
from governance.tasks import lock as locks
from governance.tasks.plan import stories_of
from governance.tasks.verdicts import promises
from governance.workflow import actions
from governance.workflow.gates import missing, notes_of
from governance.workflow.inspection import Announce, TaskState, inspect
from governance.workflow.locking import new_lock
from governance.workflow.log import LogEntry
from governance.workflow.model import GateFailure, TaskStatus
from governance.workflow.plans import adopt_kept_plan, with_planned_stories
from governance.workflow.status import refuse_agents, require_open, task_status

_MAX_NOTES = 3000


# @story task-loop
def advance(session: Session, task_id: str | None, reason: str = "", announce: Announce | None = None) -> TaskStatus:
    """`gov task next`. With a reason, it passes whatever the gates say."""
    seen = require_open(inspect(session, task_id, announce))
    if adopt_kept_plan(seen):
        seen = inspect(session, seen.task.id, announce)
    seen = with_planned_stories(seen)
    lacking = actions.perform(seen, seen.step.before) or missing(seen)
    return refuse(seen, lacking) if lacking and not reason else _pass(seen, lacking, reason)


def refuse(seen: TaskState, lacking: Sequence[GateFailure], *, signed: bool = False) -> TaskStatus:
    """Send the task back, if its step has a loop to spare and another try could help."""
    task, step, entry = seen.task, seen.step, LogEntry(seen.session, seen.task)
    failed = _gates_of(lacking)
    # Anything else that failed kept the gates from being checked.
    held = [gate for gate in step.gates if gate not in failed] if set(failed) <= set(step.gates) and not signed else []
    details = {"gates": held, "failed": failed, **_review(seen)}
    loops = sum(event["step"] == step.name for event in task.all("loop"))
    is_final = any(each.final for each in lacking)
    if step.loop_to and loops < step.max_loops and not is_final:
        notes = "\n".join(dict.fromkeys(each.message for each in lacking))[:_MAX_NOTES]
        entry.add("loop", signed=signed, **details | {"notes": notes})
        entry.fields["step"] = step.loop_to
        entry.files[task.file(VERDICT_FILE)] = None
        said = f"`{step.name}` sends the task back to `{step.loop_to}` ({loops + 1} of {step.max_loops} times)"
    else:
        entry.add("block", **details)
        said = f"`{step.name}` is not passed" + (", and its loops are used up" if step.loop_to and not is_final else "")
    entry.save()
    return task_status(seen.session, task.id, said, lacking, brief="step" in entry.fields)


def _pass(seen: TaskState, lacking: Sequence[GateFailure], reason: str) -> TaskStatus:
    session, task, step = seen.session, seen.task, seen.step
    failed, entry = _gates_of(lacking), LogEntry(session, task)
    locking = not task.lock_digest and {"red", "green"} & set(step.gates)
    if locking and (data := new_lock(seen, at_red="red" in step.gates)):
        entry.files[task.file(LOCK_FILE)] = render("lock", task.file(LOCK_FILE), data)
        entry.add("lock", digest=locks.digest(data))
    held = [gate for gate in step.gates if gate not in failed]
    reused = promises(seen.plan) if seen.plan and "plan" in held else []
    details = {"gates": held, "failed": failed, "reused": reused, "reason": reason, **_review(seen)}
    entry.add("force" if reason else "pass", signed=bool(reason), **details)
    # A verdict counts once, and only if it was written at its own step.
    entry.files[task.file(VERDICT_FILE)] = None
    if step.next:
        entry.fields["step"] = step.next
    else:
        actions.record_pending(seen, step.after)
        entry.add("close")
        entry.fields["status"] = "closed"
    activates = ("code" in step.gates or step.name == "implement") and "code" not in failed
    entry.save((lambda: _activated(seen)) if activates else None)
    said = f"`{step.name}` was forced past {', '.join(failed)}" if failed else f"`{step.name}` is passed"
    result = task_status(session, task.id, said, brief=True)
    if step.next or not step.after:
        return result
    return result._replace(missing=actions.run_pending(inspect(session, task.id, seen.announce)))


def _gates_of(lacking: Sequence[GateFailure]) -> list[str]:
    return list(dict.fromkeys(each.gate for each in lacking))


def _review(seen: TaskState) -> dict[str, Any]:
    verdict = seen.verdict if "verdict" in seen.step.gates else None
    if not verdict or not verdict.data:
        return {}
    return {"verdict": verdict.data["verdict"], "notes": notes_of(verdict)[:_MAX_NOTES]}


# @story task-loop
def close(session: Session, task_id: str | None, reason: str = "", announce: Announce | None = None) -> TaskStatus:
    seen = refuse_agents(inspect(session, task_id, announce))
    task = seen.task
    if not task.is_open:
        return task_status(session, task.id, "it was closed already", actions.run_pending(seen))
    if reason:
        entry = LogEntry(session, task)
        entry.add("close", reason=reason, signed=True)
        entry.fields["status"] = "closed"
        entry.save()
        # Its workflow may be what is broken, so that is not asked for.
        return TaskStatus(session.work_tree().tasks.pick(task.id), None, "it was closed by force")
    if seen.step.next:
        help = "go on with `gov task next`, or give it up with `gov task close --force --reason TEXT`"
        raise Refused(f"task `{task.id}` is at `{task.step}`, which is not its last step", help)
    return advance(session, task.id, announce=announce)


def _activated(seen: TaskState) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for story in stories_of(seen.session.work_tree().records, seen.task):
        if story.status == "planned":
            editor = RecordEditor(seen.session.repository, story, files.get(story.path))
            editor.set("status", "active")
            files |= editor.files()
    return files
