"""`gov surfaces`."""

from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption, list_option
from governance.cli.output import progress, say_as


# @story surfaces
def surfaces(
    path: Annotated[
        str | None, typer.Argument(metavar="[PATH]", help="Only those handled or registered in this file or folder.")
    ] = None,
    unclaimed: Annotated[bool, typer.Option("--unclaimed", help="Only those that nothing claims.")] = False,
    stories: Annotated[list[str] | None, list_option("--story", "ID", "Only those of this story.")] = None,
    format: FormatOption = Format.text,
) -> None:
    """List the routes, pages, commands, tools, jobs and programs, each with its story."""
    from governance.session.state import Session
    from governance.trace.commands.surfaces import list_surfaces
    from governance.trace.render.surfaces import surfaces_json, surfaces_text

    with Session() as session:
        listed = list_surfaces(
            session, path, unclaimed=unclaimed, story_ids=stories or (), progress=progress("parsing")
        )
    say_as(format, surfaces_json(listed), surfaces_text(listed, is_filtered=bool(path or unclaimed or stories)))
