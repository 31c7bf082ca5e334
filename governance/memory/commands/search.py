"""`gov memory search` and `forget`."""

import os
from collections.abc import Sequence

from governance.errors import Refused
from governance.memory.briefing import drop_housed, homes_in, open_store
from governance.memory.database import SetAside
from governance.memory.homes import offer
from governance.memory.recall import SliceMatch, ranked
from governance.memory.replay import forget_runs
from governance.memory.results import MemoryResult, MemorySearch
from governance.memory.slices import Freshness, Slice
from governance.memory.store import Store
from governance.session.state import Session

_SHORTEST_ID = 4


def search(session: Session, query: str, limit: int, workspace: str | None = None) -> MemorySearch:
    """Without a query, the newest slices."""
    records = session.work_tree().records
    folder, homes = session.workspace(records, workspace).folder, homes_in(records)
    freshness, results, housed = Freshness(session.repository.root), list[MemoryResult](), []
    with open_store(session.repository) as store:
        try:
            if query.strip():
                matches = ranked(store, query, [folder], 2 * limit)
            else:
                matches = [SliceMatch(slice, 0.0) for slice in store.slices() if slice.workspace in ("", folder)]
            for slice, score, _ in matches:
                if homes.has(slice):
                    housed.append(slice.id)
                    continue
                command = offer(slice, name_workspace=bool(records.workspaces))
                results.append(MemoryResult(slice, score, freshness.changed(slice), command))
                if len(results) == limit:
                    break
        except SetAside as error:
            return MemorySearch([], [error.message])
        drop_housed(store, housed)
    return MemorySearch(results, [])


def forget(session: Session, ids: Sequence[str], *, everything: bool = False) -> list[Slice]:
    """All of them, or none. The beginning of an ID is enough."""
    with open_store(session.repository) as store:
        slices = store.slices() if everything else [_named(store, id) for id in ids]
        if os.path.exists(store.database.path):
            store.forget(slice.id for slice in slices)
            if everything:
                forget_runs(store.database)
    return list({slice.id: slice for slice in slices}.values())


def _named(store: Store, typed: str) -> Slice:
    id = typed.strip().strip("[]").lower()
    found = store.named(id) if len(id) >= _SHORTEST_ID and id.isascii() else []
    if len(found) > 1:
        raise Refused(f"{len(found)} slices have an ID that begins `{typed}`", "give more of it")
    if not found:
        raise Refused(f"no slice has the ID `{typed}`", "`gov memory search` shows the IDs; nothing was forgotten")
    return found[0]
