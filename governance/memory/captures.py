"""When a hook's capture last stored something, for `gov doctor`."""

import os
import time

from governance.repo.notes import edited_note, local_path, read_note
from governance.repo.repository import Repository

_CAPTURES = "captures.json"


def log_capture(repository: Repository) -> None:
    """Log that this process has stored something, if an agent's hook started it."""
    if agent := os.environ.get("GOV_HOOK_AGENT"):
        with edited_note(local_path(repository, _CAPTURES)) as note:
            note["stored"] = note.get("stored", {}) | {agent: time.time()}


def last_capture(repository: Repository, agent: str) -> float | None:
    stored: dict[str, float] = read_note(local_path(repository, _CAPTURES)).get("stored", {})
    return stored.get(agent)
