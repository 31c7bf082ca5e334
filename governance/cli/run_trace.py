"""Runs `gov trace` once its flags are known. The commit hook comes straight here, without Typer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from governance.check.comparison import Comparison
from governance.check.render.formats import EXPORTS, TRACE_FORMATS, exported
from governance.cli.output import progress, say, say_json, say_verbatim
from governance.errors import UsageError
from governance.findings import has_errors, nearest_or_all
from governance.session.state import Session

if TYPE_CHECKING:
    from governance.trace.result import Trace


# @story staged
def run_trace(
    *,
    staged: bool = False,
    since: str | None = None,
    stories: Sequence[str] = (),
    goals: Sequence[str] = (),
    format: str = "text",
    everything: bool = False,
    suggest: bool = False,
    reports: Sequence[str] = (),
) -> int:
    """Print a trace in the given format, and return the exit code."""
    if format not in TRACE_FORMATS:
        raise UsageError(f"unknown format `{format}`", nearest_or_all(format, TRACE_FORMATS))
    if suggest and format in EXPORTS:
        raise UsageError(f"`--suggest` has no {format} form", "use `--format text` or `--format json`")
    with Session() as session, Comparison(session, staged=staged, since=since, progress=progress("parsing")) as both:
        # These are imported only now, while another core parses the staged files.
        from governance.check.trace import trace_of
        from governance.trace.render.summary import trace_json, trace_text

        result = trace_of(both, stories=stories, goals=goals, reports=reports)
        if suggest:
            _say_with_suggestions(session, result, format, everything)
        elif format == "json":
            say_json(trace_json(result))
        elif format in EXPORTS:
            say_verbatim(exported(format, result, everything))
        else:
            say(trace_text(result, everything=everything))
    return int(has_errors(result.findings))


# @story suggest-links
def _say_with_suggestions(session: Session, result: "Trace", format: str, everything: bool) -> None:
    from governance.reuse.commands.suggest import suggest
    from governance.reuse.render.inventory import suggestions_json, suggestions_text
    from governance.trace.render.summary import trace_json, trace_text

    suggestions = suggest(session, result, progress("indexing"))
    if format == "json":
        say_json(trace_json(result) | suggestions_json(suggestions))
    else:
        say(trace_text(result, everything=everything))
        say(suggestions_text(suggestions))
