"""The body of a task's pull request: what was asked for, and the receipts."""

from governance.records.task import Task
from governance.tasks.lock import pinned
from governance.tasks.timing import overrides, spent, step_seconds
from governance.util.dates import duration
from governance.util.markdown import span
from governance.util.terminal import escape_controls
from governance.workflow.model import PullRequestEvidence
from governance.workflow.render.status import spent_text

_MAX_FILES = 50


def pull_request_body(evidence: PullRequestEvidence) -> str:
    task, stories, plan, lock, changed = evidence
    planned = plan.data if plan else {}
    passed = "seen failing" if _held(task, "red") else "not seen failing"
    passed += ", locked, and passed" if _held(task, "green") else ", and not seen passing"
    declared = {name.casefold() for name in planned.get("existing_behaviour", ())}
    sections = {
        "Stories": [f"{span(story.full_id)}: {span(story.text('want'))}" for story in stories],
        "Plan": [span(action["do"]) for action in planned.get("actions", ())],
        "Existing code": [f"{v['use']} {span(v.get('symbol') or v['need'])}" for v in planned.get("symbols", ())],
        "Tests": [
            f"{span(test.scenario or test.path)} in {span(':'.join(filter(None, test[:2])))}: "
            + (
                passed.replace("seen failing", "declared to hold already")
                if test.scenario.casefold() in declared
                else passed
            )
            for test in (pinned(lock) if lock else ())
        ],
        "Reviews": [
            f"{span(event['step'])}: {event['verdict']}" + (f", {span(event['notes'])}" if event.get("notes") else "")
            for event in task.events
            if "verdict" in event
        ],
        "Overrides": [f"{e['event']} at {span(e['step'])}: {span(e['reason'])}" for e in overrides(task)] or ["none"],
        "Changed files": [
            *map(span, changed[:_MAX_FILES]),
            *([f"and {len(changed) - _MAX_FILES} more"] if len(changed) > _MAX_FILES else []),
        ],
    }
    blocks = [f"Task {span(task.id)}: {span(task.title)}"]
    blocks += [f"## {name}\n\n" + "\n".join(f"- {line}" for line in lines) for name, lines in sections.items() if lines]
    return escape_controls("\n\n".join([*blocks, _steps(task)])) + "\n"


def _held(task: Task, gate: str) -> bool:
    return gate in (task.passing(gate, "") or {}).get("gates", ())


def _steps(task: Task) -> str:
    rows = ["## Steps", "", "| Step | Gates that held | Refusals | Time | Agents |", "|---|---|--:|--:|--:|"]
    for step, seconds in step_seconds(task).items():
        held = [event.get("gates", ()) for event in task.all("pass", "force") if event["step"] == step][-1:]
        refusals = sum(event["step"] == step for event in task.all("block", "loop"))
        gates = ", ".join(gate for gates in held for gate in gates)
        rows.append(f"| {span(step)} | {gates} | {refusals} | {duration(seconds)} | {spent_text(spent(task, step))} |")
    return "\n".join([*rows, *(["", f"In all: {total}."] if (total := spent_text(spent(task))) else [])])
