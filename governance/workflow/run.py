"""`gov task run`: drives a task from step to step, until it closes, fails or needs a person."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from governance.errors import Refused, UsageError
from governance.records.workflow import AGENT, GOV, PERSON, REVIEWER, Step, Workflow
from governance.repo.files import try_lock
from governance.session.state import Session, State
from governance.tasks.commands import Agents, agents_of, spelled
from governance.tasks.timing import spent
from governance.util.words import one_line
from governance.workflow import actions as task_actions
from governance.workflow.agent import work
from governance.workflow.gates import missing
from governance.workflow.inspection import Announce, TaskState, inspect
from governance.workflow.model import GateFailure, Planned, TaskStatus
from governance.workflow.render.status import missing_text, spent_text
from governance.workflow.start import start
from governance.workflow.status import refuse_agents, task_status
from governance.workflow.steps import advance


class Order(NamedTuple):
    """With a title, a task is started first."""

    title: str | None = None
    stories: Sequence[str] = ()
    workflow: str | None = None
    task_id: str | None = None
    timeout: int | None = None
    max_cost: float | None = None


def _course(state: State, order: Order) -> tuple[Workflow, str]:
    """The workflow, and the step to begin at."""
    if order.title is not None and order.task_id is None:
        workflow = state.workflows.get(order.workflow or "full")
        return workflow, workflow.first.name
    if order.title or order.stories or order.workflow:
        raise UsageError("a title, `--story` and `--workflow` are for a new task", "give a title and no `--task-id`")
    task = state.tasks.pick(order.task_id)
    return state.workflows.get(task.workflow), task.step


def _agents(state: State, workflow: Workflow, order: Order) -> Agents:
    """Raises before anything has run, if some step has no command."""
    agents = agents_of(state.settings.agent)
    agents = agents._replace(timeout=order.timeout or agents.timeout, max_cost=order.max_cost or agents.max_cost)
    for step in workflow.steps.values():
        if step.by in (AGENT, REVIEWER):
            agents.command_for(step)
    return agents


# @story task-run
def run(session: Session, order: Order, announce: Announce) -> TaskStatus:
    """All that it knows is in the task's file, so running again resumes."""
    state, task_id = session.work_tree(), order.task_id
    workflow, _ = _course(state, order)
    agents, active = _agents(state, workflow, order), state.tasks.active()
    # The very same command resumes, too.
    if order.title is not None and not (active and active.title == one_line(order.title)):
        task_id = start(session, order.title, order.stories, workflow.name).task.id
    seen = refuse_agents(inspect(session, task_id, announce))
    id = seen.task.id
    with try_lock(task_actions.run_file(seen, "running")) as alone:
        if not alone:
            raise Refused(f"task `{id}` is being run by another process", "wait for that one, or stop it")
        if not seen.task.is_open:
            lacking = task_actions.run_pending(seen)
            return task_status(session, id, "it is closed", lacking)
        attempts, lacking = 0, []
        while True:
            seen = inspect(session, id, announce)
            step, attempts = seen.step, attempts + 1
            announce(f"[{list(seen.workflow.steps).index(step.name) + 1}/{len(seen.workflow.steps)}] {step.name}")
            if step.by == PERSON and (not step.gates or any(each.gate == "approval" for each in missing(seen))):
                return task_status(session, id, _waiting(seen))
            if step.by in (AGENT, REVIEWER) and (faults := _over_ceiling(seen, agents) or work(seen, agents, lacking)):
                return task_status(session, id, f"the run stopped at `{step.name}`", faults)
            result = advance(session, id, announce=announce)
            lacking = list(result.missing)
            if not result.task.is_open:
                return result._replace(said="every step is passed", briefing="")
            if result.task.all("pass", "loop") != seen.task.all("pass", "loop"):
                attempts = 0
            elif step.by != AGENT or step.loop_to or attempts >= agents.attempts or any(m.final for m in lacking):
                return result._replace(said=f"the run stopped: {result.said}", briefing="")
            if lacking:
                announce("\n".join([f"  {result.said}", *missing_text(lacking)]))
            lacking = lacking if attempts else []


def dry_run(session: Session, order: Order) -> list[Planned]:
    state = session.work_tree()
    workflow, at = _course(state, order)
    agents, steps = _agents(state, workflow, order), list(workflow.steps.values())
    names = [step.name for step in steps]
    return [Planned(step, _commands(state, agents, step)) for step in steps[names.index(at) if at in names else 0 :]]


def _commands(state: State, agents: Agents, step: Step) -> Sequence[str]:
    def configured(actions: Sequence[str]) -> list[Any]:
        keys = task_actions.COMMAND_KEYS
        return [getattr(state.settings, keys[action]) for action in actions if action in keys]

    commands = [] if step.by in (GOV, PERSON) else [agents.command_for(step)]
    tests = [state.settings.test_command] if {"red", "green", "suite"} & set(step.gates) else []
    return [spelled(each) for each in (*commands, *configured(step.before), *tests, *configured(step.after)) if each]


def _over_ceiling(seen: TaskState, agents: Agents) -> list[GateFailure]:
    used = spent(seen.task)
    for key, amount, most in (("max_cost", used.cost, agents.max_cost), ("max_tokens", used.tokens, agents.max_tokens)):
        if most and (amount or 0) >= most:
            message = f"the task has used {spent_text(used)}, and `{key}` is {most}\nraise that ceiling to go on"
            return [GateFailure("ceiling", message, final=True)]
    return []


def _waiting(seen: TaskState) -> str:
    way = "`gov task approve`" if "approval" in seen.step.gates else "`gov task next`"
    back = " or `gov task return --reason TEXT`" if seen.step.loop_to else ""
    return f"`{seen.step.name}` waits for a person: see {seen.task.folder}/, run {way}{back}, then `gov task run`"
