"""`gov memory sync`, and the sharing that other commands do on the way."""

import contextlib
import time
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from governance.errors import GovError, UsageError
from governance.memory.index import update_index
from governance.memory.location import settings_path
from governance.memory.slices import MAX_PROMPT_LENGTH
from governance.memory.store import Store, open_store
from governance.memory.user_settings import load_shared_store
from governance.repo.notes import edited_note, local_path
from governance.repo.repository import Repository
from governance.search.engine import Engine
from governance.session.background import in_background
from governance.session.search_engine import open_engine
from governance.session.state import Session, State
from governance.util.words import clipped

if TYPE_CHECKING:
    from governance.memory.shared.sync import Sync, Synced

_SECONDS_BETWEEN_STARTS = 60


# @story memory-share
def sync(session: Session) -> "Synced":
    with open_store(session.repository) as store:
        sharing = _sharing(store, session.work_tree())
        if sharing is None:
            remedy = f"set GOV_MEMORY_URL, or `shared_memory` in {settings_path()}"
            raise UsageError("no shared memory is set for this project", remedy)
        synced = sharing.fully()
        update_index(store, session.cache)
    return synced


def sync_if_shared(store: Store, state: State) -> list[str]:
    """Sync, if a shared store is set. A failure loses nothing, so it is returned as a note."""
    try:
        if sharing := _sharing(store, state):
            sharing.fully()
    except GovError as error:
        return [f"{error.message}; {error.help}"]
    return []


def sync_briefly(store: Store, state: State, engine: Callable[[], Engine], prompt: str) -> None:
    """Take what the server gives at once. The rest, and the report of any failure, is left to the background."""
    with contextlib.suppress(GovError):
        sharing = _sharing(store, state, engine)
        if sharing is None or sharing.briefly(clipped(prompt, MAX_PROMPT_LENGTH)):
            return
    in_background_rarely(state.snapshot.repository, "sync")


def in_background_rarely(repository: Repository, command: str) -> None:
    """Start a `gov memory` command in the background, unless it was started a moment ago."""
    with edited_note(local_path(repository, "sharing.json")) as note:
        if time.time() - note.get(command, 0) > _SECONDS_BETWEEN_STARTS:
            note[command] = time.time()
            in_background(repository, "memory", command, failing_as="memory")


def _sharing(store: Store, state: State, engine: Callable[[], Engine] | None = None) -> "Sync | None":
    shared = load_shared_store(state.snapshot.repository)
    if shared is None:
        return None
    if not find_spec("psycopg"):
        raise UsageError("shared memory needs the `postgres` extra", "install gov with that extra")
    from governance.memory.shared.sync import Sync

    return Sync(shared, store, state, engine or cache(lambda: open_engine(state)))
