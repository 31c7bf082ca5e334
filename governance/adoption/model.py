"""The results of `gov spec draft` and `gov spec apply`."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.adoption.worksheet import Entry
from governance.trace.counts import Counts
from governance.trace.surfaces import SurfaceTally


class Draft(NamedTuple):
    goals: Sequence[Entry]
    text: str
    #: How many surfaces it lists, and how many wait for a later batch. A library's exports count as surfaces.
    surfaces: int
    left: int
    #: The file that was written, as the user named it.
    path: str | None
    notes: Sequence[str]


class Applied(NamedTuple):
    dry_run: bool
    #: The IDs of the new stories and scenarios.
    stories: Sequence[str]
    scenarios: Sequence[str]
    markers: int
    #: How many entries left the baseline.
    pruned: int
    written: Sequence[str]
    #: These three are as the repository is afterwards. `left` counts a library's exports too.
    surfaces: SurfaceTally
    definitions: Counts
    left: int
