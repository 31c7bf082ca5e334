"""`gov memory search` and `forget`."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from governance.errors import Refused
from governance.memory.briefing import index_records
from governance.memory.commands.sync import sync_if_shared
from governance.memory.database import SetAside
from governance.memory.homes import offer
from governance.memory.index import has_index, update_index
from governance.memory.recall import Recall
from governance.memory.slices import Slice, SliceMatch, changed_files
from governance.memory.store import Store, open_store
from governance.session.search_engine import open_engine
from governance.session.state import Session

_MIN_ID_LENGTH = 4


class MemoryResult(NamedTuple):
    slice: Slice
    score: float
    close: bool
    #: The files whose change has made it stale.
    changed: list[str]
    #: The command that makes a record of it.
    offer: str


class MemorySearch(NamedTuple):
    results: list[MemoryResult]
    notes: list[str]
    mode: str


def search(session: Session, query: str, limit: int, workspace: str | None = None) -> MemorySearch:
    """Return the slices that match a query, or without one the newest."""
    state, root = session.work_tree(), session.repository.root
    records = state.records
    folder = session.workspace(records, workspace).folder
    record_index = index_records(records)
    results: list[MemoryResult] = []
    recorded_ids = []
    with open_store(session.repository) as store:
        notes = sync_if_shared(store, state)
        recall = Recall(store, cache(lambda: open_engine(state)), [folder])
        try:
            if not has_index(store, session.cache):
                update_index(store, session.cache)
            matches = recall.matches(query, limit) if query.strip() else _newest(store, recall, folder)
            for match in matches:
                if not record_index.lacks(match.slice):
                    recorded_ids.append(match.slice.id)
                    continue
                changed = [] if recall.is_supported(match.slice, root) else changed_files(root, match.slice)
                command = offer(match.slice, name_workspace=bool(records.workspaces))
                results.append(MemoryResult(*match, changed, command))
                if len(results) == limit:
                    break
        except SetAside as error:
            return MemorySearch([], [error.message], recall.mode)
        store.drop(recorded_ids)
    return MemorySearch(results, notes, recall.mode)


def _newest(store: Store, recall: Recall, workspace: str) -> Iterator[SliceMatch]:
    """Yield the slices from the newest, without the statements that were reversed."""
    reversed_ids = recall.reversed_ids()
    for slice in store.slices():
        if slice.workspace in ("", workspace) and slice.id not in reversed_ids:
            yield SliceMatch(slice, 0.0)


def forget(session: Session, ids: Sequence[str], *, everything: bool = False) -> tuple[list[Slice], list[str]]:
    """Forget the slices whose IDs begin so, or none if any is wrong. Return them, and notes for the user."""
    with open_store(session.repository) as store:
        state = session.work_tree()
        sync_if_shared(store, state)
        slices = store.slices() if everything else [_named(store, id) for id in ids]
        if os.path.exists(store.path):
            store.forget(slice.id for slice in slices)
            update_index(store, session.cache)
            if everything:
                with store.writing() as db:
                    db.execute("DELETE FROM run")
        notes = sync_if_shared(store, state)
    return list({slice.id: slice for slice in slices}.values()), notes


def _named(store: Store, typed: str) -> Slice:
    id = typed.strip().strip("[]").lower()
    is_usable = len(id) >= _MIN_ID_LENGTH and id.isascii()
    matches = store.select("id >= ?1 AND id < ?1 || 'g'", id) if is_usable else []
    if len(matches) > 1:
        raise Refused(f"{len(matches)} slices have an ID that begins `{typed}`", "give more of it")
    if not matches:
        raise Refused(f"no slice has the ID `{typed}`", "`gov memory search` shows the IDs; nothing was forgotten")
    return matches[0]
