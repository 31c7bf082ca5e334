"""Recalls slices for a briefing, leaving out what the records say already."""

import contextlib
from collections.abc import Callable, Collection, Sequence
from functools import cache

from governance.memory.commands.sync import sync_briefly
from governance.memory.database import Unavailable
from governance.memory.extraction.llm import search_queries
from governance.memory.homes import RecordedText, RecordIndex
from governance.memory.recall import Recall
from governance.memory.slices import STATED, Slice
from governance.memory.store import Store, open_store
from governance.records.records import Records
from governance.repo.repository import Repository
from governance.search.engine import Engine
from governance.session.state import State


def recalled(
    state: State, engine: Callable[[], Engine], text: str, workspaces: Collection[str], most: int
) -> list[Slice]:
    """Return the slices for a briefing, without those that a record covers. Without a text, they are the habits."""
    repository = state.snapshot.repository
    index = cache(lambda: index_records(state.records))

    def is_unrecorded(slice: Slice) -> bool:
        return slice.type not in STATED or not index().has(slice)

    queries = search_queries(text) if text else []
    with open_store(repository) as store:
        sync_briefly(store, state, engine, text)
        return Recall(store, engine, workspaces).for_briefing(queries, repository.root, most, keep=is_unrecorded)


def drop_recorded(repository: Repository, workspace: str, text: str, about: str = "") -> None:
    """Forget the slices that say the same as a record that was just written."""
    with open_store(repository) as store, contextlib.suppress(Unavailable):
        stated = [slice for slice in store.slices(STATED) if slice.workspace in ("", workspace)]
        index = RecordIndex([RecordedText(workspace="", text=text, about=about)])
        unrecorded = {slice.id for slice in index.unrecorded(stated)}
        drop_slices(store, [slice.id for slice in stated if slice.id not in unrecorded])


def index_records(records: Records) -> RecordIndex:
    return RecordIndex(
        [RecordedText(d.workspace.folder, d.text("recommendation"), d.text("question")) for d in records.decisions]
        + [RecordedText(record.workspace.folder, record.text("text")) for record in records.guidance]
    )


def drop_slices(store: Store, ids: Sequence[str]) -> None:
    """Forget slices that a record covers, unless the store is busy. Teammates keep them until they have the record."""
    with contextlib.suppress(Unavailable):
        if ids:
            store.forget(ids, for_everyone=False)
