"""Reads a command's PATH, PATH:LINE or PATH:SYMBOL argument."""

import re

from governance.errors import UsageError
from governance.findings import did_you_mean
from governance.repo.snapshot import Snapshot
from governance.session.state import Session


def split_target(session: Session, snapshot: Snapshot, target: str) -> tuple[str, str]:
    """PATH, PATH:LINE or PATH:SYMBOL, as a path from the root and what follows it."""
    for typed, _, where in ((target, "", ""), re.sub(r"(:\d+):\d+:?$", r"\1", target).rpartition(":")):
        path = session.repository.relative(typed.rstrip(":")) if typed else ""
        if path in snapshot.files:
            return path, where
    typed = session.repository.relative(target.rpartition(":")[0].rstrip(":") or target)
    name = typed.rpartition("/")[2]
    hint = did_you_mean(typed, [path for path in snapshot.files if path.endswith(name) or path[:-3] == typed[:-3]])
    raise UsageError(f"the repository has no file `{typed}`", hint or "give one file that git does not ignore")
