"""Where a task stands, as text and as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from governance.findings import Finding
from governance.tasks.timing import overrides, spent, step_seconds
from governance.tasks.usage import AgentUsage
from governance.util.dates import duration
from governance.workflow.model import GateFailure, Planned, TaskStatus

_MAX_OF_A_GATE = 15


def problem_of(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}: [{finding.code}] {finding.message}\n{finding.help}"


def quoted(lines: Iterable[str]) -> str:
    """What a command printed, to follow a cause."""
    return "".join(f"\n| {line}" for line in lines)


def status_json(standing: TaskStatus) -> dict[str, Any]:
    task, workflow, seconds = standing.task, standing.workflow, step_seconds(standing.task)
    steps = workflow.steps.values() if workflow else ()
    return {
        "id": task.id,
        "title": task.title,
        "folder": task.folder,
        "workflow": task.workflow,
        "branch": task.branch,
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
        "message": standing.said,
        "missing": [{"gate": each.gate, "message": each.message} for each in standing.missing],
        "briefing": standing.briefing,
    }


def moved_text(standing: TaskStatus) -> list[str]:
    task = standing.task
    lines = [f"task {task.id}: {standing.said}", *missing_text(standing.missing)]
    if not task.is_open and "closed" not in standing.said:
        lines.append(f"the task is closed; its record is {task.folder}/")
        lines += [f"if that completes `{id}`, stamp it: `gov spec done {id}`" for id in task.stories]
    return lines


def missing_text(missing: Sequence[GateFailure]) -> Iterator[str]:
    """What two gates both lack is said once."""
    said: set[str] = set()
    for gate in dict.fromkeys(each.gate for each in missing):
        messages = [each.message for each in missing if each.gate == gate and each.message not in said]
        said.update(messages)
        for message in messages[:_MAX_OF_A_GATE]:
            yield f"  {gate}: " + message.strip().replace("\n", "\n    ")
        if len(messages) > _MAX_OF_A_GATE:
            yield f"  {gate}: and {len(messages) - _MAX_OF_A_GATE} more, which `--format json` lists"


def status_text(standing: TaskStatus) -> Iterator[str]:
    task, seconds = standing.task, step_seconds(standing.task)
    state = "closed" if not task.is_open else "open, tests locked" if task.lock_digest else "open"
    yield f"{task.id} ({state}): {task.title}"
    yield f"  workflow {task.workflow}, branch {task.branch or 'none'}, stories: {', '.join(task.stories) or 'none'}"
    last = {event["step"]: event["event"] for event in task.all("pass", "force", "loop")}
    steps = standing.workflow.steps if standing.workflow else {}
    for step in steps.values():
        word = {"pass": "passed", "force": "forced", "loop": "looped"}.get(last.get(step.name, ""), "")
        word = "now" if task.is_open and step.name == task.step else word
        time = duration(seconds[step.name]) if step.name in seconds else ""
        yield f"  {word:>6}  {step.name:<{max(map(len, steps))}}  {time:>7}  {', '.join(step.gates)}".rstrip()
    if total := spent_text(spent(task)):
        yield f"  agents: {total}"
    for event in overrides(task):
        yield f"  override: {event['event']} at `{event['step']}`, {event['at']}: {event['reason']}"


def spent_text(usage: AgentUsage) -> str:
    cost = "" if usage.cost is None else f"${usage.cost:.2f}"
    return ", ".join(filter(None, (cost, "" if usage.tokens is None else f"{usage.tokens:,} tokens")))


def planned_json(planned: Sequence[Planned]) -> dict[str, Any]:
    return {"steps": [{"name": s.name, "by": s.by, "gates": s.gates, "commands": commands} for s, commands in planned]}


def planned_text(planned: Sequence[Planned]) -> Iterator[str]:
    for step, commands in planned:
        gates = f"; gates: {', '.join(step.gates)}" if step.gates else ""
        loop = f"; back to {step.loop_to} at most {step.max_loops} times" if step.loop_to else ""
        yield f"{step.name} (by {step.by}{gates}{loop})"
        yield from (f"  $ {command}" for command in commands)
