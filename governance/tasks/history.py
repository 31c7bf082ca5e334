"""Where a task stands in git: the commit that its changes count from, and the main branch."""

import shlex
from collections.abc import Sequence

from governance.records.task import Task
from governance.repo import git
from governance.repo.branches import Branch, Branches
from governance.repo.repository import Repository


def main_commits(repository: Repository, task: Task) -> list[str]:
    """Return the main branch's tips, here and on the remotes.

    The task's own branch is left out, since a task on the main branch cannot vouch for itself.
    """
    tips = [branch.commit for branch in Branches(repository).main if not branch.is_local or branch.name != task.branch]
    return list(dict.fromkeys(tips))


def forks(repository: Repository, tips: list[str]) -> list[str]:
    """Return the commits where the work, with any merge under way, last met the main branch."""
    bases = [git.ask(repository.root, "merge-base", tip, "HEAD", *repository.merge_heads()) for tip in tips]
    return list(dict.fromkeys(base for base in bases if base))


def start_of(repository: Repository, task: Task) -> str | None:
    """Return the task's base commit, moved on past what was merged or rebased in from the main branch."""
    start = repository.commit(task.base) if task.base else None
    if start and not _is_ancestor(repository, start, "HEAD"):
        start = git.ask(repository.root, "merge-base", start, "HEAD")
    # A tip that holds the task's file holds the task's own work too.
    tips = [tip for tip in main_commits(repository, task) if not _holds(repository, tip, task)]
    for fork in forks(repository, tips):
        if start is None or _is_ancestor(repository, start, fork):
            start = fork
    if start is None and task.base:
        return repository.commit("HEAD")
    return start


def is_on_its_branch(repository: Repository, task: Task) -> bool:
    """Return whether the task is committed on the branch that it records.

    It is not if it was started, and then carried to another branch before any commit.
    """
    return _holds(repository, f"refs/heads/{task.branch}", task)


def is_held_by_any(repository: Repository, branches: Sequence[Branch], task: Task) -> bool:
    """Return whether the task is committed on one of these branches."""
    # A partial clone has the task's folder even where it lacks the files.
    folders = [f"{commit}:{task.folder}" for commit in {branch.commit for branch in branches}]
    return any(list(git.blobs(repository.root, folders)))


def has_lost_branch(repository: Repository, branches: Branches, task: Task) -> bool:
    """Return whether a task is open, and its branch is neither here nor on a remote."""
    return task.is_open and task.branch not in ("", repository.branch(), *branches.names)


def lost_branch_note(task: Task) -> str:
    flag = f"--task-id {shlex.quote(task.id)}"
    return (
        f"task `{task.id}` is open, but its branch {task.branch} is gone; if its work is over, run "
        f"`gov task close {flag} --force --reason TEXT`, and if the branch was renamed, `gov task next {flag}` there"
    )


def commits_changing(repository: Repository, path: str) -> list[str]:
    """Return the commits behind HEAD that changed a file, the newest first."""
    if not repository.commit("HEAD"):
        return []
    return git.run(repository.root, "rev-list", "HEAD", "--", f":(literal){path}").split()


def versions(repository: Repository, path: str) -> list[bytes]:
    """Return every content that a file was committed with."""
    names = [f"{commit}:{path}" for commit in commits_changing(repository, path)]
    return [content for content in git.blobs(repository.root, names) if content]


def _holds(repository: Repository, commit: str, task: Task) -> bool:
    return bool(git.ask(repository.root, "rev-parse", "-q", "--verify", f"{commit}:{task.document.path}"))


def _is_ancestor(repository: Repository, older: str, newer: str) -> bool:
    return git.ask(repository.root, "merge-base", older, newer) == older
