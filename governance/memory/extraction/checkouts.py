"""Ties the folders and files that a transcript names to this repository's worktrees."""

import os
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from governance.repo import git
from governance.repo.repository import Repository

_ABSOLUTE = re.compile(r"/|~|[A-Za-z]:/")
#: Where tools make worktrees: `shop/.claude/worktrees/NAME`, `shop/.worktrees/NAME`, `shop.worktrees/NAME` and
#: `shop__worktrees/NAME`. A file there stands for the repository's own.
_WORKTREE = r"(?:(?:/\.\w+/|/?\.|__)worktrees/[\w.+-]+)?"


class Checkout(NamedTuple):
    #: The repository's root as the transcript spells it, and the folder that stands for it now.
    spelled: str
    root: str
    #: How all of the repository's worktrees are spelled, the longest first.
    worktrees: Sequence[str]
    #: The transcript's folder is gone, so only the content of its files can show whose it was.
    presumed: bool = False

    def relative(self, folder: str, typed: str) -> str | None:
        """Return a path from the root, or None if it is outside. `folder` is where it was typed, from the root."""
        path = _posix_path(typed)
        if not _ABSOLUTE.match(path):
            path = posixpath.normpath(posixpath.join(self.spelled, folder, path))
        found = (_path_below(root, path) for root in (self.spelled, *self.worktrees))
        return next((inside for inside in found if inside is not None), None)

    def shortened(self, text: str) -> str:
        """Return the text with its paths made relative, so that it holds in every worktree."""
        root = rf"(?<![\w./-]){re.escape(self.spelled)}{_WORKTREE}"
        return re.sub(rf"{root}(?:(/)(?=[\w.])|/?(?![\w.-]))", lambda match: "" if match[1] else ".", text)


class Checkouts:
    def __init__(self, repository: Repository, aliases: Sequence[str] = ()) -> None:
        self._root = repository.root
        listing = git.ask(repository.root, "worktree", "list", "--porcelain") if repository.git_folder else None
        roots = [self._root, *re.findall(r"^worktree (.+)", listing or "", re.MULTILINE)]
        self._roots = {_posix_path(root): root for root in roots if os.path.isdir(root)}
        self._roots |= {_posix_path(alias): self._root for alias in aliases}
        self._spellings = sorted(self._roots, key=len, reverse=True)
        self._confirmed: set[str] = set()

    def confirm(self, checkout: Checkout, *, by_its_files: bool) -> bool:
        """Return whether a checkout is this repository's. One transcript's files vouch for others in its folder."""
        if by_its_files:
            self._confirmed.add(checkout.spelled)
        return not checkout.presumed or checkout.spelled in self._confirmed

    def locate(self, cwd: str, current: Checkout | None) -> tuple[Checkout, str] | None:
        """Return the checkout that holds a folder and the folder from its root, or None for another repository's."""
        spelled = _posix_path(cwd)
        if not _ABSOLUTE.match(spelled):
            return Checkout(_posix_path(self._root), self._root, self._spellings), ""
        exists = os.path.isdir(cwd)
        real = _posix_path(os.path.realpath(cwd)) if exists else spelled
        for root in self._spellings:
            folder = _path_below(root, real)
            if folder is not None:
                checkout = Checkout(spelled.removesuffix(folder).rstrip("/"), self._roots[root], self._spellings)
                return None if _is_nested(checkout.root, folder) else (checkout, folder)
        if exists:
            return None
        checkout = current or Checkout(spelled, self._root, self._spellings, presumed=True)
        folder = checkout.relative("", spelled)
        return None if folder is None else (checkout, folder)


def _is_nested(root: str, folder: str) -> bool:
    """Return whether a folder belongs to a repository inside this one."""
    while folder and not os.path.lexists(os.path.join(root, folder, ".git")):
        folder = posixpath.dirname(folder)
    return bool(folder)


def _posix_path(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def _path_below(root: str, path: str) -> str | None:
    below = re.fullmatch(rf"{re.escape(root)}{_WORKTREE}(?:/(.*))?", path)
    return below[1] or "" if below else None
