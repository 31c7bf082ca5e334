"""A task beside the work tree. Each fact is worked out when a gate first asks for it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from governance.code.languages import language_of
from governance.errors import UsageError
from governance.findings import located
from governance.records.documents import StateFile, document_of
from governance.records.model import Story
from governance.records.task import TASKS_FOLDER, VERDICT_FILE, Task
from governance.records.workflow import Step, Workflow
from governance.repo import listings
from governance.repo.cache import key_of
from governance.repo.files import read_file
from governance.repo.snapshot import is_bytecode
from governance.session.state import Session, State
from governance.tasks.changes import Changes
from governance.tasks.checks import unknown_step
from governance.tasks.commands import spelled
from governance.tasks.history import start_of
from governance.tasks.lock import pinned
from governance.tasks.plan import stories_of
from governance.tasks.problems import Problem
from governance.tasks.runners import HOW_TO_REPORT, Runner, advice, candidates, runners_of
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
    return sorted(path for path in paths if not path.startswith(f"{TASKS_FOLDER}/") and not is_bytecode(path))


class TaskState:
    def __init__(self, session: Session, state: State, task: Task, announce: Announce | None = None) -> None:
        self.session = session
        self.state = state
        self.task = task
        self.announce = announce
        self.now = Analysis(state, session.repository.commit("HEAD"))
        #: Each runner's run, or why there is none. A failure is kept too, so that tests run only once.
        self._outcomes: dict[Runner, Run | GateUndecidable] = {}
        self._results: dict[tuple[Runner, ...], Results] = {}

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
        return analyse_base(listings.commit(self.session.repository, self.start), self.start, self.now)

    @cached_property
    def changes(self) -> Changes:
        return Changes(self.now.codebase, self.start, self.task.uncommitted)

    @cached_property
    def work_digest(self) -> str:
        """A digest of all that the task changed outside its own folder. Committing does not alter it."""
        snapshot = self.state.snapshot
        paths = work_among(listings.paths_changed_since(snapshot, self.start))
        digests = snapshot.digests(path for path in paths if path in snapshot.files)
        return key_of([(path, digests.get(path)) for path in paths])[:24]

    @cached_property
    def runners(self) -> list[Runner]:
        if runners := runners_of(self.state.settings):
            return runners
        raise GateUndecidable(Problem("gov.yaml has no `test_command`", advice(candidates(self.state.snapshot))))

    @cached_property
    def results(self) -> Results:
        """The results of the runners that the task's own tests need. With no such test yet, any runner may have one."""
        paths = self._own_test_paths()
        return self.results_of([runner for runner in self.runners if not paths or any(map(runner.runs, paths))])

    def run_of(self, runner: Runner) -> Run:
        if runner not in self._outcomes:
            self._outcomes[runner] = self._start(runner)
        outcome = self._outcomes[runner]
        if isinstance(outcome, GateUndecidable):
            raise outcome
        return outcome

    def results_of(self, runners: Sequence[Runner]) -> Results:
        key = tuple(runners)
        if key not in self._results:
            self._results[key] = self._read_results(runners)
        return self._results[key]

    def _own_test_paths(self) -> set[str]:
        """Return the files of the locked tests, or before the lock those of the tests that may come to be locked."""
        paths: set[str] = set()
        for story in self.stories:
            paths.update(link.path for link in self.now.links.by_story.get(story.full_id, ()) if link.scenario)
        if self.lock:
            return paths | {test.path for test in pinned(self.lock)}
        paths.update(filter(self._has_tests, self.changes.paths))
        for event in self.task.all("unlock"):
            paths.update(event.get("tests", ()))
        return paths

    def _has_tests(self, path: str) -> bool:
        language = language_of(path)
        if not language or path not in self.state.snapshot.files:
            return False
        sources = self.now.sources
        return sources.roles.is_test(path, language) or any(found.test for found in sources.facts(path).definitions)

    def _read_results(self, runners: Sequence[Runner]) -> Results:
        reports = {}
        paths = {}
        for runner in runners:
            run = self.run_of(runner)
            if not run.reports:
                cause = f"{runner.name} exited with {run.code} and wrote no JUnit report, so no test was seen"
                problem = Problem(cause, HOW_TO_REPORT, output=tuple(run.tail.splitlines()))
                raise GateUndecidable(problem, final=run.code == 0)
            for name, content in run.reports.items():
                # Two runners' reports may have one name.
                label = f"{name} ({self.runners.index(runner) + 1})" if runner.paths else name
                reports[label] = content
                paths[label] = runner.paths
        try:
            return Results(reports, self.now.sources, paths)
        except UsageError as error:
            raise GateUndecidable(Problem(f"the report of `test_command` cannot be read: {error.message}")) from None

    def _start(self, runner: Runner) -> Run | GateUndecidable:
        timeout = self.state.settings.test_timeout
        if self.announce:
            self.announce(f"running {spelled(runner.command)}")
        try:
            run = run_suite(self.state.snapshot, runner, timeout)
        except UsageError as error:
            return GateUndecidable(Problem(error.message, error.help))
        if run.timed_out:
            cause = f"{runner.name} was stopped after {timeout} s"
            return GateUndecidable(Problem(cause, "`test_timeout` in gov.yaml sets that"), final=False)
        return run


def inspect(session: Session, task_id: str | None, announce: Announce | None = None) -> TaskState:
    state = session.work_tree()
    return TaskState(session, state, state.tasks.pick(task_id), announce)
