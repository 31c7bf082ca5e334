"""Markdown as a flat list of blocks that know their lines, so that each can be named or taken out."""

import hashlib
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names

from governance.importers.markdown import Block
from governance.util.words import one_line, words_of

_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_TYPED_BULLET = re.compile(r"(?m)^( *)[\u2022\u25e6\u25aa\u2013][ \t\u00a0]")
_BULLET = re.compile(r"(?m)^[ \t]*(?:[-*+]|\d+[.)]) ")
_FIRST_LINE = re.compile(r"\s*\S.*\n")
_LONE_TAG = re.compile(r"(?m)^<(?P<closes>/?)(?P<name>[A-Za-z][\w-]*)>[ \t]*$")
#: A tag such as `<testing>` opens a section that is below any heading.
_TAG_LEVEL = 7


class Piece(NamedTuple):
    #: `item`, `step` (a numbered item), `paragraph`, `fence`, `table`, `blockquote` and so on.
    kind: str
    #: Counted from 0, without blank lines at the end.
    lines: range
    text: str

    @property
    def bare(self) -> str:
        """The text without a bullet."""
        return Block("item", self.text).bare if self.kind in ("item", "step") else self.text

    @property
    def has_box(self) -> bool:
        """Whether the piece is a line of a checklist."""
        return self.bare.startswith("[ ] ") or self.is_ticked

    @property
    def is_ticked(self) -> bool:
        return self.bare.lower().startswith("[x] ")


@dataclass
class HeadedSection:
    """A heading, and the blocks up to the next one."""

    level: int
    title: str
    lines: range
    above: tuple["HeadedSection", ...] = ()
    pieces: list[Piece] = field(default_factory=list)


def parts_of(text: str, body: str) -> list[HeadedSection]:
    """Return the parts of `body`, which is `text` after its front matter. Comments and dividers are in none."""
    # Blank lines replace the front matter, so that line numbers stay those of the file.
    front_matter = text[: len(text) - len(body)]
    text = "\n" * front_matter.count("\n") + _unindented(body.replace("\u00a0", " "))
    lines = text.split("\n")
    # A tag such as <rules> would turn the list below it into one block of HTML.
    tokens = _PARSER.parse(_LONE_TAG.sub("***", _TYPED_BULLET.sub(r"\1- ", text)))
    parts = [HeadedSection(0, "", range(0))]
    for position, token in enumerate(tokens):
        is_item = token.level == 1 and token.type == "list_item_open"
        if not token.map or not (is_item or token.level == 0) or token.type.endswith("list_open"):
            continue
        start, end = token.map
        if token.type == "hr":
            parts += _sections_at_tag(lines, start, parts[-1])
            continue
        while end > start + 1 and not lines[end - 1].strip():
            end -= 1
        if token.type == "heading_open":
            level = int(token.tag[1])
            title = one_line(tokens[position + 1].content)
            parts.append(HeadedSection(level, title, range(start, end), _trail(parts[-1], level)))
            continue
        kind = token.type.removesuffix("_open")
        written = "\n".join(line.rstrip().expandtabs(4) for line in lines[start:end])
        if is_item:
            kind = "step" if token.markup in ".)" else "item"
            written = _TYPED_BULLET.sub(r"\1- ", written, count=1)
        if _COMMENT.sub("", written).strip():
            parts[-1].pieces.append(Piece(kind, range(start, end), textwrap.dedent(written)))
    return parts


def _unindented(body: str) -> str:
    """Return a body without the indent that pasting gave to all its lines, or to all but the first.

    Markdown would read them as one block of code.
    """
    start = _FIRST_LINE.match(body)
    if not start or _BULLET.match(start[0].strip()) or not _BULLET.search(body, start.end()):
        return body
    rest = textwrap.dedent(body[start.end() :])
    return body if rest == body[start.end() :] else textwrap.dedent(start[0]) + rest


def _trail(section: HeadedSection, level: int) -> tuple[HeadedSection, ...]:
    """Return the sections that enclose a heading of `level` which follows `section`."""
    return tuple(each for each in (*section.above, section) if 0 < each.level < level)


def _sections_at_tag(lines: list[str], number: int, current: HeadedSection) -> list[HeadedSection]:
    """Return the section that a line opens if it is a tag that is not HTML, or that it resumes if it closes one."""
    tag = _LONE_TAG.fullmatch(lines[number])
    if not tag or tag["name"].lower() in block_names:
        return []
    if not tag["closes"] and f"</{tag['name']}>" in lines[number:]:
        level = max(_TAG_LEVEL, current.level + 1)
        title = re.sub("[-_]", " ", tag["name"])
        return [HeadedSection(level, title, range(number, number + 1), _trail(current, level))]
    if tag["closes"] and current.level >= _TAG_LEVEL:
        return [replace(current.above[-1], pieces=[]) if current.above else HeadedSection(0, "", range(0))]
    return []


def text_of(pieces: Sequence[Piece]) -> str:
    """Return the pieces as one text. A bullet that opens it is dropped, unless others follow."""
    alone = sum(piece.kind in ("item", "step") for piece in pieces) == 1
    text = pieces[0].bare if alone else pieces[0].text
    for last, piece in pairwise(pieces):
        separator = "\n" if last.lines.stop == piece.lines.start else "\n\n"
        text += separator + piece.text
    return text


def fingerprint(text: str) -> str:
    """Return a hash of a text's words. It ends a `source`, and is the same wherever the words stand."""
    return hashlib.sha256(words_of(text).encode(errors="replace")).hexdigest()[:10]


def line_numbers(spans: Iterable[range]) -> str:
    """Return line spans as text, such as `line 3` or `lines 3-5, 9`."""
    runs: list[range] = []
    for span in spans:
        if runs and span.start - runs[-1].stop < 2:
            runs[-1] = range(runs[-1].start, span.stop)
        else:
            runs.append(span)
    named = ", ".join(f"{run.start + 1}-{run.stop}" if len(run) > 1 else str(run.stop) for run in runs)
    return f"line {named}" if named.isdigit() else f"lines {named}"
