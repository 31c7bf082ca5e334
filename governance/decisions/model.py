"""The results of `gov decide`."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.decisions.related import DecisionSearch
from governance.records.model import Decision


class RecordedDecision(NamedTuple):
    id: str
    path: str


class DecisionOutcome(NamedTuple):
    search: DecisionSearch
    notes: list[str]
    #: Close matches that stopped a decision from being recorded.
    unanswered: Sequence[Decision] = ()
    recorded: RecordedDecision | None = None
    superseded: Sequence[Decision] = ()
    #: The decision that came nearest to stopping the recorded one, if any came near.
    doubtful: Decision | None = None
