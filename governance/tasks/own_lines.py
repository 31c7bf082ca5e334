# @story test-lock

"""The lines that a task added to a file or took out, by which its work is recognised after a merge or a rebase.

A rebase rewrites the commit that held the locked file, so the lock itself must say what the task changed.
"""

import hashlib
from collections import Counter

from governance.tasks.parts import lines_of

_DIGITS = 8


def own_lines(before: str, locked: str) -> str:
    """Return a word for each line that differs: `+` or `-`, and a short hash of the line."""
    old, new = _counted(before), _counted(locked)
    added = [f"+{line}" for line in (new - old).elements()]
    removed = [f"-{line}" for line in (old - new).elements()]
    return " ".join(added + removed)


def is_merge_of(current: str, *, before: str, main: str, own: str) -> bool:
    """Return whether `current` is `before` with the main branch's changes, the task's own lines, and nothing else."""
    old = _counted(before)
    by_main = _growth(old, _counted(main))
    if not any(by_main.values()):
        return False
    by_task: Counter[str] = Counter()
    for word in own.split():
        by_task[word[1:]] += 1 if word[0] == "+" else -1
    found = _growth(old, _counted(current))
    return all(_adds_up(found[line], by_main[line], by_task[line]) for line in {*found, *by_main, *by_task})


def _adds_up(found: int, by_main: int, by_task: int) -> bool:
    """Return whether a line's count changed by what both sides did. A change that both made may count once."""
    both = by_main + by_task
    if by_main * by_task <= 0:
        return found == both
    once = max(by_main, by_task, key=abs)
    return min(once, both) <= found <= max(once, both)


def _growth(old: Counter[str], new: Counter[str]) -> Counter[str]:
    """Return by how much each line's count grew, which is negative if it shrank."""
    growth = new.copy()
    growth.subtract(old)
    return growth


def _counted(text: str) -> Counter[str]:
    return Counter(hashlib.sha256(line.encode(errors="replace")).hexdigest()[:_DIGITS] for line in lines_of(text))
