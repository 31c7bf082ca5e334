"""A file's next content, written whole before it takes the file's place, and the journal of a write of several."""

import contextlib
import errno
import hashlib
import json
import os
from collections.abc import Iterable, Mapping

from governance.repo.notes import prune, read_note, write_atomic

_JOURNAL = "journal.json"
_ABANDONED_SECONDS = 86400


def draft(target: str, content: bytes, folder: str = "") -> str:
    """In `folder`, where git never sees what a killed command leaves. Failing that, beside the target."""
    if folder:
        with contextlib.suppress(OSError):
            return _written(folder, target, content)
    return _written(os.path.dirname(target), target, content)


def install(source: str | None, target: str) -> None:
    """Put a draft in the target's place. With none, delete the target."""
    if not source:
        if os.path.lexists(target):
            os.unlink(target)
        return
    os.makedirs(os.path.dirname(target), exist_ok=True)
    try:
        os.replace(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        with open(source, "rb") as file:
            near = draft(target, file.read())
        try:
            os.replace(near, target)
        finally:
            discard(near)
        discard(source)


def discard(path: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(path)


def missing_folders(targets: Iterable[str]) -> list[str]:
    """The deepest first."""
    missing = set()
    for path in targets:
        while not os.path.lexists(path := os.path.dirname(path)):
            missing.add(path)
    return sorted(missing, reverse=True)


def remove_empty(folders: Iterable[str]) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):
            os.rmdir(folder)


def open_journal(folder: str, changes: Mapping[str, tuple[str | None, bytes | None, bytes | None]]) -> None:
    """Note each target's draft, old content and new content."""
    rows = [[target, source, _digest(old), _digest(new)] for target, (source, old, new) in changes.items()]
    journal = {"version": 1, "folder": folder, "changes": rows, "missing": missing_folders(changes)}
    write_atomic(os.path.join(folder, _JOURNAL), json.dumps(journal).encode())


def close_journal(folder: str) -> None:
    discard(os.path.join(folder, _JOURNAL))


# @story safe-writes
def finish_journal(folder: str) -> None:
    """Complete a write that was killed halfway, unless one of its files has been touched since."""
    journal = read_note(os.path.join(folder, _JOURNAL))
    # A copy of the repository brings the journal along, and must leave the original alone.
    if journal.get("folder") == folder:
        changes = [(*row, _on_disk(row[0])) for row in journal["changes"] if row[2] != row[3]]
        left = [(source, target) for target, source, old, _, now in changes if now == old]
        untouched = all(now in (old, new) for _, _, old, new, now in changes)
        if untouched and len(left) < len(changes) and all(not source or os.path.exists(source) for source, _ in left):
            for source, target in left:
                install(source, target)
        remove_empty(journal["missing"])
        close_journal(folder)
    prune(folder, _ABANDONED_SECONDS)


def _written(folder: str, target: str, content: bytes) -> str:
    os.makedirs(folder, exist_ok=True)
    path = os.path.join(folder, f".gov-{os.urandom(6).hex()}.tmp")
    try:
        with open(path, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            os.chmod(path, os.stat(target).st_mode)
    except BaseException:
        discard(path)
        raise
    return path


def _on_disk(target: str) -> str:
    try:
        with open(target, "rb") as file:
            return _digest(file.read())
    except FileNotFoundError:
        return _digest(None)


def _digest(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()
