"""Looks at an edit before it is made: does it write a wrong pattern, or touch a locked test?"""

import contextlib
import os
from collections.abc import Iterator, Sequence

from governance.agents.hooks.events import Edit, HookEvent
from governance.code.sources import Sources
from governance.errors import UsageError
from governance.findings import Finding, with_severities
from governance.records.task import LOCK_FILE
from governance.repo.patched import Patched
from governance.repo.repository import Repository
from governance.session.state import State
from governance.trace.analysis import Analysis
from governance.util.encoding import NotText, decode


def inside(repository: Repository, event: HookEvent) -> list[Edit]:
    """The edits to this repository, with their paths from its root."""

    def rooted(path: str) -> str:
        with contextlib.suppress(UsageError):
            return repository.relative(os.path.realpath(os.path.join(event.folder, path.replace("\\", "/"))))
        return ""

    edits = (e._replace(path=rooted(e.path), moved_from=e.moved_from and rooted(e.moved_from)) for e in event.edits)
    return [edit for edit in edits if edit.path and not edit.path.startswith(".git/")]


# @story hook-guards
def objections(state: State, edits: Sequence[Edit]) -> list[Finding]:
    detection, found = Analysis(state).detection, []
    contents: dict[str, bytes | None] = {}
    for edit in edits:
        if edit.deletes:
            contents[edit.path] = None
        elif edit.content is not None or edit.replacements or edit.moved_from:
            old, new = _texts(state, edit)
            found += detection.added_by_edit(edit.path, old, new)
            contents |= {edit.path: new.encode(errors="replace")} | ({edit.moved_from: None} if edit.moved_from else {})
    found = [item for item in found if item.path in state.snapshot.files or not _is_ignored(state, item.path)]
    return found + with_severities(_locked(state, contents), state.settings.severity)


def _texts(state: State, edit: Edit) -> tuple[str, str]:
    """The file before and after."""
    source, old = edit.moved_from or edit.path, ""
    if source in state.snapshot.files:
        with contextlib.suppress(NotText):
            old = decode(state.snapshot.read(source)).clean
    new = old if edit.content is None else edit.content
    for before, after, everywhere in edit.replacements:
        before, after = before.replace("\r\n", "\n"), after.replace("\r\n", "\n")
        if before and before in new:
            new = new.replace(before, after, -1 if everywhere else 1)
        else:  # Some agents match loosely. The two fragments can still be compared.
            old, new = "\n".join(filter(None, (old, before))), "\n".join(filter(None, (new, after)))
    return old, new


def _is_ignored(state: State, path: str) -> bool:
    from governance.repo import git

    return bool(git.ask(state.snapshot.repository.root, "check-ignore", "--", path))


def _locked(state: State, contents: dict[str, bytes | None]) -> Iterator[Finding]:
    for task in state.tasks.open:
        if task.lock_digest and (lock := state.tasks.lock(task)):
            from governance.tasks.lock import locked_parts, locked_tests
            from governance.tasks.parts import hash_of

            parts = [part for part in locked_parts(lock) if part.path in contents]
            if not parts and task.file(LOCK_FILE) not in contents:
                continue
            after = State(Patched(state.snapshot, contents), state.cache)
            was, will_be = (Sources(each.snapshot, state.settings, state.cache) for each in (state, after))
            changed = {part.path for part in parts if hash_of(was, part) != hash_of(will_be, part)}
            blamed = changed | (contents.keys() & {task.file(LOCK_FILE)})
            yield from (item for item in locked_tests(after.tasks, task, will_be) if item.path in blamed)
