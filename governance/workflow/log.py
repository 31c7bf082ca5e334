"""Writes to a task's file: its events, and where it stands."""

from collections.abc import Callable, Mapping
from typing import Any, Unpack, cast

from governance.errors import Refused
from governance.records.kinds import schema_of
from governance.records.task import MOVES, EventDetails, EventKind, Task, TaskEvent
from governance.repo import git
from governance.repo.files import read_file, write_files, write_lock
from governance.session.state import Session
from governance.tasks.history import is_on_its_branch
from governance.util.dates import timestamp
from governance.yamlio.edit import YamlEditor

Edits = Callable[[], Mapping[str, bytes]]


def event(kind: EventKind, step: str, **details: Unpack[EventDetails]) -> TaskEvent:
    """Make an event that happens now. Empty details are left out, though a zero is kept."""
    given = {key: value for key, value in details.items() if value or _is_amount(value)}
    return cast(TaskEvent, {"event": kind, "step": step, "at": timestamp(), **given})


def _is_amount(value: object) -> bool:
    return type(value) in (int, float)


class LogEntry:
    """One change to a task. Nothing is written before `save`, and then all of it or none."""

    def __init__(self, session: Session, task: Task) -> None:
        self._session, self._task = session, task
        self._events: list[TaskEvent] = []
        self.fields: dict[str, Any] = {}
        #: Other files to write with it. None deletes the file.
        self.files: dict[str, bytes | None] = {}

    def add(self, kind: EventKind, *, signed: bool = False, **details: Unpack[EventDetails]) -> None:
        """Add an event at the task's step. A signed one records git's `user.name`."""
        if signed and (user := git.ask(self._session.repository.root, "config", "user.name")):
            details["by"] = user
        self._events.append(event(kind, self._task.step, **details))

    def save(self, edits: Edits | None = None) -> None:
        """Write the change. `edits` returns further files, and is called once the write lock is held."""
        repository = self._session.repository
        task = self._task
        path = task.document.path
        branch = repository.branch()
        if branch and branch != task.branch and not is_on_its_branch(repository, task):
            self.fields["branch"] = branch
        with write_lock(repository):
            editor = YamlEditor(path, read_file(repository, path) or b"", schema_of("task"))
            if editor.data != task.document.data:
                raise Refused(f"task `{task.id}` moved on while this command ran", "see `gov task status`")
            for key, value in self.fields.items():
                editor.set(key, value)
            for each in self._events:
                if each["event"] in MOVES and "step" in self.fields:
                    each["to"] = self.fields["step"]
                editor.append("events", each)
            written = {file: content for file, content in self.files.items() if content is not None}
            deleted = dict.fromkeys(self.files.keys() - written.keys())
            if edits:
                written.update(edits())
            write_files(repository, {**written, path: editor.content(), **deleted})
