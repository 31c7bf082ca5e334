"""`gov spec`."""

from enum import StrEnum
from typing import Annotated

import typer

from governance.cli.options import (
    Format,
    FormatOption,
    ResultsOption,
    StoryArgument,
    WorkspaceOption,
    list_option,
    text_option,
)
from governance.cli.output import say_as


class NewStatus(StrEnum):
    planned = "planned"
    active = "active"


# @story new-story
def new(
    id: Annotated[str, typer.Argument(metavar="ID", help="The story's ID, or a sentence to make one from.")],
    want: Annotated[str | None, text_option("--want", "TEXT", "What is wanted.")] = None,
    who: Annotated[str | None, text_option("--as", "TEXT", "Who wants it.")] = None,
    so_that: Annotated[str | None, text_option("--so-that", "TEXT", "Why.")] = None,
    given: Annotated[list[str] | None, list_option("--given", "TEXT", "A first scenario's setting.")] = None,
    when: Annotated[list[str] | None, list_option("--when", "TEXT", "Its action.")] = None,
    then: Annotated[list[str] | None, list_option("--then", "TEXT", "Its outcome.")] = None,
    goal: Annotated[
        str | None,
        text_option("--goal", "TEXT", "A new goal, or the text or ID of one to add to."),
    ] = None,
    file: Annotated[str | None, text_option("--file", "FILE", "The spec to make or add to.")] = None,
    status: Annotated[NewStatus, typer.Option("--status", help="An active story needs code.")] = NewStatus.planned,
    paths: Annotated[list[str] | None, list_option("--path", "GLOB", "Files that serve it.")] = None,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Write a new story. It is planned, so it can be committed before its code."""
    from governance.session.state import Session
    from governance.spec.new import StoryRequest, new_story
    from governance.spec.render import new_story_text

    request = StoryRequest(
        id,
        want=want,
        who=who,
        so_that=so_that,
        goal=goal,
        file=file,
        status=status.value,
        paths=paths or (),
        workspace=workspace,
        given=given or (),
        when=when or (),
        then=then or (),
    )
    with Session() as session:
        story = new_story(session, request)
    say_as(format, story._asdict(), new_story_text(story))


# @story markers
def link(
    story: StoryArgument,
    targets: Annotated[
        list[str],
        typer.Argument(metavar="TARGET...", help="PATH, PATH:SYMBOL, PATH:LINE, or a surface such as 'GET /orders'."),
    ],
    format: FormatOption = Format.text,
) -> None:
    """Mark code as serving a story."""
    from governance.session.state import Session
    from governance.spec import link as use_case
    from governance.spec.render import marked_json, marked_text

    with Session() as session:
        marked = use_case.link(session, story, targets)
    say_as(format, marked_json(marked), marked_text(marked))


# @story acceptance-tests
def tests(
    story: StoryArgument,
    framework: Annotated[
        str | None, text_option("--framework", "NAME", "pytest, vitest, jest, playwright, go or gherkin; else guessed.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="FILE", help="The file to make or add to.")
    ] = None,
    scenarios: Annotated[list[str] | None, list_option("--scenario", "ID", "Write only this one's test.")] = None,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Write a failing test for each scenario that has none."""
    from governance.session.state import Session
    from governance.spec.acceptance import write_tests
    from governance.spec.render import written_text

    with Session() as session:
        written = write_tests(session, story, framework, output, workspace, only=scenarios or ())
    say_as(format, written._asdict(), written_text(written, is_narrowed=bool(scenarios)))


# @story done
def done(
    story: StoryArgument,
    results: ResultsOption = None,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
) -> None:
    """Check that a story has code and tests, and stamp it."""
    from governance.session.state import Session
    from governance.spec import done as spec_done
    from governance.spec.render import stamped_text

    with Session() as session:
        stamped = spec_done.done(session, story, results or (), workspace)
    say_as(format, stamped._asdict(), stamped_text(stamped))
