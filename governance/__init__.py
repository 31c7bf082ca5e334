# @story scriptable

"""Keeps a project's intent in git, and checks the code against it.

The names in `__all__` are the public API. Everything else is internal.
"""

import os

from governance.errors import GovError
from governance.version import __version__

# Until this module is loaded, the command cannot catch Ctrl-C. So it loads next to nothing, not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from governance.decisions.matches import DecisionMatch
    from governance.findings import Finding
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        modules = {"DecisionMatch": "governance.decisions.matches", "Finding": "governance.findings"}
        if name not in modules:
            raise AttributeError(f"module 'governance' has no attribute {name!r}")
        return getattr(import_module(modules[name]), name)


__all__ = [
    "DecisionMatch",
    "Finding",
    "GovError",
    "__version__",
    "check_records",
    "get_briefing",
    "remember_conversation",
    "search_decisions",
    "trace_findings",
]


def trace_findings(
    folder: str | os.PathLike[str] = ".", *, staged: bool = False, since: str | None = None
) -> "list[Finding]":
    """What `gov trace` finds in the repository that holds `folder`."""
    from governance.check.trace import trace
    from governance.session.state import Session

    with Session(folder) as session:
        return trace(session, staged=staged, since=since).findings


def check_records(folder: str | os.PathLike[str] = ".") -> "list[Finding]":
    """What `gov check` finds in the repository that holds `folder`."""
    from governance.check.records import check
    from governance.session.state import Session

    with Session(folder) as session:
        return check(session.work_tree())


def get_briefing(
    task: str, folder: str | os.PathLike[str] = ".", *, paths: "Sequence[str]" = (), budget: int | None = None
) -> str:
    """Return what `gov context` gives for a task and its paths, in at most `budget` tokens. It may be empty."""
    from governance.context.briefing import context
    from governance.context.budget import DEFAULT_BUDGET
    from governance.context.query import BriefingRequest
    from governance.session.state import Session

    request = BriefingRequest(task=task, paths=paths, budget=DEFAULT_BUDGET if budget is None else budget)
    with Session(folder) as session:
        return context(session, request).text


def search_decisions(question: str, folder: str | os.PathLike[str] = ".", *, limit: int = 5) -> "list[DecisionMatch]":
    """Return the recorded decisions that bear on a question, the best first."""
    from governance.decisions.matches import matching_decisions
    from governance.session.state import Session

    with Session(folder) as session:
        return matching_decisions(session, question, limit)


def remember_conversation(
    messages: "Iterable[Mapping[str, object]]",
    folder: str | os.PathLike[str] = ".",
    *,
    conversation: str,
    wait: bool = False,
) -> list[str]:
    """Keep what a conversation learned, and return the IDs of its slices.

    `messages` are a transcript's records, from its start. `conversation` names it, so that handing it over again adds
    only what is new. A shared store is written in the background, unless the caller asks to `wait` for that.
    """
    from governance.memory.commands.extract import remember
    from governance.session.state import Session

    with Session(folder) as session:
        return remember(session, messages, conversation, wait=wait)
