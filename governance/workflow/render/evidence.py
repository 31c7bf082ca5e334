"""The body of a task's pull request: what was asked for, and the evidence that it was done."""

from collections.abc import Iterator, Sequence

from governance.records.task import Task
from governance.review.model import Review
from governance.review.render.formats import review_markdown
from governance.tasks.lock import pinned
from governance.tasks.timing import overrides, spent, step_seconds
from governance.util.dates import duration
from governance.util.markdown import span
from governance.util.terminal import escape_controls
from governance.workflow.model import PullRequestEvidence
from governance.workflow.render.status import spent_text

_MAX_FILES = 50


def pull_request_body(evidence: PullRequestEvidence, review: Review | None) -> str:
    task = evidence.task
    plan = evidence.plan.data if evidence.plan else {}
    sections = {
        "Stories": [f"{span(story.full_id)}: {span(story.text('want'))}" for story in evidence.stories],
        "Plan": [span(action["do"]) for action in plan.get("actions", ())],
        "Existing code": [
            f"{verdict['use']} {span(verdict.get('symbol') or verdict['need'])}" for verdict in plan.get("symbols", ())
        ],
        "Tests": list(_tests(evidence, plan.get("existing_behaviour", ()))),
        "Reviews": list(_reviews(task)),
        "Overrides": _overrides(task),
        "Changed files": _changed_files(evidence.changed),
    }
    blocks = [f"Task {span(task.id)}: {span(task.title)}"]
    if review:
        blocks.append(review_markdown(review))
    for heading, lines in sections.items():
        if lines:
            blocks.append(f"## {heading}")
            blocks.append("\n".join(f"- {line}" for line in lines))
    blocks.append(_steps(task))
    return escape_controls("\n\n".join(blocks)) + "\n"


def _tests(evidence: PullRequestEvidence, existing_behaviour: Sequence[str]) -> Iterator[str]:
    if evidence.lock is None:
        return
    declared = {name.casefold() for name in existing_behaviour}
    at_green = "locked, and passed" if _held(evidence.task, "green") else "and not seen passing"
    for test in pinned(evidence.lock):
        at_red = "declared to hold already" if test.scenario.casefold() in declared else "seen failing"
        if not _held(evidence.task, "red"):
            at_red = f"not {at_red}"
        yield f"{span(test.scenario or test.path)} in {span(test.place)}: {at_red}, {at_green}"


def _reviews(task: Task) -> Iterator[str]:
    for event in task.events:
        if "verdict" in event:
            notes = f", {span(event['notes'])}" if event.get("notes") else ""
            yield f"{span(event['step'])}: {event['verdict']}{notes}"


def _overrides(task: Task) -> list[str]:
    lines = [f"{event['event']} at {span(event['step'])}: {span(event['reason'])}" for event in overrides(task)]
    return lines or ["none"]


def _changed_files(paths: Sequence[str]) -> list[str]:
    lines = [span(path) for path in paths[:_MAX_FILES]]
    if len(paths) > _MAX_FILES:
        lines.append(f"and {len(paths) - _MAX_FILES} more")
    return lines


def _held(task: Task, gate: str) -> bool:
    """Return whether the task last passed this gate on its merits, and not by force."""
    event = task.passing(gate)
    return event is not None and gate in event.get("gates", ())


def _steps(task: Task) -> str:
    rows = ["## Steps", "", "| Step | Gates that held | Refusals | Time | Agents |", "|---|---|--:|--:|--:|"]
    last_held = {event["step"]: event.get("gates", ()) for event in task.all("pass", "force")}
    for step, seconds in step_seconds(task).items():
        gates = ", ".join(last_held.get(step, ()))
        refusals = sum(event["step"] == step for event in task.all("block", "loop"))
        rows.append(f"| {span(step)} | {gates} | {refusals} | {duration(seconds)} | {spent_text(spent(task, step))} |")
    if total := spent_text(spent(task)):
        rows += ["", f"In all: {total}."]
    return "\n".join(rows)
