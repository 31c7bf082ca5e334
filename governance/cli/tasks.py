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
        return use_case.start(session, title, stories or (), workflow, draft)

    _show(started, format)


# @story task-loop
def next_step(
    force: _Force = False, reason: _Reason = None, task_id: TaskOption = None, format: FormatOption = Format.text
) -> None:
    """Check this step's gates, and print the next briefing."""
    from governance.workflow import steps as use_case

    why = _reason(reason, force=force)
    raise typer.Exit(_show(lambda session: use_case.advance(session, task_id, why, note), format))


# @story task-loop
def status(task_id: TaskOption = None, format: FormatOption = Format.text) -> None:
    """Show a task's steps, times and overrides."""
    from governance.workflow import status as use_case

    _show(lambda session: use_case.task_status(session, task_id), format)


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

    why = _reason(reason)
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

    order = use_case.Order(title, stories or (), workflow, task_id, timeout, max_cost)
    if not dry_run:
        raise typer.Exit(_show(lambda session: use_case.run(session, order, note), format))
    with Session() as session:
        planned = use_case.dry_run(session, order)
    say_as(format, planned_json(planned), planned_text(planned))


# @story test-lock
def unlock(reason: _Reason = None, task_id: TaskOption = None, format: FormatOption = Format.text) -> None:
    """Let the locked tests be changed. It is recorded."""
    from governance.workflow import answers as use_case

    why = _reason(reason)
    _show(lambda session: use_case.unlock(session, task_id, why), format)


# @story task-loop
def close(
    force: _Force = False, reason: _Reason = None, task_id: TaskOption = None, format: FormatOption = Format.text
) -> None:
    """Pass the last step, or with --force give the task up."""
    from governance.workflow import steps as use_case

    why = _reason(reason, force=force)
    raise typer.Exit(_show(lambda session: use_case.close(session, task_id, why, note), format))


def _show(action: "Callable[[Session], TaskStatus]", format: Format) -> int:
    """Act, and print where the task then stands. Returns the exit code of a command that checks gates."""
    from governance.session.state import Session
    from governance.workflow.render.status import moved_text, status_json, status_text

    with Session() as session:
        standing = action(session)
    say_as(format, status_json(standing), moved_text(standing) if standing.said else status_text(standing))
    if standing.briefing and format is Format.text:
        say_verbatim(f"\n{standing.briefing}")
    return int(bool(standing.missing))


def _reason(reason: str | None, *, force: bool = True) -> str:
    """An override is recorded, so it needs words."""
    if force and not (reason or "").strip():
        raise UsageError("this needs `--reason TEXT`", "say why; it is recorded in the task")
    if reason is not None and not force:
        raise UsageError("`--reason` goes with `--force`", "add `--force`, or leave the reason out")
    return (reason or "").strip()
