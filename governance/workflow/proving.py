"""The gates that run the tests: seen failing, seen passing, and the whole suite."""

import re
from collections.abc import Iterator, Sequence

from governance.code.sources import Sources
from governance.records.task import PLAN_FILE
from governance.repo.snapshot import Snapshot
from governance.spec.stubs import UNFILLED
from governance.tasks import lock as locks
from governance.tasks.lock import Pinned
from governance.trace.links import Link
from governance.trace.results.cases import FAILED, PASSED, SKIPPED, Case
from governance.workflow.inspection import TaskState
from governance.workflow.locking import to_pin
from governance.workflow.own_tests import acceptance_tests, fails, is_new, loose_files, was_skipped
from governance.workflow.render.status import problem_of, quoted

_SKIP = re.compile(rb"(?i)skip|xfail|\.todo\b|\.only\b|[\[@](?:ignore|disabled)|\bx(?:it|describe)\b")
_SYNTAX_ERROR = re.compile(r"(?i)syntax ?error|pars(?:e|ing) (?:error|fail)|PARSE_ERROR|transform failed|expected")


def scenarios(seen: TaskState) -> Iterator[str]:
    for scenario in seen.state.records.scenarios:
        if scenario.story in seen.stories and scenario.story and scenario not in seen.now.links.tested:
            help = f"`gov spec tests {scenario.story.full_id}` writes one to fill in"
            yield f"scenario `{scenario.full_id}` has no test\n{help}"


# @story test-lock
def red(seen: TaskState) -> Iterator[str]:
    if seen.task.lock_digest:
        yield from _broken_lock(seen)
        return
    acceptance, declared = acceptance_tests(seen), _declared(seen)
    unready = [problem for test, link in acceptance for problem in _unready(seen.now.sources, test, link)]
    if unready or ("scenarios" in seen.step.gates and any(scenarios(seen))):
        yield from unready
        return
    new = [(test, link) for test, link in acceptance if is_new(seen, test)]
    for test, link in acceptance:
        if failures := seen.results.load_failures(test.path):
            if (problem := seen.now.sources.facts(test.path).problem) and _SYNTAX_ERROR.search(failures[0].message):
                yield f"{test.path}:{problem[0]}: {problem[1]}\na test that does not parse is not a failing one"
            continue
        cases = seen.results.of_link(link)
        yield from _not_run(test, cases)
        has_passed = cases and all(case.state == PASSED for case in cases)
        if (test, link) in new and has_passed and declared.isdisjoint(_names_of(test, link, cases)):
            yield (
                f"{_name(test)} passes already, so it proves nothing about this change\n"
                f"make it fail first, or add `existing_behaviour: [{test.scenario}]` to {seen.task.file(PLAN_FILE)}"
            )
    if not new and not declared and not any(fails(seen, path) for path in loose_files(seen)):
        yield "no new or changed test was seen failing\nwrite one that fails until this task is done"


# @story test-lock
def green(seen: TaskState) -> Iterator[str]:
    yield from _broken_lock(seen)
    tests = locks.pinned(seen.lock) if seen.lock else to_pin(seen)
    passing = seen.task.passing("red", "")
    if not seen.lock and not (passing and passing["event"] == "force"):
        yield from scenarios(seen)
        if not tests:
            yield "no test proves this task\nwrite one"
    if not tests:
        return
    results, links = seen.results, acceptance_tests(seen)
    states = {case.id: case for case in results.cases}
    for test in tests:
        if failures := results.load_failures(test.path):
            yield f"{test.path} does not load: {failures[0].message}"
            continue
        if test.scenario:
            cases = [case for now, link in links if now[:3] == test[:3] for case in results.of_link(link)]
        else:
            cases = [] if test.ids else [case for case in results.of_file(test.path) if not was_skipped(seen, case)]
        cases = list(dict.fromkeys([*cases, *(states[id] for id in test.ids if id in states)]))
        yield from (f"{id} did not run: it was deleted, renamed or deselected" for id in test.ids if id not in states)
        if cases or not test.ids:
            yield from _not_run(test, cases)
        yield from map(_failure, (case for case in cases if case.state == FAILED))


