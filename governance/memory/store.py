"""The slices of one repository. Every method raises `Unavailable` if the file cannot be used."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, Self

from governance.memory.database import Damaged, Database, SetAside
from governance.memory.slices import COMMAND, TYPES, Slice, SliceSource
from governance.memory.wording import Wording, wordings

#: Slices in one transaction. Readers and other writers get their turn in between.
_BATCH_SIZE = 500
_MAX_PROMPTS = 6
#: How many of one term's slices are looked at.
_MAX_POSTINGS = 1000
_NON_COMMAND_PENALTY = 8


class StoreCounts(NamedTuple):
    new: int = 0
    merged: int = 0
    #: Known from that very line already, or forgotten on purpose.
    unchanged: int = 0


class Store:
    """Stores and finds slices. Opening it touches nothing: the first write makes the file."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.database = Database(os.fspath(path))
        #: What the user should hear of: a corrupt file that a write set aside.
        self.notes: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def add(self, slices: Iterable[Slice]) -> StoreCounts:
        """Store slices, merging repeats. `slices` may be a stream of any length."""
        outcomes: Counter[str] = Counter()
        stream = iter(slices)
        while batch := list(islice(stream, _BATCH_SIZE)):
            if unknown := {slice.type for slice in batch} - set(TYPES):
                raise ValueError(f"no slice has the type {min(unknown)}")
            worded = list(zip(batch, wordings(batch), strict=True))
            try:
                outcomes.update(self._add(worded))
            except SetAside as error:
                self.notes.append(error.message)
                outcomes.update(self._add(worded))
        return StoreCounts(**outcomes)

    def _add(self, worded: Sequence[tuple[Slice, Wording]]) -> list[str]:
        with self.database.writing() as db:
            return [_add(db, slice, wording) for slice, wording in worded]

    def forget(self, ids: Iterable[str], *, long_wait: bool = True) -> None:
        """Delete slices. Their IDs stay, so that extraction cannot bring them back."""
        with self.database.writing(long_wait=long_wait) as db:
            for id in ids:
                db.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", (id,))
                for table in ("posting", "sighting"):
                    db.execute(f"DELETE FROM {table} WHERE slice = (SELECT number FROM slice WHERE id = ?)", (id,))
                db.execute("DELETE FROM slice WHERE id = ?", (id,))

    def slices(self, types: Sequence[str] = TYPES) -> list[Slice]:
        """Return the slices of these types, the newest first."""
        return self._select("type IN (SELECT value FROM json_each(?)) ORDER BY time DESC, id", json.dumps(list(types)))

    def named(self, prefix: str) -> list[Slice]:
        """Return the slices whose ID begins with `prefix`."""
        return self._select("id >= ?1 AND id < ?1 || 'g' ORDER BY id", prefix)

    def _select(self, condition: str, value: str) -> list[Slice]:
        with self.database.reading() as db:
            return _selected(db, condition, value) if db else []

    def candidates(self, weights: Mapping[str, float], workspaces: Collection[str], limit: int) -> list[Slice]:
        """Return the slices that have the most of these terms, by weight. The cost does not grow with the store."""
        query = "SELECT slice, length FROM posting WHERE term = ? AND workspace = ? ORDER BY length LIMIT ?"
        sums: dict[int, float] = {}
        with self.database.reading() as db:
            if db is None:
                return []
            for term, weight in weights.items():
                for workspace in workspaces:
                    rows = db.execute(query, (term, workspace, _MAX_POSTINGS)).fetchall()
                    share = weight / (1 + len(rows) / _MAX_POSTINGS)
                    for number, length in rows:
                        sums[number] = sums.get(number, 0.0) + share * (1 + 1 / (length + 3))
            best = sorted(sums, key=sums.__getitem__, reverse=True)[:limit]
            return _selected(db, "number IN (SELECT value FROM json_each(?))", json.dumps(best))


def _add(db: sqlite3.Connection, slice: Slice, wording: Wording) -> str:
    id, source = slice.id, slice.source
    place = json.dumps([source.conversation or source.transcript, source.line])
    if db.execute("SELECT 1 FROM forgotten WHERE id = ?", (id,)).fetchone():
        return "unchanged"
    row = db.execute("SELECT number, body FROM slice WHERE id = ?", (id,)).fetchone()
    if row:
        number, body = row
        # Above all, reading a transcript again must not make a stale slice fresh.
        if db.execute("SELECT 1 FROM sighting WHERE slice = ? AND place = ?", (number, place)).fetchone():
            return "unchanged"
        known = _decoded(body)
        slice = _merged(known, slice)
        db.execute("UPDATE slice SET time = ?, body = ? WHERE number = ?", (slice.time, _encoded(slice), number))
        if (slice.text, slice.prompt, slice.paths) != (known.text, known.prompt, known.paths):
            db.execute("DELETE FROM posting WHERE slice = ?", (number,))
            _index(db, number, slice, wordings([slice])[0])
    else:
        values = (id, slice.type, slice.workspace, slice.time, _encoded(slice))
        number = db.execute("INSERT INTO slice VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
        _index(db, number, slice, wording)
    db.execute("INSERT INTO sighting VALUES (?, ?)", (number, place))
    return "merged" if row else "new"


def _index(db: sqlite3.Connection, number: int | None, slice: Slice, wording: Wording) -> None:
    # A command is asked for in everyday words, so it must come before the many slices that merely have them.
    length = len(wording.own) + (0 if slice.type == COMMAND else _NON_COMMAND_PENALTY)
    rows = ((term, slice.workspace, length, number) for term in wording.own.union(*wording.prompts))
    db.executemany("INSERT INTO posting VALUES (?, ?, ?, ?)", rows)


def _merged(known: Slice, repeat: Slice) -> Slice:
    """Return the later of two slices, with the prompts of both."""
    earlier, later = (known, repeat) if repeat.time >= known.time else (repeat, known)
    prompts = dict.fromkeys(filter(None, (*later.prompt.splitlines(), *earlier.prompt.splitlines())))
    # A repeat that read nothing does not free a slice from the files that it rests on.
    return later._replace(prompt="\n".join(islice(prompts, _MAX_PROMPTS)), files=later.files or earlier.files)


def _selected(db: sqlite3.Connection, condition: str, value: str) -> list[Slice]:
    return [_decoded(body) for (body,) in db.execute(f"SELECT body FROM slice WHERE {condition}", (value,)).fetchall()]


def _encoded(slice: Slice) -> str:
    return json.dumps(slice._asdict() | {"files": dict(slice.files)})


def _decoded(body: str) -> Slice:
    try:
        slice = Slice(**json.loads(body))
        return slice._replace(paths=tuple(slice.paths), source=SliceSource(*slice.source))
    except (ValueError, TypeError) as error:
        raise Damaged from error
