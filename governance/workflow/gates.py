"""The table of gates. Each gate yields the problems that keep it from passing."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from governance.check.trace import new_errors
from governance.records.documents import StateFile
from governance.records.task import PLAN_FILE, VERDICT_FILE
from governance.records.workflow import GOV, Step
from governance.reuse.commands.inventory import existing
from governance.search.engine import Engine
from governance.tasks import verdicts
from governance.tasks.plan import unplanned
from governance.tasks.problems import Problem, problem_of
from governance.workflow import proving
from governance.workflow.inspection import GateUndecidable, TaskState
from governance.workflow.model import GateFailure


# @story plan-gate
def _plan(task_state: TaskState) -> Iterator[Problem]:
    plan, task = task_state.plan, task_state.task
    if plan is None or (not plan.faults and not plan.data["actions"]):
        story = next(iter(task.stories), "STORY")
        example = f"actions: [{{do: ..., story: {story}}}]"
        yield Problem("the plan has no action", f"write {task.file(PLAN_FILE)}, such as `{example}`")
    elif plan.faults:
        yield from map(problem_of, plan.findings(task.id))
    else:
        yield from map(problem_of, unplanned(task_state.state.records, task, plan))
        yield from verdicts.check_verdicts(plan, task_state.changes, _close_matches(task_state))


def _code(task_state: TaskState) -> Iterator[Problem]:
    for story in task_state.stories:
        if not task_state.now.links.has_code(story):
            yield Problem(
                f"story `{story.full_id}` has no code", f"mark it: `gov spec link {story.full_id} PATH:SYMBOL`"
            )


# @story reuse-gate
def _reuse(task_state: TaskState) -> Iterator[Problem]:
    plan = task_state.plan
    if plan is None or plan.faults:
        return
    entry_points = set()
    for path, marker, record in task_state.now.links.covers:
        if marker and record in task_state.stories:
            entry_points.add((path, marker.symbol or ""))
    if plan_passed := task_state.task.passing("plan"):
        yield from verdicts.withdrawn(plan, task_state.changes, plan_passed.get("reused", ()))
    yield from verdicts.check_verdicts_kept(plan, task_state.changes, _close_matches(task_state), entry_points)


def _trace(task_state: TaskState) -> Iterator[Problem]:
    yield from map(problem_of, new_errors(task_state.now, task_state.base))


def _approval(task_state: TaskState) -> Iterable[Problem]:
    """Require a person's approval of the work as it is now. Sending the task back cancels earlier approvals."""
    approved_digests = []
    for event in reversed(task_state.task.events):
        if event["event"] == "loop":
            break
        if event["event"] == "approve" and _accepts_approval_from(task_state.step, event["step"]):
            approved_digests.append(event.get("digest"))
    if task_state.work_digest in approved_digests:
        return ()
    cause = "the work has changed since it was approved" if approved_digests else "a person has yet to approve this"
    raise GateUndecidable(Problem(cause, "they run `gov task approve`; an agent must not"))


def _accepts_approval_from(step: Step, approved_at: str) -> bool:
    """Return whether an approval given at the step `approved_at` counts at `step`.

    A step that gov does only checks that an earlier approval still holds. Any other step needs its own.
    """
    return approved_at == step.name or step.by == GOV


def _contracts(task_state: TaskState) -> Iterator[Problem]:
    snapshot, path = task_state.state.snapshot, task_state.task.file("contracts.md")
    if path not in snapshot.files or not snapshot.read(path).strip():
        yield Problem(f"{path} is missing or empty", "write in it the signatures that the tests will call")


# @story task-run
def _verdict(task_state: TaskState) -> Iterator[Problem]:
    """Require `verdict: approve` from the review.

    Prose is never read for a verdict, and a verdict that cannot be read does not send the task back.
    """
    verdict = task_state.verdict
    if verdict is None:
        remedy = f"write `verdict: approve`, `request-changes` or `abort` in {task_state.task.file(VERDICT_FILE)}"
        raise GateUndecidable(Problem("the review left no verdict", remedy))
    if faults := verdict.findings(task_state.task.id):
        raise GateUndecidable(problem_of(faults[0]))
    if verdict.data["verdict"] == "abort":
        remedy = "give the task up with `gov task close --force --reason TEXT`, or have it reviewed again"
        raise GateUndecidable(Problem("the review says abort", remedy, notes=notes_of(verdict)))
    if verdict.data["verdict"] != "approve":
        yield Problem("the review requests changes", notes=notes_of(verdict))


def notes_of(verdict: StateFile) -> str:
    notes = verdict.data.get("notes", ())
    if isinstance(notes, str):
        return notes.strip()
    return "\n".join(notes).strip()


def _close_matches(task_state: TaskState) -> verdicts.CloseMatches:
    """Return a search for similar definitions. It uses words alone, so that the gate is the same on every machine."""
    engine = Engine(task_state.state.cache)
    workspaces = {story.workspace for story in task_state.stories}

    def close(text: str) -> Sequence[verdicts.SymbolKey]:
        matches = existing(task_state.now, engine, text, workspaces).results
        return [(match.symbol.path, match.symbol.symbol) for match in matches if match.close]

    return close


GATES: dict[str, Callable[[TaskState], Iterable[Problem]]] = {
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


def missing(task_state: TaskState) -> list[GateFailure]:
    """Check the gates of the task's step, and return their failures."""
    task = task_state.task
    if task.recorded_step != task.step and task.recorded_step in task_state.workflow.steps:
        problem = Problem(
            f"`step` was set to `{task.step}` by hand, and the task is at `{task.recorded_step}`",
            f"put `step: {task.recorded_step}` back in {task.document.path}",
        )
        return [GateFailure("step", problem, final=True)]
    failures = []
    for gate in task_state.step.gates:
        try:
            for problem in GATES[gate](task_state):
                failures.append(GateFailure(gate, problem))
        except GateUndecidable as error:
            failures.append(GateFailure(gate, error.problem, final=error.final))
    return list(dict.fromkeys(failures))
