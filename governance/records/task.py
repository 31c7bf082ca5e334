"""Tasks: a folder each, whose task.yaml holds where it stands and all that happened to it."""

import shlex
from collections.abc import Sequence
from typing import Literal, TypedDict

from governance.errors import Refused, UsageError
from governance.findings import Finding, did_you_mean, located
from governance.records.documents import StateFile, read_document, read_documents
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot
from governance.settings import STATE_FOLDER

TASKS_FOLDER = f"{STATE_FOLDER}/tasks"
TASK_FILE, PLAN_FILE, LOCK_FILE, VERDICT_FILE = "task.yaml", "plan.yaml", "lock.yaml", "verdict.yaml"
#: gov 0.1 refuses a task with a key that it does not know, unless the key starts with `x-`.
FAILED_BEFORE = "x-failed-before"

_MAX_OTHER_BRANCHES = 3
_MAX_AMBIGUOUS_IDS = 5

EventKind = Literal["start", "pass", "block", "force", "loop", "lock", "unlock", "approve", "close", "agent"]

#: The events by which a task leaves a step.
MOVES: tuple[EventKind, ...] = ("pass", "force", "loop")


class EventDetails(TypedDict, total=False):
    """The optional fields of an event. schemas/task.json describes each."""

    gates: Sequence[str]
    failed: Sequence[str]
    reused: Sequence[str]
    tests: Sequence[str]
    reason: str
    by: str
    to: str
    digest: str
    verdict: str
    notes: str
    seconds: int
    cost: float
    tokens: int
    fault: str


class TaskEvent(EventDetails):
    """One entry of `events` in task.yaml."""

    event: EventKind
    step: str
    at: str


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
        #: The tests that were already failing, as an unlock took them over from the lock.
        self.failed_before: Sequence[str] = data.get(FAILED_BEFORE, ())
        #: Writing `status: closed` is not enough: closing leaves a record.
        self.is_open = data["status"] == "open" or not self.all("close")

    def file(self, name: str) -> str:
        return f"{self.folder}/{name}"

    def all(self, *kinds: EventKind) -> list[TaskEvent]:
        """Return the events of these kinds, the oldest first."""
        return [event for event in self.events if event["event"] in kinds]

    def passing(self, gate: str, *, or_step: str | None = None) -> TaskEvent | None:
        """Return the last event that took the task past this gate, or past the step `or_step`. Force counts too."""
        for event in reversed(self.all("pass", "force")):
            checked = (*event.get("gates", ()), *event.get("failed", ()))
            if gate in checked or event["step"] == or_step:
                return event
        return None

    @property
    def sent_back(self) -> str:
        """Why the task was last sent back. Empty once it has passed the step that sent it back."""
        passed_since = set()
        for event in reversed(self.all(*MOVES)):
            if event["event"] != "loop":
                passed_since.add(event["step"])
            elif event["step"] in passed_since:
                return ""
            else:
                return event.get("notes", "")
        return ""

    @property
    def recorded_step(self) -> str:
        """The step that the task is at according to its events."""
        moves = self.all("start", *MOVES)
        if not moves:
            return self.step
        last = moves[-1]
        if last["event"] == "start":
            return last["step"]
        return last.get("to", self.step)

    @property
    def started(self) -> str:
        return self.events[0]["at"] if self.events else ""

    @property
    def lock_digest(self) -> str:
        """The digest of the lock in force. Empty if there is none."""
        changes = self.all("lock", "unlock")
        return changes[-1].get("digest", "") if changes else ""


class Tasks:
    def __init__(self, snapshot: Snapshot, cache: Cache) -> None:
        self._snapshot = snapshot
        self._cache = cache
        paths = [path for path in snapshot.state_files if _is_task_file(path)]
        documents = read_documents(snapshot, cache, "task", paths)
        tasks = [Task(document) for document in documents if not document.faults]
        #: The oldest first.
        self.all = sorted(tasks, key=lambda task: task.started)
        self.open = [task for task in self.all if task.is_open]
        self.broken = {_id_of(document): document for document in documents if document.faults}

    def findings(self) -> list[Finding]:
        return [fault for id, document in self.broken.items() for fault in document.findings(id)]

    def active(self) -> Task | None:
        """Return the open task that records the current branch."""
        if not self.open:
            return None
        return _last_on_branch(self.open, self._snapshot.repository.branch())

    def find(self, id: str) -> Task | None:
        return next((task for task in self.all if task.id == id), None)

    def pick(self, typed: str | None) -> Task:
        """Return the task that an ID or its prefix names. Without one: this branch's open task, or else its last."""
        if typed is not None:
            return self._named(typed.strip().casefold())
        if task := self.active():
            return task
        if faults := self.findings():
            raise Refused(located(faults[0]), faults[0].help)
        if task := _last_on_branch(self.all, self._snapshot.repository.branch()):
            return task
        remedies = ["start one with `gov task start TITLE`"]
        for other in self.open[-_MAX_OTHER_BRANCHES:]:
            remedies.append(f"or add `--task-id {shlex.quote(other.id)}`, from branch {other.branch}")
        raise Refused("no task is open on this branch", "\n".join(remedies))

    def _named(self, id: str) -> Task:
        matches = [task for task in self.all if task.id.casefold() == id]
        if not matches:
            by_prefix = [task for task in self.all if task.id.casefold().startswith(id)]
            matches = [task for task in by_prefix if task.is_open] or by_prefix
        if len(matches) == 1:
            return matches[0]
        if matches:
            ids = ", ".join(task.id for task in matches[-_MAX_AMBIGUOUS_IDS:])
            raise UsageError(f"`{id}` names more than one task", f"say which: {ids}")
        if id in self.broken:
            fault = self.broken[id].findings(id)[0]
            raise Refused(located(fault), fault.help)
        help = did_you_mean(id, (task.id for task in self.all)) or f"each folder in {TASKS_FOLDER}/ is one"
        raise UsageError(f"no task is named `{id}`", help)

    def plan(self, task: Task) -> StateFile | None:
        for name in (PLAN_FILE, "plan.yml"):
            if plan := read_document(self._snapshot, self._cache, "plan", task.file(name)):
                return plan
        return None

    def lock(self, task: Task) -> StateFile | None:
        return read_document(self._snapshot, self._cache, "lock", task.file(LOCK_FILE))


def _is_task_file(path: str) -> bool:
    return path.startswith(f"{TASKS_FOLDER}/") and path.endswith(f"/{TASK_FILE}") and path.count("/") == 3


def _last_on_branch(tasks: Sequence[Task], branch: str) -> Task | None:
    return next((task for task in reversed(tasks) if task.branch == branch), None)


def _id_of(document: StateFile) -> str:
    return document.path.split("/")[-2]
