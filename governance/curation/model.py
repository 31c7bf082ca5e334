"""What curation finds."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.records.model import Decision, Lesson, Record, Rule
from governance.records.records import Records
from governance.repo.cache import key_of

CONTRADICTION = "contradiction"
OVERLAP = "overlap"
DEAD_REFERENCE = "dead-reference"
UNREAD = "unread"
OUTGROWN = "outgrown"

_KEY_DIGITS = 6

Guidance = Rule | Lesson | Decision


class Item(NamedTuple):
    kind: str
    records: Sequence[Record]
    #: What was found, with its evidence.
    message: str
    #: A command or an edit.
    help: str
    #: How much it is worth a look, from 0 to 1.
    score: float
    #: Tells apart items of one kind about the same records.
    detail: str = ""

    @property
    def key(self) -> str:
        """The name by which it is dismissed. It stays the same while the item is about the same records."""
        names = sorted(f"{record.kind}/{record.full_id}" for record in self.records)
        return f"{self.kind}-{key_of(names, self.detail)[:_KEY_DIGITS]}"


class Curation(NamedTuple):
    #: The most valuable first.
    items: Sequence[Item]
    dismissed: int
    notes: Sequence[str]


def in_force(records: Records) -> list[Guidance]:
    """Return the records that a briefing can carry."""
    return [*records.rules, *records.lessons, *(decision for decision in records.decisions if decision.living)]


def named(record: Record) -> str:
    return f"{record.kind} `{record.full_id}`"
