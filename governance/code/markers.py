"""Reads markers from the text of comments."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from governance.code.facts import Marker
from governance.util.regexes import TimedRegex
from governance.util.words import MARKS

MARKER_WORD = re.compile(rb"@(?:story|scenario|decision|untraced|allow)\b")
#: The fault of the marker that stands for a line on which a regex of the `markers` setting was stopped.
TIMED_OUT = "timed out"

_OPENING = re.compile(r"@(story|scenario|decision|untraced|allow)(?::\s*|\s+|$)")
_ID = rf"\w[\w.{MARKS}-]*(?<![.-])"
_REFERENCE = re.compile(rf"`?((?:{_ID}:)?{_ID}(?:/(?:{_ID}|#\d+))?)`?(?=[.:;!]*(?:[\s,)]|$))")
_COMMA = re.compile(r"\s*,\s*")
_FENCE = re.compile(r"(`{3,})[^`]*$|(~{3,})\w*\s*$")

_LINE_LEADER = re.compile(r"\s*(?://+!?|#+[:!]?|--+|;+)\s*")
_BLOCK_OPENER = re.compile(r"\s*(?:/\*+!?|<!--|\{#|--\[=*\[|=begin)\s*")
_BLOCK_LEADER = re.compile(r"\s*(?:\*+(?!/)\s*)?")
_BLOCK_CLOSER = re.compile(r"\s*(?:\*+/|-->|#\}|\]=*\]|=end)\s*$")
_DOC_OPENER = re.compile(r"(?:[rRuU]|~[sS])?(?:\"\"\"|'''|\"|')\s*")
_DOC_CLOSER = re.compile(r"\s*(?:\"\"\"|'''|\"|')$")
_INDENT = re.compile(r"\s*")

_EXAMPLES = {
    "story": "@story faq-public, faq-admin",
    "scenario": "@scenario faq-public/lists-published",
    "decision": "@decision secrets-at-the-boundary",
    "untraced": "@untraced a one-off migration",
    "allow": "@allow no-sleep-in-tests the device needs a second to reset",
}


class Comment(NamedTuple):
    text: str
    #: Where it starts and ends. Lines count from 1, and columns and bytes from 0.
    line: int
    column: int
    start: int
    end: int
    #: Whether only white space precedes it on its line.
    alone: bool = True
    docstring: bool = False

    @property
    def last_line(self) -> int:
        return self.line + self.text.rstrip("\n").count("\n")


class _Line(NamedTuple):
    text: str
    number: int
    column: int
    comment: Comment


def example_of(kind: str) -> str:
    return _EXAMPLES[kind]


def read_markers(comments: Sequence[Comment], foreign: Sequence[str]) -> Iterator[tuple[Marker, Comment]]:
    """Yield each marker with the comment that holds it. `foreign` are the regexes of the `markers:` setting."""
    regexes = list(map(_timed, foreign))
    for run in _runs(comments):
        if not regexes and not any("@" in comment.text for comment in run):
            continue
        block: list[_Line] = []
        for comment in run:
            block += _lines(comment)
        yield from _markers_in(block, regexes)


@cache
def _timed(pattern: str) -> TimedRegex:
    return TimedRegex(pattern)


def _markers_in(block: list[_Line], foreign: list[TimedRegex]) -> Iterator[tuple[Marker, Comment]]:
    """Yield the markers in consecutive lines of comments, except those in fenced code."""
    open_fence = None
    for position, line in enumerate(block):
        if open_fence:
            if line.text.startswith(open_fence):
                open_fence = None
            continue
        fence = _FENCE.match(line.text)
        if fence:
            delimiter = fence.group(1) or fence.group(2)
            # A row of tildes under a heading is never closed, and hides nothing.
            if any(later.text.startswith(delimiter) for later in block[position + 1 :]):
                open_fence = delimiter
            continue
        opening = _OPENING.match(line.text)
        if opening:
            yield _marker(opening, line, block[position + 1 :]), line.comment
        else:
            for marker in _foreign_markers(line, foreign):
                yield marker, line.comment


def _foreign_markers(line: _Line, regexes: list[TimedRegex]) -> Iterator[Marker]:
    """Yield a line's markers. A regex that runs out of time is taken off the list, for the rest of the file."""
    for regex in list(regexes):
        try:
            matches = regex.matches(line.text)
        except TimeoutError:
            regexes.remove(regex)
            yield Marker(kind="story", ids=(), reason="", line=line.number, column=line.column + 1, fault=TIMED_OUT)
            continue
        for found in matches:
            listed = (found["id"] or "").strip()
            ids = tuple(id for id in _COMMA.split(listed) if id)
            if ids:
                column = line.column + found.start() + 1
                yield Marker(kind="story", ids=ids, reason="", line=line.number, column=column)


