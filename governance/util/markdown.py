"""Puts users' text into Markdown, so that it stays text."""

import re

from governance.util.words import one_line


def span(text: str) -> str:
    line = one_line(text)
    ticks = backticks(text, least=1)
    return f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"


def backticks(text: str, least: int) -> str:
    """Return a run of backticks that none in the text can close."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    return "`" * max(least, longest + 1)
