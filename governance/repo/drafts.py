"""The journal of a write of several files, which lets the next writer install the drafts that a killed one left."""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from governance.repo import atomic
from governance.repo.notes import prune, read_note, write_atomic

_JOURNAL = "journal.json"
_ABANDONED_SECONDS = 86400


class JournalEntry(NamedTuple):
    """One row of the journal, which stores the fields in this order."""

    target: str
    #: None for a deletion.
    draft: str | None
    old_digest: str
    new_digest: str


def digest(content: bytes | None) -> str:
    """Return the journal's name for some content. It is empty for a file that does not exist."""
    return "" if content is None else hashlib.sha256(content).hexdigest()


def missing_folders(targets: Iterable[str]) -> list[str]:
    """Return the folders above the targets that do not exist yet, the deepest first."""
    missing = set()
    for target in targets:
        folder = os.path.dirname(target)
        while not os.path.lexists(folder):
            missing.add(folder)
            folder = os.path.dirname(folder)
    return sorted(missing, reverse=True)


def remove_empty(folders: Iterable[str]) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):
            os.rmdir(folder)


def open_journal(folder: str, changes: Sequence[JournalEntry]) -> None:
    missing = missing_folders(change.target for change in changes)
    journal = {"version": 1, "folder": folder, "changes": changes, "missing": missing}
    write_atomic(os.path.join(folder, _JOURNAL), json.dumps(journal).encode())


def close_journal(folder: str) -> None:
    atomic.discard(os.path.join(folder, _JOURNAL))


# @story safe-writes
def finish_journal(folder: str) -> None:
    """Complete a write that was killed halfway, unless one of its files has been touched since."""
    journal = read_note(os.path.join(folder, _JOURNAL))
    # A copy of the repository brings the journal along, and must leave the original alone.
    if journal.get("folder") == folder:
        for change in _changes_to_finish(journal["changes"]):
            atomic.install(change.draft, change.target)
        remove_empty(journal["missing"])
        close_journal(folder)
    prune(folder, _ABANDONED_SECONDS)


def _changes_to_finish(rows: Iterable[Sequence[Any]]) -> list[JournalEntry]:
    """Return the changes still to be made, or none if the write had not begun or cannot be finished safely."""
    pending = []
    has_begun = False
    for row in rows:
        change = JournalEntry(*row)
        if change.old_digest == change.new_digest:
            continue
        current = _digest_on_disk(change.target)
        if current == change.new_digest:
            has_begun = True
            continue
        was_touched = current != change.old_digest
        draft_is_lost = change.draft and not os.path.exists(change.draft)
        if was_touched or draft_is_lost:
            return []
        pending.append(change)
    return pending if has_begun else []


def _digest_on_disk(target: str) -> str:
    try:
        with open(target, "rb") as file:
            return digest(file.read())
    except FileNotFoundError:
        return digest(None)
