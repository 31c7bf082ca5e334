"""Follows a symlink within a snapshot, never on the disk."""

import os
import posixpath

from governance.repo.snapshot import Snapshot

_MAX_HOPS = 8

DEAD_END = "this symlink does not lead to a file of the repository"


def follow(snapshot: Snapshot, path: str) -> str | None:
    """Return the file that a path stands for. None if it leaves the repository, dangles or loops."""
    for _ in range(_MAX_HOPS):
        if path not in snapshot.symlinks:
            return path if path in snapshot.files else None
        target = os.fsdecode(snapshot.read(path))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
    return None
