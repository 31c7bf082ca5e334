"""`gov decide`."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from governance.cli.options import Format, FormatOption, LimitOption, WorkspaceOption, list_option, text_option
from governance.cli.output import note, progress, say, say_as, say_notes
from governance.errors import UsageError

if TYPE_CHECKING:
    from governance.decisions.related import Related


class Status(StrEnum):
    active = "active"
    proposed = "proposed"
    rejected = "rejected"


# @story returning-debate, record-decision
def decide(
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="A question, or what you propose to do.")] = "",
    recommend: Annotated[str | None, text_option("--recommend", "TEXT", "The answer. Records a decision.")] = None,
    wrong: Annotated[list[str] | None, list_option("--wrong", "TEXT", "What looks right, and why it is not.")] = None,
    supersedes: Annotated[list[str] | None, list_option("--supersedes", "ID", "A decision that this replaces.")] = None,
    distinct_from: Annotated[
        list[str] | None, list_option("--distinct-from", "ID", "A close match that is another question.")
    ] = None,
    file: Annotated[str | None, text_option("--file", "FILE", "Do the same for a record typed by hand.")] = None,
    id: Annotated[str | None, text_option("--id", "ID", "The new ID, if not one made from the question.")] = None,
    status: Annotated[Status | None, typer.Option("--status", help="A rejected one records a refusal.")] = None,
    context: Annotated[str | None, text_option("--context", "TEXT", "How the question arose.")] = None,
    paths: Annotated[list[str] | None, list_option("--path", "GLOB", "Where it applies.")] = None,
    limit: LimitOption = 10,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Search the decisions, or record one."""
    from governance.decisions import commands as use_case
    from governance.decisions.render import outcome_json, outcome_text
    from governance.session.state import Session

    fields = use_case.fields_of(
        question, recommend or "", wrong or (), status and status.value, context or "", paths or ()
    )
    if file and (fields or id):
        raise UsageError("`--file` reads the whole decision from that file", "leave out the question and its parts")
    if not file and "question" not in fields:
        raise UsageError("there is nothing to search for", 'give a question: gov decide "Where are secrets kept?"')
    recording = bool(file) or "recommendation" in fields
    if not recording and (len(fields) > 1 or recommend is not None or supersedes or distinct_from or id):
        raise UsageError("a decision needs a recommendation", 'add --recommend "TEXT"')

    attended = format is Format.text and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    callbacks = use_case.Callbacks(progress("embedding"), note, _ask if attended else None)
    request = use_case.DecisionRequest(
        fields,
        file=file,
        id=id,
        supersedes=supersedes or (),
        distinct_from=distinct_from or (),
        workspace=workspace,
        limit=limit,
    )
    action = use_case.record if recording else use_case.search
    with Session() as session:
        outcome = action(session, request, callbacks)
    say_as(format, outcome_json(outcome), outcome_text(outcome))
    say_notes(outcome.notes)
    raise typer.Exit(int(bool(outcome.unanswered)))


def _ask(result: "Related") -> str | None:
    from governance.decisions.commands import DISTINCT, SUPERSEDES
    from governance.decisions.render import result_text

    say(result_text(result))
    try:
        typed = input("Does the new decision [s]upersede this one, or is it [d]istinct? Anything else stops: ")
    except EOFError:
        return None
    return {"s": SUPERSEDES, "supersede": SUPERSEDES, "d": DISTINCT, "distinct": DISTINCT}.get(typed.strip().lower())
