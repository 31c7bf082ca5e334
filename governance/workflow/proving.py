"""The gates that run the tests: seen failing, seen passing, and the whole suite."""

from collections.abc import Iterator, Sequence

from governance.code import conventions
from governance.code.sources import Sources
from governance.records.task import PLAN_FILE
from governance.repo import sparse
from governance.spec.stubs import UNFILLED
from governance.tasks import lock as locks
from governance.tasks.earlier_locks import current_ids
from governance.tasks.lock import Pinned
from governance.tasks.problems import Problem, problem_of
from governance.tasks.runners import Runner
from governance.trace.links import Link
from governance.trace.results.cases import FAILED, PASSED, SKIPPED, Case
from governance.workflow.inspection import TaskState
from governance.workflow.locking import to_pin
from governance.workflow.own_tests import acceptance_tests, fails, is_new, loose_files, was_skipped


def scenarios(task_state: TaskState) -> Iterator[Problem]:
    """Require a test for each scenario of the task's stories."""
    for scenario in task_state.state.records.scenarios:
        story = scenario.story
        if story and story in task_state.stories and scenario not in task_state.now.links.tested:
            remedy = f"`gov spec tests {story.full_id}` writes one to fill in"
            yield Problem(f"scenario `{scenario.full_id}` has no test", remedy)


# @story test-lock
def red(task_state: TaskState) -> Iterator[Problem]:
    """Require the task's new tests to run and fail."""
    if task_state.task.lock_digest:
        yield from _broken_lock(task_state)
        return
    acceptance = acceptance_tests(task_state)
    unready: list[Problem] = []
    for test, link in acceptance:
        unready += _unready(task_state.now.sources, test, link)
    if unready:
        yield from unready
        return
    if "scenarios" in task_state.step.gates and any(scenarios(task_state)):
        return
    for test, link in acceptance:
        yield from _not_seen_failing(task_state, test, link)
    if any(is_new(task_state, test) for test, _ in acceptance) or _existing_behaviour(task_state):
        return
    if not any(fails(task_state, path) for path in loose_files(task_state)):
        yield Problem("no new or changed test was seen failing", "write one that fails until this task is done")


def _not_seen_failing(task_state: TaskState, test: Pinned, link: Link) -> Iterator[Problem]:
    if load_failures := task_state.results.load_failures(test.path):
        parse_error = task_state.now.sources.facts(test.path).problem
        if parse_error and conventions.reports_syntax_error(load_failures[0].message):
            yield _unparsed(test, parse_error)
        return
    cases = task_state.results.of_link(link)
    yield from _not_run(task_state, test, cases)
    has_passed = bool(cases) and all(case.state == PASSED for case in cases)
    is_declared = not _existing_behaviour(task_state).isdisjoint(_names_of(test, link, cases))
    if has_passed and not is_declared and is_new(task_state, test):
        yield Problem(
            f"{_name(test)} passes already, so it proves nothing about this change",
            f"make it fail first, or add `existing_behaviour: [{test.scenario}]` to {task_state.task.file(PLAN_FILE)}",
        )


# @story test-lock
def green(task_state: TaskState) -> Iterator[Problem]:
    """Require the task's tests to be unchanged since the lock, and to run and pass."""
    yield from _broken_lock(task_state)
    tests = locks.pinned(task_state.lock) if task_state.lock else to_pin(task_state)
    red_passed = task_state.task.passing("red")
    red_was_forced = red_passed is not None and red_passed["event"] == "force"
    if not task_state.lock and not red_was_forced:
        yield from scenarios(task_state)
        if not tests:
            yield Problem("no test proves this task", "write one")
    if not tests:
        return
    results = task_state.results
    acceptance = acceptance_tests(task_state)
    cases_by_id = {case.id: case for case in results.cases}
    for test in tests:
        if load_failures := results.load_failures(test.path):
            yield Problem(f"{test.path} does not load: {load_failures[0].message}")
            continue
        if sparse.is_left_out(task_state.session.repository, test.path):
            yield _missed(task_state, test)
            continue
        cases = _current_cases(task_state, test, acceptance)
        candidates = cases or results.of_file(test.path)
        ids = current_ids(task_state.lock, test.ids, candidates, task_state.state.snapshot.files)
        ids = [id for id in ids if id in cases_by_id or not results.is_named_by_outcome(id)]
        for id in ids:
            if id in cases_by_id:
                cases.append(cases_by_id[id])
            else:
                yield Problem(f"{id} did not run: it was deleted, renamed or deselected")
        cases = list(dict.fromkeys(cases))
        if cases or not ids:
            yield from _not_run(task_state, test, cases)
        yield from (_failure(case) for case in cases if case.state == FAILED)


def _current_cases(task_state: TaskState, test: Pinned, acceptance: Sequence[tuple[Pinned, Link]]) -> list[Case]:
    """Return the cases that a pinned test stands for now, apart from those that it names by ID."""
    cases: list[Case] = []
    if test.scenario:
        for current, link in acceptance:
            if current.key == test.key:
                cases += task_state.results.of_link(link)
    elif not test.ids or any(map(task_state.results.is_named_by_outcome, test.ids)):
        cases = [case for case in task_state.results.of_file(test.path) if not was_skipped(task_state, case)]
    return cases


def suite(task_state: TaskState) -> Iterator[Problem]:
    """Require the whole suite to pass, except for tests that were failing before the lock."""
    for runner in task_state.runners:
        yield from _suite_of(task_state, runner)


