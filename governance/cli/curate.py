"""`gov curate`."""

from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption, text_option
from governance.cli.output import note, progress, say_as
from governance.errors import UsageError


# @story curate
def curate(
    everything: Annotated[bool, typer.Option("--all", help="List every item, not only the first ten.")] = False,
    dismiss: Annotated[
        str | None, text_option("--dismiss", "KEY", "Set this item aside until its records change.")
    ] = None,
    reason: Annotated[str | None, text_option("--reason", "TEXT", "Why it needs no action.")] = None,
    format: FormatOption = Format.text,
) -> None:
    """List the records that contradict or repeat each other, or have gone stale."""
    from governance.curation import commands
    from governance.curation.render import curation_json, curation_text
    from governance.session.state import Session

    why = (reason or "").strip()
    if (dismiss is None) != (not why):
        raise UsageError("`--dismiss KEY` and `--reason TEXT` go together", "give both; the reason is committed")
    with Session() as session:
        if dismiss is None:
            result = commands.curate(session, progress("indexing"), note)
            say_as(format, curation_json(result), curation_text(result, everything=everything))
        else:
            path = commands.dismiss(session, dismiss.strip(), why)
            say_as(format, {"dismissed": dismiss, "path": path}, f"dismissed until its records change; commit {path}")
