"""Puts users' text into Markdown, so that it stays text."""

import re

from governance.util.words import one_line


def span(text: str) -> str:
    line, ticks = one_line(text), backticks(text, 1)
    return f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"


def backticks(text: str, least: int) -> str:
    """A run of backticks that none in the text can close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
