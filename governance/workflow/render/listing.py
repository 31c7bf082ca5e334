"""A list of tasks, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from governance.findings import located
from governance.tasks.history import lost_branch_note
from governance.workflow.model import ListedTask, TaskList


def list_json(listing: TaskList) -> dict[str, Any]:
    broken = sorted({fault.path for fault in listing.faults})
    return {"tasks": list(map(_task_json, listing.tasks)), "broken_files": broken}


def _task_json(listed: ListedTask) -> dict[str, Any]:
    task = listed.task
    return {
        "id": task.id,
        "title": task.title,
        "workflow": task.workflow,
        "branch": task.branch,
        "stories": list(task.stories),
        "status": "open" if task.is_open else "closed",
        "step": task.step,
        "locked": task.is_open and bool(task.lock_digest),
        "current": listed.is_current,
        "branch_gone": listed.has_lost_branch,
    }


def list_text(listing: TaskList) -> Iterator[str]:
    rows = list(map(_cells, listing.tasks))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
    if not rows:
        yield "no task is open: start one with `gov task start TITLE`"
    yield from (f"note: {lost_branch_note(listed.task)}" for listed in listing.tasks if listed.has_lost_branch)
    yield from (f"note: a task cannot be read: {located(fault)}" for fault in listing.faults)


def _cells(listed: ListedTask) -> tuple[str, ...]:
    task = listed.task
    state = f"at {task.step}" if task.is_open else "closed"
    branch = f"{task.branch} (gone)" if listed.has_lost_branch else task.branch
    return f"{'*' if listed.is_current else ' '} {task.id}", state, branch, task.title
