"""Whether two records can apply to the same work."""

from functools import cache

from governance.records.model import ROOT, Record
from governance.repo.globs import globs
from governance.repo.snapshot import Snapshot


class Scopes:
    def __init__(self, snapshot: Snapshot) -> None:
        @cache
        def files(paths: tuple[str, ...], folder: str) -> frozenset[str]:
            return frozenset(globs(paths or ("**",), folder).select(snapshot.sorted_paths))

        self._files = files

    def meet(self, one: Record, other: Record) -> bool:
        """Return whether the two have a step and a file in common."""
        if ROOT not in (one.workspace, other.workspace) and one.workspace != other.workspace:
            return False
        steps, other_steps = ({step.casefold() for step in record.texts("steps")} for record in (one, other))
        if steps and other_steps and steps.isdisjoint(other_steps):
            return False
        if self.is_everywhere(one) or self.is_everywhere(other) or self._scope(one) == self._scope(other):
            return True
        return not self._files(*self._scope(one)).isdisjoint(self._files(*self._scope(other)))

    def is_everywhere(self, record: Record) -> bool:
        return record.workspace == ROOT and not record.paths

    def _scope(self, record: Record) -> tuple[tuple[str, ...], str]:
        return record.paths, record.workspace.folder