def _runs(comments: Sequence[Comment]) -> Iterator[list[Comment]]:
    """Yield the groups of comments on consecutive lines, each of which reads as one text."""
    run: list[Comment] = []
    for comment in comments:
        if run and (comment.line > run[-1].last_line + 1 or not comment.alone or comment.docstring):
            yield run
            run = []
        run.append(comment)
    yield run


def _lines(comment: Comment) -> Iterator[_Line]:
    if comment.docstring:
        first, later, closer = _DOC_OPENER, _INDENT, _DOC_CLOSER
    elif _BLOCK_OPENER.match(comment.text):
        first, later, closer = _BLOCK_OPENER, _BLOCK_LEADER, _BLOCK_CLOSER
    else:
        first, later, closer = _LINE_LEADER, _LINE_LEADER, None
    texts = comment.text.rstrip("\n").split("\n")
    for offset, text in enumerate(texts):
        if offset == 0:
            leader = first.match(text)
            start_column = comment.column
        else:
            leader = later.match(text)
            start_column = 0
        skipped = leader.end() if leader else 0
        body = text[skipped:].rstrip()
        if closer and offset == len(texts) - 1:
            body = closer.sub("", body)
        yield _Line(text=body, number=comment.line + offset, column=start_column + skipped, comment=comment)


def _marker(opening: re.Match[str], line: _Line, following: Sequence[_Line]) -> Marker:
    kind, rest = opening.group(1), line.text[opening.end() :]
    marker = Marker(kind=kind, ids=(), reason=rest, line=line.number, column=line.column + 1)
    if kind == "untraced":
        if not re.search(r"\w", rest):
            return marker._replace(fault="gives no reason")
        return marker
    ids, remainder = _references(rest)
    for later in following:
        if kind == "allow" or not ids or not re.fullmatch(r"\s*,", remainder):
            break
        more, after = _references(later.text)
        # Prose on the next line is not the rest of the list.
        if not more or re.match(r"\s+\w", after):
            break
        ids, remainder = ids + more, after
    if not ids:
        fault = f"has `{rest}` where an ID belongs" if rest else "names no ID"
        return marker._replace(fault=fault)
    marker = marker._replace(ids=ids, reason=remainder.strip(" \t.,:;-–—"))
    if kind == "allow" and not re.search(r"\w", marker.reason):
        return marker._replace(fault="gives no reason")
    if kind == "scenario" and not all("/" in id for id in ids):
        return marker._replace(fault="needs the form story/scenario")
    return marker


def _references(text: str) -> tuple[tuple[str, ...], str]:
    """Return the comma-separated IDs that open a text, and what follows them."""
    ids: list[str] = []
    end = position = 0
    while found := _REFERENCE.match(text, position):
        # In `@story faq, which lists answers` the words after the comma are prose.
        if ids and found.group(1).isalpha() and re.match(r"\s+\w", text[found.end() :]):
            break
        ids.append(found.group(1))
        end = found.end()
        comma = _COMMA.match(text, end)
        if not comma:
            break
        position = comma.end()
    return tuple(ids), text[end:]
