"""Compares the pieces of the changed files. What was only moved, renamed or reformatted is no edit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from governance.code.facts import MODULE
from governance.review.model import ADDED, CHANGED, REMOVED
from governance.review.pieces import IMPORTS, Piece, is_reviewed, pieces_of
from governance.trace.analysis import Analysis
from governance.trace.changed_files import ChangedFiles

#: A changed piece has grown only if it gained this many words, so that a new argument does not count as new code.
_GROWTH = 8

_LineCounts = Counter[tuple[str, ...]]


class Edit(NamedTuple):
    #: As it is now, or as it was if it is removed.
    piece: Piece
    change: str
    #: The lines of the piece that the other side lacks.
    lines: list[int]
    new_lines: int


def edits_between(now: Analysis, base: Analysis, files: ChangedFiles) -> list[Edit]:
    """Return the edits, in the order of their places."""
    new = _pieces(now, files.changed)
    old = _pieces(base, [*files.changed, *files.deleted])
    new_paths = {old_path: new_path for new_path, old_path in files.moves.items()}

    def place(piece: Piece) -> Hashable:
        return new_paths.get(piece.path, piece.path), piece.name

    pairs = _take_pairs(old, new, place)
    _take_pairs(old, new, _without_name)
    pairs += _take_pairs(old, new, _distinctive_name([*old, *new]))

    pairs = [(before, after) for before, after in pairs if _differ(before, after)]
    # A line that left one piece and entered another, as when a function is split, is not new code.
    left = Counter(tuple(words) for piece in old for words in piece.lines.values())
    for before, after in pairs:
        left += _line_counts(before) - _line_counts(after)

    edits = [Edit(piece, REMOVED, list(piece.lines), new_lines=0) for piece in old]
    added_names = {piece.name for piece in new}
    added_names.update(PurePosixPath(path).stem for path in files.changed if not files.origin(path))
    edits += [_changed(before, after, left, added_names) for before, after in pairs]
    for piece in new:
        edits.append(Edit(piece, ADDED, list(piece.lines), new_lines=len(_lines_beyond(piece, left))))
    return sorted(edits, key=lambda edit: (edit.piece.path, edit.piece.line, edit.piece.name))


def _pieces(analysis: Analysis, paths: Iterable[str]) -> list[Piece]:
    reviewed = [path for path in paths if is_reviewed(analysis.sources, path)]
    pieces = []
    for path, source in analysis.sources.sources(reviewed):
        pieces += pieces_of(analysis, path, source)
    return pieces


def _without_name(piece: Piece) -> Hashable:
    """Return what a piece keeps when it is moved or renamed."""
    name = piece.name.rpartition(" > " if piece.is_test else ".")[2]
    return piece.is_test, tuple(word for word in piece.words if word.removeprefix('"') != name)


def _distinctive_name(pieces: list[Piece]) -> Callable[[Piece], Hashable]:
    """Return a key that pairs a piece which left one file with the only one of its name that entered another."""
    counts = Counter(piece.name for piece in pieces)
    return lambda piece: piece.name if piece.name not in (MODULE, IMPORTS) and counts[piece.name] == 2 else piece


def _take_pairs(old: list[Piece], new: list[Piece], key: Callable[[Piece], Hashable]) -> list[tuple[Piece, Piece]]:
    """Take each old piece and a new one with the same key out of their lists, and return them."""
    waiting: dict[Hashable, list[Piece]] = defaultdict(list)
    for piece in old:
        waiting[key(piece)].append(piece)
    pairs = []
    for piece in new:
        candidates = waiting.get(key(piece))
        if candidates:
            pairs.append((candidates.pop(0), piece))
    taken = {piece for pair in pairs for piece in pair}
    old[:] = [piece for piece in old if piece not in taken]
    new[:] = [piece for piece in new if piece not in taken]
    return pairs


def _differ(before: Piece, after: Piece) -> bool:
    if after.name == IMPORTS:
        return set(before.words) != set(after.words)
    return before.words != after.words


def _changed(before: Piece, after: Piece, left: _LineCounts, added_names: set[str]) -> Edit:
    lines = _lines_beyond(after, _line_counts(before))
    written = [number for number in lines if not left[tuple(after.lines[number])]]
    if after.name == MODULE:
        # A top-level line that names added code only wires it in, and that code is judged by itself.
        written = [number for number in written if added_names.isdisjoint(after.lines[number])]
    new_lines = 0
    if len(after.words) - len(before.words) >= _GROWTH:
        growth = max(1, len(after.lines) - len(before.lines))
        new_lines = min(growth, len(written))
    return Edit(after, CHANGED, lines, new_lines)


def _line_counts(piece: Piece) -> _LineCounts:
    return Counter(map(tuple, piece.lines.values()))


def _lines_beyond(piece: Piece, known: _LineCounts) -> list[int]:
    """Return the numbers of a piece's lines that are not among the known ones, which are used up."""
    numbers = []
    for number, words in piece.lines.items():
        if known[tuple(words)]:
            known[tuple(words)] -= 1
        else:
            numbers.append(number)
    return numbers
