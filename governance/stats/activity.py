"""Commits and changed lines for each month."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from governance.repo import git
from governance.repo.cache import Cache
from governance.repo.repository import Repository
from governance.settings import STATE_FOLDER
from governance.stats.trends import Exposure

_LOCK_FILES = ("*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum")
_PATHS = (f":(exclude){STATE_FOLDER}", *(f":(exclude,glob)**/{name}" for name in _LOCK_FILES))
_DIFF = ("diff-tree", "--stdin", "-r", "--root", "-M", "--numstat", "--no-ext-diff", "--no-textconv")
_BATCH = 500


class Activity(NamedTuple):
    commits: Exposure
    lines: Exposure
    notes: Sequence[str] = ()


def activity(repository: Repository, cache: Cache, first_month: str) -> Activity:
    """By the author's date, which a rebase keeps. Merges are left out."""
    head = repository.commit("HEAD")
    if head is None:
        return Activity({}, {})
    listed = git.run(repository.root, "rev-list", "--format=%as %P", head, "--").split("commit ")[1:]
    rows = [row for row in map(str.split, listed) if len(row) > 1]
    edge, notes = _shallow_edge(repository), []
    cut = max((day[:7] for commit, day, *_ in rows if commit in edge), default="")
    if cut >= first_month:
        notes.append(
            f"this clone is shallow, so commits and lines up to {cut} are unknown; run `git fetch --unshallow`"
        )
    months = {commit: day[:7] for commit, day, *parents in rows if len(parents) < 2}
    months = {commit: month for commit, month in months.items() if month > cut and month >= first_month}
    lines: Counter[str] = Counter()
    try:
        for commit, count in _lines(repository, cache, list(months)).items():
            lines[months[commit]] += count
    except git.GitError as error:
        notes.append(f"lines changed are unknown, as in a partial clone: {error.message.splitlines()[0]}")
    return Activity(Counter(months.values()), lines, notes)


def _shallow_edge(repository: Repository) -> set[str]:
    try:
        with open(os.path.join(repository.common_folder, "shallow"), encoding="ascii") as file:
            return set(file.read().split())
    except OSError:
        return set()


def _lines(repository: Repository, cache: Cache, commits: Sequence[str]) -> dict[str, int]:
    known: dict[str, int] = cache.get_all("lines changed", commits)
    missing = [commit for commit in commits if commit not in known]
    for start in range(0, len(missing), _BATCH):
        fresh, commit = dict.fromkeys(missing[start : start + _BATCH], 0), ""
        for line in git.run(repository.root, *_DIFF, "--", *_PATHS, feed="\n".join([*fresh, ""])).split("\n"):
            if line in fresh:
                commit = line
            elif line[:1].isdigit():
                fresh[commit] += sum(map(int, line.split("\t")[:2]))
        cache.put_all("lines changed", fresh)
        known |= fresh
    return known
