"""`gov task approve`, `return` and `unlock`: what a person says to a task."""

from governance.errors import Refused
from governance.records.task import FAILED_BEFORE, LOCK_FILE
from governance.repo.files import finish_killed_write
from governance.session.state import Session
from governance.tasks import lock as locks
from governance.tasks.problems import Problem
from governance.workflow.inspection import inspect
from governance.workflow.log import LogEntry
from governance.workflow.model import GateFailure, TaskStatus
from governance.workflow.status import require_open, task_status
from governance.workflow.steps import refuse


# @story task-loop
def approve(session: Session, task_id: str | None) -> TaskStatus:
    task_state = require_open(inspect(session, task_id))
    if "approval" not in task_state.step.gates:
        raise Refused(f"the step `{task_state.task.step}` asks for no approval", "`gov task next` checks its gates")
    entry = LogEntry(session, task_state.task)
    entry.add("approve", digest=task_state.work_digest, signed=True)
    entry.save()
    return task_status(session, task_state.task.id, "the work is approved as it stands; `gov task next` goes on")


# @story task-run
def send_back(session: Session, task_id: str | None, reason: str) -> TaskStatus:
    """`gov task return`: send the work back instead of approving it."""
    task_state = require_open(inspect(session, task_id))
    if "approval" not in task_state.step.gates or not task_state.step.loop_to:
        raise Refused(
            f"the step `{task_state.task.step}` has no approval with a `loop` to return by",
            "give the approval step `loop: {to: STEP, max: N}`, or end the task with `gov task close --force`",
        )
    failure = GateFailure("approval", Problem(f"a person returned the work: {reason}"))
    status = refuse(task_state, [failure], signed=True)
    if status.task.step == task_state.task.step:
        return status
    # The task went back as the person asked, so the command has succeeded.
    return status._replace(missing=())


# @story test-lock
def unlock(session: Session, task_id: str | None, reason: str) -> TaskStatus:
    finish_killed_write(session.repository)
    task_state = require_open(inspect(session, task_id))
    if not task_state.task.lock_digest and not any(locks.edits_in_history(session.repository, task_state.task)):
        raise Refused(f"task `{task_state.task.id}` has no lock")
    entry = LogEntry(session, task_state.task)
    lock = task_state.lock
    tests = sorted({test.path for test in locks.pinned(lock)}) if lock else []
    # Once there is code, no run can tell which failures are old. An edited lock is not believed.
    if lock and "failed_before" in lock.data and locks.digest(lock.data) == task_state.task.lock_digest:
        entry.fields[FAILED_BEFORE] = sorted({*task_state.task.failed_before, *lock.data["failed_before"]})
    entry.add("unlock", reason=reason, tests=tests, signed=True)
    entry.files[task_state.task.file(LOCK_FILE)] = None
    entry.save()
    return task_status(
        session, task_state.task.id, "the tests are unlocked; they are locked again when they pass a gate"
    )
