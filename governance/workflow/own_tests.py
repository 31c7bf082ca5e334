"""Tells a task's own tests from those that were there before it."""

import re

from governance.code.facts import CLASS
from governance.code.roles import TEST
from governance.tasks.lock import Pinned
from governance.trace.links import Link
from governance.trace.results.cases import FAILED, SKIPPED, Case
from governance.trace.results.files import family_of
from governance.workflow.inspection import TaskState


def acceptance_tests(task_state: TaskState) -> list[tuple[Pinned, Link]]:
    """Return the tests that are marked with a scenario of the task's stories."""
    tests = []
    for story in task_state.stories:
        for link in task_state.now.links.by_story.get(story.full_id, ()):
            if link.scenario:
                test = Pinned(link.path, symbol=link.symbol or "", scenario=f"{story.full_id}/{link.scenario}")
                tests.append((test, link))
    return tests


def is_new(task_state: TaskState, test: Pinned) -> bool:
    """Return whether the task wrote this test. Putting a marker on an older test does not make it new."""
    if test.path not in task_state.changes.paths:
        return False
    before = task_state.changes.before.facts(test.path)
    if test.symbol:
        kinds = {definition.kind for definition in before.definitions if definition.symbol == test.symbol}
        # A marker on a block of Ruby has the symbol of the class or module around it.
        if family_of(test.path) != "ruby" or CLASS not in kinds:
            return not kinds
    wanted = test.scenario.rpartition(":")[2].casefold()
    return not any(id.casefold().rpartition(":")[2] == wanted for marker in before.markers for id in marker.ids)


def loose_files(task_state: TaskState) -> list[str]:
    """Return the test files that stand for a task that has no new scenario's test.

    They are those that it changed, or else those that it unlocked, or else those that fail as they are.
    """
    roles = task_state.now.codebase.roles
    results = task_state.results
    changed = []
    for path in sorted(task_state.changes.paths & roles.keys()):
        if results.of_file(path) or (roles[path] == TEST and results.load_failures(path)):
            changed.append(path)
    if changed:
        return changed
    if unlocks := task_state.task.all("unlock"):
        unlocked = {path for event in unlocks for path in event.get("tests", ())}
        return sorted(unlocked & roles.keys())
    return sorted({case.path for case in results.cases if case.state == FAILED and case.path in roles})


def fails(task_state: TaskState, path: str, *, own: bool = False) -> bool:
    """Return whether a test in this file fails. With `own`, only one that the task wrote or changed counts."""
    if task_state.results.load_failures(path):
        return not task_state.now.sources.facts(path).problem
    failed = [case for case in task_state.results.of_file(path) if case.state == FAILED]
    if own:
        return any(not is_as_before(task_state, case) for case in failed)
    return bool(failed)


def is_as_before(task_state: TaskState, case: Case) -> bool:
    """Return whether the task changed this test's file, and left the test itself as it was."""
    before = task_state.changes.before.snapshot
    if case.path not in task_state.changes.paths or case.path not in before.files or not case.name:
        return False
    name = task_state.results.name_in_source(case)
    old_lines = _indented_block(before.read(case.path), name)
    return bool(old_lines) and old_lines == _indented_block(task_state.state.snapshot.read(case.path), name)


def was_skipped(task_state: TaskState, case: Case) -> bool:
    """Return whether a test is skipped and was in its file before the task. Such a test is not the task's own."""
    if case.state != SKIPPED:
        return False
    is_changed = case.path in task_state.changes.paths
    before = task_state.changes.before.snapshot if is_changed else task_state.state.snapshot
    name = task_state.results.name_in_source(case)
    return bool(name) and case.path in before.files and name.encode() in before.read(case.path)


def _indented_block(source: bytes, name: str) -> list[bytes]:
    """Return the first line that holds a name, with the lines that are indented below it."""
    lines = [line.rstrip() for line in source.splitlines() if line.strip()]
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)".encode(errors="replace"))
    start = next((number for number, line in enumerate(lines) if word.search(line)), None)
    if start is None:
        return []
    block = [lines[start]]
    for line in lines[start + 1 :]:
        if _indentation(line) <= _indentation(lines[start]):
            break
        block.append(line)
    return block


def _indentation(line: bytes) -> int:
    return len(line) - len(line.lstrip())
