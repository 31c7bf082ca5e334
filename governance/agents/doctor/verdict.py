"""What one check found."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

OK, WARNING, ERROR = "ok", "warning", "error"


class Verdict(NamedTuple):
    check: str
    status: str
    message: str
    #: How to fix it.
    help: str = ""


def verdicts_text(verdicts: Sequence[Verdict]) -> Iterator[str]:
    for verdict in verdicts:
        yield f"{verdict.status:<8}{verdict.check}: {verdict.message}"
        if verdict.help:
            yield f"{'':<8}  help: {verdict.help}"
