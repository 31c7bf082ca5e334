"""The table of gates. Each yields what is missing, as a cause with a remedy on the lines below it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from governance.check.trace import new_errors
from governance.records.documents import StateFile
from governance.records.task import PLAN_FILE, VERDICT_FILE
from governance.records.workflow import GOV
from governance.reuse.commands.inventory import existing
from governance.search.engine import Engine
from governance.tasks import verdicts
from governance.tasks.plan import unplanned
from governance.workflow import proving
from governance.workflow.inspection import GateUndecidable, TaskState
from governance.workflow.model import GateFailure
from governance.workflow.render.status import problem_of


# @story plan-gate
def _plan(seen: TaskState) -> Iterator[str]:
    plan, task = seen.plan, seen.task
    if plan is None or (not plan.faults and not plan.data["actions"]):
        story = next(iter(task.stories), "STORY")
        yield f"the plan has no action\nwrite {task.file(PLAN_FILE)}, such as `actions: [{{do: ..., story: {story}}}]`"
    elif plan.faults:
        yield from map(problem_of, plan.findings(task.id))
    else:
        yield from map(problem_of, unplanned(seen.state.records, task, plan))
        yield from verdicts.check_verdicts(plan, seen.changes, _close_matches(seen))


def _code(seen: TaskState) -> Iterator[str]:
    for story in seen.stories:
        if not seen.now.links.has_code(story):
            yield f"story `{story.full_id}` has no code\nmark it: `gov spec link {story.full_id} PATH:SYMBOL`"


# @story reuse-gate
def _reuse(seen: TaskState) -> Iterator[str]:
    if seen.plan and not seen.plan.faults:
        covers = [cover for cover in seen.now.links.covers if cover.record in seen.stories]
        entry_points = {(path, marker.symbol or "") for path, marker, _ in covers if marker}
        promised = (seen.task.passing("plan", "") or {}).get("reused", ())
        yield from verdicts.withdrawn(seen.plan, seen.changes, promised)
        yield from verdicts.check_verdicts_kept(seen.plan, seen.changes, _close_matches(seen), entry_points)


def _trace(seen: TaskState) -> Iterator[str]:
    yield from map(problem_of, new_errors(seen.now, seen.base))


def _approval(seen: TaskState) -> Iterable[str]:
    """An approval stands until the task is sent back, and only for the work that was seen."""
    since = takewhile(lambda event: event["event"] != "loop", reversed(seen.task.events))
    given = [event.get("digest") for event in since if event["event"] == "approve" and _counts(seen, event["step"])]
    if seen.work_digest not in given:
        cause = "the work has changed since it was approved" if given else "a person has yet to approve this"
        raise GateUndecidable(f"{cause}\nthey run `gov task approve`; an agent must not")
    return ()


def _counts(seen: TaskState, approved_at: str) -> bool:
    """A step of gov's own checks that an earlier approval still holds. Any other asks for its own."""
    return approved_at == seen.step.name or seen.step.by == GOV


def _contracts(seen: TaskState) -> Iterator[str]:
    snapshot, path = seen.state.snapshot, seen.task.file("contracts.md")
    if path not in snapshot.files or not snapshot.read(path).strip():
        yield f"{path} is missing or empty\nwrite in it the signatures that the tests will call"


# @story task-run
def _verdict(seen: TaskState) -> Iterator[str]:
    """Prose is never read for a verdict, and a verdict that cannot be read sends nothing back."""
    verdict = seen.verdict
    if verdict is None:
        path = seen.task.file(VERDICT_FILE)
        raise GateUndecidable(
            f"the review left no verdict\nwrite `verdict: approve`, `request-changes` or `abort` in {path}"
        )
    for fault in verdict.findings(seen.task.id):
        raise GateUndecidable(problem_of(fault))
    if verdict.data["verdict"] == "abort":
        help = "give the task up with `gov task close --force --reason TEXT`, or have it reviewed again"
        raise GateUndecidable("\n".join(filter(None, ("the review says abort", notes_of(verdict), help))))
    if verdict.data["verdict"] != "approve":
        yield f"the review requests changes\n{notes_of(verdict)}".strip()


def notes_of(verdict: StateFile) -> str:
    notes = verdict.data.get("notes", ())
    return (notes if isinstance(notes, str) else "\n".join(notes)).strip()


def _close_matches(seen: TaskState) -> verdicts.CloseMatches:
    """By words alone, so that the gate is the same on every machine."""
    engine, homes = Engine(seen.state.cache), {story.workspace for story in seen.stories}

    def close(text: str) -> Sequence[verdicts.SymbolKey]:
        found = existing(seen.now, engine, text, homes).results
        return [(match.symbol.path, match.symbol.symbol) for match in found if match.close]

    return close


GATES: dict[str, Callable[[TaskState], Iterable[str]]] = {
    "plan": _plan,
    "scenarios": proving.scenarios,
    "red": proving.red,
    "code": _code,
    "reuse": _reuse,
    "trace": _trace,
    "green": proving.green,
    "suite": proving.suite,
    "contracts": _contracts,
    "verdict": _verdict,
    "approval": _approval,
}


def missing(seen: TaskState) -> list[GateFailure]:
    """What stands between the task and its next step."""
    found, task = [], seen.task
    if task.recorded_step != task.step and task.recorded_step in seen.workflow.steps:
        cause = f"`step` was set to `{task.step}` by hand, and the task is at `{task.recorded_step}`"
        return [
            GateFailure("step", f"{cause}\nput `step: {task.recorded_step}` back in {task.document.path}", final=True)
        ]
    for gate in seen.step.gates:
        try:
            for problem in GATES[gate](seen):
                found.append(GateFailure(gate, problem))
        except GateUndecidable as doubt:
            found.append(GateFailure(gate, str(doubt), final=doubt.final))
    return list(dict.fromkeys(found))
