"""What one check found."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

OK, WARNING, ERROR = "ok", "warning", "error"
_MAX_NAMED = 5


class Verdict(NamedTuple):
    check: str
    status: str
    message: str
    #: The cure.
    help: str = ""


def some(names: Sequence[str]) -> str:
    more = len(names) - _MAX_NAMED
    return ", ".join(names[:_MAX_NAMED]) + (f" and {more} more" if more > 0 else "")


def verdicts_text(verdicts: Sequence[Verdict]) -> Iterator[str]:
    for verdict in verdicts:
        yield f"{verdict.status:<8}{verdict.check}: {verdict.message}"
        if verdict.help:
            yield f"{'':<8}  help: {verdict.help}"
