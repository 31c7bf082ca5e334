"""The results of `gov init` and `gov baseline`."""

from typing import NamedTuple


class Adopted(NamedTuple):
    written: list[str]
    folders: list[str]
    #: The usual record folders that hold something else.
    taken: list[str]
    #: None if there was a baseline already.
    baselined: int | None
    #: Written files that git ignores, and that gov therefore does not read.
    ignored: list[str]
    #: The record folders that git ignores, in which no record can be written.
    ignored_folders: list[str]
    #: The `test_command` that was guessed and written.
    test_command: str | None


class BaselineChange(NamedTuple):
    entries: int
    added: int
    removed: int
    moved: int
