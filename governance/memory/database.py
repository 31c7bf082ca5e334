"""The SQLite file behind the store: its format, and what happens when it is locked, newer or corrupt."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from governance.errors import Refused

VERSION = 2
#: Seconds to wait for another process. A reader is on an agent's path.
_READ_TIMEOUT = 0.15
_WRITE_TIMEOUT = 20.0
_SHORT_WRITE_TIMEOUT = 1.0

_FORMAT_1 = """
    CREATE TABLE slice (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, type TEXT NOT NULL,
        workspace TEXT NOT NULL, time REAL NOT NULL, body TEXT NOT NULL);
    CREATE TABLE sighting (slice INTEGER, place TEXT);
    CREATE TABLE forgotten (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE run (key TEXT PRIMARY KEY, time REAL NOT NULL, output BLOB NOT NULL, checksum TEXT NOT NULL)
"""
# A turn is one prompt of one conversation, and a sighting says that the turn led to a slice. `sharing` is `new`,
# `sent`, or `none` for what is not this clone's to send. `shared_position` is how far the shared store has been read.
_FORMAT_2 = """
    ALTER TABLE sighting RENAME TO place;
    CREATE TABLE turn (number INTEGER PRIMARY KEY, conversation TEXT NOT NULL, line INTEGER NOT NULL,
        time REAL NOT NULL, prompt TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT 0, UNIQUE (conversation, line));
    CREATE TABLE sighting (turn INTEGER, slice TEXT, sharing TEXT NOT NULL, PRIMARY KEY (turn, slice)) WITHOUT ROWID;
    CREATE TABLE shared_position (source TEXT NOT NULL, number INTEGER NOT NULL);
    ALTER TABLE forgotten ADD COLUMN sharing TEXT NOT NULL DEFAULT 'none';
    INSERT INTO turn (conversation, line, time, prompt)
        SELECT json_extract(place, '$[0]'), json_extract(place, '$[1]'), min(time), max(json_extract(body, '$.prompt'))
        FROM place JOIN slice ON slice.number = place.slice GROUP BY place;
    INSERT INTO sighting SELECT turn.number, id, 'new' FROM place JOIN slice ON slice.number = place.slice
        JOIN turn ON conversation = json_extract(place, '$[0]') AND line = json_extract(place, '$[1]');
    DROP TABLE place;
    DROP TABLE IF EXISTS posting;
    DROP INDEX IF EXISTS slice_by_type;
    CREATE INDEX slice_by_type ON slice (type, time);
    CREATE INDEX turn_by_time ON turn (time);
    CREATE INDEX turn_with_prompt ON turn (number, time, revision) WHERE prompt != '';
    CREATE INDEX sighting_by_slice ON sighting (slice);
    CREATE INDEX sighting_to_send ON sighting (turn) WHERE sharing = 'new'
"""
#: What turns each format into the next, starting from an empty file.
_MIGRATIONS = (_FORMAT_1, _FORMAT_2)


class Unavailable(Refused):
    """The store cannot be used now."""


class SetAside(Unavailable):
    """The store was corrupt, and has been moved out of the way."""


class Damaged(Exception):
    """SQLite read the file, and what it holds makes no sense."""


class Database:
    """Opening it touches nothing: the first write makes the file. Every method may raise `Unavailable`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        self._connection: sqlite3.Connection | None = None
        self._inode = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def rows(self, query: str, *values: object) -> list[Any]:
        """Return a query's rows, or none if nothing was ever stored."""
        if not os.path.lexists(self.path):
            return []
        with self._transaction("BEGIN", _READ_TIMEOUT) as db:
            version = self._version(db)
            if not version:
                return []
            _migrate(db, version)
            return db.execute(query, values).fetchall()

    @contextlib.contextmanager
    def writing(self, *, long_wait: bool = True) -> Iterator[sqlite3.Connection]:
        """Open a write transaction, creating the file and its tables if need be."""
        timeout = _WRITE_TIMEOUT if long_wait else _SHORT_WRITE_TIMEOUT
        with self._transaction("BEGIN IMMEDIATE", timeout, create=True) as db:
            _migrate(db, self._version(db))
            yield db

    @contextlib.contextmanager
    def _transaction(self, begin: str, wait: float, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            db = self._connection or self._connect(create, wait)
            db.execute(f"PRAGMA busy_timeout = {int(wait * 1000)}")
            with db:
                db.execute(begin)
                yield db
        except (sqlite3.Error, Damaged) as error:
            self.close()
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise Unavailable(f"the memory in {self.path} is locked by another process", "try again") from error
            # SQLite has no error code of its own for these, so its message is all there is to go by.
            lacks_part = str(error).startswith(("no such table", "no such column", "Could not decode", "malformed"))
            if isinstance(error, Damaged) or lacks_part or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._set_aside() from error
            raise self._unusable(str(error)) from error

    def _connect(self, create: bool, wait: float) -> sqlite3.Connection:
        try:
            if create and not os.path.lexists(self.path):
                os.makedirs(os.path.dirname(self.path) or ".", exist_ok=True)
                os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
            self._inode = os.stat(self.path).st_ino
        except OSError as error:
            raise self._unusable(error.strerror or "") from error
        # Even a reader opens it for writing, so that it can roll back what a killed writer left.
        uri = f"{Path(self.path).absolute().as_uri()}?mode=rw"
        self._connection = sqlite3.connect(
            uri, wait, detect_types=sqlite3.PARSE_COLNAMES, isolation_level=None, uri=True
        )
        self._connection.execute("PRAGMA secure_delete = ON")
        return self._connection

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise Unavailable(
                f"the memory in {self.path} has format {version}, and this gov reads format {VERSION}", "upgrade gov"
            )
        if version < 1 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damaged
        return version

    def _set_aside(self) -> Unavailable:
        aside = f"{self.path}.corrupt-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        try:
            # Another process may have set it aside already, and begun a new one.
            with contextlib.suppress(FileNotFoundError):
                if os.stat(self.path).st_ino == self._inode:
                    with contextlib.suppress(FileNotFoundError):
                        os.rename(f"{self.path}-journal", f"{aside}-journal")
                    os.rename(self.path, aside)
        except OSError as error:
            return self._unusable(f"it is corrupt, and cannot be moved: {error.strerror}")
        return SetAside(f"the memory was corrupt, and is set aside as {aside}", "`gov memory extract` fills a new one")

    def _unusable(self, cause: str) -> Unavailable:
        return Unavailable(f"cannot use the memory in {self.path}: {cause}", "check the permissions and the free space")


def _migrate(db: sqlite3.Connection, version: int) -> None:
    """Bring the tables up to date, within the caller's transaction."""
    for next_version, script in enumerate(_MIGRATIONS[version:], version + 1):
        for statement in script.split(";"):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {next_version}")
