"""The results of `gov inventory` and `gov trace --suggest`."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.records.model import Story
from governance.reuse.symbols import Symbol


class InventoryEntry(NamedTuple):
    symbol: Symbol
    #: How many other files use it.
    used_by: int
    stories: Sequence[str]
    score: float = 0.0
    close: bool = False
    relevant: bool = False


class Inventory(NamedTuple):
    need: str
    mode: str
    results: list[InventoryEntry]
    shared: list[InventoryEntry]
    neighbours: list[InventoryEntry]
    notes: list[str]


class Candidate(NamedTuple):
    #: Its name is empty for an inline handler.
    symbol: Symbol
    score: float
    #: What `gov spec link` is to be given.
    target: str
    #: The name of the surface that it handles, if it does.
    surface: str | None


class Suggestion(NamedTuple):
    story: Story
    candidates: list[Candidate]


class Suggestions(NamedTuple):
    stories: list[Suggestion]
    #: Whether the search model took part: `hybrid` or `lexical`.
    mode: str
