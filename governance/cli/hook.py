"""The help for `gov hook`."""

from typing import Annotated

import typer

from governance.cli.options import text_option


# @story hook-never-blocks
def hook(
    agent: Annotated[str, typer.Argument(metavar="AGENT", help="claude, codex, gemini, cursor, copilot or opencode.")],
    event: Annotated[str, text_option("--event", "NAME", "The event, if its payload does not name it.")] = "",
    memory: Annotated[bool, typer.Option("--memory", help="Extract when a conversation ends or compacts.")] = False,
) -> None:
    """Answer an agent's event, read from standard input."""
    from governance.cli.run_hook import run_hook

    run_hook([agent, "--event", event, *(["--memory"] if memory else [])])
