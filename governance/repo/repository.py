"""Finds the repository, and the commits that a run compares against."""

import os
from typing import NamedTuple

from governance.errors import UsageError
from governance.repo import git

#: The files of the git folder that may name the current branch, in the order in which they are tried.
_BRANCH_FILES = ("HEAD", "rebase-merge/head-name", "rebase-apply/head-name")


class Repository(NamedTuple):
    root: str
    #: The folder that the command was started in.
    cwd: str
    #: This worktree's git folder, and the one that all worktrees share. Empty outside git.
    git_folder: str = ""
    common_folder: str = ""

    @property
    def is_shallow(self) -> bool:
        return os.path.exists(os.path.join(self.common_folder, "shallow"))

    def absolute(self, path: str) -> str:
        return os.path.join(self.root, *path.split("/"))

    def holds(self, full: str) -> bool:
        """Return whether an absolute path lies below the root, as it is spelt: no symlink is followed."""
        return full.startswith(os.path.join(self.root, ""))

    def relative(self, typed: str) -> str:
        """Make a path that the user typed relative to the root. The root itself is the empty string.

        A path that does not exist below the current folder is also tried from the root, since that is
        how findings print it.
        """
        if not os.path.lexists(os.path.join(self.cwd, typed)):
            typed = typed.replace("\\", "/")
        full = os.path.abspath(os.path.join(self.cwd, typed))
        if not os.path.lexists(full) and os.path.lexists(os.path.join(self.root, typed)):
            full = os.path.abspath(os.path.join(self.root, typed))
        for candidate in (full, os.path.realpath(full)):
            if candidate == self.root or self.holds(candidate):
                return candidate.removeprefix(self.root).replace(os.sep, "/").strip("/")
        raise UsageError(f"`{typed}` is outside the repository", f"give a path below {self.root}")

    def commit(self, name: str) -> str | None:
        if not self.git_folder:
            return None
        return git.ask(self.root, "rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")

    def branch(self) -> str:
        """Return the branch that is checked out or being rebased. Empty if there is none."""
        if not self.git_folder:
            return ""
        for name in _BRANCH_FILES:
            try:
                with open(os.path.join(self.git_folder, name), "rb") as file:
                    branch = os.fsdecode(file.read()).partition("refs/heads/")[2].strip()
            except OSError:
                continue
            if branch == ".invalid":  # References are kept in a reftable.
                branch = git.ask(self.root, "branch", "--show-current") or ""
            if branch:
                return branch
        return ""

    def merge_heads(self) -> list[str]:
        """Return the commits being merged into HEAD, if a merge is under way."""
        if not self.git_folder:
            return []
        try:
            with open(os.path.join(self.git_folder, "MERGE_HEAD"), encoding="ascii") as file:
                return file.read().split()
        except OSError:
            # `git merge` names them here while its pre-merge-commit hook runs, before it writes the file.
            return [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]

    def merge_base(self, ref: str) -> str:
        """Return the commit at which the current branch left `ref`."""
        if not self.git_folder:
            raise UsageError("`--since` needs a git repository", "run it inside one, or leave the flag out")
        commit = self.commit(ref)
        base = commit and git.ask(self.root, "merge-base", "HEAD", commit)
        if base:
            return base
        if self.is_shallow:
            raise UsageError(
                f"this shallow clone lacks the history between HEAD and `{ref}`",
                "run `git fetch --unshallow`; in GitHub Actions, give actions/checkout `fetch-depth: 0`",
            )
        if commit:
            raise UsageError(f"HEAD and `{ref}` share no history", "name the branch that this one left")
        raise UsageError(f"no commit is named `{ref}`", "check the name, or fetch it with `git fetch`")


def discover(start: str | os.PathLike[str] = ".") -> Repository:
    """Return the repository that holds `start`. Outside git it is the nearest folder that `gov init` prepared."""
    cwd = os.path.realpath(start)
    if not os.path.isdir(cwd):
        raise UsageError(f"{cwd} is not a folder")
    try:
        answer = git.run(cwd, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir")
    except (FileNotFoundError, git.NotARepository):
        return Repository(root=_prepared_folder(cwd), cwd=cwd)
    root, git_folder, common_folder = (os.path.realpath(os.path.join(cwd, line)) for line in answer.splitlines())
    return Repository(root=root, cwd=cwd, git_folder=git_folder, common_folder=common_folder)


def _prepared_folder(start: str) -> str:
    folder = start
    while not os.path.isfile(os.path.join(folder, "gov.yaml")):
        folder, name = os.path.split(folder)
        if not name:
            return start
    return folder
