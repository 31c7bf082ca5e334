"""The slices of one repository, and the turns that led to them."""

import contextlib
import json
import os
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from governance.errors import UsageError
from governance.memory.database import Damaged, Database, SetAside, Unavailable
from governance.memory.location import memory_file
from governance.memory.slices import STATED, TYPES, Slice
from governance.repo.repository import Repository

#: Slices in one transaction. Readers and other writers get their turn in between.
_BATCH_SIZE = 500
#: How many of the newest turns are looked at to find the newest conversations.
_MAX_RECENT_TURNS = 2000
#: Selects a slice's body so that it arrives as a `Slice`.
BODY = 'body AS "body [slice]"'
_IN_LIST = "IN (SELECT value FROM json_each(?))"


class StoreCounts(NamedTuple):
    new: int = 0
    merged: int = 0
    #: Known from that very turn already, or forgotten on purpose.
    unchanged: int = 0


class Turn(NamedTuple):
    """One prompt, and the commands and files that it led to."""

    conversation: str
    prompt: str
    slices: list[Slice]


class Store(Database):
    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(path)
        #: What the user should hear of: a corrupt file that a write set aside.
        self.notes: list[str] = []

    def add(self, slices: Iterable[Slice]) -> StoreCounts:
        """Store slices, merging repeats. `slices` may be a stream of any length."""
        outcomes: Counter[str] = Counter()
        stream = iter(slices)
        while batch := list(islice(stream, _BATCH_SIZE)):
            try:
                outcomes.update(self._add(batch))
            except SetAside as error:
                self.notes.append(error.message)
                outcomes.update(self._add(batch))
        return StoreCounts(**outcomes)

    def _add(self, slices: Sequence[Slice]) -> list[str]:
        with self.writing() as db:
            return [add_slice(db, slice, sharing="new") for slice in slices]

    def forget(self, ids: Iterable[str]) -> None:
        """Delete slices for everyone. Their IDs stay, so that extraction cannot bring them back."""
        with self.writing() as db:
            for id in ids:
                forget_slice(db, id, sharing="new")

    def drop(self, ids: Collection[str]) -> None:
        """Forget slices that a record covers, unless the store is busy. Teammates may not have the record yet."""
        if ids:
            with contextlib.suppress(Unavailable), self.writing(long_wait=False) as db:
                for id in ids:
                    forget_slice(db, id, sharing="none")

    def select(self, condition: str, *values: object) -> list[Slice]:
        return [slice for (slice,) in self.rows(f"SELECT {BODY} FROM slice WHERE {condition}", *values)]

    def slices(self, types: Sequence[str] = TYPES, limit: int = -1) -> list[Slice]:
        """Return the slices of these types, the newest first."""
        newest = f"SELECT number FROM slice WHERE type {_IN_LIST} ORDER BY time DESC, number DESC LIMIT ?"
        return self.select(f"number IN ({newest}) ORDER BY time DESC, id", json.dumps(types), limit)

    def with_ids(self, ids: Iterable[str]) -> dict[str, Slice]:
        return {slice.id: slice for slice in self.select(f"id {_IN_LIST}", json.dumps(list(ids)))}

    def turns(self, numbers: Iterable[int], workspaces: Collection[str] | None = None) -> dict[int, Turn]:
        """Return those of these turns that led to a command or a file, in these workspaces or in any."""
        query = f"""SELECT turn.number, conversation, prompt, {BODY} FROM turn
            JOIN sighting ON sighting.turn = turn.number JOIN slice ON slice.id = sighting.slice
            WHERE turn.number {_IN_LIST} AND type NOT {_IN_LIST}"""
        turns: dict[int, Turn] = {}
        for number, conversation, prompt, slice in self.rows(query, json.dumps(list(numbers)), json.dumps(STATED)):
            if workspaces is None or slice.workspace in workspaces:
                turns.setdefault(number, Turn(conversation, prompt, [])).slices.append(slice)
        return turns

    def recent_conversations(self, workspaces: Collection[str], limit: int) -> list[Counter[str]]:
        """Return how many turns led to each slice, for each of the newest conversations, the newest first."""
        query = f"""SELECT json_group_array(id) FROM (SELECT * FROM turn ORDER BY time DESC LIMIT ?) AS turn
            CROSS JOIN sighting ON sighting.turn = turn.number CROSS JOIN slice ON slice.id = sighting.slice
            WHERE workspace {_IN_LIST} GROUP BY conversation ORDER BY max(turn.time) DESC, conversation LIMIT ?"""
        rows = self.rows(query, _MAX_RECENT_TURNS, json.dumps(list(workspaces)), limit)
        return [Counter(json.loads(ids)) for (ids,) in rows]

    def conversation_count(self, slice: Slice) -> int:
        """Return how many conversations have seen a slice."""
        query = "SELECT DISTINCT conversation FROM sighting JOIN turn ON turn.number = sighting.turn WHERE slice = ?"
        return len(self.rows(query, slice.id))


def open_store(repository: Repository) -> Store:
    if not repository.git_folder:
        raise UsageError("memory is kept in the git folder, and this is not a git repository", "run `git init`")
    return Store(memory_file(repository))


def add_slice(db: sqlite3.Connection, slice: Slice, sharing: str) -> str:
    """Store one sighting of a slice, and return the name of its count in `StoreCounts`."""
    id, source = slice.id, slice.source
    if db.execute("SELECT 1 FROM forgotten WHERE id = ?", (id,)).fetchone():
        return "unchanged"
    (turn,) = db.execute(
        """INSERT INTO turn VALUES (NULL, ?, ?, ?, ?, 0) ON CONFLICT (conversation, line)
        DO UPDATE SET prompt = max(prompt, excluded.prompt), revision = revision + 1 RETURNING number""",
        (source.conversation or source.transcript, source.line, slice.time, slice.prompt),
    ).fetchone()
    # Reading a transcript again must not make a stale slice fresh.
    if not db.execute("INSERT OR IGNORE INTO sighting VALUES (?, ?, ?)", (turn, id, sharing)).rowcount:
        return "unchanged"
    values = (id, slice.type, slice.workspace, slice.time, slice.to_json())
    if db.execute("INSERT OR IGNORE INTO slice VALUES (NULL, ?, ?, ?, ?, ?)", values).rowcount:
        return "new"
    db.execute("UPDATE slice SET time = ?4, body = ?5 WHERE id = ?1 AND time <= ?4", values)
    return "merged"


def forget_slice(db: sqlite3.Connection, id: str, sharing: str) -> bool:
    """Delete a slice, and the prompts that led to nothing else. Return whether it was there."""
    db.execute("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", (id, sharing))
    for turn in db.execute("DELETE FROM sighting WHERE slice = ? RETURNING turn", (id,)).fetchall():
        db.execute("UPDATE turn SET revision = revision + 1 WHERE number = ?", turn)
        db.execute("DELETE FROM turn WHERE number = ?1 AND NOT EXISTS (SELECT 1 FROM sighting WHERE turn = ?1)", turn)
    return bool(db.execute("DELETE FROM slice WHERE id = ?", (id,)).rowcount)


def _decoded(body: bytes) -> Slice:
    try:
        return Slice.from_json(body)
    except (ValueError, TypeError) as error:
        raise Damaged from error


sqlite3.register_converter("slice", _decoded)
