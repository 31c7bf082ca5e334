"""Whole lines put into a file and taken out of it, so that the one undoes the other."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.errors import Refused
from governance.util.encoding import Text


class LineRange(NamedTuple):
    """Lines counted from 0. `end` is not included."""

    start: int
    end: int


def spliced(text: Text, start: int, end: int, new: Sequence[str] = ()) -> Text:
    """Return the text with `new` in place of the lines from `start` up to `end`.

    A file that ends without a line break still does.
    """
    lines = text.lines()
    lacks_final_break = bool(lines) and not lines[-1].endswith(("\r", "\n"))
    if lacks_final_break:
        lines[-1] += text.newline
    lines[start:end] = [line + text.newline for line in new]
    raw = "".join(lines)
    if lacks_final_break:
        raw = raw.removesuffix("\n").removesuffix("\r")
    return text._replace(raw=raw)


def find_block(path: str, text: Text, block: Sequence[str]) -> LineRange | None:
    """Return the range from the block's first line to its last, whatever now stands between them."""
    first_line, *_, last_line = block
    lines = [line.strip() for line in text.lines()]
    if first_line not in lines:
        return None
    start = lines.index(first_line)
    if last_line not in lines[start:]:
        raise Refused(f"{path}:{start + 1}: gov's block has no end", f"put the line `{last_line}` back after it")
    return LineRange(start, lines.index(last_line, start) + 1)


def with_block(path: str, text: Text, block: Sequence[str]) -> Text:
    """Return the text with the block in place of an older one, or else at its end after a blank line."""
    if old := find_block(path, text, block):
        return spliced(text, old.start, old.end, block)
    line_count = len(text.lines())
    return spliced(text, line_count, line_count, ["", *block] if line_count else block)


def without_block(path: str, text: Text, block: Sequence[str]) -> Text:
    """Return the text without the block, and without the blank line that `with_block` put before it."""
    found = find_block(path, text, block)
    if not found:
        return text
    start = found.start
    if start > 0 and not text.lines()[start - 1].strip():
        start -= 1
    return spliced(text, start, found.end)
