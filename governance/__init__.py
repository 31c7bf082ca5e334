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
    from governance.findings import Finding
else:

    def __getattr__(name: str) -> object:
        if name != "Finding":
            raise AttributeError(f"module 'governance' has no attribute {name!r}")
        from governance.findings import Finding

        return Finding


__all__ = ["Finding", "GovError", "__version__", "check_records", "trace_findings"]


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
