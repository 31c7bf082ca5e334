"""The test lock: making one, and the `locked-test` check."""

import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from governance.code.languages import language_of
from governance.code.sources import Sources
from governance.findings import Finding, finding
from governance.records.documents import StateFile, document_of
from governance.records.task import LOCK_FILE, Task, Tasks
from governance.repo.repository import Repository
from governance.repo.snapshot import part_of_commit
from governance.tasks import history
from governance.tasks.parts import RUNNER, TESTS, WHOLE, LockedPart, hash_of, runner_parts, text_hash

_WHAT = {WHOLE: "{}", TESTS: "the tests in {}", RUNNER: "the test runner's settings in {}"}


class Pinned(NamedTuple):
    """A test that must pass. Without a scenario, it stands for the tests of a file."""

    path: str
    symbol: str = ""
    scenario: str = ""
    ids: Sequence[str] = ()


def lock_data(
    sources: Sources, tests: Sequence[Pinned], failed_before: Collection[str], skipped_before: Collection[str] = ()
) -> dict[str, Any]:
    from governance.tasks.fixtures import fixtures_of

    paths = {test.path for test in tests}
    whole = {path for path in paths if sources.roles.is_test(path, language_of(path))}
    parts = {part.path: part for path in paths for part in runner_parts(path)}
    parts = {path: LockedPart(path, WHOLE) for path in fixtures_of(sources, whole)} | parts
    parts |= {path: LockedPart(path, WHOLE if path in whole else TESTS) for path in paths}
    files = [part._asdict() | {"hash": hash} for part in sorted(parts.values()) if (hash := hash_of(sources, part))]
    rows = [
        {key: value for key, value in test._replace(ids=sorted(test.ids))._asdict().items() if value} for test in tests
    ]
    before = {"failed_before": sorted(failed_before), "skipped_before": sorted(skipped_before)}
    return {"version": 1, "tests": rows, "files": files} | {key: ids for key, ids in before.items() if ids}


def pinned(lock: StateFile) -> list[Pinned]:
    return [Pinned(**{key: row[key] for key in Pinned._fields if key in row}) for row in lock.data.get("tests", ())]


def digest(data: Mapping[str, Any]) -> str:
    """Of what a lock says, however it is laid out."""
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
            "locked-test", (part.path, 1, 1), part.path, f"task `{task.id}` locked {what}: {how}", way_out(task)
        )


def changed_parts(task: Task, lock: StateFile, sources: Sources) -> list[tuple[LockedPart, str]]:
    hashes = locked_parts(lock)
    now = {part: hash for part, locked in hashes.items() if (hash := hash_of(sources, part)) != locked}
    if now:
        repository, tests = sources.snapshot.repository, {test.path for test in pinned(lock)}
        tips = history.main_commits(repository, task)
        start = _hashes_at(sources, task.base, now) if tips and repository.commit(task.base) else {}
        for commit in {*tips, *history.forks(repository, tips)}:
            # Taking the tests out again is no gift of the main branch's.
            for part, hash in _hashes_at(sources, commit, now).items():
                if hash == now[part] and not (part.path in tests and hash in (start.get(part), "")):
                    del now[part]
    how = {(True, True): "changed since", (True, False): "removed since", (False, True): "added since"}
    return [(part, how[bool(hashes[part]), bool(hash)]) for part, hash in sorted(now.items())]


def locked_parts(lock: StateFile) -> dict[LockedPart, str]:
    """Each part with its hash, which is empty for one that must stay absent."""
    hashes = {LockedPart(row["path"], row["part"]): row["hash"] for row in lock.data.get("files", ())}
    return {part: "" for test in pinned(lock) for part in runner_parts(test.path)} | hashes


# @story test-lock
def edited_locks(now: Tasks, base: Tasks) -> Iterator[Finding]:
    for was in base.open:
        task = now.find(was.id)
        if not was.lock_digest or was.id in now.broken or (task and not task.is_open):
            continue
        if task is None:
            help = f"restore it, and run `gov task close --task-id {shlex.quote(was.id)} --force --reason TEXT`"
            yield _edited(was, "was deleted with its open task")._replace(help=help)
        elif task.lock_digest != was.lock_digest and len(task.all("unlock")) <= len(was.all("unlock")):
            yield _edited(task, "was edited since it was committed")


def edits_in_history(repository: Repository, task: Task) -> Iterator[Finding]:
    """Catches an edit that was committed past the hook."""
    contents = history.versions(repository, task.file(LOCK_FILE))
    digests = {digest(document_of(content, "lock", "").data) for content in contents} | {task.lock_digest}
    if len(digests - {""}) > len(task.all("unlock")) + bool(task.lock_digest):
        yield _edited(task, "was edited since it was committed")


def way_out(task: Task) -> str:
    command = f"gov task unlock --task-id {shlex.quote(task.id)} --reason TEXT"
    return f"put it back, and change the code instead\nif the test is wrong: `{command}`"


def _edited(task: Task, how: str) -> Finding:
    path = task.file(LOCK_FILE)
    return finding("locked-test", (path, 1, 1), path, f"the lock of task `{task.id}` {how}", way_out(task))


def _hashes_at(sources: Sources, commit: str, parts: Collection[LockedPart]) -> dict[LockedPart, str]:
    snapshot = part_of_commit(sources.snapshot.repository, commit, {part.path for part in parts})
    then = sources.of(snapshot)
    return {part: hash_of(then, part) for part in parts}
