"""Tells a task's own tests from those that were there before it."""

import itertools
import re

from governance.code.roles import TEST
from governance.tasks.lock import Pinned
from governance.trace.links import Link
from governance.trace.results.cases import FAILED, SKIPPED, Case
from governance.trace.results.placing import symbol_of
from governance.workflow.inspection import TaskState


def acceptance_tests(seen: TaskState) -> list[tuple[Pinned, Link]]:
    links = ((story, link) for story in seen.stories for link in seen.now.links.by_story.get(story.full_id, ()))
    return [
        (Pinned(link.path, link.symbol or "", f"{story.full_id}/{link.scenario}"), link)
        for story, link in links
        if link.scenario
    ]


def is_new(seen: TaskState, test: Pinned) -> bool:
    """A marker that is put on a test that was there before does not make it new."""
    if test.path not in seen.changes.paths:
        return False
    before = seen.changes.before.facts(test.path)
    if test.symbol:
        return not any(definition.symbol == test.symbol for definition in before.definitions)
    wanted = test.scenario.rpartition(":")[2].casefold()
    return not any(id.casefold().rpartition(":")[2] == wanted for marker in before.markers for id in marker.ids)


def loose_files(seen: TaskState) -> list[str]:
    """Without a new scenario's test: the test files that the task changed, or else those that fail as they are."""
    roles, results = seen.now.codebase.roles, seen.results
    changed = [path for path in sorted(seen.changes.paths) if path in roles]
    changed = [p for p in changed if results.of_file(p) or (roles[p] == TEST and results.load_failures(p))]
    if changed:
        return changed
    if unlocks := seen.task.all("unlock"):
        return sorted({path for event in unlocks for path in event.get("tests", ())} & roles.keys())
    return sorted({case.path for case in results.cases if case.state == FAILED and case.path in roles})


def fails(seen: TaskState, path: str, *, own: bool = False) -> bool:
    """With `own`, only a test that the task wrote or changed counts."""
    if seen.results.load_failures(path):
        return not seen.now.sources.facts(path).problem
    return any(c.state == FAILED and not (own and is_as_before(seen, c)) for c in seen.results.of_file(path))


def is_as_before(seen: TaskState, case: Case) -> bool:
    before = seen.changes.before.snapshot
    if case.path not in seen.changes.paths or case.path not in before.files or not case.name:
        return False
    title = case.name.rpartition(" > ")[2]
    name = symbol_of(case.name).rpartition(".")[2] if case.path.endswith((".py", ".go")) else title
    was = _indented_block(before.read(case.path), name)
    return bool(was) and was == _indented_block(seen.state.snapshot.read(case.path), name)


def was_skipped(seen: TaskState, case: Case) -> bool:
    """A skipped test that its file had before the task is not the task's."""
    before = seen.changes.before.snapshot if case.path in seen.changes.paths else seen.state.snapshot
    name = symbol_of(case.name).rpartition(".")[2].rpartition(" > ")[2]
    return (
        case.state == SKIPPED and bool(name) and case.path in before.files and name.encode() in before.read(case.path)
    )


def _indented_block(source: bytes, name: str) -> list[bytes]:
    """The first line that holds a name, with what is indented below it."""
    lines = [line.rstrip() for line in source.splitlines() if line.strip()]
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)".encode(errors="replace"))
    start = next((number for number, line in enumerate(lines) if word.search(line)), None)
    if start is None:
        return []
    depth = len(lines[start]) - len(lines[start].lstrip())
    return [lines[start], *itertools.takewhile(lambda line: line[: depth + 1].isspace(), lines[start + 1 :])]
