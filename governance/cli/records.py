"""`gov check`, `show`, `list` and `schema`."""

from typing import Annotated

import typer

from governance.cli.options import AllOption, Format, FormatOption, WorkspaceOption, text_option
from governance.cli.output import note, say, say_as, say_json, say_verbatim


# @story check-records
def check(
    format: FormatOption = Format.text,
    everything: AllOption = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="First rewrite records with repaired syntax as valid YAML.")
    ] = False,
) -> None:
    """Check the records alone: their schemas, IDs and references."""
    from governance.check import records as use_case
    from governance.check.render.records import check_json, check_text
    from governance.findings import has_errors
    from governance.session.state import Session

    with Session() as session:
        if fix:
            for path in use_case.fix_syntax(session):
                note(f"fixed the YAML syntax of {path}")
        state = session.work_tree()
        findings = use_case.check(state)
    say_as(format, check_json(state.records, findings), check_text(state.records, findings, everything=everything))
    raise typer.Exit(int(has_errors(findings)))


# @story look-up
def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="An ID, STORY/SCENARIO, or KIND/ID to settle a clash.")],
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Print a record, and the records tied to it."""
    from governance.lookup import commands as lookup
    from governance.lookup.render import shown_json, shown_text
    from governance.session.state import Session

    with Session() as session:
        shown = lookup.show(session, id, workspace)
    say_as(format, shown_json(shown), shown_text(shown))


# @story look-up
def list_records(
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="goals, stories, scenarios, decisions, rules or lessons.")
    ],
    status: Annotated[str | None, text_option("--status", "STATUS", "Only this status.")] = None,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """List the records of a kind."""
    from governance.lookup import commands as lookup
    from governance.lookup.render import broken_note, listing_json, listing_text
    from governance.session.state import Session

    with Session() as session:
        listing = lookup.list_records(session, kind, status, workspace)
    if format is Format.json:
        say_json(listing_json(listing))
    else:
        say(listing_text(listing))
        if listing.broken_files:
            note(broken_note(listing))


# @story look-up
def schema(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="KIND",
            help="spec, decision, rule, lesson, settings, plan, workflow, task, lock, verdict or framework.",
        ),
    ],
    format: FormatOption = Format.json,
) -> None:
    """Print the JSON Schema of a kind of file."""
    import json

    from governance.lookup import commands as lookup

    # A schema is JSON in either format, and a `version` key does not belong in it.
    say_verbatim(json.dumps(lookup.schema(kind), indent=2))
