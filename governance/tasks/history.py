"""Where a task stands in git: the commit that its changes count from, and the main branch."""

from governance.records.task import Task
from governance.repo import git
from governance.repo.repository import Repository

_MAIN_NAMES = ("main", "master", "trunk")


def main_commits(repository: Repository, task: Task) -> list[str]:
    """The main branch's tips, here and on the remote. A task on that branch cannot vouch for itself."""
    if not repository.git_folder:
        return []
    refs = ["refs/remotes/origin/HEAD", *(f"refs/{at}/{n}" for n in _MAIN_NAMES for at in ("heads", "remotes/origin"))]
    listing = git.run(repository.root, "for-each-ref", "--format=%(objectname) %(refname) %(symref)", *refs)
    rows = [line.split() for line in listing.splitlines()]
    default = next((row[2].removeprefix("refs/remotes/origin/") for row in rows if len(row) > 2), None)
    name = default or next((n for n in _MAIN_NAMES if any(row[1].endswith(f"/{n}") for row in rows)), "")
    own = f"refs/heads/{task.branch}"
    tips = dict.fromkeys(row[0] for row in rows if row[-1].endswith(f"/{name}") and row[1] != own)
    # Once it holds the task, it holds the task's own work too.
    return [tip for tip in tips if not _holds(repository, tip, task)]


def forks(repository: Repository, tips: list[str]) -> list[str]:
    """Where the work, with any merge under way, last met the main branch."""
    found = (git.ask(repository.root, "merge-base", tip, "HEAD", *repository.merge_heads()) for tip in tips)
    return list(dict.fromkeys(filter(None, found)))


def start_of(repository: Repository, task: Task) -> str | None:
    """Its base, moved on past what was merged or rebased in from the main branch."""
    start = repository.commit(task.base) if task.base else None
    if start and not _leads_to(repository, start, "HEAD"):
        start = git.ask(repository.root, "merge-base", start, "HEAD")
    for fork in forks(repository, main_commits(repository, task)):
        if start is None or _leads_to(repository, start, fork):
            start = fork
    return start or (repository.commit("HEAD") if task.base else None)


def is_on_its_branch(repository: Repository, task: Task) -> bool:
    """False for a task that was started, and then carried to another branch before any commit."""
    return _holds(repository, f"refs/heads/{task.branch}", task)


def versions(repository: Repository, path: str) -> list[bytes]:
    """Every content that a file was committed with."""
    if not repository.commit("HEAD"):
        return []
    commits = git.run(repository.root, "rev-list", "HEAD", "--", f":(literal){path}").split()
    return [content for content in git.blobs(repository.root, [f"{commit}:{path}" for commit in commits]) if content]


def _holds(repository: Repository, commit: str, task: Task) -> bool:
    return bool(git.ask(repository.root, "rev-parse", "-q", "--verify", f"{commit}:{task.document.path}"))


def _leads_to(repository: Repository, older: str, newer: str) -> bool:
    return git.ask(repository.root, "merge-base", older, newer) == older
