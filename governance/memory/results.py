"""The results of the `gov memory` commands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from governance.errors import UsageError
from governance.memory.slices import Slice


class MemoryResult(NamedTuple):
    slice: Slice
    score: float
    close: bool
    #: The files whose change has made it stale.
    changed: list[str]
    #: The command that makes a record of it.
    offer: str


class MemorySearch(NamedTuple):
    results: list[MemoryResult]
    notes: list[str]
    mode: str


class Forgotten(NamedTuple):
    slices: list[Slice]
    notes: list[str]


class Extracted(NamedTuple):
    files: int
    counts: Counter[str]
    #: Each with the command that would record it, if there is one.
    slices: Sequence[tuple[Slice, str]]
    model: Mapping[str, int] | None
    notes: Sequence[str]
    errors: Sequence[UsageError]


class VerifiedRow(NamedTuple):
    """One slice that a prompt would have been handed, or the prompt alone if there is none."""

    transcript: str
    line: int
    query: str
    slice: str = ""
    type: str = ""
    injected: str = ""
    tokens: int = 0
    #: None for a slice that names no file or command, and for one without a label.
    used: bool | None = None
    relevant: bool | None = None

    @property
    def prompt_key(self) -> tuple[str, int]:
        """Identifies the prompt. All of its rows share it."""
        return self.transcript, self.line


class Verified(NamedTuple):
    transcripts: int
    rows: Sequence[VerifiedRow]
    counts: Counter[str]
    notes: Sequence[str]
