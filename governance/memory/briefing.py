"""The memory in a briefing, less what the records say already."""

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
        raise UsageError("memory is kept in the git folder, and this is no git repository", "run `git init`")
    return Store(memory_file(repository))


def recalled(
    repository: Repository, records: Records, query: str, workspaces: Collection[str], most: int = MAX_SLICES
) -> list[SliceMatch]:
    """What a briefing holds. A slice that a record says is left to the record."""
    homes = cache(lambda: homes_in(records))
    with open_store(repository) as store:
        return recall(
            store,
            query,
            repository.root,
            workspaces,
            keep=lambda slice: slice.type not in STATED or not homes().has(slice),
            most=most,
        )


def drop_recorded(repository: Repository, workspace: str, text: str, about: str = "") -> None:
    """A record has just been written, so the slices that say the same can go."""
    with open_store(repository) as store, contextlib.suppress(Unavailable):
        homes = RecordIndex([RecordedText("", text, about)])
        found = ranked(store, f"{text} {about}", [workspace])
        drop_housed(store, [match.slice.id for match in found if homes.has(match.slice)])


def homes_in(records: Records) -> RecordIndex:
    return RecordIndex(
        [RecordedText(d.workspace.folder, d.text("recommendation"), d.text("question")) for d in records.decisions]
        + [RecordedText(record.workspace.folder, record.text("text")) for record in records.guidance]
    )


def drop_housed(store: Store, ids: Sequence[str]) -> None:
    # They are hidden either way, so this may wait for another time.
    with contextlib.suppress(Unavailable):
        if ids:
            store.forget(ids, patient=False)
