"""The results of `gov show` and `gov list`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from governance.records.model import Decision, Record, Scenario, Story


class Shown(NamedTuple):
    record: Record
    #: Other records by their relation to it: `scenarios`, `successors` and so on.
    related: Mapping[str, Sequence[Record]]


class Listing(NamedTuple):
    kind: str
    plural: str
    records: Sequence[Record]
    broken_files: Sequence[str]


def status_of(record: Record) -> str | None:
    """A scenario has its story's status."""
    owner = record.story if isinstance(record, Scenario) else record
    return owner.status if isinstance(owner, Story | Decision) else None
