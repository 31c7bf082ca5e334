"""A trace as Markdown, for a job's summary or a pull request's comment.

Whatever users wrote stands in code spans and fences. Escaping would not do: a host links addresses, `@names` and
`#numbers` in any other text.
"""

import re

from governance.findings import Finding
from governance.repo.text import one_line
from governance.report.findings import errors_first, place_text, tally, with_help
from governance.report.terminal import harmless
from governance.report.trace import goal_states, summary_lines
from governance.trace.result import Trace

_MOST_FINDINGS = 50


# @story ci-formats
def render(trace: Trace, everything: bool) -> str:
    shown, left_out = errors_first(trace.findings, None if everything else _MOST_FINDINGS)
    goals, more_goals = goal_states(trace, everything)
    blocks = [
        f"## gov trace: {tally(trace.findings)}",
        "\n".join(f"- {span(goal)}: {state}" for goal, state in goals),
        *more_goals,
        "; ".join(summary_lines(trace)),
        *(f"Note: {span(note)}" for note in trace.notes),
        *map(_entry, shown),
        *left_out,
    ]
    return harmless("\n\n".join(filter(None, blocks)))


def _entry(finding: Finding) -> str:
    text = with_help(finding)
    fence = _ticks(text, 3)
    return f"**{finding.severity}** {finding.code} at {span(place_text(finding))}\n\n{fence}text\n{text}\n{fence}"


def span(text: str) -> str:
    line, ticks = one_line(text), _ticks(text, 1)
    return f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"


def _ticks(text: str, least: int) -> str:
    """A run of backticks that none in the text can close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
