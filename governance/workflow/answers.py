"""`gov task approve`, `return` and `unlock`: what a person says to a task."""

from governance.errors import Refused
from governance.records.task import LOCK_FILE
from governance.repo.files import finish_killed_write
from governance.session.state import Session
from governance.tasks import lock as locks
from governance.workflow.inspection import inspect
from governance.workflow.log import LogEntry
from governance.workflow.model import GateFailure, TaskStatus
from governance.workflow.status import require_open, task_status
from governance.workflow.steps import refuse


# @story task-loop
def approve(session: Session, task_id: str | None) -> TaskStatus:
    seen = require_open(inspect(session, task_id))
    if "approval" not in seen.step.gates:
        raise Refused(f"the step `{seen.task.step}` asks for no approval", "`gov task next` checks its gates")
    entry = LogEntry(session, seen.task)
    entry.add("approve", digest=seen.work_digest, signed=True)
    entry.save()
    return task_status(session, seen.task.id, "the work is approved as it stands; `gov task next` goes on")


# @story task-run
def send_back(session: Session, task_id: str | None, reason: str) -> TaskStatus:
    """`gov task return`: a person's answer other than approval."""
    seen = require_open(inspect(session, task_id))
    if "approval" not in seen.step.gates or not seen.step.loop_to:
        raise Refused(
            f"the step `{seen.task.step}` has no approval with a `loop` to return by",
            "give the approval step `loop: {to: STEP, max: N}`, or end the task with `gov task close --force`",
        )
    result = refuse(seen, [GateFailure("approval", f"a person returned the work: {reason}")], signed=True)
    return result if result.task.step == seen.task.step else result._replace(missing=())


# @story test-lock
def unlock(session: Session, task_id: str | None, reason: str) -> TaskStatus:
    finish_killed_write(session.repository)
    seen = require_open(inspect(session, task_id))
    if not seen.task.lock_digest and not any(locks.edits_in_history(session.repository, seen.task)):
        raise Refused(f"task `{seen.task.id}` has no lock")
    entry = LogEntry(session, seen.task)
    tests = sorted({test.path for test in locks.pinned(seen.lock)}) if seen.lock else []
    entry.add("unlock", reason=reason, tests=tests, signed=True)
    entry.files[seen.task.file(LOCK_FILE)] = None
    entry.save()
    return task_status(session, seen.task.id, "the tests are unlocked; they are locked again when they pass a gate")
