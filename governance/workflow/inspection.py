"""A task beside the work tree. Each fact is worked out when a gate first asks for it."""

from collections.abc import Callable, Iterable
from functools import cached_property

from governance.errors import UsageError
from governance.findings import located
from governance.records.documents import StateFile, document_of
from governance.records.model import Story
from governance.records.task import TASKS_FOLDER, VERDICT_FILE, Task
from governance.records.workflow import Step, Workflow
from governance.repo import snapshot as snapshots
from governance.repo.cache import key_of
from governance.repo.files import read_file
from governance.session.state import Session, State
from governance.tasks.changes import Changes
from governance.tasks.checks import unknown_step
from governance.tasks.commands import spelled
from governance.tasks.history import start_of
from governance.tasks.plan import stories_of
from governance.tasks.problems import Problem
from governance.tasks.runners import advice, candidates
from governance.tasks.suite import Run, run_suite
from governance.trace.analysis import Analysis, analyse_base
from governance.trace.results.cases import Results

Announce = Callable[[str], None]


class GateUndecidable(Exception):
    """A gate cannot find out what it checks, and so fails."""

    def __init__(self, problem: Problem, *, final: bool = True) -> None:
        super().__init__(problem.message)
        self.problem = problem
        #: False if the task's own code may be the cause, so that another try could help.
        self.final = final


def work_among(paths: Iterable[str]) -> list[str]:
    """Return the paths, sorted, without the tasks' own files and the bytecode that running tests leaves behind."""
    return sorted(path for path in paths if not path.startswith(f"{TASKS_FOLDER}/") and not snapshots.is_bytecode(path))


class TaskState:
    def __init__(self, session: Session, state: State, task: Task, announce: Announce | None = None) -> None:
        self.session = session
        self.state = state
        self.task = task
        self.announce = announce
        self.now = Analysis(state, session.repository.commit("HEAD"))

    @cached_property
    def workflow(self) -> Workflow:
        return self.state.workflows.get(self.task.workflow)

    @cached_property
    def step(self) -> Step:
        if fault := unknown_step(self.task, self.workflow):
            raise UsageError(located(fault), fault.help)
        return self.workflow.steps[self.task.step]

    @cached_property
    def stories(self) -> list[Story]:
        return stories_of(self.state.records, self.task)

    @cached_property
    def plan(self) -> StateFile | None:
        return self.state.tasks.plan(self.task)

    @cached_property
    def lock(self) -> StateFile | None:
        return self.state.tasks.lock(self.task) if self.task.lock_digest else None

    @cached_property
    def verdict(self) -> StateFile | None:
        """The reviewer's verdict. It is read from the disk, since git may be ignoring it."""
        path = self.task.file(VERDICT_FILE)
        content = read_file(self.session.repository, path)
        return None if content is None else document_of(content, "verdict", path)

    @cached_property
    def start(self) -> str | None:
        return start_of(self.session.repository, self.task)

    @cached_property
    def base(self) -> Analysis | None:
        if self.start is None:
            return None
        return analyse_base(snapshots.commit(self.session.repository, self.start), self.start, self.now)

    @cached_property
    def changes(self) -> Changes:
        return Changes(self.now.codebase, self.start, self.task.uncommitted)

    @cached_property
    def work_digest(self) -> str:
        """A digest of all that the task changed outside its own folder. Committing does not alter it."""
        snapshot = self.state.snapshot
        paths = work_among(snapshots.paths_changed_since(snapshot, self.start))
        digests = snapshot.digests(path for path in paths if path in snapshot.files)
        return key_of([(path, digests.get(path)) for path in paths])[:24]

    @property
    def run(self) -> Run:
        if isinstance(self._outcome, GateUndecidable):
            raise self._outcome
        return self._outcome

    @cached_property
    def results(self) -> Results:
        if not self.run.reports:
            problem = Problem(
                f"`test_command` exited with {self.run.code} and wrote no JUnit report, so no test was seen",
                "pytest, vitest and `go test` need no setting; give any other runner `{results}` as the report's path",
                output=tuple(self.run.tail.splitlines()),
            )
            raise GateUndecidable(problem, final=self.run.code == 0)
        try:
            return Results(self.run.reports, self.now.sources)
        except UsageError as error:
            raise GateUndecidable(Problem(f"the report of `test_command` cannot be read: {error.message}")) from None

    @cached_property
    def _outcome(self) -> Run | GateUndecidable:
        """The run of the tests, or why there is none. A failure is cached too, so that they run only once."""
        settings = self.state.settings
        command = settings.test_command
        if not command:
            return GateUndecidable(Problem("gov.yaml has no `test_command`", advice(candidates(self.state.snapshot))))
        if self.announce:
            self.announce(f"running {spelled(command)}")
        try:
            run = run_suite(self.session.repository, command, settings.test_timeout)
        except UsageError as error:
            return GateUndecidable(Problem(error.message, error.help))
        if run.timed_out:
            cause = f"`test_command` was stopped after {settings.test_timeout} s"
            return GateUndecidable(Problem(cause, "`test_timeout` in gov.yaml sets that"), final=False)
        return run


def inspect(session: Session, task_id: str | None, announce: Announce | None = None) -> TaskState:
    state = session.work_tree()
    return TaskState(session, state, state.tasks.pick(task_id), announce)
