"""Commits and changed lines for each month."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from governance.repo import git
from governance.repo.cache import Cache
from governance.repo.repository import Repository
from governance.settings import STATE_FOLDER
from governance.stats.trends import Exposure, month_of

_LOCK_FILES = ("*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum")
_PATHS = (f":(exclude){STATE_FOLDER}", *(f":(exclude,glob)**/{name}" for name in _LOCK_FILES))
_DIFF = ("diff-tree", "--stdin", "-r", "--root", "-M", "--numstat", "--no-ext-diff", "--no-textconv")
_BATCH_SIZE = 500


class Activity(NamedTuple):
    commits: Exposure
    lines: Exposure
    notes: Sequence[str] = ()


class _Commit(NamedTuple):
    id: str
    month: str
    is_merge: bool


def activity(repository: Repository, cache: Cache, first_month: str) -> Activity:
    """Count commits and changed lines by the author's date, which a rebase keeps. Merges are left out."""
    head = repository.commit("HEAD")
    if head is None:
        return Activity({}, {})
    commits = _history(repository, head)
    notes = []
    edge = _shallow_edge(repository)
    edge_months = [commit.month for commit in commits if commit.id in edge]
    if edge_months and max(edge_months) >= first_month:
        cut = max(edge_months)
        notes.append(
            f"this clone is shallow, so commits and lines up to {cut} are unknown; run `git fetch --unshallow`"
        )
        commits = [commit for commit in commits if commit.month > cut]
    months = {commit.id: commit.month for commit in commits if not commit.is_merge and commit.month >= first_month}
    lines: Counter[str] = Counter()
    try:
        for commit, count in _lines(repository, cache, list(months)).items():
            lines[months[commit]] += count
    except git.GitError as error:
        notes.append(f"lines changed are unknown, as in a partial clone: {error.message.splitlines()[0]}")
    return Activity(Counter(months.values()), lines, notes)


def _history(repository: Repository, head: str) -> list[_Commit]:
    output = git.run(repository.root, "rev-list", "--format=%as %P", head, "--")
    commits = []
    for entry in output.split("commit "):
        fields = entry.split()
        if len(fields) > 1:
            id, day, *parents = fields
            commits.append(_Commit(id, month_of(day), is_merge=len(parents) > 1))
    return commits


def _shallow_edge(repository: Repository) -> set[str]:
    try:
        with open(os.path.join(repository.common_folder, "shallow"), encoding="ascii") as file:
            return set(file.read().split())
    except OSError:
        return set()


def _count_lines(repository: Repository, commits: Sequence[str]) -> dict[str, int]:
    counts = dict.fromkeys(commits, 0)
    output = git.run(repository.root, *_DIFF, "--", *_PATHS, feed="\n".join(commits) + "\n")
    commit = commits[0]
    for line in output.split("\n"):
        if line in counts:
            commit = line
        elif line[:1].isdigit():  # A binary file has dashes for its counts.
            added, deleted, *_path = line.split("\t")
            counts[commit] += int(added) + int(deleted)
    return counts


def _lines(repository: Repository, cache: Cache, commits: Sequence[str]) -> dict[str, int]:
    known: dict[str, int] = cache.get_all("lines changed", commits)
    missing = [commit for commit in commits if commit not in known]
    for start in range(0, len(missing), _BATCH_SIZE):
        fresh = _count_lines(repository, missing[start : start + _BATCH_SIZE])
        cache.put_all("lines changed", fresh)
        known |= fresh
    return known
