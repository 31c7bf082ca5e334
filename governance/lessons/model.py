"""The results of the `gov lesson` commands."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.records.model import Record


class Added(NamedTuple):
    """The result of `gov lesson add`."""

    #: The new lesson, or the record that was repeated, as it now stands.
    record: Record
    #: How a repeat was matched: text, words, meaning or named. None for a new lesson.
    matched: str | None = None
    #: The steps and paths that a repeated lesson gained.
    widened: Sequence[str] = ()
    #: The steps and paths at which a repeated rule does not apply.
    unreached: Sequence[str] = ()
    #: A record that a new lesson resembles.
    similar: Record | None = None
