"""Finds the commit that a review compares with by default."""

from governance.errors import UsageError
from governance.repo import git
from governance.repo.branches import Branches
from governance.repo.repository import Repository


def fork_from_main(repository: Repository) -> tuple[str, str]:
    """Return the main branch's name, and the last commit that HEAD shares with it, here or on a remote.

    On the main branch itself only a remote's counts, so that the review shows what is not pushed yet.
    """
    if not repository.git_folder:
        raise UsageError("`gov review` needs a git repository", "run it inside one")
    branches = Branches(repository)
    tips = branches.main
    if not tips:
        raise UsageError("no main branch was found", "name the branch that this one left: `gov review --since REF`")
    name = tips[0].name
    if name == repository.branch():
        tips = [tip for tip in tips if not tip.is_local] or tips
    fork = git.ask(repository.root, "merge-base", "HEAD", *(tip.commit for tip in tips))
    # With no commit in common, this says why.
    return name, fork or repository.merge_base(tips[0].commit)
