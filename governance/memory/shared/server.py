"""One project's entries on the PostgreSQL server: sightings of slices, and the IDs that were forgotten.

Writers take turns at the project's row, which numbers the entries. So entries are committed in the order of their
numbers, and a reader that has seen one number has seen all before it.
"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import psycopg

from governance.memory.database import Unavailable
from governance.memory.secrets import scrub

_CONNECT_SECONDS = 5
_LIMITS = "SET statement_timeout = '60s'; SET idle_in_transaction_session_timeout = '60s'"
_TABLES = """
    SELECT pg_advisory_xact_lock(hashtext('gov_memory'));
    CREATE EXTENSION IF NOT EXISTS vector;
    CREATE TABLE IF NOT EXISTS gov_memory_project (
        name text PRIMARY KEY, identity uuid NOT NULL DEFAULT gen_random_uuid(), latest bigint NOT NULL);
    CREATE TABLE IF NOT EXISTS gov_memory_entry (
        project text REFERENCES gov_memory_project ON DELETE CASCADE, number bigint, slice text NOT NULL,
        place text NOT NULL, body text, model text, embedding vector,
        PRIMARY KEY (project, number), UNIQUE (project, slice, place))
"""
_RESERVE = """INSERT INTO gov_memory_project AS project (name, latest) VALUES (%s, %s)
    ON CONFLICT (name) DO UPDATE SET latest = project.latest + excluded.latest RETURNING latest"""
_INSERT = """INSERT INTO gov_memory_entry
    SELECT %(project)s, %(number)s, %(slice)s, %(place)s, %(body)s, %(model)s, %(embedding)s::vector
    WHERE NOT EXISTS (SELECT FROM gov_memory_entry WHERE project = %(project)s AND slice = %(slice)s AND place = '')
    ON CONFLICT DO NOTHING"""
_AFTER = "SELECT number, slice, body FROM gov_memory_entry WHERE project = %(project)s AND number > %(after)s"


class Position(NamedTuple):
    #: Differs between projects and servers, and after the project was deleted there.
    source: str = ""
    number: int = 0


class Entry(NamedTuple):
    number: int
    slice: str
    #: The slice as JSON, or None if it was forgotten.
    body: str | None


class Outgoing(NamedTuple):
    slice: str
    #: The turn that saw the slice. An entry with no place and no body forgets the slice.
    place: str = ""
    body: str | None = None
    #: The search model, and what it makes of the prompt in pgvector's notation.
    model: str | None = None
    embedding: str | None = None


class Server:
    def __init__(self, connection: psycopg.Connection[Any], project: str) -> None:
        self._db, self._project = connection, project

    def create(self) -> None:
        """Create the tables and the project, unless they exist."""
        if self._db.execute("SELECT WHERE to_regclass('gov_memory_entry') IS NULL").rowcount:
            with self._db.transaction():
                self._db.execute(_TABLES)
        self._db.execute(_RESERVE, (self._project, 0))

    def latest(self) -> Position:
        query = "SELECT identity::text, latest FROM gov_memory_project WHERE name = %s"
        return Position(*self._db.execute(query, (self._project,)).fetchone() or ())

    def write(self, entries: Sequence[Outgoing]) -> None:
        """Write all of the entries or none. Writing one again changes nothing, and a forgotten slice stays so."""
        with self._db.transaction(), self._db.cursor() as cursor:
            ((latest,),) = cursor.execute(_RESERVE, (self._project, len(entries))).fetchall()
            forgotten = [entry.slice for entry in entries if entry.body is None]
            erase = "DELETE FROM gov_memory_entry WHERE project = %s AND slice = ANY(%s) AND body IS NOT NULL"
            cursor.execute(erase, (self._project, forgotten))
            numbered = enumerate(entries, latest - len(entries) + 1)
            rows = [{"project": self._project, "number": number, **entry._asdict()} for number, entry in numbered]
            cursor.executemany(_INSERT, rows)

    def after(self, number: int, limit: int) -> list[Entry]:
        return self._entries(f"{_AFTER} ORDER BY number LIMIT %(limit)s", after=number, limit=limit)

    def most_useful_after(self, number: int, limit: int, model: str, vector: str | None) -> list[Entry]:
        """Return every forgotten ID, the newest sightings, and those whose prompts are nearest to this one."""
        query = f"({_AFTER} AND body IS NULL) UNION ({_AFTER} ORDER BY number DESC LIMIT %(limit)s)"
        if vector:
            query += f"UNION ({_AFTER} AND model = %(model)s ORDER BY embedding <=> %(vector)s::vector LIMIT %(limit)s)"
        return self._entries(query, after=number, limit=limit, model=model, vector=vector)

    def _entries(self, query: str, **values: object) -> list[Entry]:
        return sorted(map(Entry._make, self._db.execute(query, {"project": self._project, **values})))


@contextlib.contextmanager
def connect(url: str, project: str) -> Iterator[Server]:
    """Yield the server. Any failure of it raises `Unavailable`."""
    try:
        with psycopg.connect(url, autocommit=True, connect_timeout=_CONNECT_SECONDS, tcp_user_timeout=30_000) as db:
            db.execute(_LIMITS)
            yield Server(db, project)
    except psycopg.Error as error:
        # The message for an address that cannot be parsed quotes it, with its password.
        is_malformed = isinstance(error, psycopg.ProgrammingError) and not error.sqlstate
        cause = "its address is malformed" if is_malformed else scrub(str(error).partition("\n")[0])
        remedy = "this clone's own memory still works, and `gov memory sync` tries again"
        raise Unavailable(f"cannot use the shared memory: {cause}", remedy) from None
