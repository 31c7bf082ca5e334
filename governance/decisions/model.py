"""The results of `gov decide`."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.decisions.related import DecisionSearch
from governance.records.model import Decision


class DecisionOutcome(NamedTuple):
    found: DecisionSearch
    notes: list[str]
    #: Close matches that stopped a decision from being recorded.
    unanswered: Sequence[Decision] = ()
    #: The ID and the path of what was recorded.
    recorded: tuple[str, str] | None = None
    superseded: Sequence[Decision] = ()
