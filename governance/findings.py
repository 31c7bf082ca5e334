"""The one finding type."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from governance.finding_codes import CODES, COPY, ERROR, OFF, WARNING

#: The `detail` of a doubtful finding that no setting can make an error.
DOUBT = "doubt"
#: These codes block only when they are certain, so a setting of `error` leaves their warnings as they are.
_BLOCK_ONLY_WHEN_CERTAIN = ("drift", "unsearched-decision", COPY)


class Finding(NamedTuple):
    code: str
    severity: str
    path: str
    line: int
    column: int
    subject: str
    message: str
    help: str
    #: Tells apart findings that share a code, path and subject, without depending on line numbers.
    detail: str = ""


def finding(
    code: str,
    place: tuple[str, int, int],
    subject: str,
    message: str,
    help: str,
    *,
    doubtful: bool = False,
    detail: str = "",
) -> Finding:
    """Make a finding at (path, line, column). A doubtful one only warns."""
    severity = WARNING if doubtful else CODES[code].level
    path, line, column = place
    return Finding(
        code=code,
        severity=severity,
        path=path,
        line=line,
        column=column,
        subject=subject,
        message=message,
        help=help,
        detail=detail,
    )


def with_severities(findings: Iterable[Finding], severities: Mapping[str, str]) -> list[Finding]:
    """Return the findings with the `severity:` setting applied. It cannot turn a guess into an error."""
    graded = []
    for item in findings:
        level = severities.get(item.code, item.severity)
        may_be_guess = item.code in _BLOCK_ONLY_WHEN_CERTAIN or item.detail == DOUBT
        if level == item.severity or (level == ERROR and may_be_guess):
            graded.append(item)
        elif level != OFF:
            graded.append(item._replace(severity=level))
    return graded


def as_warning(item: Finding, reason: str) -> Finding:
    """Return an error as a warning whose help says why it does not block. A warning is returned as it is."""
    if item.severity != ERROR:
        return item
    return item._replace(severity=WARNING, help=f"{item.help}\n{reason}, so it does not block")


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Return the findings sorted by place, without repeats."""
    return sorted(set(findings), key=lambda item: (item.path, item.line, item.column, item.code, item.subject, item))


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(item.severity == ERROR for item in findings)


def nearest_choice(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that is nearest to a word, or None when none is near."""
    from difflib import get_close_matches

    spelled = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold(), spelled, n=1, cutoff=0.7)
    return spelled[near[0]] if near else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A hint that names the nearest choice, or nothing when none is near."""
    choice = nearest_choice(word, choices)
    return "" if choice is None else f"did you mean `{choice}`?"


def nearest_or_all(word: str, choices: Collection[str]) -> str:
    """Return the help for a word that is none of the choices."""
    return did_you_mean(word, choices) or f"use one of: {', '.join(choices)}"


def located(item: Finding) -> str:
    """Return a finding's place and message, for use as an error's message."""
    return f"{item.path}:{item.line}:{item.column}: {item.message}"
