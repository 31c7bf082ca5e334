"""Writes to a task's file: its events, and where it stands."""

from collections.abc import Callable, Mapping
from typing import Any

from governance.errors import Refused
from governance.records.kinds import schema_of
from governance.records.task import Task
from governance.repo import git
from governance.repo.files import read_file, write_files, write_lock
from governance.session.state import Session
from governance.tasks.history import is_on_its_branch
from governance.util.dates import timestamp
from governance.yamlio.edit import YamlEditor

Edits = Callable[[], Mapping[str, bytes]]


def event(kind: str, step: str, **details: Any) -> dict[str, Any]:
    given = {key: value for key, value in details.items() if value or _is_amount(value)}
    return {"event": kind, "step": step, "at": timestamp(), **given}


def _is_amount(value: object) -> bool:
    return type(value) in (int, float)


class LogEntry:
    """One change to a task. Nothing is written before `save`, and then all of it or none."""

    def __init__(self, session: Session, task: Task) -> None:
        self._session, self._task = session, task
        self._events: list[dict[str, Any]] = []
        self.fields: dict[str, Any] = {}
        #: Other files to write with it.
        self.files: dict[str, bytes | None] = {}

    def add(self, kind: str, *, signed: bool = False, **details: Any) -> None:
        by = git.ask(self._session.repository.root, "config", "user.name") if signed else None
        self._events.append(event(kind, self._task.step, **details, by=by))

    def save(self, edits: Edits | None = None) -> None:
        """`edits` gives further files, and is called once no other writer is at work."""
        repository, task, path = self._session.repository, self._task, self._task.document.path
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
                if each["event"] in ("pass", "force", "loop") and "step" in self.fields:
                    each["to"] = self.fields["step"]
                editor.append("events", each)
            written = {file: content for file, content in self.files.items() if content is not None}
            deleted = dict.fromkeys(self.files.keys() - written.keys())
            write_files(repository, {**written, **(edits() if edits else {}), path: editor.content(), **deleted})
