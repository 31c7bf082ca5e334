"""The errors that a conversation would leave behind."""

from governance.agents.hooks.conversation import ConversationNote, edited_by_others, load_beginning
from governance.agents.hooks.events import HookEvent
from governance.check.trace import new_errors
from governance.findings import Finding
from governance.repo import git, listings
from governance.repo.cache import key_of
from governance.repo.repository import Repository
from governance.session.state import State
from governance.trace.analysis import Analysis, analyse_base


# @story hook-guards
def introduced_errors(state: State, event: HookEvent, note: ConversationNote) -> list[Finding]:
    """Return the errors that this conversation introduced. They are noted, so that each is returned only once."""
    repository = state.snapshot.repository
    head = repository.commit("HEAD")
    start = note.get("head", head)
    if start != head and not _only_committed_since(repository, start):
        start = head
    if not repository.git_folder or not listings.paths_changed_since(state.snapshot, start):
        return []
    now = Analysis(state, head)
    before, unknown = load_beginning(note, repository, start)
    errors = new_errors(now, analyse_base(before, start or "", now))
    if errors:
        others_paths = (unknown | edited_by_others(repository, event)) - set(note.get("edited", ()))
        errors = [error for error in errors if error.path not in others_paths]
    reported = set(note.get("sent back", ()))
    unreported = [error for error in errors if _fingerprint(error) not in reported]
    reported.update(_fingerprint(error) for error in unreported)
    note["sent back"] = sorted(reported)
    return unreported


def _fingerprint(error: Finding) -> str:
    return key_of(error.code, error.path, error.subject, error.detail)[:12]


def _only_committed_since(repository: Repository, start: str | None) -> bool:
    """Return whether HEAD has moved only by commits since `start`.

    A pull or a change of branch brings other people's errors.
    """
    reflog = git.ask(repository.root, "reflog", "-n", "200", "--format=%H %gs", "HEAD") or ""
    for line in reflog.splitlines():
        commit, _, action = line.partition(" ")
        if commit == start:
            return True
        if not action.startswith(("commit:", "commit (amend)", "commit (initial)")):
            return False
    return start is None
