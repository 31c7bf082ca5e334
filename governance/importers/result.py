"""The results of `gov import`."""

from typing import NamedTuple

from governance.importers.model import ImportNote


class Made(NamedTuple):
    id: str
    path: str
    source: str


class Repeat(NamedTuple):
    id: str
    path: str
    date: str


class Tally(NamedTuple):
    read: int
    created: int
    existing: int
    left_out: int


class Imported(NamedTuple):
    kind: str
    dry_run: bool
    files: int
    created: list[Made]
    #: Records of an earlier import, left as they are.
    existing: list[Made]
    skipped: list[ImportNote]
    unmapped: list[ImportNote]
    #: How many instructions or log entries were read. Several may give one record.
    entries: int
    repeats: list[Repeat]
    #: The files that hold imported rules, or held them if `moved`.
    holders: list[str]
    moved: bool
    #: For "stories" and "scenarios", if the files were specs.
    tally: dict[str, Tally]
    #: New stories in the files of an earlier import.
    added: list[Made]
