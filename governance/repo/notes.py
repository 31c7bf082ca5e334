"""Small JSON files under the git folder, which are never committed. One that is lost or damaged reads as empty."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Iterator
from typing import Any

from governance.repo.repository import Repository

_VERSION = 1


def local_path(repository: Repository, *names: str) -> str:
    """Shared by all worktrees. Outside git it is empty, which nothing can be written to."""
    return os.path.join(repository.common_folder, "gov", *names) if repository.common_folder else ""


def read_note(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            return _parsed(file.read())
    except OSError:
        return {}


@contextlib.contextmanager
def edited_note(path: str) -> Iterator[dict[str, Any]]:
    """Processes take turns. Where nothing can be written, the changes last as long as the block."""
    with contextlib.ExitStack() as stack:
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            turn = stack.enter_context(open(f"{path}.lock", "wb"))
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(turn, fcntl.LOCK_EX)
        except OSError:
            pass
        note = read_note(path)
        before = json.dumps(note)
        yield note
        if path and json.dumps(note) != before:
            write_atomic(path, json.dumps({**note, "version": _VERSION}).encode())


def write_atomic(path: str, content: bytes) -> None:
    """Write a whole file, if that can be done."""
    draft = f"{path}.{os.getpid()}.tmp"
    with contextlib.suppress(OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(draft, "wb") as file:
            file.write(content)
        os.replace(draft, path)


def recent_files(folder: str, seconds: float) -> list[str]:
    return [path for path, age in _ages(folder) if age < seconds]


def prune(folder: str, seconds: float) -> None:
    for path, age in _ages(folder):
        if age > seconds:
            with contextlib.suppress(OSError):
                os.unlink(path)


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
    return note if isinstance(note, dict) and note.get("version") == _VERSION else {}
