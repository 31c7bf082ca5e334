"""`gov spec draft` and `gov spec apply`."""

from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption
from governance.cli.output import note, progress, say, say_as, say_notes

#: The tokens of one worksheet. An agent reads it, reads the code that it names, and writes it again.
_BUDGET = 10_000


# @story draft-specs
def draft(
    path: Annotated[
        str | None, typer.Argument(metavar="[PATH]", help="Only the surfaces in this file or folder.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write the worksheet here, and do not print it."),
    ] = None,
    budget: Annotated[int, typer.Option("--budget", metavar="TOKENS", min=1, help="The size of a batch.")] = _BUDGET,
    exports: Annotated[bool, typer.Option("--exports", help="List public exports too, as for a library.")] = False,
    format: FormatOption = Format.text,
) -> None:
    """Group the unclaimed surfaces into a worksheet of stories."""
    from governance.adoption import draft as use_case
    from governance.adoption.render import draft_json, draft_text
    from governance.session.state import Session

    with Session() as session:
        drafted = use_case.draft(session, path, output, budget, exports=exports, progress=progress("parsing"))
    say_notes(drafted.notes)
    if output or format == Format.json:
        say_as(format, draft_json(drafted), draft_text(drafted))
    else:
        say(drafted.text.rstrip("\n"))
        note("\n".join(draft_text(drafted)))


# @story apply-worksheet
def apply(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The filled-in worksheet.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check it and say what would change.")] = False,
    format: FormatOption = Format.text,
) -> None:
    """Write a filled-in worksheet's specs and markers."""
    from governance.adoption import apply as use_case
    from governance.adoption.render import applied_json, applied_text
    from governance.session.state import Session

    with Session() as session:
        applied = use_case.apply(session, file, dry_run=dry_run, progress=progress("parsing"))
    say_as(format, applied_json(applied), applied_text(applied))
