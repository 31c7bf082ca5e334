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
        steps, other_steps = _steps(one), _steps(other)
        if steps and other_steps and steps.isdisjoint(other_steps):
            return False
        if self.is_everywhere(one) or self.is_everywhere(other) or self._scope(one) == self._scope(other):
            return True
        return not self._files(*self._scope(one)).isdisjoint(self._files(*self._scope(other)))

    def includes(self, wider: Record, narrower: Record) -> bool:
        """Return whether the first applies at every step and to every file that the second does."""
        steps, other_steps = _steps(wider), _steps(narrower)
        if steps and not (other_steps and other_steps <= steps):
            return False
        if self.is_everywhere(wider) or self._scope(wider) == self._scope(narrower):
            return True
        files = self._files(*self._scope(narrower))
        return bool(files) and files <= self._files(*self._scope(wider))

    def is_everywhere(self, record: Record) -> bool:
        return record.workspace == ROOT and not record.paths

    def _scope(self, record: Record) -> tuple[tuple[str, ...], str]:
        return record.paths, record.workspace.folder


def _steps(record: Record) -> set[str]:
    return {step.casefold() for step in record.texts("steps")}
