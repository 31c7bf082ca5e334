"""Recalls slices for a briefing, leaving out what the records say already."""

import contextlib
import time
from collections.abc import Callable, Collection

from governance.memory.commands.sync import in_background_rarely, sync_briefly
from governance.memory.database import Unavailable
from governance.memory.extraction.llm import search_queries
from governance.memory.homes import RecordedText, RecordIndex
from governance.memory.index import has_index
from governance.memory.recall import Recall
from governance.memory.slices import STATED, Slice
from governance.memory.store import open_store
from governance.records.records import Records
from governance.repo.repository import Repository
from governance.search.engine import Engine
from governance.session.state import State


def recalled(
    state: State, engine: Callable[[], Engine], text: str, workspaces: Collection[str], most: int
) -> list[Slice]:
    """Return the slices for a text, without those that a record covers. Without a text, those for a start."""
    repository = state.snapshot.repository
    with open_store(repository) as store:
        sync_briefly(store, state, engine, text)
        is_indexed = has_index(store, state.cache)
        if not is_indexed:
            in_background_rarely(repository, "search")
        recall = Recall(store, engine, workspaces, only_newest=not is_indexed)
        if not text:
            return recall.for_start(repository.root, repository.branch(), time.time(), most)
        return recall.for_prompt(search_queries(text), repository.root, most, index_records(state.records).lacks)


def drop_recorded(repository: Repository, workspace: str, text: str, about: str = "") -> None:
    """Forget the slices that say the same as a record that was just written."""
    with open_store(repository) as store, contextlib.suppress(Unavailable):
        stated = [slice for slice in store.slices(STATED) if slice.workspace in ("", workspace)]
        index = RecordIndex([RecordedText(workspace="", text=text, about=about)])
        store.drop({slice.id for slice in stated} - {slice.id for slice in index.unrecorded(stated)})


def index_records(records: Records) -> RecordIndex:
    return RecordIndex(
        [RecordedText(d.workspace.folder, d.text("recommendation"), d.text("question")) for d in records.decisions]
        + [RecordedText(record.workspace.folder, record.text("text")) for record in records.guidance]
    )
