"""Whole lines put into a file and taken out of it, so that the one undoes the other."""

from collections.abc import Sequence

from governance.errors import Refused
from governance.util.encoding import Text


def spliced(text: Text, start: int, end: int, new: Sequence[str] = ()) -> Text:
    """A file that ends without a line break still does."""
    lines = text.lines()
    unended = bool(lines) and not lines[-1].endswith(("\r", "\n"))
    if unended:
        lines[-1] += text.newline
    lines[start:end] = [line + text.newline for line in new]
    raw = "".join(lines)
    return text._replace(raw=raw.removesuffix("\n").removesuffix("\r") if unended else raw)


def find_block(path: str, text: Text, block: Sequence[str]) -> tuple[int, int] | None:
    """The lines from the block's first to its last, whatever now stands between them."""
    lines = [line.strip() for line in text.lines()]
    if block[0] not in lines:
        return None
    start = lines.index(block[0])
    if block[-1] not in lines[start:]:
        raise Refused(f"{path}:{start + 1}: gov's block has no end", f"put the line `{block[-1]}` back after it")
    return start, lines.index(block[-1], start) + 1
