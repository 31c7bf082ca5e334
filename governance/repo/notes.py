"""Small JSON files under the git folder, which are never committed. One that is lost or damaged reads as empty."""

import contextlib
import json
import os
import time
from collections.abc import Iterator
from typing import Any

from governance.repo import atomic, locks
from governance.repo.repository import Repository

_VERSION = 1


def local_path(repository: Repository, *names: str) -> str:
    """Return a path that all worktrees share. Outside git it is empty, which nothing can be written to."""
    if not repository.common_folder:
        return ""
    return os.path.join(repository.common_folder, "gov", *names)


def read_note(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            return _parsed(file.read())
    except OSError:
        return {}


@contextlib.contextmanager
def edited_note(path: str) -> Iterator[dict[str, Any]]:
    """Yield a note under a lock, and save it if it changed. Where nothing can be written, the changes are lost."""
    with contextlib.ExitStack() as stack:
        if path:
            with contextlib.suppress(OSError):
                stack.enter_context(locks.lock(f"{path}.lock"))
        note = read_note(path)
        before = json.dumps(note)
        yield note
        if path and json.dumps(note) != before:
            write_atomic(path, json.dumps({**note, "version": _VERSION}).encode())


def write_atomic(path: str, content: bytes) -> None:
    """Write a whole file, if that can be done. It does not wait for the disk, since hooks call it."""
    with contextlib.suppress(OSError):
        atomic.replace(path, content, sync=False)


def recent_files(folder: str, seconds: float) -> list[str]:
    return [path for path, age in _ages(folder) if age < seconds]


def prune(folder: str, seconds: float) -> None:
    for path, age in _ages(folder):
        if age > seconds:
            atomic.discard(path)


def _ages(folder: str) -> Iterator[tuple[str, float]]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with contextlib.suppress(OSError):
                yield entry.path, time.time() - entry.stat().st_mtime


def _parsed(content: bytes) -> dict[str, Any]:
    try:
        note = json.loads(content)
    except ValueError:
        return {}
    if isinstance(note, dict) and note.get("version") == _VERSION:
        return note
    return {}
