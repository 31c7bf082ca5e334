"""`gov inventory`."""

from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption, LimitOption, WorkspaceOption, list_option, text_option
from governance.cli.output import note, progress, say, say_json, say_notes


# @story inventory
def inventory(
    need: Annotated[str, typer.Argument(metavar="TEXT", help="What you need, in a sentence.")],
    paths: Annotated[list[str] | None, list_option("--path", "PATH", "Favour code near here.")] = None,
    write: Annotated[str | None, text_option("--write", "FILE", "Save it as Markdown, with shared helpers.")] = None,
    limit: LimitOption = 10,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Find the functions, classes and components that exist already."""
    from governance.reuse.commands import inventory as use_case
    from governance.reuse.render.inventory import inventory_json, inventory_text
    from governance.session.state import Session

    with Session() as session:
        found = use_case.inventory(
            session, need, paths or (), limit=limit, workspace=workspace, progress=progress("indexing"), announce=note
        )
        written = None if write is None else use_case.save(session, found, write)
    if format is Format.json:
        say_json(inventory_json(found, written))
        return
    say_notes(found.notes)
    say(inventory_text(found, written))
