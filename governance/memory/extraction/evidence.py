"""Checks whether a file is still what the conversation saw.

A hash can only be taken now, which may be long after the conversation. So what the transcript shows of a file is
compared with the file, and the conversation's own edits are followed.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from governance.memory.slices import content_hash
from governance.memory.transcripts.events import FileEdit
from governance.util.encoding import NotText, decode

_MAX_FILE_BYTES = 1_000_000
_MAX_DIFFERENCES, _MAX_ABRIDGED = 500, 20
_NUMBER = re.compile(r"^ *\d+(?:→|\t|\| ?|$)", re.MULTILINE)
_REMINDER = re.compile(r"<system-reminder>.*?(?:</system-reminder>|\Z)", re.DOTALL)
_GAP = re.compile(r"^\s*(?:\.\.\.|…)\s*$|(?:\[|\.\.\.|…).{0,40}(?:truncated|omitted)|^Total output lines", re.I)
_ELLIPSIS = re.compile(r"\.\.\.|…")
_PLACEHOLDER = re.compile(r"(?i)\W*(?:ok|(?:(?:the|file) )*contents?\b[\w ./-]*|\d+ lines|read \d+ lines)\W*")
_DEFINES = re.compile(r"\b(?:def|class|function|func|fn|struct|interface) \w+")
#: Clients stop at this many lines, and cut a line at this many characters, without saying so.
_CLIENT_LIMIT = 2000


class SeenFile(NamedTuple):
    hash: str
    text: str
    modified: float


@dataclass
class View:
    """One file as the conversation knew it at one moment."""

    root: str
    path: str
    #: Of the file as it is now. Empty if it cannot be compared.
    hash: str
    #: The transcript shows some of its content, or the file has not been written since.
    shown: bool = False
    untouched: bool = False
    #: Hashes of the lines that only the conversation saw, and of those that only the file has.
    gone: frozenset[int] = frozenset()
    added: frozenset[int] = frozenset()
    edited: bool = False
    #: Holds what the conversation's own edits last made of it. Each view along the way shares the list.
    outcome: "list[View]" = field(default_factory=list, repr=False, compare=False)

    @property
    def holds(self) -> bool:
        return bool(self.hash) and (self.shown or self.untouched) and not self.gone and not self.added

    def latest(self) -> "View":
        return self.outcome[0] if self.outcome else self


class Evidence:
    def __init__(self) -> None:
        self.views: dict[tuple[str, str], View] = {}
        self.file = lru_cache(maxsize=8)(_read)

    def saw(self, root: str, path: str, time: float, output: str = "", whole: bool = False) -> View:
        """Note a file that was read, or without `output`, only named."""
        known = self.views.get((root, path))
        if known and not output:
            return known
        file = self.file(root, path)
        if file is None:
            return View(root, path, "")
        output = _REMINDER.sub("", output)
        if _PLACEHOLDER.fullmatch(output[:200]) and output.strip() not in file.text:
            return self.saw(root, path, time)
        numbered = len(_NUMBER.findall(output)) * 2 > output.strip().count("\n") and not _NUMBER.match(file.text)
        lines = [_NUMBER.sub("", line) for line in output.split("\n")] if numbered else output.split("\n")
        content = [line for line in lines if not _GAP.search(line) or line.strip() in file.text]
        shown_lines, current_lines = _line_hashes(content), _line_hashes(file.text.split("\n"))
        untouched = file.modified <= time
        unmatched = []
        if 0 < len(shown_lines - current_lines) <= _MAX_ABRIDGED:
            unmatched = [line for line in content if _line_hashes([line]) - current_lines]
        abridged = _line_hashes(line for line in unmatched if _abridges(line, file.text, loosely=untouched))
        whole = (
            whole
            and bool(shown_lines)
            and not untouched
            and not abridged
            and len(content) == len(lines) < _CLIENT_LIMIT
        )
        gone = shown_lines - current_lines - abridged
        view = View(root, path, file.hash, shown=bool(shown_lines), untouched=untouched, gone=gone)
        if whole:
            view.added = current_lines - shown_lines
        if known and not whole and not known.holds and known.shown:
            view.gone, view.added = view.gone | known.gone, known.added - shown_lines
        return self._keep(view)

    def edited(self, root: str, path: str, time: float, edit: FileEdit) -> View:
        known, file = self.views.get((root, path)), self.file(root, path)
        if file is None or edit.old is None:
            view = self.saw(root, path, time, edit.new, whole=True)
        else:
            old, new, current_lines = (_line_hashes(text.split("\n")) for text in (edit.old, edit.new, file.text))
            gone, added = (known.gone, known.added) if known else (frozenset(), frozenset())
            # An edit may replace a part of a line, and then the line that it made tells which one it replaced.
            written = [line.strip() for line in edit.new.split("\n") if line.strip()]
            missing = _line_hashes(line for line in written if line not in file.text)
            if edit.new and not missing:
                old |= _line_hashes(file.text.replace(edit.new, edit.old).split("\n")) - current_lines
                new |= _line_hashes(line for line in file.text.split("\n") if written and _has_end(line, written))
            shown = bool(written) or bool(known and known.shown)
            view = self._keep(View(root, path, file.hash, shown=shown, gone=gone - old | missing, added=added - new))
        if known and known is not view:
            known.edited, view.outcome = True, known.outcome
            known.outcome[:] = [view]
        return view

    def _keep(self, view: View) -> View:
        if len(view.gone) + len(view.added) > _MAX_DIFFERENCES:
            view = View(view.root, view.path, "")
        known = self.views.get((view.root, view.path))
        if known is not None and known == view:
            return known
        self.views[view.root, view.path] = view
        return view

    def mentions(self, view: View, *words: str) -> bool:
        file = self.file(view.root, view.path)
        return file is not None and all(word in file.text for word in words)


def is_excerpt(output: str) -> bool:
    """Return whether a read gave only part of a file. A whole file has numbered lines or a final line break."""
    return not output.endswith("\n") and not _NUMBER.match(output)


def _abridges(line: str, text: str, *, loosely: bool) -> bool:
    """Return whether a line is a short form of what the file says.

    If the file has been written since, only a line with an ellipsis counts.
    """
    if not loosely and not _ELLIPSIS.search(line):
        return False
    if (definition := _DEFINES.search(line)) and re.search(rf"\b{definition[0]}\b", text):
        return True
    pieces = (r"\W+".join(re.findall(r"\w+", piece)) for piece in _ELLIPSIS.split(line[:500]))
    return all(re.search(rf"\b{piece}\b", text) for piece in pieces if piece)


def _has_end(line: str, written: list[str]) -> bool:
    return written[0] in line or written[-1] in line


def _line_hashes(lines: Iterable[str]) -> frozenset[int]:
    return frozenset(hash(bare[:500]) for line in lines if (bare := line.strip().lstrip("\ufeff")))


def _read(root: str, path: str) -> SeenFile | None:
    full = os.path.join(root, path)
    try:
        inside = os.path.realpath(full).startswith(os.path.join(os.path.realpath(root), ""))
        if not inside or not os.path.isfile(full) or os.path.getsize(full) > _MAX_FILE_BYTES:
            return None
        with open(full, "rb") as file:
            content = file.read()
        return SeenFile(content_hash(content), decode(content).clean, os.path.getmtime(full))
    except (OSError, ValueError, NotText):
        return None
