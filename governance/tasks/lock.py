"""The test lock: making one, and the `locked-test` check."""

import contextlib
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from governance.code.languages import language_of
from governance.code.sources import Sources
from governance.findings import Finding, finding
from governance.records.documents import StateFile, document_of
from governance.records.task import LOCK_FILE, Task, Tasks
from governance.repo.listings import CommitUnfetched, part_of_commit
from governance.repo.repository import Repository
from governance.tasks import history
from governance.tasks.earlier_locks import WRITTEN_BY, could_have_locked
from governance.tasks.own_lines import is_merge_of, own_lines
from governance.tasks.parts import RUNNER, TESTS, WHOLE, LockedPart, hash_of, runner_parts, text_hash, text_of
from governance.version import __version__

# gov 0.1 refuses a lock with a key that it does not know, unless the key starts with `x-`.
_OWN_LINES = "x-own-lines"
_BASE = "x-base"

_WHAT = {WHOLE: "{}", TESTS: "the tests in {}", RUNNER: "the test runner's settings in {}"}


class Pinned(NamedTuple):
    """A test that must pass. Without a scenario, it stands for the tests of a file."""

    path: str
    symbol: str = ""
    scenario: str = ""
    ids: Sequence[str] = ()

    @property
    def key(self) -> tuple[str, str, str]:
        """What identifies the test, whichever cases it has."""
        return self.path, self.symbol, self.scenario

    @property
    def place(self) -> str:
        return f"{self.path}:{self.symbol}" if self.symbol else self.path


def lock_data(
    sources: Sources,
    tests: Sequence[Pinned],
    *,
    start: str | None,
    failed_before: Collection[str],
    skipped_before: Collection[str],
) -> dict[str, Any]:
    """Return the content of a lock file for these tests. The task's changes count from the commit `start`."""
    parts = _parts_to_lock(sources, {test.path for test in tests})
    at_start = _sources_at(sources, start, parts) if start else None
    files = []
    for part in parts:
        if hash := hash_of(sources, part):
            row = {"path": part.path, "part": part.part, "hash": hash}
            before = text_of(at_start, part) if at_start else None
            if before is not None and (own := own_lines(before, text_of(sources, part) or "")):
                row[_OWN_LINES] = own
            files.append(row)
    data: dict[str, Any] = {
        "version": 1,
        WRITTEN_BY: f"gov {__version__}",
        "tests": [_row_of(test) for test in tests],
        "files": files,
    }
    if any(_OWN_LINES in row for row in files):
        data[_BASE] = start
    if failed_before:
        data["failed_before"] = sorted(failed_before)
    if skipped_before:
        data["skipped_before"] = sorted(skipped_before)
    return data


def _parts_to_lock(sources: Sources, paths: Collection[str]) -> list[LockedPart]:
    """Return the tests' fixtures, their runner's settings and the tests. Of two roles of a file, the later counts."""
    from governance.tasks.fixtures import fixtures_of

    test_files = {path for path in paths if sources.roles.is_test(path, language_of(path))}
    parts = {path: LockedPart(path, WHOLE) for path in fixtures_of(sources, test_files)}
    for path in paths:
        parts.update({part.path: part for part in runner_parts(path)})
    for path in paths:
        parts[path] = LockedPart(path, WHOLE if path in test_files else TESTS)
    return sorted(parts.values())


def _row_of(test: Pinned) -> dict[str, Any]:
    row = {"path": test.path, "symbol": test.symbol, "scenario": test.scenario, "ids": sorted(test.ids)}
    return {key: value for key, value in row.items() if value}


def pinned(lock: StateFile) -> list[Pinned]:
    return [
        Pinned(path=row["path"], symbol=row.get("symbol", ""), scenario=row.get("scenario", ""), ids=row.get("ids", ()))
        for row in lock.data.get("tests", ())
    ]


def digest(data: Mapping[str, Any]) -> str:
    """Return a digest of a lock's data, which does not depend on the file's layout."""
    import json

    return text_hash(json.dumps(data, sort_keys=True))[:24]


# @story test-lock
def locked_tests(tasks: Tasks, task: Task, sources: Sources) -> Iterator[Finding]:
    if not task.lock_digest:
        return
    lock = tasks.lock(task)
    if lock is None or digest(lock.data) != task.lock_digest:
        yield _edited(task, "is not the one that `gov task next` wrote" if lock else "is gone")
        return
    for part, how in changed_parts(task, lock, sources):
        what = _WHAT[part.part].format(part.path)
        yield finding(
            "locked-test", (part.path, 1, 1), part.path, f"task `{task.id}` locked {what}: {how}", _remedy(task)
        )


def changed_parts(task: Task, lock: StateFile, sources: Sources) -> list[tuple[LockedPart, str]]:
    """Return each part that differs from the lock, and how. A change that came from the main branch is allowed."""
    locked = locked_parts(lock)
    current = {part: hash_of(sources, part) for part in locked}
    changed = {part: hash for part, hash in current.items() if hash != locked[part]}
    if not changed:
        return []
    excused = _taken_from_main(task, lock, sources, changed)
    return [(part, _how_changed(locked[part], changed[part])) for part in sorted(changed.keys() - excused)]


