"""`gov task next` and `close`: passes a step, or refuses it."""

from collections.abc import Sequence

from governance.errors import Refused
from governance.records.create import render
from governance.records.edit import RecordEditor
from governance.records.task import LOCK_FILE, VERDICT_FILE, EventDetails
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
def advance(
    session: Session, task_id: str | None, force_reason: str | None = None, announce: Announce | None = None
) -> TaskStatus:
    """`gov task next`: check the step's gates, and pass or refuse it. With `force_reason`, it passes regardless."""
    task_state = require_open(inspect(session, task_id, announce))
    if adopt_kept_plan(task_state):
        task_state = inspect(session, task_state.task.id, announce)
    task_state = with_planned_stories(task_state)
    failures = actions.perform(task_state, task_state.step.before) or missing(task_state)
    if failures and not force_reason:
        return refuse(task_state, failures)
    return _pass(task_state, failures, force_reason)


def refuse(task_state: TaskState, failures: Sequence[GateFailure], *, signed: bool = False) -> TaskStatus:
    """Record a refusal. The task is sent back if its step has a loop to spare and another try could help."""
    task = task_state.task
    step = task_state.step
    failed = _gates_of(failures)
    # A failure that is not a gate's, or a person's refusal, means that the gates were not checked.
    gates_were_checked = set(failed) <= set(step.gates) and not signed
    held = [gate for gate in step.gates if gate not in failed] if gates_were_checked else []
    details = EventDetails(gates=held, failed=failed)
    details.update(_review(task_state))
    loops_used = sum(event["step"] == step.name for event in task.all("loop"))
    could_loop = bool(step.loop_to) and not any(failure.final for failure in failures)
    sends_back = could_loop and loops_used < step.max_loops

    entry = LogEntry(task_state.session, task)
    if sends_back:
        messages = dict.fromkeys(failure.problem.message for failure in failures)
        details["notes"] = "\n".join(messages)[:_MAX_NOTES]
        entry.add("loop", signed=signed, **details)
        entry.fields["step"] = step.loop_to
        entry.files[task.file(VERDICT_FILE)] = None
        message = f"`{step.name}` sends the task back to `{step.loop_to}` ({loops_used + 1} of {step.max_loops} times)"
    else:
        entry.add("block", **details)
        message = f"`{step.name}` is not passed"
        if could_loop:
            message += ", and its loops are used up"
    entry.save()
    return task_status(task_state.session, task.id, message, failures, brief=sends_back)


def _pass(task_state: TaskState, failures: Sequence[GateFailure], force_reason: str | None) -> TaskStatus:
    """Move the task to its next step, or close it after its last."""
    session = task_state.session
    task = task_state.task
    step = task_state.step
    entry = LogEntry(session, task)
    _lock_tests(task_state, entry)

    failed = _gates_of(failures)
    held = [gate for gate in step.gates if gate not in failed]
    details = EventDetails(gates=held, failed=failed)
    if task_state.plan and "plan" in held:
        details["reused"] = promises(task_state.plan)
    if force_reason:
        details["reason"] = force_reason
    details.update(_review(task_state))
    entry.add("force" if force_reason else "pass", signed=bool(force_reason), **details)
    # A verdict counts once, and only if it was written at its own step.
    entry.files[task.file(VERDICT_FILE)] = None
    if step.next:
        entry.fields["step"] = step.next
    else:
        actions.record_pending(task_state, step.after)
        entry.add("close")
        entry.fields["status"] = "closed"
    if ("code" in step.gates or step.name == "implement") and "code" not in failed:
        entry.save(edits=lambda: _activated_stories(task_state))
    else:
        entry.save()

    message = f"`{step.name}` was forced past {', '.join(failed)}" if failed else f"`{step.name}` is passed"
    status = task_status(session, task.id, message, brief=True)
    if step.next or not step.after:
        return status
    return status._replace(missing=actions.run_pending(inspect(session, task.id, task_state.announce)))


def _lock_tests(task_state: TaskState, entry: LogEntry) -> None:
    """Add a lock to the entry, if the step checks tests and the task has no lock."""
    task = task_state.task
    gates = task_state.step.gates
    if task.lock_digest or not ("red" in gates or "green" in gates):
        return
    if data := new_lock(task_state, at_red="red" in gates):
        entry.files[task.file(LOCK_FILE)] = render("lock", task.file(LOCK_FILE), data)
        entry.add("lock", digest=locks.digest(data))


def _gates_of(failures: Sequence[GateFailure]) -> list[str]:
    return list(dict.fromkeys(each.gate for each in failures))


def _review(task_state: TaskState) -> EventDetails:
    """Return the reviewer's verdict and notes, if the step has a review and they can be read."""
    if "verdict" not in task_state.step.gates:
        return {}
    verdict = task_state.verdict
    if not verdict or not verdict.data:
        return {}
    return {"verdict": verdict.data["verdict"], "notes": notes_of(verdict)[:_MAX_NOTES]}


# @story task-loop
def close(
    session: Session, task_id: str | None, force_reason: str | None = None, announce: Announce | None = None
) -> TaskStatus:
    """`gov task close`: pass the last step. With `force_reason`, give the task up at any step."""
    task_state = refuse_agents(inspect(session, task_id, announce))
    task = task_state.task
    if not task.is_open:
        failures = actions.run_pending(task_state)
        return task_status(session, task.id, "it was closed already", failures, reports_closed=True)
    if force_reason:
        entry = LogEntry(session, task)
        entry.add("close", reason=force_reason, signed=True)
        entry.fields["status"] = "closed"
        entry.save()
        # The workflow is not loaded, since it may be what is broken.
        closed = session.work_tree().tasks.pick(task.id)
        return TaskStatus(closed, workflow=None, message="it was closed by force", reports_closed=True)
    if task_state.step.next:
        help = "go on with `gov task next`, or give it up with `gov task close --force --reason TEXT`"
        raise Refused(f"task `{task.id}` is at `{task.step}`, which is not its last step", help)
    return advance(session, task.id, announce=announce)


def _activated_stories(task_state: TaskState) -> dict[str, bytes]:
    """Return the files of the task's planned stories, edited to make them active."""
    files: dict[str, bytes] = {}
    for story in stories_of(task_state.session.work_tree().records, task_state.task):
        if story.status == "planned":
            editor = RecordEditor(task_state.session.repository, story, files.get(story.path))
            editor.set("status", "active")
            files |= editor.files()
    return files
