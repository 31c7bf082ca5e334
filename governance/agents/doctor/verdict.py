"""What one check found."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

OK, WARNING, ERROR = "ok", "warning", "error"
_MAX_NAMED = 5


class Verdict(NamedTuple):
    check: str
    status: str
    message: str
    #: How to fix it.
    help: str = ""


def short_list(names: Sequence[str]) -> str:
    """Return the first few names, followed by a count of the rest."""
    text = ", ".join(names[:_MAX_NAMED])
    if len(names) > _MAX_NAMED:
        text += f" and {len(names) - _MAX_NAMED} more"
    return text


def verdicts_text(verdicts: Sequence[Verdict]) -> Iterator[str]:
    for verdict in verdicts:
        yield f"{verdict.status:<8}{verdict.check}: {verdict.message}"
        if verdict.help:
            yield f"{'':<8}  help: {verdict.help}"
