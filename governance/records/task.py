"""Tasks: a folder each, whose task.yaml holds where it stands and all that happened to it."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from governance.errors import Refused, UsageError
from governance.findings import Finding, did_you_mean, located
from governance.records.documents import StateFile, read_document, read_documents
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot
from governance.settings import STATE_FOLDER

TASKS_FOLDER = f"{STATE_FOLDER}/tasks"
TASK_FILE, PLAN_FILE, LOCK_FILE, VERDICT_FILE = "task.yaml", "plan.yaml", "lock.yaml", "verdict.yaml"

TaskEvent = Mapping[str, Any]


class Task:
    def __init__(self, document: StateFile) -> None:
        data = document.data
        self.document = document
        self.folder = document.path.rpartition("/")[0]
        self.id = _id_of(document)
        self.title: str = data["title"]
        self.workflow: str = data["workflow"]
        self.branch: str = data.get("branch", "")
        self.base: str = data.get("base", "")
        self.stories: Sequence[str] = data.get("stories", ())
        self.uncommitted: Sequence[str] = data.get("uncommitted", ())
        self.step: str = data["step"].casefold()
        self.events: Sequence[TaskEvent] = data.get("events", ())
        #: Writing `status: closed` is not enough: closing leaves a record.
        self.is_open = data["status"] == "open" or not self.all("close")

    def file(self, name: str) -> str:
        return f"{self.folder}/{name}"

    def all(self, *kinds: str) -> list[TaskEvent]:
        return [event for event in self.events if event["event"] in kinds]

    def passing(self, gate: str, step: str) -> TaskEvent | None:
        """The last time that it got past this gate, or a step of this name, by force too."""
        for event in reversed(self.all("pass", "force")):
            if event["step"] == step or gate in (*event.get("gates", ()), *event.get("failed", ())):
                return event
        return None

    @property
    def sent_back(self) -> str:
        """Why it was last sent back, until the step that did so is next left."""
        for number, event in reversed(list(enumerate(self.events))):
            if event["event"] == "loop":
                later = (each for each in self.events[number:] if each["event"] in ("pass", "force"))
                return "" if any(each["step"] == event["step"] for each in later) else str(event.get("notes", ""))
        return ""

    @property
    def recorded_step(self) -> str:
        """Where its events say that it is."""
        for last in self.all("start", "pass", "force", "loop")[-1:]:
            return str(last["step"] if last["event"] == "start" else last.get("to", self.step))
        return self.step

    @property
    def started(self) -> str:
        return str(self.events[0]["at"]) if self.events else ""

    @property
    def lock_digest(self) -> str:
        """That of the lock in force, if any."""
        changes = self.all("lock", "unlock")
        return str(changes[-1].get("digest", "")) if changes else ""


class Tasks:
    def __init__(self, snapshot: Snapshot, cache: Cache) -> None:
        self._snapshot, self._cache = snapshot, cache
        paths = [path for path in snapshot.state_files if path.endswith(f"/{TASK_FILE}") and path.count("/") == 3]
        documents = read_documents(snapshot, cache, "task", [p for p in paths if p.startswith(f"{TASKS_FOLDER}/")])
        #: The oldest first.
        self.all = sorted((Task(each) for each in documents if not each.faults), key=lambda task: task.started)
        self.open = [task for task in self.all if task.is_open]
        self.broken = {_id_of(each): each for each in documents if each.faults}

    def findings(self) -> list[Finding]:
        return [fault for id, document in self.broken.items() for fault in document.findings(id)]

    def active(self) -> Task | None:
        """The open task that records the current branch."""
        branch = self._snapshot.repository.branch() if self.open else ""
        return next((task for task in reversed(self.open) if task.branch == branch), None)

    def find(self, id: str) -> Task | None:
        return next((task for task in self.all if task.id == id), None)

    def pick(self, typed: str | None) -> Task:
        """The task that an ID or its beginning names. Without one, this branch's: the open one, or else its last."""
        if typed is not None:
            return self._named(typed.strip().casefold())
        branch = self._snapshot.repository.branch()
        if task := self.active():
            return task
        for fault in self.findings():
            raise Refused(located(fault), fault.help)
        if task := next((task for task in reversed(self.all) if task.branch == branch), None):
            return task
        others = "".join(f"\nor add `--task-id {shlex.quote(t.id)}`, from branch {t.branch}" for t in self.open[-3:])
        raise Refused("no task is open on this branch", f"start one with `gov task start TITLE`{others}")

    def _named(self, id: str) -> Task:
        found = [task for task in self.all if task.id.casefold() == id]
        found = found or [task for task in self.open if task.id.casefold().startswith(id)]
        found = found or [task for task in self.all if task.id.casefold().startswith(id)]
        if len(found) == 1:
            return found[0]
        if found:
            raise UsageError(f"`{id}` names more than one task", f"say which: {', '.join(t.id for t in found[-5:])}")
        for fault in self.broken[id].findings(id) if id in self.broken else ():
            raise Refused(located(fault), fault.help)
        help = did_you_mean(id, (task.id for task in self.all)) or f"each folder in {TASKS_FOLDER}/ is one"
        raise UsageError(f"no task is named `{id}`", help)

    def plan(self, task: Task) -> StateFile | None:
        names = [task.file(name) for name in (PLAN_FILE, "plan.yml")]
        return next(filter(None, (read_document(self._snapshot, self._cache, "plan", name) for name in names)), None)

    def lock(self, task: Task) -> StateFile | None:
        return read_document(self._snapshot, self._cache, "lock", task.file(LOCK_FILE))


def _id_of(document: StateFile) -> str:
    return document.path.split("/")[-2]
