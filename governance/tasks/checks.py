"""What open tasks add to `gov check` and `gov trace`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from governance.errors import UsageError
from governance.finding_codes import WARNING
from governance.findings import Finding, finding
from governance.records.model import Story
from governance.records.task import Task
from governance.records.workflow import Workflow
from governance.session.state import State

if TYPE_CHECKING:
    from governance.trace.analysis import Analysis


def awaiting_code(state: State) -> set[Story]:
    """Return the stories of open tasks that have yet to write their code.

    These are not gaps yet, because test-first work must be committable.
    """
    stories = []
    for task in state.tasks.open:
        if not task.passing("code", or_step="implement"):
            stories += [state.records.find(Story, id) for id in task.stories]
    return {story for story in stories if story}


def task_records(state: State) -> Iterator[Finding]:
    """Yield the faults of workflows and task files, and of each open task's references and plan."""
    yield from state.workflows.findings()
    yield from state.tasks.findings()
    for task in state.tasks.open:
        yield from _broken_references(state, task)
        yield from _plan_findings(state, task)


def _broken_references(state: State, task: Task) -> Iterator[Finding]:
    try:
        if fault := unknown_step(task, state.workflows.get(task.workflow)):
            yield fault
    except UsageError as error:
        # A workflow that exists but is broken has findings of its own.
        if task.workflow.casefold() not in state.workflows.names:
            yield finding("broken-ref", task.document.place("workflow"), task.id, error.message, error.help)
    records = state.records
    for number, id in enumerate(task.stories):
        if not records.find(Story, id) and not records.maybe_broken(Story, id):
            message, help = records.not_found(Story, id, "name one that exists")
            place = task.document.place(f"stories/{number}")
            yield finding("broken-ref", place, task.id, message, help, detail=id)


def _plan_findings(state: State, task: Task) -> Iterator[Finding]:
    from governance.tasks.plan import unplanned

    # Until it is passed, a plan is a draft. One that was forced through has its record already.
    passing = task.passing("plan", or_step="plan")
    is_binding = passing is not None and "plan" not in passing.get("failed", ())
    plan = state.tasks.plan(task)
    if plan:
        yield from plan.findings(task.id, doubtful=not is_binding)
    if passing:
        for item in unplanned(state.records, task, plan):
            yield item if is_binding else item._replace(severity=WARNING)


def unknown_step(task: Task, workflow: Workflow) -> Finding | None:
    if task.step in workflow.steps:
        return None
    message = f"workflow `{task.workflow}` has no step `{task.step}`"
    help = f"use one of: {', '.join(workflow.steps)}"
    return finding("broken-ref", task.document.place("step"), task.id, message, help)


def locks(now: "Analysis") -> Iterator[Finding]:
    for task in now.state.tasks.open:
        if task.lock_digest:
            from governance.tasks.ownership import binding_findings

            yield from binding_findings(now.state.tasks, task, now.sources)


# @story task-list
def lost_branch_notes(state: State) -> list[str]:
    """Return a note for each open task whose branch is gone."""
    repository = state.snapshot.repository
    elsewhere = [task for task in state.tasks.open if task.branch != repository.branch()]
    # A clone of one branch says nothing about the others.
    if not elsewhere or repository.is_shallow:
        return []
    from governance.repo.branches import Branches
    from governance.tasks.history import has_lost_branch, lost_branch_note

    branches = Branches(repository)
    return [lost_branch_note(task) for task in elsewhere if has_lost_branch(repository, branches, task)]


def lock_edits(now: "Analysis", base: "Analysis") -> Iterator[Finding]:
    if base.state.tasks.open:
        from governance.tasks.lock import edited_locks

        yield from edited_locks(now.state.tasks, base.state.tasks)


def scope(now: "Analysis") -> Iterator[Finding]:
    task = now.state.tasks.active()
    if task and task.stories:
        from governance.tasks.changes import Changes, out_of_scope
        from governance.tasks.history import start_of

        changes = Changes(now.codebase, start_of(now.state.snapshot.repository, task))
        yield from out_of_scope(now.state.records, task, changes)
