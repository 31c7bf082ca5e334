# @story task-list

"""`gov task list`: the tasks of this checkout, and those under way on other branches, local or remote."""

from collections.abc import Iterator

from governance.records.task import TASKS_FOLDER, Task, Tasks
from governance.repo.branches import Branches
from governance.repo.listings import CommitUnfetched, part_of_commit
from governance.session.state import Session
from governance.tasks.history import has_lost_branch
from governance.workflow.model import ListedTask, TaskList


def list_tasks(session: Session, *, closed_too: bool = False) -> TaskList:
    """Return the open tasks, the oldest first. The closed ones of this checkout follow if they are wanted."""
    repository = session.repository
    tasks = session.work_tree().tasks
    branches = Branches(repository)
    current = repository.branch()
    here = tasks.all if closed_too else tasks.open
    found = {task.id: task for task in here}
    # A task's own branch knows best where it stands, unless it was closed here.
    closed = {task.id for task in tasks.all if not task.is_open}
    found |= {task.id: task for task in _on_other_branches(session, branches) if task.id not in closed}
    listed = [
        ListedTask(
            task=task,
            is_current=task.is_open and task.branch == current,
            has_lost_branch=has_lost_branch(repository, branches, task),
        )
        for task in sorted(found.values(), key=lambda task: (not task.is_open, task.started))
    ]
    return TaskList(listed, tasks.findings())


def _on_other_branches(session: Session, branches: Branches) -> Iterator[Task]:
    """Yield the open task of each other branch. A remote's branch is read only if there is no local one of its name."""
    repository = session.repository
    current = repository.branch()
    local_names = {branch.name for branch in branches.all if branch.is_local}
    for branch in branches.all:
        if branch.name == current or (not branch.is_local and branch.name in local_names):
            continue
        try:
            tasks = Tasks(part_of_commit(repository, branch.commit, [TASKS_FOLDER]), session.cache)
        except CommitUnfetched:
            continue
        yield from (task for task in tasks.open if task.branch == branch.name)
