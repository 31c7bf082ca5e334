"""Where a task stands, as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from governance.records.task import MOVES, Task
from governance.records.workflow import Workflow
from governance.tasks.history import lost_branch_note
from governance.tasks.timing import overrides, spent, step_seconds
from governance.tasks.usage import AgentUsage
from governance.util.dates import duration
from governance.workflow.model import GateFailure, Planned, TaskStatus

_MAX_MESSAGES_PER_GATE = 15
_PAST_TENSE = {"pass": "passed", "force": "forced", "loop": "looped"}


def status_json(status: TaskStatus) -> dict[str, Any]:
    task = status.task
    seconds = step_seconds(task)
    steps = status.workflow.steps.values() if status.workflow else ()
    return {
        "id": task.id,
        "title": task.title,
        "folder": task.folder,
        "workflow": task.workflow,
        "branch": task.branch,
        "branch_gone": status.has_lost_branch,
        "stories": list(task.stories),
        "status": "open" if task.is_open else "closed",
        "step": task.step,
        "locked": task.is_open and bool(task.lock_digest),
        "steps": [
            {
                "name": step.name,
                "gates": step.gates,
                "seconds": seconds.get(step.name),
                **spent(task, step.name)._asdict(),
            }
            for step in steps
        ],
        **spent(task)._asdict(),
        "overrides": overrides(task),
        "message": status.message,
        "missing": [{"gate": failure.gate, "message": failure.problem.message} for failure in status.missing],
        "briefing": status.briefing,
    }


def moved_text(status: TaskStatus) -> list[str]:
    task = status.task
    lines = [f"task {task.id}: {status.message}", *missing_text(status.missing)]
    if not task.is_open and not status.reports_closed:
        lines.append(f"the task is closed; its record is {task.folder}/")
        lines += [f"if that completes `{id}`, stamp it: `gov spec done {id}`" for id in task.stories]
    return lines


def missing_text(failures: Sequence[GateFailure]) -> Iterator[str]:
    """Yield the failures, grouped by gate. A message that two gates share is shown once."""
    shown: set[str] = set()
    for gate in dict.fromkeys(failure.gate for failure in failures):
        messages = [failure.problem.message for failure in failures if failure.gate == gate]
        messages = [message for message in messages if message not in shown]
        shown.update(messages)
        for message in messages[:_MAX_MESSAGES_PER_GATE]:
            yield f"  {gate}: " + message.strip().replace("\n", "\n    ")
        if len(messages) > _MAX_MESSAGES_PER_GATE:
            yield f"  {gate}: and {len(messages) - _MAX_MESSAGES_PER_GATE} more, which `--format json` lists"


def status_text(status: TaskStatus) -> Iterator[str]:
    task = status.task
    yield f"{task.id} ({_state_text(task)}): {task.title}"
    yield f"  workflow {task.workflow}, branch {task.branch or 'none'}, stories: {', '.join(task.stories) or 'none'}"
    if status.workflow:
        yield from _step_rows(task, status.workflow)
    if total := spent_text(spent(task)):
        yield f"  agents: {total}"
    for event in overrides(task):
        yield f"  override: {event['event']} at `{event['step']}`, {event['at']}: {event['reason']}"
    if status.has_lost_branch:
        yield f"note: {lost_branch_note(task)}"


def _state_text(task: Task) -> str:
    if not task.is_open:
        return "closed"
    return "open, tests locked" if task.lock_digest else "open"


def _step_rows(task: Task, workflow: Workflow) -> Iterator[str]:
    seconds = step_seconds(task)
    labels = {event["step"]: _PAST_TENSE[event["event"]] for event in task.all(*MOVES)}
    if task.is_open:
        labels[task.step] = "now"
    width = max(len(name) for name in workflow.steps)
    for step in workflow.steps.values():
        label = labels.get(step.name, "")
        time = duration(seconds[step.name]) if step.name in seconds else ""
        yield f"  {label:>6}  {step.name:<{width}}  {time:>7}  {', '.join(step.gates)}".rstrip()


def spent_text(usage: AgentUsage) -> str:
    parts = []
    if usage.cost is not None:
        parts.append(f"${usage.cost:.2f}")
    if usage.tokens is not None:
        parts.append(f"{usage.tokens:,} tokens")
    return ", ".join(parts)


def planned_json(planned: Sequence[Planned]) -> dict[str, Any]:
    steps = [
        {"name": step.name, "by": step.by, "gates": step.gates, "commands": commands} for step, commands in planned
    ]
    return {"steps": steps}


def planned_text(planned: Sequence[Planned]) -> Iterator[str]:
    for step, commands in planned:
        gates = f"; gates: {', '.join(step.gates)}" if step.gates else ""
        loop = f"; back to {step.loop_to} at most {step.max_loops} times" if step.loop_to else ""
        yield f"{step.name} (by {step.by}{gates}{loop})"
        yield from (f"  $ {command}" for command in commands)
