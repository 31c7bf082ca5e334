"""The results of `gov inventory` and `gov trace --suggest`."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.records.model import Story
from governance.reuse.matches import SymbolMatch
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


class Suggestion(NamedTuple):
    story: Story
    candidates: list[SymbolMatch]
