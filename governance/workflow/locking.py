"""Which tests a task locks, and what it notes of the others."""

import contextlib
from typing import Any

from governance.tasks import lock as locks
from governance.tasks.lock import Pinned
from governance.trace.links import Link
from governance.trace.results.cases import FAILED, SKIPPED
from governance.workflow.inspection import GateUndecidable, TaskState
from governance.workflow.own_tests import acceptance_tests, fails, is_as_before, is_new, loose_files, was_skipped


def new_lock(task_state: TaskState, *, at_red: bool) -> dict[str, Any] | None:
    """Return the data of a lock for the task's tests, or None if there is no test to lock."""
    tests = to_pin(task_state)
    if not tests:
        return None
    failed, skipped = [], []
    with contextlib.suppress(GateUndecidable):
        results = task_state.results
        own_ids: set[str] = set()
        for test in tests:
            own_ids.update(test.ids)
            own_ids.update(case.id for case in results.load_failures(test.path))
        if at_red:
            failed = [case.id for case in results.cases if case.state == FAILED and case.id not in own_ids]
        skipped = [case.id for case in results.cases if case.state == SKIPPED]
    sources = task_state.now.sources
    return locks.lock_data(sources, tests, start=task_state.start, failed_before=failed, skipped_before=skipped)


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
