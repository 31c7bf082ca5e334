"""Markdown cut into sections and blocks. Each piece keeps its text as written."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it import MarkdownIt

from governance.util.words import one_line, words_of

_BLOCKS = MarkdownIt("commonmark").disable("inline")
_INLINE = MarkdownIt("commonmark")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])(?:\s+|$)")
#: Some keyboards type it after `#`. Markdown would then see no heading, or no bullet.
_NO_BREAK_SPACE = re.compile(r"(?m)^( *(?:#+|[-*+]|\d+[.)]))\u00a0")


@dataclass(eq=False)
class Section:
    #: 0 for the document, whose body is what stands before the first heading.
    level: int
    title: str
    #: The text up to the next heading of any level.
    body: str = ""
    children: list["Section"] = field(default_factory=list)

    @property
    def key(self) -> str:
        """The title in lower-case words, without markup or a leading number."""
        return re.sub(r"^(?:\d+ )+", "", words_of(plain(self.title)))

    @property
    def content(self) -> str:
        """Everything below the heading."""
        return joined([self.body, *(child.text for child in self.children)])

    @property
    def text(self) -> str:
        return joined([f"{'#' * self.level} {self.title}", self.content])

    def walk(self) -> Iterator["Section"]:
        """Every section below this one, in order."""
        for child in self.children:
            yield child
            yield from child.walk()

    def remove(self, section: "Section") -> None:
        for parent in (self, *self.walk()):
            if section in parent.children:
                parent.children.remove(section)


class Block(NamedTuple):
    #: `item` for an item of an outermost list; otherwise `paragraph`, `fence`, `blockquote` and so on.
    kind: str
    text: str

    @property
    def bare(self) -> str:
        """The text without an item's bullet."""
        if self.kind != "item":
            return self.text
        first, _, rest = _BULLET.sub("", self.text, count=1).partition("\n")
        return f"{first}\n{textwrap.dedent(rest)}".strip()

    @property
    def rows(self) -> list[dict[str, str]]:
        """A table's rows, each with its cells by their columns' titles. Any other block has none."""
        lines = [cells_of(line) for line in self.text.split("\n")]
        if self.kind != "paragraph" or len(lines) < 3 or not all(re.fullmatch(":?-+:?", cell) for cell in lines[1]):
            return []
        return [dict(zip(map(plain, lines[0]), line, strict=False)) for line in lines[2:]]


def cells_of(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))]


def outline(text: str) -> Section:
    """Return the document as a tree. A `#` in code, a quotation or a list opens no section."""
    text = _NO_BREAK_SPACE.sub(r"\1 ", text)
    lines, tokens = text.split("\n"), _BLOCKS.parse(text)
    trail, start = [Section(0, "")], 0
    for position, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            trail[-1].body = _tidy(lines[start : token.map[0]])
            section = Section(int(token.tag[1]), one_line(tokens[position + 1].content))
            while trail[-1].level >= section.level:
                trail.pop()
            trail[-1].children.append(section)
            trail.append(section)
            start = token.map[1]
    trail[-1].body = _tidy(lines[start:])
    return trail[0]


def blocks(text: str) -> list[Block]:
    """Split a text into paragraphs, list items and the like. Together they hold every line."""
    starts = {0: "other"}
    for token in _BLOCKS.parse(text):
        if token.map and (token.level == 0 or (token.level == 1 and token.type == "list_item_open")):
            starts[token.map[0]] = token.type.removesuffix("_open").removeprefix("list_")
    lines = text.split("\n")
    spans = zip(starts, [*list(starts)[1:], len(lines)], strict=True)
    pieces = [Block(starts[start], _tidy(lines[start:end])) for start, end in spans]
    return [block for block in pieces if block.text]


def plain(text: str) -> str:
    """Return one line as a reader sees it, without emphasis or the addresses of links."""
    parts = _INLINE.parseInline(one_line(text))[0].children or []
    return one_line("".join(part.content for part in parts))


def joined(parts: Iterable[str]) -> str:
    return "\n\n".join(part for part in parts if part.strip())


def rejoined(parts: Iterable[Block]) -> str:
    """Join blocks into text again, with no blank line between the items of a list."""
    pieces = []
    previous: Block | None = None
    for block in parts:
        if previous:
            pieces.append("\n" if previous.kind == block.kind == "item" else "\n\n")
        pieces.append(block.text)
        previous = block
    return "".join(pieces)


def _tidy(lines: list[str]) -> str:
    return "\n".join(line.rstrip().expandtabs(4) for line in lines).strip("\n")
