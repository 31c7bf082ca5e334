"""Reads a command's PATH, PATH:LINE or PATH:SYMBOL argument."""

import re

from governance.errors import UsageError
from governance.findings import did_you_mean
from governance.repo.snapshot import Snapshot
from governance.session.state import Session

#: The length of a typical extension, such as `.py`.
_EXTENSION_LENGTH = 3


def split_target(session: Session, snapshot: Snapshot, target: str) -> tuple[str, str]:
    """Split PATH, PATH:LINE or PATH:SYMBOL into a path from the root and what follows it, which may be empty."""
    # Editors and compilers write PATH:LINE:COLUMN.
    without_column = re.sub(r"(:\d+):\d+:?$", r"\1", target)
    before_colon, _, after_colon = without_column.rpartition(":")
    # A file's own name may hold a colon, so the whole target is tried first.
    for typed, where in ((target, ""), (before_colon, after_colon)):
        if not typed:
            continue
        path = session.repository.relative(typed.rstrip(":"))
        if path in snapshot.files:
            return path, where
    typed, _, _ = target.rpartition(":")
    missing = session.repository.relative(typed.rstrip(":") or target)
    hint = did_you_mean(missing, _similar_paths(missing, snapshot))
    raise UsageError(f"the repository has no file `{missing}`", hint or "give one file that git does not ignore")


def _similar_paths(missing: str, snapshot: Snapshot) -> list[str]:
    """Return the paths that end in the same file name, or that differ only in their extension."""
    _, _, name = missing.rpartition("/")
    stem = missing[:-_EXTENSION_LENGTH]
    return [path for path in snapshot.files if path.endswith(name) or path[:-_EXTENSION_LENGTH] == stem]
