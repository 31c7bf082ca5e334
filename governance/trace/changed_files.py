"""The source files that differ from the base's, and where the new ones came from."""

from functools import cached_property
from posixpath import basename

from governance.code.languages import language_of
from governance.code.nodes import node, place_of
from governance.trace.analysis import Analysis
from governance.trace.shapes import pair_by_shape, sketch

#: The share of their words that two files must have in common for one to be the other, renamed.
_ALIKE = 0.7


class ChangedFiles:
    def __init__(self, now: Analysis, base: Analysis) -> None:
        self._now = now.sources
        self._base = base.sources
        #: The files that gov reads and that are new or edited.
        self.changed = now.codebase.changed_since(base.state.snapshot)
        gone = now.codebase.deleted_since(base.state.snapshot) - base.state.snapshot.symlinks
        self.deleted = sorted(filter(language_of, gone))

    def origin(self, path: str) -> str | None:
        """Return the path that a file had in the base, or None if it is new."""
        return path if path in self._base.snapshot.files else self.moves.get(path)

    @cached_property
    def moves(self) -> dict[str, str]:
        """The old path of each source file that was moved or renamed, by its new path."""
        if not self.deleted:
            return {}
        snapshot = self._now.snapshot
        added = sorted(filter(language_of, snapshot.files.keys() - self._base.snapshot.files.keys()))
        by_content = {(self._base.snapshot.files[path], basename(path)): path for path in self.deleted}
        moves = {}
        for path, digest in snapshot.digests(added).items():
            if (digest, basename(path)) in by_content:
                moves[path] = by_content.pop((digest, basename(path)))
        gone = sorted(set(self.deleted) - set(moves.values()))
        added = [path for path in added if path not in moves]
        if gone and added:
            old = {node(path): sketch(source) for path, source in self._base.sources(gone)}
            new = {node(path): sketch(source) for path, source in self._now.sources(added)}
            for new_name, old_name in pair_by_shape(old, new, at_least=_ALIKE).items():
                moves[place_of(new_name)[0]] = place_of(old_name)[0]
        return moves
