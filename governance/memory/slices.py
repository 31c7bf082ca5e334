"""A slice: one thing that a conversation learned, with the evidence for it."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

COMMAND, LOCATION = "command", "location"
DECISION, PREFERENCE, GOAL, CORRECTION, FACT = "decision", "preference", "goal", "correction", "fact"
#: The user's own words. The other types are what the agent found out.
STATED = (DECISION, PREFERENCE, GOAL, CORRECTION, FACT)
#: Fixes and answers are found only in stores that began in format 1.
TYPES = (COMMAND, LOCATION, "fix", "answer", *STATED)
#: How much of a prompt is stored, and compared with those that are.
MAX_PROMPT_LENGTH = 600
_MAX_FILE_BYTES = 1_000_000


class SliceSource(NamedTuple):
    transcript: str = ""
    line: int = 0
    conversation: str = ""


class Slice(NamedTuple):
    type: str
    #: A statement, a command with its purpose, or a file's path.
    text: str
    #: The prompt that led to it.
    prompt: str = ""
    #: The command, or the paths from the repository's root, that it is about.
    command: str = ""
    paths: tuple[str, ...] = ()
    source: SliceSource = SliceSource()
    #: When it was learned, in seconds since 1970.
    time: float = 0.0
    #: The workspace's folder. Empty for the whole repository.
    workspace: str = ""
    #: The files that it rests on, each with its `content_hash`.
    files: Mapping[str, str] = MappingProxyType({})
    #: The name under which its file defines the command.
    task: str = ""
    #: The git branch on which it was last seen, if the transcript says.
    branch: str = ""

    @property
    def id(self) -> str:
        """A digest of the type, the workspace and the content, so that repeats share it."""
        if self.type == COMMAND and self.command:
            gist = " ".join(self.command.split())
        else:
            gist = " ".join(self.text.casefold().split()).rstrip(".!")
        key = "\0".join((self.type, self.workspace, gist))
        return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:12]

    def to_json(self) -> str:
        return json.dumps(self._asdict() | {"files": dict(self.files)})

    @classmethod
    def from_json(cls, body: str | bytes) -> "Slice":
        """Return the slice that `to_json` wrote. Anything else raises ValueError or TypeError."""
        slice = cls(**json.loads(body))
        return slice._replace(paths=tuple(slice.paths), source=SliceSource(*slice.source), files=dict(slice.files))


class SliceMatch(NamedTuple):
    slice: Slice
    #: From 0 to 1. It orders the slices of one kind.
    score: float
    #: Whether it matches well enough to be injected.
    close: bool = False


def content_hash(content: bytes) -> str:
    """Return a hash that ignores line endings, since they differ between checkouts of one commit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def read_file(root: str, path: str) -> bytes | None:
    """Return the content of a file below `root`, or None if it is missing, very large or linked from outside."""
    try:
        real = os.path.realpath(os.path.join(root, path))
        is_inside = real.startswith(os.path.join(os.path.realpath(root), ""))
        if not is_inside or not os.path.isfile(real) or os.path.getsize(real) > _MAX_FILE_BYTES:
            return None
        with open(real, "rb") as file:
            return file.read()
    except (OSError, ValueError):
        return None


def file_hash(root: str, path: str) -> str | None:
    content = read_file(root, path)
    return None if content is None else content_hash(content)


def holds_word(root: str, path: str, word: str) -> bool:
    """Return whether a file exists and has a word. Every file has the empty word."""
    content = read_file(root, path)
    pattern = rb"(?<![\w-])%b(?![\w-])" % re.escape(word.encode(errors="replace"))
    return content is not None and (not word or bool(re.search(pattern, content)))


def changed_files(root: str, slice: Slice) -> list[str]:
    """Return the files that have changed or gone since a slice was last seen."""
    gone = [path for path in slice.paths if slice.type == LOCATION and not os.path.exists(os.path.join(root, path))]
    return sorted({*gone, *(path for path, known in slice.files.items() if file_hash(root, path) != known)})


def is_supported(root: str, slice: Slice, conversations: int) -> bool:
    """Return whether the files below `root` support a slice that so many conversations have seen.

    Files in use change daily, so a command or a path that recurs holds for as long as it exists.
    """
    changed = changed_files(root, slice)
    recurs = conversations > 1 and (slice.type == COMMAND or slice.text in slice.paths)
    return not changed or (recurs and all(holds_word(root, path, slice.task) for path in changed))
