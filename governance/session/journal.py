"""What this clone has seen of its hooks: their failures, and which records reached an agent."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping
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


class Readings(NamedTuple):
    #: When each `kind/id` was last in a briefing.
    read: Mapping[str, float]
    #: In how many different hours each rule was cut for space, since it was last carried.
    cuts: Mapping[str, int]
    #: When this clone's first briefing was made, and its latest. Zero if there was none.
    first: float
    latest: float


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


def log_reading(repository: Repository, keys: Iterable[tuple[str, str]], cut: Iterable[tuple[str, str]] = ()) -> None:
    """Log which records were in a briefing just now, and which were cut for space. Each key is a kind and an ID."""
    now = time.time()
    path = local_path(repository, _READS)
    known = read_note(path)
    names = [f"{kind}/{id}" for kind, id in keys if kind in ("story", "decision", "rule", "lesson")]
    read = [name for name in names if now - known.get("read", {}).get(name, 0) > _SAME_READING]
    is_new_hour = now - known.get("counted", 0) > _SAME_READING
    if not read and not is_new_hour:
        return
    with edited_note(path) as note:
        note.setdefault("first", min(note.get("read", {}).values(), default=now))
        note["read"] = note.get("read", {}) | dict.fromkeys(read, now)
        cuts = Counter(note.get("cuts", {}))
        if is_new_hour:
            note["counted"] = now
            cuts.update(f"{kind}/{id}" for kind, id in cut if kind == "rule")
        for name in names:
            del cuts[name]
        note["cuts"] = cuts


def readings(repository: Repository) -> Readings:
    note = read_note(local_path(repository, _READS))
    read = note.get("read", {})
    first = note.get("first") or min(read.values(), default=0)
    return Readings(read, note.get("cuts", {}), first=first, latest=max([note.get("counted", 0), *read.values()]))
