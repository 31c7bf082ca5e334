"""`gov task status`: where a task stands, and whether this process may move it."""

from collections.abc import Sequence

from governance.context.briefing import context
from governance.context.query import BriefingRequest
from governance.errors import Refused
from governance.session.state import Session
from governance.tasks.commands import is_driven
from governance.workflow.inspection import TaskState, inspect
from governance.workflow.model import GateFailure, TaskStatus


def task_status(
    session: Session, task_id: str | None, said: str = "", lacking: Sequence[GateFailure] = (), *, brief: bool = False
) -> TaskStatus:
    seen = inspect(session, task_id)
    briefing = context(session, BriefingRequest(task_id=seen.task.id)).text if brief and seen.task.is_open else ""
    return TaskStatus(seen.task, seen.workflow, said, lacking, briefing)


def refuse_agents(seen: TaskState) -> TaskState:
    if is_driven(seen.task):
        raise Refused("`gov task run` drives this task", "do this one step and end; the run checks the gates")
    return seen


def require_open(seen: TaskState) -> TaskState:
    if not refuse_agents(seen).task.is_open:
        raise Refused(f"task `{seen.task.id}` is closed", "start another with `gov task start TITLE`")
    return seen
