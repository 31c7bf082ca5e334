"""What happens in a conversation, whichever agent wrote it down."""

from dataclasses import dataclass
from typing import Any, NamedTuple

TranscriptRecord = dict[str, Any]


class Prompt(NamedTuple):
    """What the user typed, without anything that the client added."""

    text: str


class Reply(NamedTuple):
    text: str


class FileEdit(NamedTuple):
    path: str
    #: None if the whole file was written.
    old: str | None
    new: str


class Call(NamedTuple):
    id: str
    command: str = ""
    folder: str = ""
    read: str = ""
    #: Whether only a part of the file was asked for.
    partial: bool = False
    search: bool = False
    edits: tuple[FileEdit, ...] = ()


class ToolResult(NamedTuple):
    id: str
    text: str
    #: None if the transcript does not say.
    failed: bool | None = None
    #: The command was still running, or was stopped.
    unfinished: bool = False


TranscriptEvent = Prompt | Reply | Call | ToolResult


class FileRange(NamedTuple):
    line: int
    #: Seconds since the epoch. Zero and the empty folder stand for "not recorded".
    time: float
    cwd: str


@dataclass
class ReadCounts:
    records: int = 0
    unknown: int = 0
    malformed: int = 0
    oversized: int = 0
    cut_off: int = 0


def records_in(value: object) -> list[TranscriptRecord]:
    if isinstance(value, list):
        return [item for item in value if isinstance(item, dict)]
    return [value] if isinstance(value, dict) else []


def texts_in(content: object) -> list[str]:
    """Return the texts of a message's content, which is a string, a block, or a list of either."""
    if isinstance(content, str):
        return [content] if content else []
    items = content if isinstance(content, list) else [content]
    texts = (item.get("text") if isinstance(item, dict) else item for item in items)
    return [text for text in texts if isinstance(text, str) and text]
