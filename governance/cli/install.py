# @story install

"""`gov install` and `gov uninstall`."""

from typing import TYPE_CHECKING, Annotated

import typer

from governance.cli.options import Format, FormatOption
from governance.cli.output import say, say_json

if TYPE_CHECKING:
    from governance.agents.install.targets import InstallOutcome

_TARGETS_HELP = "claude, codex, gemini, cursor, copilot, opencode, agents-md or git."
Targets = Annotated[list[str], typer.Argument(metavar="TARGET...", help=_TARGETS_HELP)]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the diff, and write nothing.")]


def install(
    targets: Targets,
    memory: Annotated[
        bool | None, typer.Option("--memory/--no-memory", help="Keep what the agent's conversations learn, or stop.")
    ] = None,
    mcp: Annotated[
        bool | None, typer.Option("--mcp/--no-mcp", help="Register gov's MCP server with the agent, or take it out.")
    ] = None,
    dry_run: DryRun = False,
    format: FormatOption = Format.text,
) -> None:
    """Wire gov into an agent, or into git's commit hook."""
    from governance.agents.install import targets as wiring
    from governance.repo.repository import discover

    outcome = wiring.install(discover(), targets, dry_run=dry_run, memory=memory, mcp=mcp)
    _show(outcome, dry_run, format, "already installed", "next: commit what changed, and run `gov doctor`")


def uninstall(targets: Targets, dry_run: DryRun = False, format: FormatOption = Format.text) -> None:
    """Take out what `gov install` put in."""
    from governance.agents.install import targets as wiring
    from governance.repo.repository import discover

    _show(wiring.uninstall(discover(), targets, dry_run=dry_run), dry_run, format, "nothing to uninstall")


def _show(outcome: "InstallOutcome", dry_run: bool, format: Format, idle: str, *closing: str) -> None:
    from governance.agents.install.render import changes_text, notes_text, outcome_data

    if format is Format.json:
        say_json({"dry_run": dry_run, **outcome_data(outcome)})
    elif not outcome.changes:
        say([idle, *notes_text(outcome)])
    elif dry_run:
        say([*outcome.diff, *notes_text(outcome)])
    else:
        say([*changes_text(outcome), *notes_text(outcome), *closing])
