"""Where a task stands in git: the commit that its changes count from, and the main branch."""

from typing import NamedTuple

from governance.records.task import Task
from governance.repo import git
from governance.repo.repository import Repository

_MAIN_NAMES = ("main", "master", "trunk")


class _Ref(NamedTuple):
    commit: str
    name: str
    #: The ref that a symbolic one points to.
    target: str | None = None


def main_commits(repository: Repository, task: Task) -> list[str]:
    """Return the main branch's tips, here and on the remote.

    The task's own branch is left out, since a task on the main branch cannot vouch for itself.
    """
    if not repository.git_folder:
        return []
    patterns = ["refs/remotes/origin/HEAD"]
    for name in _MAIN_NAMES:
        patterns += [f"refs/heads/{name}", f"refs/remotes/origin/{name}"]
    listing = git.run(repository.root, "for-each-ref", "--format=%(objectname) %(refname) %(symref)", *patterns)
    refs = [_Ref(*line.split()) for line in listing.splitlines()]
    main = _main_name(refs)
    if main is None:
        return []
    tips = []
    for ref in refs:
        is_main = (ref.target or ref.name).endswith(f"/{main}")
        if is_main and ref.name != f"refs/heads/{task.branch}" and ref.commit not in tips:
            tips.append(ref.commit)
    # A tip that holds the task's file holds the task's own work too.
    return [tip for tip in tips if not _holds(repository, tip, task)]


def _main_name(refs: list[_Ref]) -> str | None:
    """Return the name of the remote's default branch, or else the first usual name that exists."""
    for ref in refs:
        if ref.target:
            return ref.target.removeprefix("refs/remotes/origin/")
    for name in _MAIN_NAMES:
        if any(ref.name.endswith(f"/{name}") for ref in refs):
            return name
    return None


def forks(repository: Repository, tips: list[str]) -> list[str]:
    """Return the commits where the work, with any merge under way, last met the main branch."""
    bases = [git.ask(repository.root, "merge-base", tip, "HEAD", *repository.merge_heads()) for tip in tips]
    return list(dict.fromkeys(base for base in bases if base))


def start_of(repository: Repository, task: Task) -> str | None:
    """Return the task's base commit, moved on past what was merged or rebased in from the main branch."""
    start = repository.commit(task.base) if task.base else None
    if start and not _is_ancestor(repository, start, "HEAD"):
        start = git.ask(repository.root, "merge-base", start, "HEAD")
    for fork in forks(repository, main_commits(repository, task)):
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


def versions(repository: Repository, path: str) -> list[bytes]:
    """Return every content that a file was committed with."""
    if not repository.commit("HEAD"):
        return []
    commits = git.run(repository.root, "rev-list", "HEAD", "--", f":(literal){path}").split()
    return [content for content in git.blobs(repository.root, [f"{commit}:{path}" for commit in commits]) if content]


def _holds(repository: Repository, commit: str, task: Task) -> bool:
    return bool(git.ask(repository.root, "rev-parse", "-q", "--verify", f"{commit}:{task.document.path}"))


def _is_ancestor(repository: Repository, older: str, newer: str) -> bool:
    return git.ask(repository.root, "merge-base", older, newer) == older
