"""`gov trace` and `gov why`."""

from typing import Annotated

import typer

from governance.check.render.formats import TRACE_FORMATS
from governance.cli.options import (
    AllOption,
    Format,
    FormatOption,
    ResultsOption,
    list_option,
    text_option,
)
from governance.cli.output import say_as


# @story staged
def trace(
    staged: Annotated[bool, typer.Option("--staged", help="Check what the next commit will hold.")] = False,
    since: Annotated[str | None, text_option("--since", "REF", "Compare with where this branch left REF.")] = None,
    stories: Annotated[list[str] | None, list_option("--story", "ID", "Show only what concerns this story.")] = None,
    goals: Annotated[list[str] | None, list_option("--goal", "ID", "The same for a goal's stories.")] = None,
    format: Annotated[
        str, typer.Option("--format", metavar="FORMAT", help=f"How to print the result: {', '.join(TRACE_FORMATS)}.")
    ] = "text",
    everything: AllOption = False,
    suggest: Annotated[bool, typer.Option("--suggest", help="Propose code for each story that has none.")] = False,
    results: ResultsOption = None,
) -> None:
    """Check the code against the records."""
    from governance.cli.run_trace import run_trace

    raise typer.Exit(
        run_trace(
            staged=staged,
            since=since,
            stories=stories or (),
            goals=goals or (),
            format=format,
            everything=everything,
            suggest=suggest,
            reports=results or (),
        )
    )


# @story why
def why(
    target: Annotated[str, typer.Argument(metavar="PATH[:LINE]", help="A file, or a line or symbol in it.")],
    format: FormatOption = Format.text,
) -> None:
    """Say what some code is for, and what binds it."""
    from governance.session.state import Session
    from governance.trace.commands import why as use_case
    from governance.trace.render.why import why_json, why_text

    with Session() as session:
        answer = use_case.why(session, target)
    say_as(format, why_json(answer), why_text(answer))
