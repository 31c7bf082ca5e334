# @story install

"""`gov install` and `gov uninstall`."""

from typing import TYPE_CHECKING, Annotated

import typer

from governance.cli.options import Format, FormatOption
from governance.cli.output import say, say_json

if TYPE_CHECKING:
    from governance.agents.install.targets import InstallOutcome

Targets = Annotated[
    list[str], typer.Argument(metavar="TARGET...", help="claude, codex, gemini, cursor, copilot, agents-md or git.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the diff, and write nothing.")]


def install(
    targets: Targets,
    memory: Annotated[
        bool | None, typer.Option("--memory/--no-memory", help="Keep what the agent's conversations learn, or stop.")
    ] = None,
    dry_run: DryRun = False,
    format: FormatOption = Format.text,
) -> None:
    """Wire gov into an agent, or into git's commit hook."""
    from governance.agents.install import targets as wiring
    from governance.repo.repository import discover

    outcome = wiring.install(discover(), targets, dry_run=dry_run, memory=memory)
    _show(outcome, dry_run, format, "already installed", "next: commit what changed, and run `gov doctor`")


def uninstall(targets: Targets, dry_run: DryRun = False, format: FormatOption = Format.text) -> None:
    """Take out what `gov install` put in."""
    from governance.agents.install import targets as wiring
    from governance.repo.repository import discover

    _show(wiring.uninstall(discover(), targets, dry_run=dry_run), dry_run, format, "nothing to uninstall")


def _show(outcome: "InstallOutcome", dry_run: bool, format: Format, idle: str, *closing: str) -> None:
    notes = [f"note: {note}" for note in outcome.notes]
    if format is Format.json:
        changes = [{"path": path, "change": change} for path, change in outcome.changes.items()]
        say_json({"dry_run": dry_run, "changes": changes, "diff": "\n".join(outcome.diff), "notes": outcome.notes})
    elif not outcome.changes:
        say([idle, *notes])
    elif dry_run:
        say([*outcome.diff, *notes])
    else:
        say([*(f"{change} {path}" for path, change in outcome.changes.items()), *notes, *closing])