def _taken_from_main(
    task: Task, lock: StateFile, sources: Sources, changed: Mapping[LockedPart, str]
) -> set[LockedPart]:
    """Return the changed parts that are now as the main branch has them, apart from the task's own lines."""
    repository = sources.snapshot.repository
    tips = history.main_commits(repository, task)
    if not tips:
        return set()
    test_paths = {test.path for test in pinned(lock)}
    own = {LockedPart(row["path"], row["part"]): row[_OWN_LINES] for row in lock.data["files"] if _OWN_LINES in row}
    base = repository.commit(lock.data.get(_BASE) or task.base)
    before = _sources_at(sources, base, changed) if base else None
    if before and WRITTEN_BY not in lock.data:
        own = _own_lines_from_history(lock, before, changed)
    taken = set()
    for commit in {*tips, *history.forks(repository, tips)}:
        try:
            main = _sources_at(sources, commit, changed)
        except CommitUnfetched:
            continue
        for part, hash in changed.items():
            # Removing the task's tests also matches the main branch, but did not come from it.
            is_as_before = before is not None and hash == hash_of(before, part)
            undoes_tests = part.path in test_paths and (not hash or is_as_before or part in own)
            was_moved_by_main = not hash and before is not None and bool(hash_of(before, part))
            if hash == hash_of(main, part) and (was_moved_by_main or not undoes_tests):
                taken.add(part)
            elif before and part in own:
                current, old, theirs = (text_of(each, part) or "" for each in (sources, before, main))
                if is_merge_of(current, before=old, main=theirs, own=own[part]):
                    taken.add(part)
    return taken


def _own_lines_from_history(lock: StateFile, before: Sources, parts: Collection[LockedPart]) -> dict[LockedPart, str]:
    """Return the task's own lines for a lock of gov 0.1, which noted none.

    They are read from the commit that added the lock. A rebase changes that commit's files, and then none are found.
    """
    hashes = locked_parts(lock)
    own = {}
    for commit in history.commits_changing(before.snapshot.repository, lock.path):
        with contextlib.suppress(CommitUnfetched):
            locked = _sources_at(before, commit, parts)
            for part in parts:
                lines = own_lines(text_of(before, part) or "", text_of(locked, part) or "")
                if lines and hash_of(locked, part) == hashes[part]:
                    own[part] = lines
    return own


def _how_changed(locked_hash: str, current_hash: str) -> str:
    if not locked_hash:
        return "added since"
    return "changed since" if current_hash else "removed since"


def locked_parts(lock: StateFile) -> dict[LockedPart, str]:
    """Return each part with its hash, which is empty for one that must stay absent."""
    hashes: dict[LockedPart, str] = {}
    for test in pinned(lock):
        hashes.update({part: "" for part in runner_parts(test.path) if could_have_locked(lock, part)})
    for row in lock.data.get("files", ()):
        hashes[LockedPart(row["path"], row["part"])] = row["hash"]
    return hashes


# @story test-lock
def edited_locks(now: Tasks, base: Tasks) -> Iterator[Finding]:
    for old in base.open:
        task = now.find(old.id)
        if not old.lock_digest or old.id in now.broken or (task and not task.is_open):
            continue
        if task is None:
            help = f"restore it, and run `gov task close --task-id {shlex.quote(old.id)} --force --reason TEXT`"
            yield _edited(old, "was deleted with its open task")._replace(help=help)
        elif task.lock_digest != old.lock_digest and len(task.all("unlock")) <= len(old.all("unlock")):
            yield _edited(task, "was edited since it was committed")


def edits_in_history(repository: Repository, task: Task) -> Iterator[Finding]:
    """Yield a finding if the lock has had more versions than unlocks explain.

    That catches an edit that was committed past the hook.
    """
    path = task.file(LOCK_FILE)
    digests = {digest(document_of(content, "lock", path).data) for content in history.versions(repository, path)}
    explained = len(task.all("unlock"))
    if task.lock_digest:
        digests.add(task.lock_digest)
        explained += 1
    if len(digests) > explained:
        yield _edited(task, "was edited since it was committed")


def _remedy(task: Task) -> str:
    command = f"gov task unlock --task-id {shlex.quote(task.id)} --reason TEXT"
    return f"put it back, and change the code instead\nif the test is wrong: `{command}`"


def _edited(task: Task, how: str) -> Finding:
    path = task.file(LOCK_FILE)
    return finding("locked-test", (path, 1, 1), path, f"the lock of task `{task.id}` {how}", _remedy(task))


def _sources_at(sources: Sources, commit: str, parts: Collection[LockedPart]) -> Sources:
    return sources.of(part_of_commit(sources.snapshot.repository, commit, {part.path for part in parts}))
