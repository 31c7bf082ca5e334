"""`gov task start`."""

import os
import shlex
from collections.abc import Sequence

from governance.errors import Refused, UsageError
from governance.records.create import render, schema_files
from governance.records.model import Story
from governance.records.task import TASK_FILE, TASKS_FOLDER
from governance.records.workflow import DEFAULT_WORKFLOW, Step
from governance.repo.files import write_files, write_lock
from governance.session.state import Session, State
from governance.tasks.changes import Changes
from governance.tasks.runners import advice, candidates
from governance.trace.analysis import Analysis
from governance.util.words import one_line, slug
from governance.workflow.gates import missing
from governance.workflow.inspection import inspect
from governance.workflow.log import event
from governance.workflow.model import GateFailure, TaskStatus
from governance.workflow.plans import DraftPlan, adopt_kept_plan, plan_files, with_planned_stories
from governance.workflow.status import task_status
from governance.workflow.steps import advance


# @story task-loop
def start(
    session: Session,
    title: str,
    story_ids: Sequence[str] = (),
    workflow: str | None = None,
    draft: DraftPlan | None = None,
) -> TaskStatus:
    """Open a task on this branch. With a plan at hand, also pass the steps that only plan."""
    repository = session.repository
    title = one_line(title)
    if not title:
        raise UsageError("a task needs a title", 'such as `gov task start "Export invoices" --story export-csv`')
    if not repository.git_folder:
        raise UsageError("a task needs a git repository", "run `git init`")
    # Two branches may start a task of one title, and must still merge.
    id = f"{slug(title, 40) or 'task'}-{os.urandom(2).hex()}"
    with write_lock(repository):
        state = session.work_tree()
        chosen = state.workflows.get(workflow or DEFAULT_WORKFLOW)
        stories = list(dict.fromkeys(_story(session, state, name) for name in story_ids))
        if other := state.tasks.active():
            help = "finish it, use another branch, or give it up with `gov task close --force --reason TEXT`"
            raise Refused(f"task `{other.id}` is open on this branch", help)
        data = {
            "version": 1,
            "title": title,
            "workflow": chosen.name,
            "branch": repository.branch(),
            "base": repository.commit("HEAD"),
            "stories": [story.full_id for story in stories],
            "uncommitted": _uncommitted(state),
            "status": "open",
            "step": chosen.first.name,
            "events": [event("start", chosen.first.name)],
        }
        folder = f"{TASKS_FOLDER}/{id}"
        path = f"{folder}/{TASK_FILE}"
        fields = {key: value for key, value in data.items() if value}
        files = plan_files(folder, draft, stories or state.records.stories) if draft else {}
        schemas = schema_files(repository, ("task", "plan", "lock"))
        write_files(repository, {**schemas, **files, path: render("task", path, fields)})
    adopted = not draft and adopt_kept_plan(inspect(session, id))
    failures = _pass_planning(session, id) if draft or adopted else []
    message = "it is started"
    if adopted:
        message += " with the plan that was approved in discussion"
    if failures:
        message += "; the plan does not pass yet"
    if not state.settings.test_command and (chosen.has_gate("red") or chosen.has_gate("green")):
        message += f"; its gates will need `test_command`: {advice(candidates(state.snapshot))}"
    return task_status(session, id, message, failures, brief=True)


def _uncommitted(state: State) -> list[str]:
    """Return the outermost definitions that are in no commit yet, as PATH:NAME."""
    head = state.snapshot.repository.commit("HEAD")
    names = []
    for change in Changes(Analysis(state, head).codebase, head).definitions:
        if change.is_new and change.definition and change.definition.unit == change.symbol:
            names.append(f"{change.path}:{change.symbol}")
    return names


def _pass_planning(session: Session, id: str) -> list[GateFailure]:
    """Pass the leading steps that only plan. Return the failures of the first that does not pass."""
    while True:
        task_state = inspect(session, id)
        if not task_state.task.is_open or not _only_plans(task_state.step):
            return []
        failures = missing(with_planned_stories(task_state)) or advance(session, id).missing
        if failures:
            return list(failures)


def _only_plans(step: Step) -> bool:
    return {*step.gates, *step.before} in ({"plan"}, {"inventory"})


def _story(session: Session, state: State, name: str) -> Story:
    records = state.records
    story = records.find(Story, name, session.workspace(records))
    if story is None:
        message, help = records.not_found(Story, name, f"write it: `gov spec new {shlex.quote(name)} --want TEXT`")
        if records.maybe_broken(Story, name):
            help = "`gov check` shows why its record did not load"
        raise UsageError(message, help)
    if story.status == "retired":
        raise Refused(f"story `{story.full_id}` is retired", f"set its `status` to `planned` in {story.path} first")
    return story
