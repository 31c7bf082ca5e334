"""What this clone has seen of its hooks: their failures, and which records reached an agent."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from governance.repo.notes import edited_note, local_path, read_note
from governance.repo.repository import Repository

_FAILURES = "hook-failures.json"
_READS = "reads.json"
_MAX_FAILURES = 20
_MAX_CHARACTERS = 2000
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
        failures = [*note.get("failures", ()), failure._asdict()]
        note["failures"] = failures[-_MAX_FAILURES:]


def last_failure(repository: Repository) -> Failure | None:
    failures = read_note(failures_file(repository)).get("failures")
    return Failure(**failures[-1]) if failures else None


def log_reading(repository: Repository, keys: Iterable[tuple[str, str]]) -> None:
    """Log that these records were in a briefing just now. Each key is a kind and an ID."""
    now = time.time()
    read_at = last_read(repository)
    names = [f"{kind}/{id}" for kind, id in keys if kind in ("story", "decision", "rule", "lesson")]
    updates = {name: now for name in names if now - read_at.get(name, 0) > _SAME_READING}
    if updates:
        with edited_note(local_path(repository, _READS)) as note:
            note["read"] = note.get("read", {}) | updates


def last_read(repository: Repository) -> dict[str, float]:
    """Return when each `kind/id` was last in a briefing."""
    return dict(read_note(local_path(repository, _READS)).get("read", {}))
