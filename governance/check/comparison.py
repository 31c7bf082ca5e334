"""The snapshot that a trace checks, and the commits that it is compared with."""

from __future__ import annotations

import contextlib
from functools import cached_property
from typing import TYPE_CHECKING, Self

from governance.code.sources import Sources
from governance.repo import listings
from governance.repo.committing import is_checking_all_files, is_committing
from governance.repo.snapshot import Snapshot
from governance.session.state import Session, State
from governance.util.progress import Progress

# The analysis is imported only once the parsing has begun, which then hides that time.
if TYPE_CHECKING:
    from governance.trace.analysis import Analysis


class Comparison:
    """Use it in a `with` block: on entry, another core starts to parse the staged files."""

    def __init__(
        self,
        session: Session,
        *,
        staged: bool = False,
        since: str | None = None,
        progress: Progress | None = None,
        now: Analysis | None = None,
    ) -> None:
        self.session = session
        self.repository = session.repository
        self.staged = staged
        self._head = self.repository.commit("HEAD")
        self._index: Snapshot | None = None
        self._head_snapshot: Snapshot | None = None
        if staged:
            self._index, self._head_snapshot = listings.index_and_head(self.repository, self._head)
        self._given = now
        if now:
            self._state, self._sources = now.state, now.sources
        else:
            self._state = state = State(self._index, session.cache) if self._index else session.work_tree()
            self._sources = Sources(state.snapshot, state.settings, state.cache, progress)
        self.severities = self._state.settings.severity
        self.since_commit = self.repository.merge_base(since) if since else None
        self._background = contextlib.ExitStack()

    def __enter__(self) -> Self:
        if self._head_snapshot:
            self._background.enter_context(self._sources.parsing_ahead(self._head_snapshot.unlike_index or ()))
        return self

    def __exit__(self, *_: object) -> None:
        self._background.close()

    @cached_property
    def now(self) -> Analysis:
        from governance.trace.analysis import Analysis

        return self._given or Analysis(self._state, self._head, sources=self._sources)

    @cached_property
    def parents(self) -> list[Analysis]:
        """The parents of the next commit: HEAD, and what is being merged into it."""
        commits = (self._head, *self.repository.merge_heads())
        return [self._analyse(commit) for commit in commits if commit]

    @cached_property
    def bases(self) -> list[Analysis]:
        """The commits since which a change counts as new."""
        if self.since_commit:
            return [self._analyse(self.since_commit)]
        return self.parents

    def is_commit_on_parent(self) -> bool:
        """Return whether a commit with a parent is being checked: by git's hook, a merge, or staged changes."""
        if not self.staged or not self._head or is_checking_all_files():
            return False
        return is_committing() or len(self.parents) > 1 or bool(listings.staged_paths(self.repository, self._head))

    def _analyse(self, commit: str) -> Analysis:
        from governance.trace.analysis import analyse_base

        if self._head_snapshot and commit == self._head:
            snapshot = self._head_snapshot
        else:
            snapshot = listings.commit(self.repository, commit, self._index)
        return analyse_base(snapshot, commit, self.now)
