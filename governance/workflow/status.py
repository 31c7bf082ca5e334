"""`gov task status`: where a task stands, and whether this process may move it."""

from collections.abc import Sequence

from governance.errors import Refused
from governance.repo.branches import Branches
from governance.session.state import Session
from governance.tasks.commands import is_driven
from governance.tasks.history import has_lost_branch
from governance.workflow.briefing import step_briefing
from governance.workflow.inspection import TaskState, inspect
from governance.workflow.model import GateFailure, TaskStatus


def task_status(
    session: Session,
    task_id: str | None,
    message: str = "",
    failures: Sequence[GateFailure] = (),
    *,
    brief: bool = False,
    reports_closed: bool = False,
) -> TaskStatus:
    """Read the task afresh, and return its status. With `brief`, an open task's briefing is included."""
    task_state = inspect(session, task_id)
    briefing = ""
    if brief and task_state.task.is_open:
        briefing = step_briefing(task_state)
    return TaskStatus(
        task=task_state.task,
        workflow=task_state.workflow,
        message=message,
        missing=failures,
        briefing=briefing,
        reports_closed=reports_closed,
        has_lost_branch=has_lost_branch(session.repository, Branches(session.repository), task_state.task),
    )


def refuse_agents(task_state: TaskState) -> TaskState:
    """Raise if this process is an agent that `gov task run` started for the task."""
    if is_driven(task_state.task):
        raise Refused("`gov task run` drives this task", "do this one step and end; the run checks the gates")
    return task_state


def require_open(task_state: TaskState) -> TaskState:
    refuse_agents(task_state)
    if not task_state.task.is_open:
        raise Refused(f"task `{task_state.task.id}` is closed", "start another with `gov task start TITLE`")
    return task_state
