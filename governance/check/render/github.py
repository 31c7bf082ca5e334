"""A trace as GitHub Actions workflow commands, which annotate a pull request's lines."""

from collections import Counter
from collections.abc import Iterator, Sequence

from governance.findings import Finding
from governance.trace.render.findings import errors_first, place_text, tally, with_help
from governance.trace.render.summary import summary_lines
from governance.trace.result import Trace
from governance.util.terminal import escape_controls

_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_MAX_ANNOTATIONS = 200
#: GitHub turns only this many commands of each level into annotations, in one step. The rest stay in the log.
_SHOWN_OF_A_LEVEL = 10


# @story ci-formats
def render(trace: Trace, everything: bool) -> str:
    shown, left_out = errors_first(trace.findings, None if everything else _MAX_ANNOTATIONS)
    notes = [*_unseen(shown), *left_out, *trace.notes]
    notices = [f"::notice title=gov::{_escaped(note, _IN_MESSAGE)}" for note in notes]
    return "\n".join([*map(_annotation, shown), *notices, *summary_lines(trace), tally(trace.findings)])


def _unseen(findings: Sequence[Finding]) -> Iterator[str]:
    """Yield a note for each level that has more findings than GitHub annotates."""
    for severity, count in Counter(finding.severity for finding in findings).items():
        if count > _SHOWN_OF_A_LEVEL:
            yield f"GitHub annotates the first {_SHOWN_OF_A_LEVEL} {severity}s; this step's log has {count}"


def _annotation(finding: Finding) -> str:
    given = {"file": finding.path, "line": finding.line, "col": finding.column, "title": f"gov {finding.code}"}
    properties = ",".join(f"{name}={_escaped(str(value), _IN_PROPERTY)}" for name, value in given.items() if value)
    # The log shows the message alone, so it repeats the place.
    message = _escaped(f"{place_text(finding)}: {with_help(finding)}", _IN_MESSAGE)
    return f"::{finding.severity} {properties}::{message}"


def _escaped(text: str, escapes: dict[int, str]) -> str:
    return escape_controls(text).translate(escapes)
