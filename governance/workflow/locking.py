"""Which tests a task locks, and what it notes of the others."""

import contextlib
from typing import Any

from governance.tasks import lock as locks
from governance.tasks.lock import Pinned
from governance.trace.links import Link
from governance.trace.results.cases import FAILED, SKIPPED
from governance.workflow.inspection import GateUndecidable, TaskState
from governance.workflow.own_tests import acceptance_tests, fails, is_as_before, is_new, loose_files, was_skipped


def new_lock(seen: TaskState, *, at_red: bool) -> dict[str, Any] | None:
    """None if there is no test to lock."""
    if not (tests := to_pin(seen)):
        return None
    failed, skipped = [], []
    with contextlib.suppress(GateUndecidable):
        own = {id for test in tests for id in test.ids}
        own |= {case.id for test in tests for case in seen.results.load_failures(test.path)}
        failed = [case.id for case in seen.results.cases if case.state == FAILED and case.id not in own]
        skipped = [case.id for case in seen.results.cases if case.state == SKIPPED]
    return locks.lock_data(seen.now.sources, tests, failed if at_red else (), skipped)


def to_pin(seen: TaskState) -> list[Pinned]:
    def ids(test: Pinned, link: Link | None) -> list[str]:
        try:
            cases = seen.results.of_link(link) if link else seen.results.of_file(test.path)
        except GateUndecidable:
            return []
        if not link:
            # Beside a test that the task made fail, one that was failing as it stands is another matter.
            old = [case for case in cases if case.state == FAILED and is_as_before(seen, case)]
            cases = [case for case in cases if case not in old] if fails(seen, test.path, own=True) else cases
        return [case.id for case in cases if case.name and (link or not was_skipped(seen, case))]

    acceptance = acceptance_tests(seen)
    tests = [test._replace(ids=ids(test, link)) for test, link in acceptance]
    if not any(is_new(seen, test) for test, _ in acceptance):
        with contextlib.suppress(GateUndecidable):
            tests += [Pinned(path, ids=ids(Pinned(path), None)) for path in loose_files(seen)]
    return tests
