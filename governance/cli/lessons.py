"""`gov lesson`."""

from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption, WorkspaceOption, list_option, text_option
from governance.cli.output import say_as

_Id = Annotated[str, typer.Argument(metavar="ID", help="The lesson.")]


# @story stays-corrected
def add(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What to do instead.")],
    mistake: Annotated[str, text_option("--mistake", "TEXT", "What went wrong.")] = "",
    steps: Annotated[list[str] | None, list_option("--step", "STEP", "A step at which it applies.")] = None,
    paths: Annotated[list[str] | None, list_option("--path", "GLOB", "Where it applies.")] = None,
    date: Annotated[str | None, text_option("--date", "DATE", "When it happened, if not today.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Write a lesson even if it looks like a repeat.")] = False,
    repeat_of: Annotated[str | None, text_option("--repeat-of", "ID", "The lesson or rule that it repeats.")] = None,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Record a correction, or a repeat of one."""
    from governance.lessons import add as lessons
    from governance.lessons.render import added_json, added_text
    from governance.session.state import Session

    correction = lessons.Correction(
        text,
        mistake=mistake,
        steps=steps or (),
        paths=paths or (),
        date=date,
        new=new,
        repeat_of=repeat_of,
        workspace=workspace,
    )
    with Session() as session:
        added = lessons.add(session, correction)
    say_as(format, added_json(added), added_text(added))


# @story stays-corrected
def promote(
    lesson: _Id,
    id: Annotated[str | None, text_option("--id", "ID", "The rule's ID, if not the lesson's.")] = None,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Make a lesson a binding rule."""
    from governance.lessons import remove as lesson_removal
    from governance.lessons.render import promoted_text, record_json
    from governance.session.state import Session

    with Session() as session:
        old, rule = lesson_removal.promote(session, lesson, workspace, id)
    say_as(format, {**record_json(rule), "lesson": record_json(old)}, promoted_text(old, rule))


# @story stays-corrected
def drop(lesson: _Id, format: FormatOption = Format.text, workspace: WorkspaceOption = None) -> None:
    """Delete a lesson."""
    from governance.lessons import remove as lesson_removal
    from governance.lessons.render import dropped_text, record_json
    from governance.session.state import Session

    with Session() as session:
        dropped = lesson_removal.drop(session, lesson, workspace)
    say_as(format, record_json(dropped), dropped_text(dropped))
