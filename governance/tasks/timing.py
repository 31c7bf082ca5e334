"""What a task's events say of its times, overrides and cost."""

from datetime import datetime

from governance.records.task import Task, TaskEvent
from governance.tasks.usage import AgentUsage


def step_seconds(task: Task) -> dict[str, int]:
    """The time spent at each step that the task has left, over all its visits."""
    spent: dict[str, int] = {}
    since = None
    for event in task.all("start", "pass", "force", "loop"):
        try:
            at = datetime.fromisoformat(event["at"])
        except ValueError:
            continue
        if since:
            spent[event["step"]] = spent.get(event["step"], 0) + max(0, int((at - since).total_seconds()))
        since = at
    return spent


def overrides(task: Task) -> list[TaskEvent]:
    return [event for event in task.all("force", "unlock", "close") if event.get("reason")]


def spent(task: Task, step: str | None = None) -> AgentUsage:
    """What its agents reported, at one step or at all of them."""
    runs = [event for event in task.all("agent") if step in (None, event["step"])]
    costs, tokens = ([event[key] for event in runs if key in event] for key in AgentUsage._fields)
    return AgentUsage(round(sum(costs), 6) if costs else None, sum(tokens) if tokens else None)
