"""`gov memory`."""

from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption, LimitOption, WorkspaceOption, list_option, text_option
from governance.cli.output import note, pass_on, say, say_as, say_json, say_notes
from governance.errors import UsageError

_Roots = Annotated[list[str] | None, list_option("--root", "FOLDER", "Where this repository was then.")]
_NoModel = Annotated[bool, typer.Option("--no-model", help="Use the rules alone, even if a model is set.")]


# @story memory-recall
def search(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="A question. Without one, the newest slices.")] = "",
    limit: LimitOption = 10,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Search what earlier conversations learned."""
    from governance.memory.commands import search as use_case
    from governance.memory.render.search import found_json, found_text
    from governance.session.state import Session

    with Session() as session:
        found = use_case.search(session, query, limit, workspace)
    say_as(format, found_json(found), found_text(found))
    say_notes(found.notes)


# @story memory-recall
def forget(
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID...", help="A slice's ID, or its beginning.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every slice, and every run kept for replay.")] = False,
    format: FormatOption = Format.text,
) -> None:
    """Delete slices for good. Extracting again does not bring them back."""
    from governance.memory.commands import search as use_case
    from governance.memory.render.search import forgotten_text
    from governance.session.state import Session

    if bool(ids) == everything:
        raise UsageError("give either IDs or `--all`", "`gov memory search` shows the IDs")
    with Session() as session:
        slices, notes = use_case.forget(session, ids or (), everything=everything)
    say_as(format, {"forgotten": [slice.id for slice in slices]}, forgotten_text(slices))
    say_notes(notes)


# @story memory-share
def sync(format: FormatOption = Format.text) -> None:
    """Send and receive what is new in the shared memory."""
    from governance.memory.commands import sync as use_case
    from governance.session.state import Session

    with Session() as session:
        synced = use_case.sync(session)
    say_as(format, synced._asdict(), [f"sent {synced.sent:,}, received {synced.received:,}"])


# @story memory-extract
def extract(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="A Claude Code, Codex or plain JSONL file.")],
    roots: _Roots = None,
    no_model: _NoModel = False,
    format: FormatOption = Format.text,
) -> None:
    """Keep what the conversations in these transcripts learned."""
    from governance.memory.commands import extract as use_case
    from governance.memory.render.extract import extracted_json, extracted_text
    from governance.session.state import Session

    with Session() as session:
        extracted = use_case.extract(session, files, roots or (), use_model=not no_model)
    if format is Format.json:
        say_json(extracted_json(extracted))
    elif extracted.files:
        say(extracted_text(extracted))
    say_notes(extracted.notes)
    for error in extracted.errors:
        note(f"error: {error.message}\n  help: {error.help}")
    raise typer.Exit(2 if extracted.errors else 0)


# @story memory-verify
def verify(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Transcripts, as .jsonl files at any depth.")],
    labels: Annotated[str | None, text_option("--labels", "FILE", "A table of which slices were relevant.")] = None,
    roots: _Roots = None,
    no_model: _NoModel = False,
    format: FormatOption = Format.text,
) -> None:
    """Show what past prompts would have been handed.

    It prints TSV, which also says whether each slice was then used.
    """
    from governance.memory.commands import verify as use_case
    from governance.memory.render.verify import verified_json, verified_summary, verified_tsv
    from governance.session.state import Session

    with Session() as session:
        verified = use_case.verify(session, folder, labels, roots or (), use_model=not no_model)
    if format is Format.json:
        say_json(verified_json(verified))
        return
    say(verified_tsv(verified))
    for text in verified_summary(verified):
        note(text)
    say_notes(verified.notes)


# @story memory-replay
def replay(
    command: Annotated[list[str], typer.Argument(metavar="-- COMMAND...", help="The command, run without a shell.")],
    inputs: Annotated[
        list[str] | None, list_option("--input", "GLOB", "What it reads, if not every file that git does not ignore.")
    ] = None,
) -> None:
    """Run a command, or reuse its output if its inputs are the same."""
    from governance.memory.replay import replay as replay_or_run

    outcome = replay_or_run(command, inputs or [], pass_on)
    note(f"gov: {outcome.account}")
    raise typer.Exit(outcome.code)
