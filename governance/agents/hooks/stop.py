"""The errors that a conversation would leave behind."""

from governance.agents.hooks.conversation import ConversationNote, beginning, edited_by_others
from governance.agents.hooks.events import HookEvent
from governance.check.trace import new_errors
from governance.findings import Finding
from governance.repo import git
from governance.repo import snapshot as snapshots
from governance.repo.cache import key_of
from governance.repo.repository import Repository
from governance.session.state import State
from governance.trace.analysis import Analysis, analyse_base


# @story hook-guards
def introduced(state: State, event: HookEvent, note: ConversationNote) -> list[Finding]:
    """Each error is given once."""
    repository = state.snapshot.repository
    head = repository.commit("HEAD")
    start = note.get("head", head)
    if start != head and not _only_committed_since(repository, start):
        start = head
    if not repository.git_folder or not snapshots.paths_changed_since(state.snapshot, start):
        return []
    now = Analysis(state, head)
    before, unknown = beginning(note, repository, start)
    errors = new_errors(now, analyse_base(before, start or "", now))
    others = (unknown | edited_by_others(repository, event)) - set(note.get("edited", ())) if errors else set()
    sent = set(note.get("sent back", ()))
    fresh = [item for item in errors if item.path not in others and _name(item) not in sent]
    note["sent back"] = sorted(sent | set(map(_name, fresh)))
    return fresh


def _name(item: Finding) -> str:
    return key_of(item.code, item.path, item.subject, item.detail)[:12]


def _only_committed_since(repository: Repository, start: str | None) -> bool:
    """A pull or a change of branch brings other people's errors."""
    for line in (git.ask(repository.root, "reflog", "-n", "200", "--format=%H %gs", "HEAD") or "").splitlines():
        commit, _, action = line.partition(" ")
        if commit == start or not action.startswith(("commit:", "commit (amend)", "commit (initial)")):
            return commit == start
    return start is None
