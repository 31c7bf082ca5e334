"""A trace as Markdown, for a job's summary or a pull request's comment.

Whatever users wrote stands in code spans and fences. Escaping would not do: a host links addresses, `@names` and
`#numbers` in any other text.
"""

from governance.findings import Finding
from governance.trace.render.findings import errors_first, place_text, tally, with_help
from governance.trace.render.summary import goal_states, summary_lines
from governance.trace.result import Trace
from governance.util.markdown import backticks, span
from governance.util.terminal import escape_controls

_MAX_FINDINGS = 50


# @story ci-formats
def render(trace: Trace, everything: bool) -> str:
    shown, left_out = errors_first(trace.findings, None if everything else _MAX_FINDINGS)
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
    return escape_controls("\n\n".join(filter(None, blocks)))


def _entry(finding: Finding) -> str:
    text = with_help(finding)
    fence = backticks(text, 3)
    return f"**{finding.severity}** {finding.code} at {span(place_text(finding))}\n\n{fence}text\n{text}\n{fence}"
