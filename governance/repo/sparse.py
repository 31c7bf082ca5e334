"""The files that a sparse checkout leaves off the disk. They exist, so a writer must start from their content."""

import os
import posixpath
import shlex
from collections.abc import Iterable
from functools import lru_cache

from governance.errors import Refused
from governance.repo import git, lfs
from governance.repo.repository import Repository


# @story partial-checkouts
def read_left_out(repository: Repository, path: str) -> bytes | None:
    """Return what the index holds for a file that is not on the disk, or None if it was not left out."""
    entry = _skipped(repository).get(path)
    if entry is None:
        return None
    mode, blob = entry
    (content,) = git.blobs(repository.root, [blob])
    if content and content.startswith(lfs.POINTER_START):
        content = lfs.content_behind(repository, content)
    if content is None or not mode.startswith("100"):
        raise outside_checkout(path)
    return content


def is_left_out(repository: Repository, path: str) -> bool:
    return not os.path.lexists(repository.absolute(path)) and path in _skipped(repository)


def outside_checkout(path: str) -> Refused:
    """Return the refusal for a file that must be on the disk first."""
    folder = shlex.quote(posixpath.dirname(path) or ".")
    return Refused(f"{path} exists, but not in this sparse checkout", f"run `git sparse-checkout add {folder}`")


def check_out(repository: Repository, paths: Iterable[str]) -> None:
    """Put those of the files that were left out on the disk, so that git notices what is then done to them."""
    listing = "".join(f"{path}\0" for path in paths if is_left_out(repository, path))
    if listing:
        git.run(repository.root, "update-index", "--no-skip-worktree", "-z", "--stdin", feed=listing)
        git.run(repository.root, "checkout-index", "--index", "-z", "--stdin", feed=listing)


def _skipped(repository: Repository) -> dict[str, tuple[str, str]]:
    """Return the mode and the blob of each path that the index tells git to skip."""
    index = os.path.join(repository.git_folder, "index")
    if not repository.git_folder or not os.path.exists(index):
        return {}
    status = os.stat(index)
    return _list_skipped(repository.root, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _list_skipped(root: str, _index_stamp: tuple[int, ...]) -> dict[str, tuple[str, str]]:
    skipped = {}
    try:
        entries = git.entries(root, "ls-files", "-z", "-t", "--stage")
    except git.NotARepository:  # The installer writes from a folder that holds both a worktree and its git folder.
        entries = []
    for entry in entries:
        if entry[0] == "S":
            header, path = entry.split("\t", 1)
            _tag, mode, blob, _stage = header.split()
            skipped[path] = mode, blob
    return skipped
