"""The results of the `gov spec` commands."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.records.model import Story


class Marked(NamedTuple):
    story: Story
    path: str
    symbol: str | None
    #: False if the marker was already there.
    written: bool
    #: The open task will make the story active.
    in_task: bool = False
    #: The surface that was named, if one was.
    surface: str | None = None
    #: If a test was marked, the story's scenarios that have none. A story's marker proves none of them.
    untested: tuple[str, ...] = ()


class Written(NamedTuple):
    story: str
    framework: str
    #: None if no test was added.
    path: str | None
    #: The scenarios that got a test, and those that got an ID.
    added: list[str]
    new_ids: list[str]


class Stamped(NamedTuple):
    story: str
    path: str
    stamp: str
    scenarios: int
    changed: bool


class NewStory(NamedTuple):
    id: str
    status: str
    path: str
    #: False if the story was added to a file that was there.
    created: bool
    written: Sequence[str]
    has_scenario: bool
