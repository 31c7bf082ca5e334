"""The plan that was last approved in discussion, kept in this worktree for a task to adopt."""

import os
import time

from governance.repo.notes import edited_note, read_note
from governance.repo.repository import Repository

_FRESH_SECONDS = 86400


def keep_plan(repository: Repository, text: str) -> None:
    """Keep a plan in place of any earlier one. An empty text keeps none."""
    with edited_note(_path(repository)) as note:
        note.update(text=text, at=time.time())


def forget_plan(repository: Repository) -> None:
    keep_plan(repository, text="")


def kept_plan(repository: Repository) -> str:
    """Return the kept plan. Empty if there is none, or if it is over a day old."""
    note = read_note(_path(repository))
    age = time.time() - note.get("at", 0)
    return str(note["text"]) if age < _FRESH_SECONDS else ""


def _path(repository: Repository) -> str:
    return repository.git_folder and os.path.join(repository.git_folder, "gov", "plan.json")
