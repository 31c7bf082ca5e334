"""What a task is about to touch and has touched: its plan's symbols and paths, and the files changed so far."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from governance.records.task import Task
from governance.repo.listings import paths_changed_since
from governance.repo.snapshot import Snapshot
from governance.settings import STATE_FOLDER
from governance.tasks.history import start_of
from governance.tasks.verdicts import targets
from governance.trace.analysis import Analysis

#: A word with a slash in it, or one that ends as a file's name does.
_PATH = re.compile(r"[\w.@\[\]$-]*/[\w./@\[\]$-]*|[\w.-]+\.[a-zA-Z]\w*")
#: A name that this many files have says nothing of where the work is.
_MAX_NAMESAKES = 3


def planned_steps(plan: Mapping[str, Any]) -> list[str]:
    """Return what a plan says in words: its actions, and what it needs."""
    return [action["do"] for action in plan.get("actions", ())] + [entry["need"] for entry in plan.get("symbols", ())]


def task_paths(analysis: Analysis, task: Task, plan: Mapping[str, Any]) -> list[str]:
    """Return the files of the plan, and then those that the task has changed. A folder ends in a slash."""
    snapshot = analysis.state.snapshot
    paths: list[str] = []
    for entry in plan.get("symbols", ()):
        paths += _files_of_symbol(analysis, entry.get("symbol", ""))
    for text in (*planned_steps(plan), plan.get("notes", "")):
        for word in _PATH.findall(text):
            paths += _paths_named(snapshot, word.rstrip("."))
    if snapshot.repository.git_folder:
        paths += sorted(paths_changed_since(snapshot, start_of(snapshot.repository, task)))
    return [path for path in dict.fromkeys(paths) if not path.startswith(f"{STATE_FOLDER}/")]


def _files_of_symbol(analysis: Analysis, typed: str) -> list[str]:
    """Return the files that define a plan's symbol, or else the one that it is to be written in."""
    location = typed.strip(" `").replace("\\", "/").removeprefix("./").partition(":")[0]
    if not location:
        return []
    if location in analysis.state.snapshot.files:
        return [location]
    defining = list(dict.fromkeys(path for path, _ in targets(analysis.codebase, typed)))
    if defining:
        return defining if len(defining) <= _MAX_NAMESAKES else []
    is_path = "/" in location or ":" in typed
    return list(_paths_named(analysis.state.snapshot, location)) or ([location] if is_path else [])


def _paths_named(snapshot: Snapshot, word: str) -> Iterator[str]:
    """Yield the files or the folder that a word names, in full or by its end. A new file's folder must exist."""
    path = word.removeprefix("./").rstrip("/")
    if not path or path.startswith("/"):
        return
    if path in snapshot.files:
        yield path
    elif _is_folder(snapshot, path):
        yield f"{path}/"
    elif namesakes := [file for file in snapshot.sorted_paths if file.endswith(f"/{path}")]:
        if len(namesakes) <= _MAX_NAMESAKES:
            yield from namesakes
    elif "." in posixpath.basename(path) and _is_folder(snapshot, path.partition("/")[0]):
        yield path


def _is_folder(snapshot: Snapshot, path: str) -> bool:
    return any(file.startswith(f"{path}/") for file in snapshot.files)
