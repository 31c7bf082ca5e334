# @story history

"""Lets a record be taken back while nobody else can have seen it."""

from collections.abc import Iterable

from governance.findings import Finding, as_warning
from governance.repo import git, listings
from governance.repo.branches import Branches
from governance.repo.committing import is_amending
from governance.repo.repository import Repository
from governance.trace import history
from governance.trace.analysis import Analysis, analyse_base
from governance.trace.guidance_changes import guidance_changes

_CHECKS = (history.deleted_decisions, history.lifecycle)


def allow_unpublished(findings: list[Finding], now: Analysis) -> list[Finding]:
    """Return the findings against HEAD, less severe where they only undo what was never pushed or merged.

    Amending or reverting the very commit that made a record draws nothing. Any other way draws a warning.
    """
    repository = now.state.snapshot.repository
    branches = Branches(repository)
    current = repository.branch()
    published = [branch.commit for branch in branches.all if not branch.is_local]
    published += [branch.commit for branch in branches.main if branch.name != current]
    # A squash merge or a cherry-pick publishes a record without its commit.
    on_main = _holding_against({branch.commit for branch in branches.main if branch.commit in published}, now)

    def stands(item: Finding, holding: set[tuple[str, str]]) -> bool:
        return item.code not in history.CODES or _key(item) in holding or _key(item) in on_main

    undone = repository.commit("REVERT_HEAD") or (now.tip if is_amending() else None)
    if undone and _unpublished_commits(repository, undone, published):
        before = _holding_against(git.run(repository.root, "rev-parse", f"{undone}^@").split(), now)
        findings = [item for item in findings if stands(item, before)]
    listing = _unpublished_commits(repository, "HEAD", published) if published else []
    if not listing:
        return findings
    at_forks = _holding_against([line.removeprefix("-") for line in listing if line.startswith("-")], now)
    return [item if stands(item, at_forks) else as_warning(item, "it was never pushed or merged") for item in findings]


def _unpublished_commits(repository: Repository, tip: str, published: list[str]) -> list[str]:
    """Return the unpublished commits up to `tip`, and with a leading `-` the published ones that they stand on."""
    revisions = "".join([f"{tip}\n", *(f"^{commit}\n" for commit in published)])
    return git.run(repository.root, "rev-list", "--boundary", "--stdin", feed=revisions).split()


def _holding_against(commits: Iterable[str], now: Analysis) -> set[tuple[str, str]]:
    """Return the keys of the history's findings against any of the commits."""
    keys: set[tuple[str, str]] = set()
    for commit in commits:
        base = analyse_base(listings.commit(now.state.snapshot.repository, commit), commit, now)
        for check in _CHECKS:
            keys.update(map(_key, check(now.state.records, base.state.records)))
        keys.update(map(_key, guidance_changes(now, base)))
    return keys


def _key(item: Finding) -> tuple[str, str]:
    return item.code, item.subject
