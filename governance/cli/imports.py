# @story import-safely

"""`gov import`."""

from enum import StrEnum
from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption, WorkspaceOption
from governance.cli.output import say_as


class Side(StrEnum):
    source = "source"
    record = "record"


def import_records(
    kind: Annotated[
        str | None,
        typer.Argument(metavar="KIND", help="One of adr, spec-kit, openspec, kiro, gherkin, rules, lessons."),
    ] = None,
    path: Annotated[
        str | None, typer.Argument(metavar="PATH", help="A folder or a file, in this repository or outside it.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and write nothing.")] = False,
    move: Annotated[bool, typer.Option("--move", help="Take imported rules out of their files.")] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Bring changes and removals across too. Without KIND, from every source.")
    ] = False,
    prefer: Annotated[Side | None, typer.Option(help="With --update: which side of a clash wins.")] = None,
    workspace: WorkspaceOption = None,
    format: FormatOption = Format.text,
) -> None:
    """Turn another tool's files into records."""
    from governance.importers.commands import records as use_case
    from governance.importers.render import imported_json, imported_text
    from governance.session.state import Session

    with Session() as session:
        result = use_case.import_records(
            session, kind, path, workspace=workspace, dry_run=dry_run, move=move, update=update, prefer=prefer
        )
    say_as(format, imported_json(result), imported_text(result))
