"""Keeps this clone's store and the shared one alike."""

import contextlib
import json
import posixpath
import threading
import time
from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

from governance.memory.database import Unavailable
from governance.memory.shared.server import Entry, Outgoing, Position, Server, connect
from governance.memory.slices import TYPES, Slice, SliceSource
from governance.memory.store import BODY, Store, add_slice, forget_slice
from governance.memory.user_settings import SharedStore
from governance.search.embedding import DEFAULT_MODEL
from governance.search.engine import Engine
from governance.session.state import State

#: How long a briefing waits for the server, in seconds.
BRIEFING_WAIT = 0.2
_BATCH_SIZE = 500
#: A briefing that is more than a batch behind takes this many of the newest entries, and of the nearest.
_MOST_USEFUL = 100
_UNSENT = f"""SELECT turn.number, conversation, line, turn.time, prompt, {BODY} FROM sighting
    JOIN turn ON turn.number = sighting.turn JOIN slice ON slice.id = sighting.slice WHERE sharing = 'new' LIMIT ?"""


class Synced(NamedTuple):
    sent: int = 0
    received: int = 0


class Sync:
    def __init__(self, shared: SharedStore, store: Store, state: State, engine: Callable[[], Engine]) -> None:
        self._shared, self._store, self._engine = shared, store, engine
        self._model = state.settings.search.get("model") or DEFAULT_MODEL

    def fully(self) -> Synced:
        """Send and receive all that is new. It may be stopped at any point, and run again."""
        with connect(*self._shared) as server:
            server.create()
            if not _resumed(self._position(), server.latest()):
                self._start_again()
            sent = 0
            while count := self._send_batch(server):
                sent += count
            latest = server.latest()
            number, received = _resumed(self._position(), latest), 0
            while entries := server.after(number, _BATCH_SIZE):
                number = entries[-1].number
                received += self._receive(entries, Position(latest.source, number))
        return Synced(sent, received)

    def briefly(self, prompt: str) -> bool:
        """Receive what the server gives within `BRIEFING_WAIT`. Return whether nothing is left to receive or send."""
        position, embedding = self._position(), self._embedding(prompt)
        answers: list[tuple[list[Entry], Position | None]] = []

        def ask() -> None:
            with contextlib.suppress(Unavailable), connect(*self._shared) as server:
                latest = server.latest()
                number = _resumed(position, latest)
                if latest.number - number > _BATCH_SIZE:
                    answers.append((server.most_useful_after(number, _MOST_USEFUL, self._model, embedding), None))
                else:
                    # A new source is left to a full sync, which also sends it what this clone has.
                    answers.append((server.after(number, _BATCH_SIZE), latest if number else None))

        # A connection's own timeout is in whole seconds, and leaves out the name's look-up and the queries.
        thread = threading.Thread(target=ask, daemon=True)
        thread.start()
        thread.join(BRIEFING_WAIT)
        if not answers:
            return False
        entries, reached = answers[0]
        if entries:
            self._receive(entries, reached, long_wait=False)
        unsent = "SELECT 1 FROM sighting WHERE sharing = 'new' UNION ALL SELECT 1 FROM forgotten WHERE sharing = 'new'"
        return reached is not None and not self._store.rows(f"{unsent} LIMIT 1")

    def _position(self) -> Position:
        rows = self._store.rows("SELECT source, number FROM shared_position")
        return Position(*rows[0]) if rows else Position()

    def _start_again(self) -> None:
        """Forget what was read from the server and sent to it."""
        with self._store.writing() as db:
            db.execute("DELETE FROM shared_position")
            for table in ("sighting", "forgotten"):
                db.execute(f"UPDATE {table} SET sharing = 'new' WHERE sharing = 'sent'")

    def _receive(self, entries: Sequence[Entry], reached: Position | None, *, long_wait: bool = True) -> int:
        """Store entries and the position that they reach, together. Return how many were new here."""
        count = 0
        with self._store.writing(long_wait=long_wait) as db:
            for entry in entries:
                if entry.body is None:
                    count += forget_slice(db, entry.slice, sharing="none")
                elif slice := _checked(entry.body):
                    count += add_slice(db, slice, sharing="none") != "unchanged"
            if reached:
                db.execute("DELETE FROM shared_position")
                db.execute("INSERT INTO shared_position VALUES (?, ?)", reached)
        return count

    def _send_batch(self, server: Server) -> int:
        forgotten = self._store.rows("SELECT id FROM forgotten WHERE sharing = 'new' LIMIT ?", _BATCH_SIZE)
        entries, sightings = [Outgoing(id) for (id,) in forgotten], []
        for turn, conversation, line, seen_at, prompt, slice in self._store.rows(_UNSENT, _BATCH_SIZE):
            source = SliceSource(posixpath.basename(slice.source.transcript.replace("\\", "/")), line, conversation)
            slice = slice._replace(prompt=prompt, source=source, time=seen_at)
            place = json.dumps([conversation, line])
            entries.append(Outgoing(slice.id, place, slice.to_json(), self._model, self._embedding(prompt)))
            sightings.append((turn, slice.id))
        if entries:
            server.write(entries)
            with self._store.writing() as db:
                db.executemany("UPDATE forgotten SET sharing = 'sent' WHERE id = ?", forgotten)
                db.executemany("UPDATE sighting SET sharing = 'sent' WHERE turn = ? AND slice = ?", sightings)
        return len(entries)

    def _embedding(self, prompt: str) -> str | None:
        vector = self._engine().vector(prompt) if prompt else None
        return json.dumps(array("b", vector).tolist()) if vector else None


def _resumed(position: Position, latest: Position) -> int:
    """Return the number after which to read on. It is 0 for another source, or one restored to an earlier state."""
    return position.number if position.source == latest.source and position.number <= latest.number else 0


def _checked(body: str) -> Slice | None:
    """Return the slice in an entry, or None if it is malformed or points outside the repository."""
    try:
        slice = Slice.from_json(body)
        texts = (slice.text, slice.prompt, slice.command, slice.workspace, slice.task, slice.source.conversation)
        "".join((*texts, slice.branch, slice.source.transcript, *slice.paths, *slice.files)).encode()
        is_inside = not any(posixpath.normpath(path).startswith(("/", "../")) for path in slice.paths)
        is_valid = is_inside and slice.type in TYPES and 0 <= slice.source.line < 2**31 and slice.time >= 0
    except (ValueError, TypeError):
        return None
    # A clock that runs ahead must not keep a slice the newest for ever.
    return slice._replace(time=min(slice.time, time.time())) if is_valid else None