def suite(seen: TaskState) -> Iterator[str]:
    """Tests that were failing before the lock are no fault of this task's."""
    run = seen.run
    failed = [case for case in seen.results.cases if case.state == FAILED] if run.reports else []
    before = seen.lock.data.get("failed_before", ()) if seen.lock else ()
    yield from (_failure(case) for case in failed if case.id not in before)
    yield from (f"{case.id} is skipped, and was not before this task\nmake it pass" for case in _silenced(seen))
    if run.code and not failed:
        yield f"`test_command` exited with {run.code}{quoted(run.tail.splitlines())}"
    elif run.reports and not any(case.state != SKIPPED for case in seen.results.cases):
        yield "`test_command` ran no test"


def _silenced(seen: TaskState) -> Iterator[Case]:
    """Older tests, in files that the task changed and did not lock, that have been skipped since the lock."""
    if seen.lock and seen.run.reports:
        paths = seen.changes.paths - {test.path for test in locks.pinned(seen.lock)}
        now, before = seen.state.snapshot, seen.changes.before.snapshot
        excused = {*seen.lock.data.get("skipped_before", ()), *seen.lock.data.get("failed_before", ())}
        for case in seen.results.cases:
            if case.path not in paths or case.id in excused:
                continue
            if was_skipped(seen, case) and _skips(now, case) > _skips(before, case):
                yield case


def _skips(snapshot: Snapshot, case: Case) -> int:
    """A test that is skipped for another reason, such as a server that is down, adds none of these words."""
    return len(_SKIP.findall(snapshot.read(case.path)))


def _declared(seen: TaskState) -> set[str]:
    return {name.strip().casefold() for name in (seen.plan.data.get("existing_behaviour", ()) if seen.plan else ())}


def _names_of(test: Pinned, link: Link, cases: Sequence[Case]) -> set[str]:
    """Each way in which a plan may name a test."""
    scenario = (test.scenario, test.scenario.rpartition(":")[2], link.scenario)
    names = (*scenario, test.symbol, f"{test.path}:{test.symbol}", *(case.id for case in cases))
    return {name.casefold() for name in names if name}


def _unready(sources: Sources, test: Pinned, link: Link) -> Iterator[str]:
    facts = sources.facts(test.path)
    ((_, source),) = sources.sources([test.path])
    marker = next((marker for marker in facts.markers if marker.line == link.line), None)
    lines = source.split(b"\n")[marker.first_line - 1 : marker.last_line] if marker else []
    if any(UNFILLED.encode() in line for line in lines):
        yield f"{_name(test)} is still as `gov spec tests` wrote it\nfill it in"
    elif facts.problem and test.path.endswith(".py"):
        yield f"{test.path}:{facts.problem[0]}: {facts.problem[1]}\na test that does not parse is not a failing one"


def _not_run(test: Pinned, cases: Sequence[Case]) -> Iterator[str]:
    if not cases:
        yield f"{_name(test)} did not run\nsee that `test_command` collects it"
    yield from (f"{case.id} was skipped, and skipped is not passed" for case in cases if case.state == SKIPPED)


def _broken_lock(seen: TaskState) -> Iterator[str]:
    found = list(locks.locked_tests(seen.state.tasks, seen.task, seen.now.sources))
    yield from map(problem_of, found or locks.edits_in_history(seen.session.repository, seen.task))


def _failure(case: Case) -> str:
    return f"{case.id} failed" + (f": {case.message}" if case.message else "")


def _name(test: Pinned) -> str:
    place = f"{test.path}:{test.symbol}" if test.symbol else test.path
    return f"the test of `{test.scenario}` ({place})" if test.scenario else place
