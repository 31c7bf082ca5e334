"""What happens in a conversation, whichever agent wrote it down."""

from typing import Any, NamedTuple

TranscriptRecord = dict[str, Any]


class Prompt(NamedTuple):
    """What the user typed, without anything that the client added."""

    text: str


class Reply(NamedTuple):
    text: str


class Call(NamedTuple):
    id: str
    command: str = ""
    folder: str = ""
    #: The file that it reads, the file or folder that it searches, and the files that it writes.
    read: str = ""
    searched: str = ""
    edited: tuple[str, ...] = ()


class ToolResult(NamedTuple):
    id: str
    text: str
    #: None if the transcript does not say.
    failed: bool | None = None
    #: The command was still running, or was stopped.
    unfinished: bool = False


TranscriptEvent = Prompt | Reply | Call | ToolResult


class Position(NamedTuple):
    line: int
    #: Seconds since the epoch. Zero and an empty text stand for "not recorded".
    time: float
    cwd: str
    branch: str
