"""What an open task waits for. Its gates are checked as far as that can be done without running anything."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.errors import UsageError
from governance.records.task import Task
from governance.records.workflow import PERSON, Step
from governance.repo.branches import Branches
from governance.session.state import Session
from governance.tasks.history import has_lost_branch
from governance.trace.analysis import Analysis
from governance.workflow.gates import missing
from governance.workflow.inspection import TaskState
from governance.workflow.model import GateFailure

#: Any other gate may run a command of the repository's, and so is not checked.
_READ_ONLY_GATES = ("plan", "scenarios", "code", "reuse", "trace", "contracts", "verdict", "approval")


class Condition(NamedTuple):
    gate: str
    #: met, unmet, or unchecked if it needs a run of the tests.
    state: str
    problems: Sequence[str]


class Wait(NamedTuple):
    #: `person` if the next move is a person's, `stuck` if the task cannot go on by itself, and otherwise `open`.
    state: str
    #: Why it is stuck: branch, workflow, step, aborted, agent, action or loops.
    cause: str = ""
    conditions: Sequence[Condition] = ()
    #: The task's step, and those that follow if nothing sends it back.
    steps: Sequence[Step] = ()
    can_go_back: bool = False


def wait_of(session: Session, analysis: Analysis, task: Task) -> Wait:
    repository = session.repository
    # A shallow clone says nothing about the other branches.
    if not repository.is_shallow and has_lost_branch(repository, Branches(repository), task):
        return Wait("stuck", cause="branch")
    task_state = TaskState(session, analysis.state, task)
    task_state.now = analysis
    try:
        step = task_state.step
    except UsageError:
        return Wait("stuck", cause="workflow")
    task_state.step = step._replace(gates=tuple(gate for gate in step.gates if gate in _READ_ONLY_GATES))
    failures = missing(task_state)
    loops_used = sum(event["step"] == step.name for event in task.all("loop"))
    cause = _why_stuck(task_state, step, failures, loops_used)
    lacks_approval = any(failure.gate == "approval" for failure in failures)
    if cause:
        state = "stuck"
    elif lacks_approval or (step.by == PERSON and "approval" not in step.gates):
        state = "person"
    else:
        state = "open"
    gates = ["step"] if cause == "step" else step.gates
    conditions = [_condition(gate, failures) for gate in gates]
    return Wait(state, cause, conditions, _steps_left(task_state), can_go_back=loops_used < step.max_loops)


def _condition(gate: str, failures: Sequence[GateFailure]) -> Condition:
    problems = [failure.problem.message for failure in failures if failure.gate == gate]
    if problems:
        return Condition(gate, "unmet", problems)
    return Condition(gate, "met" if gate in _READ_ONLY_GATES else "unchecked", [])


def _why_stuck(task_state: TaskState, step: Step, failures: Sequence[GateFailure], loops_used: int) -> str:
    """Return what keeps the task from going on until a person steps in, or the empty string."""
    events = task_state.task.events
    unmet = {failure.gate for failure in failures}
    if "step" in unmet:
        return "step"
    if "verdict" in unmet and task_state.verdict and task_state.verdict.data.get("verdict") == "abort":
        return "aborted"
    if not events:
        return ""
    last = events[-1]
    if last["event"] == "agent" and last.get("fault"):
        return "agent"
    if last["event"] != "block":
        return ""
    refused_for = set(last.get("failed", ()))
    if not refused_for <= {*step.gates, "step"}:
        return "action"
    now_met = set(_READ_ONLY_GATES) - unmet
    if step.loop_to and loops_used >= step.max_loops and refused_for - now_met - {"approval", "step"}:
        return "loops"
    return ""


def _steps_left(task_state: TaskState) -> list[Step]:
    steps = [task_state.step]
    while steps[-1].next:
        steps.append(task_state.workflow.steps[steps[-1].next])
    return steps
