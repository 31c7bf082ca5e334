"""Finds the branch that a review compares with by default."""

from governance.errors import UsageError
from governance.repo import git
from governance.repo.repository import Repository

_USUAL_NAMES = ("main", "master", "trunk")


def main_branch(repository: Repository) -> str:
    """Return the main branch: the local one or the remote's, whichever the current branch met last.

    On the main branch itself it is the remote's, so that the review shows what is not pushed yet.
    """
    if not repository.git_folder:
        raise UsageError("`gov review` needs a git repository", "run it inside one")
    default = git.ask(repository.root, "symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")
    names = [default.removeprefix("origin/")] if default else []
    for name in (*names, *_USUAL_NAMES):
        remote = f"origin/{name}"
        has_local = repository.commit(f"refs/heads/{name}")
        if repository.commit(f"refs/remotes/{remote}"):
            is_local_better = has_local and name != repository.branch() and _met_later(repository, name, remote)
            return name if is_local_better else remote
        if has_local:
            return name
    raise UsageError("no main branch was found", "name the branch that this one left: `gov review --since REF`")


def _met_later(repository: Repository, ref: str, other: str) -> bool:
    """Return whether HEAD shares a commit with `ref` that it does not share with `other`."""
    fork = git.ask(repository.root, "merge-base", "HEAD", ref)
    return bool(fork and git.ask(repository.root, "rev-list", "--max-count=1", fork, f"^{other}", "--"))
