"""Finds the markers that stand on a registration, and so claim that surface alone."""

from collections.abc import Iterable, Sequence

from governance.code.facts import Definition, Marker
from governance.code.surfaces.model import Part
from governance.code.syntax import Syntax

_CLAIMING = ("story", "decision", "untraced")


def with_claims(
    syntax: Syntax, markers: Iterable[Marker], parts: Sequence[Part], definitions: Sequence[Definition]
) -> list[Marker]:
    """Return the markers, with those that are directly above or inside a registration narrowed to it."""
    comment_lines = _comment_lines(syntax)
    return [_narrowed(marker, parts, definitions, comment_lines) for marker in markers]


def _comment_lines(syntax: Syntax) -> set[int]:
    """Return the lines that hold nothing but a comment. JSX puts one in braces."""
    lines: set[int] = set()
    for comment in syntax.captures["comment"]:
        row, column = comment.start_point
        if not syntax.source[comment.start_byte - column : comment.start_byte].strip(b" \t{"):
            end_row, end_column = comment.end_point
            lines.update(range(row + 1, end_row + 1 + (end_column > 0)))
    return lines


def _narrowed(marker: Marker, parts: Sequence[Part], definitions: Sequence[Definition], comments: set[int]) -> Marker:
    if marker.kind not in _CLAIMING:
        return marker
    below = marker.line
    while below in comments:
        below += 1
    ranges = [(first, last, part.name) for part in parts for first, last in part.lines]
    on = [(first, last, name) for first, last, name in ranges if first == below]
    if not on:
        around = [(first, last, name) for first, last, name in ranges if first <= marker.line <= last]
        innermost = max((first for first, _, _ in around), default=0)
        on = [(first, last, name) for first, last, name in around if first == innermost]
    if not on:
        return marker
    first_line, last_line = min(on[0][0], marker.line), max(last for _, last, _ in on)
    inside = {item.symbol for item in definitions if first_line <= item.line and item.last_line <= last_line}
    return marker._replace(
        first_line=first_line,
        last_line=last_line,
        covers=tuple(symbol for symbol in marker.covers if symbol in inside),
        parts=tuple(name for _, _, name in on),
    )
