"""A slice: one thing that a conversation learned, with the evidence for it."""

import hashlib
import os
import stat
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

COMMAND, FIX, LOCATION, ANSWER = "command", "fix", "location", "answer"
DECISION, PREFERENCE, GOAL, CORRECTION = "decision", "preference", "goal", "correction"
#: The user's own words. The other types are what the agent found out.
STATED = (DECISION, PREFERENCE, GOAL, CORRECTION)
TYPES = (COMMAND, FIX, LOCATION, ANSWER, *STATED)


class SliceSource(NamedTuple):
    transcript: str = ""
    line: int = 0
    conversation: str = ""


class Slice(NamedTuple):
    type: str
    #: All that an agent is shown, so it names the command or the paths itself.
    text: str
    #: What led to it, as words to search by. Repeats add a line each.
    prompt: str = ""
    #: The command, or the paths from the repository's root, that it is about.
    command: str = ""
    paths: tuple[str, ...] = ()
    source: SliceSource = SliceSource()
    #: When it was learned, in seconds since 1970.
    time: float = 0.0
    #: The workspace's folder. Empty for the whole repository.
    workspace: str = ""
    #: The files that it rests on, each with its `content_hash`. It is stale once any has another.
    files: Mapping[str, str] = MappingProxyType({})

    @property
    def id(self) -> str:
        """A digest of the type, the workspace and the content, so that repeats share it."""
        if self.type == COMMAND and self.command:
            gist = " ".join(self.command.split())
        else:
            gist = " ".join(self.text.casefold().split()).rstrip(".!")
        key = "\0".join((self.type, self.workspace, gist))
        return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:12]


def content_hash(content: bytes) -> str:
    """Return a hash that ignores line endings, since they differ between checkouts of one commit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def file_hash(root: str, path: str) -> str | None:
    """Return the `content_hash` of a file below `root`, or None if there is no such file to read."""
    full = os.path.join(root, path)
    try:
        if not stat.S_ISREG(os.stat(full).st_mode):
            return None
        digest = hashlib.sha256()
        with open(full, "rb") as file:
            while block := file.read(1 << 20):
                while block.endswith(b"\r") and (more := file.read(1)):
                    block += more
                digest.update(block.replace(b"\r\n", b"\n"))
        return digest.hexdigest()[:32]
    except (OSError, ValueError):
        return None


class Freshness:
    """Compares slices with the files below `root`, reading each file once."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._hashes: dict[str, str | None] = {}

    def changed(self, slice: Slice) -> list[str]:
        """Return the files that have changed or gone since the slice was learned."""
        for path in slice.files.keys() - self._hashes.keys():
            self._hashes[path] = file_hash(self._root, path)
        gone = (p for p in slice.paths if slice.type == LOCATION and not os.path.exists(os.path.join(self._root, p)))
        return sorted({*gone, *(path for path, known in slice.files.items() if self._hashes[path] != known)})
