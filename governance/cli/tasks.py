"""`gov task`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from governance.cli.options import Format, FormatOption, TaskOption, list_option, text_option
from governance.cli.output import note, say_as, say_verbatim
from governance.errors import UsageError

if TYPE_CHECKING:
    from governance.session.state import Session
    from governance.workflow.model import TaskStatus

_Stories = Annotated[list[str] | None, list_option("--story", "ID", "A story that it serves.")]
_Force = Annotated[bool, typer.Option("--force", help="Override the gates. It needs --reason, and is recorded.")]
_Reason = Annotated[str | None, text_option("--reason", "TEXT", "Why the override is right.")]


# @story task-loop
def start(
    title: Annotated[str, typer.Argument(metavar="TITLE", help="What is to be done.")],
    stories: _Stories = None,
    workflow: Annotated[
        str | None, text_option("--workflow", "NAME", "light (the default), fix, full or your own.")
    ] = None,
    plan: Annotated[str | None, text_option("--plan", "FILE", "A plan that is made already: YAML or Markdown.")] = None,
    format: FormatOption = Format.text,
) -> None:
    """Open a task on this branch, and print its first briefing."""
    from governance.workflow import plans
    from governance.workflow import start as use_case

    def started(session: "Session") -> "TaskStatus":
        draft = plans.read_draft(session.repository, plan) if plan is not None else None
        return use_case.start(session, title, story_ids=stories or (), workflow=workflow, draft=draft)

    _show(started, format)


# @story task-loop
def next_step(
    force: _Force = False, reason: _Reason = None, task_id: TaskOption = None, format: FormatOption = Format.text
) -> None:
    """Check this step's gates, and print the next briefing."""
    from governance.workflow import steps as use_case

    why = _force_reason(reason, force=force)
    raise typer.Exit(_show(lambda session: use_case.advance(session, task_id, force_reason=why, announce=note), format))


# @story task-loop
def status(task_id: TaskOption = None, format: FormatOption = Format.text) -> None:
    """Show a task's steps, times and overrides."""
    from governance.workflow import status as use_case

    _show(lambda session: use_case.task_status(session, task_id), format)


# @story task-list
def list_tasks(
    everything: Annotated[bool, typer.Option("--all", help="Also list the closed tasks.")] = False,
    format: FormatOption = Format.text,
) -> None:
    """List the open tasks, on this branch and the others."""
    from governance.session.state import Session
    from governance.workflow import listing as use_case
    from governance.workflow.render.listing import list_json, list_text

    with Session() as session:
        listing = use_case.list_tasks(session, closed_too=everything)
    say_as(format, list_json(listing), list_text(listing))


# @story task-loop
def approve(task_id: TaskOption = None, format: FormatOption = Format.text) -> None:
    """Give a person's approval to the work as it stands."""
    from governance.workflow import answers as use_case

    _show(lambda session: use_case.approve(session, task_id), format)


# @story task-run
def send_back(
    reason: Annotated[str | None, text_option("--reason", "TEXT", "What must change.")] = None,
    task_id: TaskOption = None,
    format: FormatOption = Format.text,
) -> None:
    """Return the work instead of approving it."""
    from governance.workflow import answers as use_case

    why = _required_reason(reason)
    raise typer.Exit(_show(lambda session: use_case.send_back(session, task_id, why), format))


# @story task-run
def run(
    title: Annotated[str | None, typer.Argument(metavar="[TITLE]", help="Start this task first.")] = None,
    stories: _Stories = None,
    workflow: Annotated[
        str | None, text_option("--workflow", "NAME", "With a title: the workflow, if not full.")
    ] = None,
    timeout: Annotated[int | None, typer.Option("--timeout", metavar="SECONDS", min=1, help="For each agent.")] = None,
    max_cost: Annotated[
        float | None, typer.Option("--max-cost", metavar="USD", min=0.0001, help="For the task.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the commands, and run none.")] = False,
    task_id: TaskOption = None,
    format: FormatOption = Format.text,
) -> None:
    """Drive a task with a fresh agent for each step."""
    from governance.session.state import Session
    from governance.workflow import run as use_case
    from governance.workflow.render.status import planned_json, planned_text

    request = use_case.RunRequest(
        title=title, stories=stories or (), workflow=workflow, task_id=task_id, timeout=timeout, max_cost=max_cost
    )
    if not dry_run:
        raise typer.Exit(_show(lambda session: use_case.run(session, request, note), format))
    with Session() as session:
        planned = use_case.dry_run(session, request)
    say_as(format, planned_json(planned), planned_text(planned))


# @story test-lock
def unlock(reason: _Reason = None, task_id: TaskOption = None, format: FormatOption = Format.text) -> None:
    """Let the locked tests be changed. It is recorded."""
    from governance.workflow import answers as use_case

    why = _required_reason(reason)
    _show(lambda session: use_case.unlock(session, task_id, why), format)


# @story task-loop
def close(
    force: _Force = False, reason: _Reason = None, task_id: TaskOption = None, format: FormatOption = Format.text
) -> None:
    """Pass the last step, or with --force give the task up."""
    from governance.workflow import steps as use_case

    why = _force_reason(reason, force=force)
    raise typer.Exit(_show(lambda session: use_case.close(session, task_id, force_reason=why, announce=note), format))


def _show(action: "Callable[[Session], TaskStatus]", format: Format) -> int:
    """Act, and print where the task then stands. Returns the exit code of a command that checks gates."""
    from governance.session.state import Session
    from governance.workflow.render.status import moved_text, status_json, status_text

    with Session() as session:
        result = action(session)
    lines = moved_text(result) if result.message else status_text(result)
    say_as(format, status_json(result), lines)
    if result.briefing and format is Format.text:
        say_verbatim(f"\n{result.briefing}")
    return 1 if result.missing else 0


def _force_reason(reason: str | None, *, force: bool) -> str | None:
    """Return the reason for `--force`, or None without that flag."""
    if force:
        return _required_reason(reason)
    if reason is not None:
        raise UsageError("`--reason` goes with `--force`", "add `--force`, or leave the reason out")
    return None


def _required_reason(reason: str | None) -> str:
    """Return the reason, stripped. It is recorded in the task, so it must not be blank."""
    if reason is None or not reason.strip():
        raise UsageError("this needs `--reason TEXT`", "say why; it is recorded in the task")
    return reason.strip()
