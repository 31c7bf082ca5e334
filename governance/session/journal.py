"""What this clone has seen of its hooks: their failures, and which records reached an agent."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from governance.repo.notes import edited_note, local_path, read_note
from governance.repo.repository import Repository

_FAILURES, _READS = "hook-failures.json", "reads.json"
_MAX_FAILURES, _MAX_CHARACTERS = 20, 2000
#: A reading within this many seconds of the last one is not worth a write.
_SAME_READING = 3600


class Failure(NamedTuple):
    #: Seconds since the epoch.
    at: float
    agent: str
    message: str


def failures_file(repository: Repository) -> str:
    return local_path(repository, _FAILURES)


def log_failure(repository: Repository, agent: str, message: str) -> None:
    with edited_note(failures_file(repository)) as note:
        failure = Failure(time.time(), agent, message[-_MAX_CHARACTERS:])
        note["failures"] = [*note.get("failures", ()), failure._asdict()][-_MAX_FAILURES:]


def last_failure(repository: Repository) -> Failure | None:
    failures = read_note(failures_file(repository)).get("failures")
    return Failure(**failures[-1]) if failures else None


def log_reading(repository: Repository, items: Iterable[tuple[str, str]]) -> None:
    """Each is a kind and an ID."""
    now, known = time.time(), last_read(repository)
    names = [f"{kind}/{id}" for kind, id in items if kind in ("story", "decision", "rule", "lesson")]
    if fresh := {name: now for name in names if now - known.get(name, 0) > _SAME_READING}:
        with edited_note(local_path(repository, _READS)) as note:
            note["read"] = note.get("read", {}) | fresh


def last_read(repository: Repository) -> dict[str, float]:
    """When each `kind/id` was last in a briefing."""
    return dict(read_note(local_path(repository, _READS)).get("read", {}))
