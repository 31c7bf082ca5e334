"""Ties the folders and files that a transcript names to this repository's worktrees."""

import os
import posixpath
import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from governance.repo import git
from governance.repo.repository import Repository

_ABSOLUTE = re.compile(r"/|~|[A-Za-z]:/")
_IN_WORKTREE = re.compile(r"(?P<worktree>(?:\.\w+/|\.)worktrees/[^/]+)/?(?P<folder>.*)")


class Checkout(NamedTuple):
    #: The repository's root as the transcript spells it, and the folder that stands for it now.
    spelled: str
    root: str
    #: The transcript's folder is gone, so only the content of its files can show whose it was.
    presumed: bool = False

    def relative(self, folder: str, typed: str) -> str | None:
        """Return a path from the root, or None if it is outside. `folder` is where it was typed, from the root."""
        if not typed:
            return folder
        path = _posix_path(typed)
        if _ABSOLUTE.match(path):
            inside = _path_below(self.spelled, path)
            return _path_below(_posix_path(self.root), path) if inside is None else inside
        path = posixpath.normpath(posixpath.join(folder, path))
        if path == ".." or path.startswith("../"):
            return None
        return "" if path == "." else path

    def shortened(self, text: str) -> str:
        """Return the text with its paths made relative, so that it holds in every worktree."""
        if self.spelled not in text:
            return text
        return re.sub(rf"(?<![\w./-]){re.escape(self.spelled)}(?:(/)(?=[\w.])|/?(?![\w.-]))", _relative_start, text)


def _relative_start(match: re.Match[str]) -> str:
    return "" if match[1] else "."


class Checkouts:
    def __init__(self, repository: Repository, aliases: Sequence[str] = ()) -> None:
        self._root = repository.root
        listing = git.ask(repository.root, "worktree", "list", "--porcelain") if repository.git_folder else None
        lines = (listing or "").split("\n")
        roots = [line.removeprefix("worktree ") for line in lines if line.startswith("worktree ")]
        known = [Checkout(_posix_path(root), root) for root in (self._root, *roots) if os.path.isdir(root)]
        known += [Checkout(_posix_path(alias), self._root) for alias in aliases]
        self._known = sorted(known, key=lambda checkout: -len(checkout.spelled))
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
            return Checkout(_posix_path(self._root), self._root), ""
        exists = os.path.isdir(cwd)
        paths = [spelled]
        if exists:
            paths.append(_posix_path(os.path.realpath(cwd)))
        checkouts = [*self._known, current] if current else self._known
        for path, checkout in product(paths, checkouts):
            folder = _path_below(checkout.spelled, path)
            if folder is None:
                continue
            in_worktree = _IN_WORKTREE.match(folder)
            if in_worktree and not exists:
                # The worktree has been removed, so this one stands for it.
                return Checkout(f"{checkout.spelled}/{in_worktree['worktree']}", self._root), in_worktree["folder"]
            if _is_nested(checkout.root, folder):
                return None
            return checkout._replace(spelled=spelled.removesuffix(folder).rstrip("/")), folder
        if exists or current:
            return None
        return Checkout(spelled, self._root, presumed=True), ""


def _is_nested(root: str, folder: str) -> bool:
    """Return whether a folder belongs to a repository inside this one."""
    while folder and not os.path.lexists(os.path.join(root, folder, ".git")):
        folder = posixpath.dirname(folder)
    return bool(folder)


def _posix_path(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def _path_below(root: str, path: str) -> str | None:
    return path[len(root) + 1 :] if f"{path}/".startswith(f"{root}/") else None
