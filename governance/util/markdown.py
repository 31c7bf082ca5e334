"""Puts users' text into Markdown so that it stays text, and takes blocks of code out of Markdown."""

import re

from governance.util.words import one_line

#: A fence may open in the middle of a line, after a list's mark or a label. One that is never closed runs to the end.
_FENCED_CODE = re.compile(r"(`{3,}|~{3,}).*?(?:\1|\Z)", re.DOTALL)


def span(text: str) -> str:
    line = one_line(text)
    ticks = backticks(text, least=1)
    return f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"


def backticks(text: str, least: int) -> str:
    """Return a run of backticks that none in the text can close."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    return "`" * max(least, longest + 1)


def without_fenced_code(text: str) -> str:
    """Return Markdown with a space in place of each fenced block of code."""
    return _FENCED_CODE.sub(" ", text)
