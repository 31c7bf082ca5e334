# @story partial-checkouts

"""Checks in a clone that lacks some files' content: they are named, and nothing blocks that they could answer."""

import posixpath
import shlex
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from governance.code.languages import language_of
from governance.code.roles import SKIPPED
from governance.findings import Finding, as_warning, finding
from governance.records.kinds import ENDINGS, folder_of
from governance.records.model import ROOT
from governance.trace.analysis import Analysis
from governance.trace.baseline import BASELINE_FILE
from governance.util.words import plural, some_of

#: Findings which say that something is absent from the code, and those which say so of the records.
_ABSENT_FROM_CODE = ("gap", "untested", "drift")
_ABSENT_FROM_RECORDS = ("unknown-id", "broken-ref")
#: Findings which say that something is new, when it may have come from a file of the base that cannot be read.
_MAY_HAVE_MOVED = ("unclaimed", "unsearched-decision")
_FOLDERS_SHOWN = 5


class Unfetched:
    """The files of the checked snapshot whose content this clone lacks."""

    def __init__(self, now: Analysis) -> None:
        self._paths = now.codebase.unfetched
        roles = now.codebase.roles
        broken = now.state.records.broken_files | {BASELINE_FILE, *now.state.snapshot.state_files}
        self._records = sorted(path for path in self._paths & broken if path.endswith(ENDINGS))
        self._code = sorted(path for path in self._paths.difference(broken) if roles.get(path, SKIPPED) != SKIPPED)

    def __bool__(self) -> bool:
        return bool(self._records or self._code)

    def notes(self) -> Iterator[str]:
        if self._code:
            counts = Counter(_top_folder(path) for path in self._code)
            folders = some_of([f"{count:,} in {folder}" for folder, count in counts.most_common()])
            yield f"source files whose content this clone has not fetched were not checked: {folders}"

    def is_in_doubt(self, item: Finding) -> bool:
        """Return whether a finding could be answered by one of these files."""
        if item.code in _ABSENT_FROM_RECORDS:
            return bool(self._records)
        return item.code in _ABSENT_FROM_CODE

    def summarised(self, findings: Sequence[Finding]) -> list[Finding]:
        """Return the findings with at most one warning in place of those about the files themselves."""
        kept = [item for item in findings if item.path not in self._paths and item.code != "baseline-unused"]
        if not self._records:
            return kept
        first = self._records[0]
        count = plural(len(self._records), "of gov's files is", "of gov's files are")
        message = f"{count} not in force, because this clone has not fetched the content: {some_of(self._records)}"
        folders = sorted({_top_folder(path).removesuffix("/") for path in self._records})
        help = f"run `git sparse-checkout add {shlex.join(folders[:_FOLDERS_SHOWN])}`"
        return [*kept, finding("invalid", (first, 1, 1), first, message, help, doubtful=True)]


def doubted(item: Finding) -> Finding:
    return as_warning(item, "the answer may be in a file that this clone has not fetched")


def against_unfetched_base(findings: list[Finding], now: Analysis, base: Analysis) -> list[Finding]:
    """Return the findings about what changed, allowing for the changed files whose old content the clone lacks."""
    changed = base.state.snapshot.unfetched - now.state.snapshot.unfetched
    unread = {path for path in changed if language_of(path) and not now.sources.roles.is_skipped(path)}
    if not unread:
        return findings
    kept = [item for item in findings if item.path not in unread]
    kept = [doubted(item) if item.code in _MAY_HAVE_MOVED else item for item in kept]
    help = f"`git diff --shortstat {base.tip}` fetches what is needed; then run gov again"
    paths = sorted(unread)
    count = plural(len(paths), "file")
    message = f"this clone lacks the old content of {count}, so changes there were not checked: {some_of(paths)}"
    warning = finding("unparsed", (paths[0], 1, 1), paths[0], message, help, detail="base")
    return [*kept, warning, *_deleted_decision_files(unread.difference(now.state.snapshot.files), base, help)]


def _deleted_decision_files(removed: Collection[str], base: Analysis, help: str) -> Iterator[Finding]:
    state = base.state
    folders = tuple(f"{folder_of('decision', each, state.settings)}/" for each in (ROOT, *state.records.workspaces))
    for path in removed:
        if path.startswith(folders) and path.endswith(ENDINGS):
            message = "this file of decisions was deleted, and this clone lacks its content to tell if they moved"
            yield finding("deleted-decision", (path, 1, 1), path, message, help, doubtful=True)


def _top_folder(path: str) -> str:
    return f"{posixpath.dirname(path).partition('/')[0] or '.'}/"
