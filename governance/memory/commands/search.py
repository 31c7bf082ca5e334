"""`gov memory search` and `forget`."""

import os
from collections.abc import Sequence

from governance.errors import Refused
from governance.memory.briefing import drop_slices, index_records, open_store
from governance.memory.database import SetAside
from governance.memory.homes import offer
from governance.memory.recall import SliceMatch, ranked
from governance.memory.replay import forget_runs
from governance.memory.results import MemoryResult, MemorySearch
from governance.memory.slices import Freshness, Slice
from governance.memory.store import Store
from governance.session.state import Session

_MIN_ID_LENGTH = 4


def search(session: Session, query: str, limit: int, workspace: str | None = None) -> MemorySearch:
    """Return the slices that match a query, or without one the newest."""
    records = session.work_tree().records
    folder = session.workspace(records, workspace).folder
    record_index = index_records(records)
    freshness = Freshness(session.repository.root)
    results: list[MemoryResult] = []
    recorded_ids = []
    with open_store(session.repository) as store:
        try:
            if query.strip():
                matches = ranked(store, query, [folder], 2 * limit)
            else:
                matches = [SliceMatch(slice, 0.0) for slice in store.slices() if slice.workspace in ("", folder)]
            for slice, score, _ in matches:
                if record_index.has(slice):
                    recorded_ids.append(slice.id)
                    continue
                command = offer(slice, name_workspace=bool(records.workspaces))
                results.append(MemoryResult(slice, score, freshness.changed(slice), command))
                if len(results) == limit:
                    break
        except SetAside as error:
            return MemorySearch([], [error.message])
        drop_slices(store, recorded_ids)
    return MemorySearch(results, [])


def forget(session: Session, ids: Sequence[str], *, everything: bool = False) -> list[Slice]:
    """Forget the slices with these IDs, or none if any ID is wrong. The beginning of an ID is enough."""
    with open_store(session.repository) as store:
        slices = store.slices() if everything else [_named(store, id) for id in ids]
        if os.path.exists(store.database.path):
            store.forget(slice.id for slice in slices)
            if everything:
                forget_runs(store.database)
    return list({slice.id: slice for slice in slices}.values())


def _named(store: Store, typed: str) -> Slice:
    id = typed.strip().strip("[]").lower()
    matches = store.named(id) if len(id) >= _MIN_ID_LENGTH and id.isascii() else []
    if len(matches) > 1:
        raise Refused(f"{len(matches)} slices have an ID that begins `{typed}`", "give more of it")
    if not matches:
        raise Refused(f"no slice has the ID `{typed}`", "`gov memory search` shows the IDs; nothing was forgotten")
    return matches[0]
