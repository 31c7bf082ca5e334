"""The results of `gov import`."""

from dataclasses import dataclass, field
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


class Change(NamedTuple):
    """What `--update` did to a record, or could not do."""

    id: str
    path: str
    source: str
    message: str


@dataclass
class Imported:
    #: An importer's name, or `all`.
    kind: str
    dry_run: bool
    moved: bool
    is_update: bool
    files: int = 0
    created: list[Made] = field(default_factory=list)
    #: Records of an earlier import. Only `--update` changes them.
    existing: list[Made] = field(default_factory=list)
    skipped: list[ImportNote] = field(default_factory=list)
    unmapped: list[ImportNote] = field(default_factory=list)
    #: How many instructions or log entries were read. Several may give one record.
    entries: int = 0
    repeats: list[Repeat] = field(default_factory=list)
    #: The files that hold imported rules, or held them if `moved`.
    holders: list[str] = field(default_factory=list)
    #: For "stories" and "scenarios", if the files were specs.
    tally: dict[str, Tally] = field(default_factory=dict)
    #: New stories in the files of an earlier import.
    added: list[Made] = field(default_factory=list)
    updated: list[Change] = field(default_factory=list)
    removed: list[Change] = field(default_factory=list)
    clashes: list[Change] = field(default_factory=list)
