# @story test-lock

"""Tells a task's own work from that of others, whom its lock must not bind once the task's files have reached them."""

from collections.abc import Iterator

from governance.code.sources import Sources
from governance.findings import DOUBT, Finding, as_warning
from governance.records.task import LOCK_FILE, Task, Tasks
from governance.repo import git
from governance.repo.branches import Branches
from governance.repo.listings import part_of_commit
from governance.repo.repository import Repository
from governance.repo.snapshot import Snapshot
from governance.tasks.history import is_held_by_any
from governance.tasks.lock import locked_tests

#: Besides the main branch, the usual names of one that a whole team merges into.
_SHARED_NAMES = ("main", "master", "trunk", "develop", "development", "dev")


def binding_findings(tasks: Tasks, task: Task, sources: Sources) -> Iterator[Finding]:
    """Yield the `locked-test` findings for which the task's own work is to blame."""
    findings = list(locked_tests(tasks, task, sources))
    if not findings:
        return
    snapshot = sources.snapshot
    repository = snapshot.repository
    branches = Branches(repository)
    shared = {branches.main_name, *_SHARED_NAMES}
    current = repository.branch()
    # The branch may have been renamed, or be checked out in CI. The task is everyone's once a team's branch has it.
    elsewhere = [
        branch
        for branch in branches.all
        if branch.name in shared or (not branch.is_local and branch.name not in (task.branch, current))
    ]
    is_merged = is_held_by_any(repository, elsewhere, task)
    if task.branch in shared or (is_merged and current == task.branch):
        owner = _last_author(snapshot, task.file(LOCK_FILE))
        yield from (item for item in findings if _last_author(snapshot, item.path) == owner)
        return
    if is_merged:
        return
    if not current and not branches.main and repository.is_shallow:
        yield from map(_doubted, findings)
    else:
        yield from findings


def _last_author(snapshot: Snapshot, path: str) -> str:
    """Return the address of whoever made a file what it is in the snapshot: a commit's author, or else this user."""
    repository = snapshot.repository
    if repository.commit("HEAD") and _is_as_committed(snapshot, path):
        flags = ("-1", "--format=%ae", "--no-show-signature", "--no-follow")
        address = git.ask(repository.root, "log", *flags, "HEAD", "--", f":(literal){path}")
    else:
        address = _own_address(repository)
    return (address or "").casefold()


def _is_as_committed(snapshot: Snapshot, path: str) -> bool:
    committed = part_of_commit(snapshot.repository, "HEAD", [path])
    if path not in snapshot.files or path not in committed.files:
        return (path in snapshot.files) == (path in committed.files)
    return snapshot.read(path).splitlines() == committed.read(path).splitlines()


def _own_address(repository: Repository) -> str:
    identity = git.ask(repository.root, "var", "GIT_AUTHOR_IDENT") or ""
    return identity.partition("<")[2].partition(">")[0]


def _doubted(item: Finding) -> Finding:
    reason = "this shallow clone cannot tell whether this is the task's own work"
    return as_warning(item, reason)._replace(detail=DOUBT)
