"""Recalls slices for a briefing, leaving out what the records say already."""

import contextlib
from collections.abc import Collection, Sequence
from functools import cache

from governance.errors import UsageError
from governance.memory.database import Unavailable
from governance.memory.homes import RecordedText, RecordIndex
from governance.memory.location import memory_file
from governance.memory.recall import MAX_SLICES, SliceMatch, ranked, recall
from governance.memory.slices import STATED
from governance.memory.store import Store
from governance.records.records import Records
from governance.repo.repository import Repository


def open_store(repository: Repository) -> Store:
    if not repository.git_folder:
        raise UsageError("memory is kept in the git folder, and this is not a git repository", "run `git init`")
    return Store(memory_file(repository))


def recalled(
    repository: Repository, records: Records, query: str, workspaces: Collection[str], most: int = MAX_SLICES
) -> list[SliceMatch]:
    """Return the slices for a briefing, without those that a record covers."""
    index = cache(lambda: index_records(records))
    with open_store(repository) as store:
        return recall(
            store,
            query,
            repository.root,
            workspaces,
            keep=lambda slice: slice.type not in STATED or not index().has(slice),
            most=most,
        )


def drop_recorded(repository: Repository, workspace: str, text: str, about: str = "") -> None:
    """Forget the slices that say the same as a record that was just written."""
    with open_store(repository) as store, contextlib.suppress(Unavailable):
        index = RecordIndex([RecordedText(workspace="", text=text, about=about)])
        matches = ranked(store, f"{text} {about}", [workspace])
        drop_slices(store, [match.slice.id for match in matches if index.has(match.slice)])


def index_records(records: Records) -> RecordIndex:
    return RecordIndex(
        [RecordedText(d.workspace.folder, d.text("recommendation"), d.text("question")) for d in records.decisions]
        + [RecordedText(record.workspace.folder, record.text("text")) for record in records.guidance]
    )


def drop_slices(store: Store, ids: Sequence[str]) -> None:
    """Forget slices that a record covers, unless the store is busy. They are hidden either way."""
    with contextlib.suppress(Unavailable):
        if ids:
            store.forget(ids, long_wait=False)
