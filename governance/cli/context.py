"""`gov context`."""

from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption, TaskOption, WorkspaceOption, list_option, text_option


# @story briefing, budget
def context(
    step: Annotated[
        str | None, text_option("--step", "STEP", "inventory, plan, test, implement, review, release or a workflow's.")
    ] = None,
    stories: Annotated[list[str] | None, list_option("--story", "ID", "A story being worked on.")] = None,
    paths: Annotated[list[str] | None, list_option("--path", "PATH", "A file or folder being worked on.")] = None,
    task: Annotated[str, text_option("--task", "TEXT", "What is to be done.")] = "",
    budget: Annotated[int, typer.Option("--budget", metavar="TOKENS", min=1, help="The most to print.")] = 2000,
    explain: Annotated[bool, typer.Option("--explain", help="Give the reason for each item.")] = False,
    format: FormatOption = Format.text,
    workspace: WorkspaceOption = None,
    task_id: TaskOption = None,
) -> None:
    """Print the briefing for a piece of work."""
    from governance.cli.run_context import run_context
    from governance.context.query import BriefingRequest

    request = BriefingRequest(
        step=step,
        stories=stories or (),
        paths=paths or (),
        task=task,
        budget=budget,
        workspace=workspace,
        task_id=task_id,
    )
    run_context(request, format, explain)
