# @story task-list

"""`gov task list`: the tasks of this checkout, and those under way on other branches, local or remote."""

from collections.abc import Iterator

from governance.records.task import TASKS_FOLDER, Task, Tasks
from governance.repo import git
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
    others = [branch for branch in branches.all if branch.is_local or branch.name not in local_names]
    # A remote may have thousands of branches, most with no task folder or with the same one.
    folders = list(git.blobs(repository.root, [f"{branch.commit}:{TASKS_FOLDER}" for branch in others]))
    open_tasks: dict[bytes, list[Task]] = {}
    for branch, folder in zip(others, folders, strict=True):
        if not folder or branch.name == current:
            continue
        if folder not in open_tasks:
            open_tasks[folder] = _open_at(session, branch.commit)
        yield from (task for task in open_tasks[folder] if task.branch == branch.name)


def _open_at(session: Session, commit: str) -> list[Task]:
    """Return a commit's open tasks, or none if a partial clone lacks its files."""
    try:
        return Tasks(part_of_commit(session.repository, commit, [TASKS_FOLDER]), session.cache).open
    except CommitUnfetched:
        return []
