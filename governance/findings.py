"""The one finding type, and the table of its codes."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

ERROR = "error"
WARNING = "warning"
OFF = "off"

#: The one code that a marker can name.
COPY = "duplicate-code"
#: The `detail` of a doubtful finding that no setting can make an error.
DOUBT = "doubt"

#: Each code's default severity and meaning.
CODES: dict[str, tuple[str, str]] = {
    "invalid": (ERROR, "A record breaks its schema."),
    "duplicate-id": (ERROR, "An ID has two homes."),
    "broken-ref": (ERROR, "A reference or successor chain dangles or loops."),
    "gap": (ERROR, "An active or done story has no code."),
    "drift": (ERROR, "A definition serves no story."),
    "unclaimed": (WARNING, "A new way into the product names no story."),
    "unknown-id": (ERROR, "A marker names nothing."),
    "bad-marker": (ERROR, "A marker is malformed."),
    "untested": (ERROR, "A scenario has no test."),
    "failing": (ERROR, "A scenario's test failed or was skipped."),
    "stale": (ERROR, "A done story's meaning changed since it was stamped."),
    "wrong-pattern": (ERROR, "Code does what a decision ruled out."),
    "rule-violation": (ERROR, "Code breaks a rule."),
    "dead-detector": (ERROR, "A detector misses its bad example, matches its good one, or cannot run."),
    "unsearched-decision": (ERROR, "A decision was added without a search of the others."),
    "no-wrong-pattern": (WARNING, "A decision does not say what to avoid."),
    "duplicate-rule": (ERROR, "Two rules have the same text."),
    COPY: (ERROR, "A function is an exact or renamed copy of another."),
    "dead-path": (WARNING, "A glob matches nothing."),
    "deleted-decision": (ERROR, "A decision was deleted instead of deprecated."),
    "lifecycle": (ERROR, "A record's status went backwards."),
    "locked-test": (ERROR, "A locked test changed."),
    "unplanned": (ERROR, "A plan's action names no story of its task, or a task's story has no action."),
    "out-of-scope": (WARNING, "A task changes the code of a story outside it."),
    "unparsed": (WARNING, "A source file could not be read in full."),
    "baseline-unused": (WARNING, "A baseline entry excuses nothing."),
    "decision-rewritten": (WARNING, "An active decision was changed in place."),
    "exemption-added": (WARNING, "A check was loosened."),
}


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
    severity = WARNING if doubtful else CODES[code][0]
    return Finding(code, severity, *place, subject, message, help, detail)


def with_severities(findings: Iterable[Finding], severities: Mapping[str, str]) -> list[Finding]:
    """Apply the `severity:` setting. It cannot make a guess block, where the code blocks only when certain."""
    guesses = (("drift", ERROR), ("unsearched-decision", ERROR), (COPY, ERROR))
    severities = {code: level for code, level in severities.items() if (code, level) not in guesses}
    graded = []
    for item in findings:
        level = severities.get(item.code, item.severity)
        if level == item.severity or (level == ERROR and item.detail == DOUBT):
            graded.append(item)
        elif level != OFF:
            graded.append(item._replace(severity=level))
    return graded


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(set(findings), key=lambda f: (f.path, f.line, f.column, f.code, f.subject, f))


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(f.severity == ERROR for f in findings)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A hint that names the nearest choice, or nothing when none is near."""
    from difflib import get_close_matches

    spelled = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold(), spelled, n=1, cutoff=0.7)
    return f"did you mean `{spelled[near[0]]}`?" if near else ""


def nearest_or_all(word: str, choices: Collection[str]) -> str:
    """The remedy for a word that is none of the choices."""
    return did_you_mean(word, choices) or f"use one of: {', '.join(choices)}"


def located(item: Finding) -> str:
    """A finding as an error's message."""
    return f"{item.path}:{item.line}:{item.column}: {item.message}"
