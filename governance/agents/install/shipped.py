"""Files that gov writes whole, such as skills. One is upgraded and removed only while nobody has edited it."""

import enum
import hashlib
from importlib.resources import files

from governance.agents.install.plan import InstallPlan

#: Where the package keeps them.
SOURCES = files("governance.agents")


class Condition(enum.Enum):
    MISSING = enum.auto()
    CURRENT = enum.auto()
    OUTDATED = enum.auto()
    EDITED = enum.auto()


def condition_of(plan: InstallPlan, path: str, source: str | None) -> Condition:
    """Return how a file compares with what this gov would write. `source` is None for a file that it has dropped."""
    text = plan.text(path)
    if text is None:
        return Condition.MISSING
    if source is not None and _digest(text.clean) == _digest(source):
        return Condition.CURRENT
    if _digest(text.clean) == plan.record.digests.get(path):
        return Condition.OUTDATED
    return Condition.EDITED


def install(plan: InstallPlan, path: str, source: str) -> None:
    condition = condition_of(plan, path, source)
    if condition is Condition.EDITED:
        if plan.record.digests.get(path) != _digest(source):
            plan.notes.append(f"{path} was edited, and is not upgraded: delete it and install again to get gov's")
        return
    if condition is not Condition.CURRENT:
        plan.write(path, source)
    plan.record.digests[path] = _digest(source)


def uninstall(plan: InstallPlan, path: str, source: str | None) -> None:
    condition = condition_of(plan, path, source)
    if condition is Condition.EDITED:
        plan.notes.append(f"{path} was edited, and is kept")
    elif condition is not Condition.MISSING:
        plan.delete(path)
    plan.record.made.discard(path)
    plan.record.digests.pop(path, None)


def _digest(text: str) -> str:
    """Return a hash of the text. White space at its ends is left out, since editors and formatters change that."""
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:16]
