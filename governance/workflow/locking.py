"""Which tests a task locks, and what it notes of the others."""

import contextlib
from collections.abc import Iterator
from typing import Any

from governance.tasks import lock as locks
from governance.tasks.lock import Pinned
from governance.trace.links import Link
from governance.trace.results.cases import FAILED, SKIPPED, Results
from governance.workflow.inspection import GateUndecidable, TaskState
from governance.workflow.own_tests import acceptance_tests, fails, is_as_before, is_new, loose_files, was_skipped


def new_lock(task_state: TaskState, *, at_red: bool) -> dict[str, Any] | None:
    """Return the data of a lock for the task's tests, or None if there is no test to lock."""
    tests = to_pin(task_state)
    if not tests:
        return None
    own_ids = {id for test in tests for id in test.ids}
    failed: set[str] = set()
    skipped: set[str] = set()
    for results in _results_to_note(task_state, at_red=at_red):
        for test in tests:
            own_ids.update(case.id for case in results.load_failures(test.path))
        if at_red:
            failed.update(case.id for case in results.cases if case.state == FAILED)
        skipped.update(case.id for case in results.cases if case.state == SKIPPED)
    sources = task_state.now.sources
    return locks.lock_data(
        sources, tests, start=task_state.start, failed_before=failed - own_ids, skipped_before=skipped
    )


def _results_to_note(task_state: TaskState, *, at_red: bool) -> Iterator[Results]:
    """Yield the results of the task's own runners and, if `suite` will need their old failures, of the others."""
    with contextlib.suppress(GateUndecidable):
        yield task_state.results
        if not at_red or not task_state.workflow.has_gate("suite"):
            return
        for runner in task_state.runners:
            # A runner that cannot run now excuses nothing, and is for `suite` to report.
            with contextlib.suppress(GateUndecidable):
                yield task_state.results_of([runner])


def to_pin(task_state: TaskState) -> list[Pinned]:
    """Return the tests that prove the task: those of its scenarios and, if none of those is new, its loose files."""
    acceptance = acceptance_tests(task_state)
    tests = [test._replace(ids=_scenario_ids(task_state, link)) for test, link in acceptance]
    if not any(is_new(task_state, test) for test, _ in acceptance):
        with contextlib.suppress(GateUndecidable):
            tests += [Pinned(path, ids=_file_ids(task_state, path)) for path in loose_files(task_state)]
    return tests


def _scenario_ids(task_state: TaskState, link: Link) -> list[str]:
    try:
        cases = task_state.results.of_link(link)
    except GateUndecidable:
        return []
    return [case.id for case in cases if case.name]


def _file_ids(task_state: TaskState, path: str) -> list[str]:
    cases = task_state.results.of_file(path)
    if fails(task_state, path, own=True):
        # The task has a failing test of its own here, so it need not also fix those that it left as they were.
        cases = [case for case in cases if not (case.state == FAILED and is_as_before(task_state, case))]
    return [case.id for case in cases if case.name and not was_skipped(task_state, case)]
