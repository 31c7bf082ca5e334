"""What a task's events say of its times, overrides and cost."""

from datetime import datetime

from governance.records.task import MOVES, Task, TaskEvent
from governance.tasks.usage import AgentUsage


def step_seconds(task: Task) -> dict[str, int]:
    """Return the time spent at each step that the task has left, over all its visits."""
    seconds: dict[str, int] = {}
    since = None
    for event in task.all("start", *MOVES):
        try:
            at = datetime.fromisoformat(event["at"])
        except ValueError:
            continue
        if since:
            elapsed = max(0, int((at - since).total_seconds()))
            seconds[event["step"]] = seconds.get(event["step"], 0) + elapsed
        since = at
    return seconds


def overrides(task: Task) -> list[TaskEvent]:
    return [event for event in task.all("force", "unlock", "close") if event.get("reason")]


def spent(task: Task, step: str | None = None) -> AgentUsage:
    """Return the usage that the task's agents reported, at one step or at all of them."""
    runs = [event for event in task.all("agent") if step is None or event["step"] == step]
    costs = [run["cost"] for run in runs if "cost" in run]
    tokens = [run["tokens"] for run in runs if "tokens" in run]
    return AgentUsage(cost=round(sum(costs), 6) if costs else None, tokens=sum(tokens) if tokens else None)
