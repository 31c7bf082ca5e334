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


def edits_in_repository(repository: Repository, event: HookEvent) -> list[Edit]:
    """Return the event's edits to this repository, with their paths from its root."""

    def from_root(path: str) -> str | None:
        real_path = os.path.realpath(os.path.join(event.folder, path.replace("\\", "/")))
        try:
            return repository.relative(real_path)
        except UsageError:  # It is outside the repository.
            return None

    edits = []
    for edit in event.edits:
        path = from_root(edit.path)
        moved_from = from_root(edit.moved_from) if edit.moved_from else None
        if path and not path.startswith(".git/"):
            edits.append(edit._replace(path=path, moved_from=moved_from))
    return edits


# @story hook-guards
def check_edits(state: State, edits: Sequence[Edit]) -> list[Finding]:
    """Return the findings that these edits would cause."""
    detection = Analysis(state).detection
    findings: list[Finding] = []
    contents: dict[str, bytes | None] = {}
    for edit in edits:
        if edit.deletes:
            contents[edit.path] = None
        elif edit.content is not None or edit.replacements or edit.moved_from:
            old, new = _before_and_after(state, edit)
            findings += detection.added_by_edit(edit.path, old, new)
            contents[edit.path] = new.encode(errors="replace")
            if edit.moved_from:
                contents[edit.moved_from] = None
    findings = [finding for finding in findings if not _is_ignored(state, finding.path)]
    return findings + with_severities(_lock_findings(state, contents), state.settings.severity)


def _before_and_after(state: State, edit: Edit) -> tuple[str, str]:
    """Return the file's text before the edit and after it."""
    source = edit.moved_from or edit.path
    old = ""
    if source in state.snapshot.files:
        with contextlib.suppress(NotText):
            old = decode(state.snapshot.read(source)).clean
    new = old if edit.content is None else edit.content
    for replacement in edit.replacements:
        removed = replacement.old.replace("\r\n", "\n")
        added = replacement.new.replace("\r\n", "\n")
        if not removed or removed not in new:
            # Some agents match loosely. The two fragments can still be compared.
            old = _appended(old, removed)
            new = _appended(new, added)
        elif replacement.everywhere:
            new = new.replace(removed, added)
        else:
            new = new.replace(removed, added, 1)
    return old, new


def _appended(text: str, fragment: str) -> str:
    return "\n".join(part for part in (text, fragment) if part)


def _is_ignored(state: State, path: str) -> bool:
    if path in state.snapshot.files:
        return False
    from governance.repo import git

    return bool(git.ask(state.snapshot.repository.root, "check-ignore", "--", path))


def _lock_findings(state: State, contents: dict[str, bytes | None]) -> Iterator[Finding]:
    """Yield the findings for the locked tests and lock files that the new contents would change."""
    for task in state.tasks.open:
        lock = state.tasks.lock(task) if task.lock_digest else None
        if not lock:
            continue
        from governance.tasks.lock import locked_parts
        from governance.tasks.ownership import binding_findings
        from governance.tasks.parts import hash_of

        parts = [part for part in locked_parts(lock) if part.path in contents]
        lock_file = task.file(LOCK_FILE)
        if not parts and lock_file not in contents:
            continue
        edited_state = State(Patched(state.snapshot, contents), state.cache)
        before = Sources(state.snapshot, state.settings, state.cache)
        after = Sources(edited_state.snapshot, state.settings, state.cache)
        changed = {part.path for part in parts if hash_of(before, part) != hash_of(after, part)}
        if lock_file in contents:
            changed.add(lock_file)
        for finding in binding_findings(edited_state.tasks, task, after):
            if finding.path in changed:
                yield finding