def _suite_of(task_state: TaskState, runner: Runner) -> Iterator[Problem]:
    run = task_state.run_of(runner)
    cases = task_state.results_of([runner]).cases if run.reports else []
    failed = [case for case in cases if case.state == FAILED]
    failed_before = _failed_before(task_state, cases)
    yield from (_failure(case) for case in failed if case.id not in failed_before)
    for case in _newly_skipped(task_state, cases):
        yield Problem(f"{case.id} is skipped, and was not before this task", "make it pass")
    if run.code and not failed:
        yield Problem(f"{runner.name} exited with {run.code}", output=tuple(run.tail.splitlines()))
    elif run.reports and all(case.state == SKIPPED for case in cases):
        yield Problem(f"{runner.name} ran no test")


def _failed_before(task_state: TaskState, cases: Sequence[Case]) -> set[str]:
    """Return the IDs of the tests that failed before the task wrote any code."""
    return _noted_in_lock(task_state, "failed_before", cases).union(task_state.task.failed_before)


def _noted_in_lock(task_state: TaskState, key: str, cases: Sequence[Case]) -> set[str]:
    """Return the IDs of the tests that the lock lists under a key."""
    lock = task_state.lock
    ids = lock.data.get(key, ()) if lock else ()
    return set(current_ids(lock, ids, cases, task_state.state.snapshot.files))


def _newly_skipped(task_state: TaskState, cases: Sequence[Case]) -> Iterator[Case]:
    """Yield the older tests that were skipped since the lock, in files that the task changed and did not lock."""
    lock = task_state.lock
    if lock is None:
        return
    paths = task_state.changes.paths - {test.path for test in locks.pinned(lock)}
    excused = _noted_in_lock(task_state, "skipped_before", cases) | _failed_before(task_state, cases)
    for case in cases:
        if case.path not in paths or case.id in excused:
            continue
        if was_skipped(task_state, case) and _gained_skips(task_state, case.path):
            yield case


def _gained_skips(task_state: TaskState, path: str) -> bool:
    """Return whether the task added words that skip tests to a file.

    A test that is skipped for another reason, such as a server that is down, adds none.
    """
    now = conventions.count_skip_words(task_state.state.snapshot.read(path))
    before = conventions.count_skip_words(task_state.changes.before.snapshot.read(path))
    return now > before


def _existing_behaviour(task_state: TaskState) -> set[str]:
    """Return the names of the tests that the plan declares to pass already."""
    if task_state.plan is None:
        return set()
    return {name.strip().casefold() for name in task_state.plan.data.get("existing_behaviour", ())}


def _names_of(test: Pinned, link: Link, cases: Sequence[Case]) -> set[str]:
    """Return each name by which a plan may refer to a test."""
    scenario = (test.scenario, test.scenario.rpartition(":")[2], link.scenario)
    names = (*scenario, test.symbol, f"{test.path}:{test.symbol}", *(case.id for case in cases))
    return {name.casefold() for name in names if name}


def _unready(sources: Sources, test: Pinned, link: Link) -> Iterator[Problem]:
    """Yield why a test is not worth running yet: it is still a stub, or it does not parse."""
    facts = sources.facts(test.path)
    ((_, source),) = sources.sources([test.path])
    marker = next((marker for marker in facts.markers if marker.line == link.line), None)
    lines = source.split(b"\n")[marker.first_line - 1 : marker.last_line] if marker else []
    if any(UNFILLED.encode() in line for line in lines):
        yield Problem(f"{_name(test)} is still as `gov spec tests` wrote it", "fill it in")
    elif facts.problem and conventions.trusts_parse_errors(test.path):
        yield _unparsed(test, facts.problem)


def _unparsed(test: Pinned, parse_error: tuple[int, str]) -> Problem:
    line, message = parse_error
    return Problem(f"{test.path}:{line}: {message}", "a test that does not parse is not a failing one")


def _not_run(task_state: TaskState, test: Pinned, cases: Sequence[Case]) -> Iterator[Problem]:
    if not cases:
        yield _missed(task_state, test)
    for case in cases:
        if case.state == SKIPPED:
            yield Problem(f"{case.id} was skipped, and skipped is not passed")


def _missed(task_state: TaskState, test: Pinned) -> Problem:
    """Return why a test is in no report."""
    message = f"{_name(test)} did not run"
    if sparse.is_left_out(task_state.session.repository, test.path):
        refusal = sparse.outside_checkout(test.path)
        return Problem(f"{message}: {refusal.message}", refusal.help)
    runners = [runner for runner in task_state.runners if runner.runs(test.path)]
    if not runners:
        return Problem(message, f"add {test.path} to the `paths` of its runner, under `test_command` in gov.yaml")
    for runner in runners:
        run = task_state.run_of(runner)
        # RSpec and Playwright run nothing if one file does not load, and only their output says so.
        if run.code and not task_state.results_of([runner]).cases:
            help = f"{runner.name} exited with {run.code} before any test: see that every test file loads"
            return Problem(message, help, output=tuple(run.tail.splitlines()))
    if len(runners) == 1 and not runners[0].paths:
        return Problem(
            message, "see that `test_command` collects it, or give that a `{paths, command}` for each runner"
        )
    return Problem(message, f"see that {' or '.join(runner.name for runner in runners)} collects it")


def _broken_lock(task_state: TaskState) -> Iterator[Problem]:
    findings = list(locks.locked_tests(task_state.state.tasks, task_state.task, task_state.now.sources))
    if not findings:
        findings = list(locks.edits_in_history(task_state.session.repository, task_state.task))
    yield from map(problem_of, findings)


def _failure(case: Case) -> Problem:
    if case.message:
        return Problem(f"{case.id} failed: {case.message}")
    return Problem(f"{case.id} failed")


def _name(test: Pinned) -> str:
    return f"the test of `{test.scenario}` ({test.place})" if test.scenario else test.place
