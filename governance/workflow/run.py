"""`gov task run`: drives a task from step to step, until it closes, fails or needs a person."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from governance.errors import Refused, UsageError
from governance.records.workflow import AGENT, GOV, PERSON, REVIEWER, Step, Workflow
from governance.repo.files import try_lock
from governance.session.state import Session, State
from governance.tasks.commands import Agents, agents_of, spelled
from governance.tasks.problems import Problem
from governance.tasks.runners import runners_of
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


class RunRequest(NamedTuple):
    """The options of `gov task run`. With a title, a task is started first."""

    title: str | None = None
    stories: Sequence[str] = ()
    workflow: str | None = None
    task_id: str | None = None
    timeout: int | None = None
    max_cost: float | None = None


def _starting_point(state: State, request: RunRequest) -> tuple[Workflow, str]:
    """Return the workflow, and the step to begin at."""
    if request.title is not None and request.task_id is None:
        workflow = state.workflows.get(request.workflow or "full")
        return workflow, workflow.first.name
    if request.title or request.stories or request.workflow:
        raise UsageError("a title, `--story` and `--workflow` are for a new task", "give a title and no `--task-id`")
    task = state.tasks.pick(request.task_id)
    return state.workflows.get(task.workflow), task.step


def _agents(state: State, workflow: Workflow, request: RunRequest) -> Agents:
    """Return the agents' settings, with the request's limits. Raises before anything runs if a step has no command."""
    agents = agents_of(state.settings.agent)
    agents = agents._replace(timeout=request.timeout or agents.timeout, max_cost=request.max_cost or agents.max_cost)
    for step in workflow.steps.values():
        if step.by in (AGENT, REVIEWER):
            agents.command_for(step)
    return agents


# @story task-run
def run(session: Session, request: RunRequest, announce: Announce) -> TaskStatus:
    """Drive a task as far as it will go. All progress is kept in the task's file, so running again resumes."""
    state = session.work_tree()
    workflow, _ = _starting_point(state, request)
    agents = _agents(state, workflow, request)
    task_id = request.task_id
    if request.title is not None:
        active = state.tasks.active()
        # Repeating the command that started the task resumes it, too.
        if active is None or active.title != one_line(request.title):
            task_id = start(session, request.title, request.stories, workflow.name).task.id
    task_state = refuse_agents(inspect(session, task_id, announce))
    task = task_state.task
    with try_lock(task_actions.run_file(task_state, "running")) as acquired:
        if not acquired:
            raise Refused(f"task `{task.id}` is being run by another process", "wait for that one, or stop it")
        if task.is_open:
            return _drive(session, task.id, agents, announce)
        failures = task_actions.run_pending(task_state)
        return task_status(session, task.id, "it is closed", failures, reports_closed=True)


def _drive(session: Session, task_id: str, agents: Agents, announce: Announce) -> TaskStatus:
    attempts = 0
    last_failures: Sequence[GateFailure] = ()
    while True:
        task_state = inspect(session, task_id, announce)
        step = task_state.step
        names = list(task_state.workflow.steps)
        announce(f"[{names.index(step.name) + 1}/{len(names)}] {step.name}")
        if _needs_person(task_state):
            return task_status(session, task_id, _waiting_message(task_state))
        if step.by in (AGENT, REVIEWER):
            failures = _over_ceiling(task_state, agents) or work(task_state, agents, last_failures)
            if failures:
                return task_status(session, task_id, f"the run stopped at `{step.name}`", failures)

        status = advance(session, task_id, announce=announce)
        attempts += 1
        if not status.task.is_open:
            return status._replace(message="every step is passed", briefing="")
        has_moved = status.task.all("pass", "loop") != task_state.task.all("pass", "loop")
        if has_moved:
            attempts = 0
            last_failures = ()
        elif attempts < agents.attempts and _can_retry(step, status.missing):
            last_failures = status.missing
        else:
            return status._replace(message=f"the run stopped: {status.message}", briefing="")
        if status.missing:
            announce("\n".join([f"  {status.message}", *missing_text(status.missing)]))


def _needs_person(task_state: TaskState) -> bool:
    if task_state.step.by != PERSON:
        return False
    return not task_state.step.gates or any(failure.gate == "approval" for failure in missing(task_state))


def _can_retry(step: Step, failures: Sequence[GateFailure]) -> bool:
    """Return whether another attempt at the same step could help. A step with a loop goes back instead."""
    return step.by == AGENT and not step.loop_to and not any(failure.final for failure in failures)


def dry_run(session: Session, request: RunRequest) -> list[Planned]:
    """Return the steps that are left, each with the commands that it would run."""
    state = session.work_tree()
    workflow, first_step = _starting_point(state, request)
    agents = _agents(state, workflow, request)
    steps = list(workflow.steps.values())
    if first_step in workflow.steps:
        position = list(workflow.steps).index(first_step)
        steps = steps[position:]
    return [Planned(step, _commands(state, agents, step)) for step in steps]


def _commands(state: State, agents: Agents, step: Step) -> Sequence[str]:
    def configured(actions: Sequence[str]) -> list[Any]:
        keys = task_actions.COMMAND_KEYS
        return [getattr(state.settings, keys[action]) for action in actions if action in keys]

    commands: list[Any] = []
    if step.by not in (GOV, PERSON):
        commands.append(agents.command_for(step))
    commands += configured(step.before)
    if {"red", "green", "suite"} & set(step.gates):
        commands += [runner.command for runner in runners_of(state.settings)]
    commands += configured(step.after)
    return [spelled(command) for command in commands if command]


def _over_ceiling(task_state: TaskState, agents: Agents) -> list[GateFailure]:
    used = spent(task_state.task)
    ceilings = [("max_cost", agents.max_cost, used.cost), ("max_tokens", agents.max_tokens, used.tokens)]
    for setting, ceiling, amount in ceilings:
        if ceiling and (amount or 0) >= ceiling:
            cause = f"the task has used {spent_text(used)}, and `{setting}` is {ceiling}"
            return [GateFailure("ceiling", Problem(cause, "raise that ceiling to go on"), final=True)]
    return []


def _waiting_message(task_state: TaskState) -> str:
    step = task_state.step
    commands = "`gov task approve`" if "approval" in step.gates else "`gov task next`"
    if step.loop_to:
        commands += " or `gov task return --reason TEXT`"
    return f"`{step.name}` waits for a person: see {task_state.task.folder}/, run {commands}, then `gov task run`"
