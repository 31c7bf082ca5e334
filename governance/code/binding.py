"""Decides what each marker covers: a definition, a statement or the file."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice

from tree_sitter import Node

from governance.code.dialect import Dialect, text_of
from governance.code.facts import MODULE, TYPE, Definition, Marker
from governance.code.markers import MARKER_WORD, Comment, read_markers
from governance.code.syntax import Syntax

_SAME_PARAGRAPH = re.compile(rb"[ \t]*\n?[ \t]*")
_EXPORT = re.compile(rb"(?:module\.)?exports\.(\w+)\s*=|export\s+(default)\b")


# @story markers
def bound_markers(
    syntax: Syntax, dialect: Dialect, definitions: Sequence[Definition], foreign: Sequence[str]
) -> list[Marker]:
    """Return a file's markers, each with what it covers."""
    if not foreign and not MARKER_WORD.search(syntax.source):
        return []
    binder = _Binder(syntax, dialect, definitions, foreign)
    return [binder.bind(marker, comment) for marker, comment in read_markers(binder.comments, foreign)]


def covering_file(marker: Marker, definitions: Sequence[Definition]) -> Marker:
    """Return the marker with all of the definitions, and the top level, as what it covers."""
    units = [definition.unit for definition in definitions if not definition.test]
    return marker._replace(covers=_symbols(definitions), units=tuple(dict.fromkeys([MODULE, *units])))


def _symbols(definitions: Sequence[Definition]) -> tuple[str, ...]:
    symbols = [definition.symbol for definition in definitions if definition.kind != TYPE and not definition.test]
    return tuple(dict.fromkeys(symbols))


class _Binder:
    def __init__(
        self, syntax: Syntax, dialect: Dialect, definitions: Sequence[Definition], foreign: Sequence[str]
    ) -> None:
        self._syntax = syntax
        self._definitions = definitions
        self._starts = [definition.start for definition in definitions]
        comments = [self._comment(node, docstring=False) for node in syntax.captures["comment"]]
        # Finding every docstring is slow, and needless when each marker's word is in a comment.
        in_comments = 0
        for comment in comments:
            if "@" in comment.text:
                in_comments += len(MARKER_WORD.findall(comment.text.encode()))
        docstrings = iter(dialect.docstrings(syntax))
        if not foreign and in_comments == len(MARKER_WORD.findall(syntax.source)):
            docstrings = islice(docstrings, 1)
        comments += [self._comment(node, docstring=True) for node in docstrings]
        self.comments = sorted(comments, key=lambda comment: comment.start)
        self._comment_ends = {comment.start: comment.end for comment in comments}
        self._statements = [
            node
            for node in syntax.root.named_children
            if node.start_byte not in self._comment_ends and node.type not in dialect.preamble
        ]

    def _comment(self, node: Node, docstring: bool) -> Comment:
        row, column = node.start_point
        start, text = node.start_byte, text_of(node)
        before = self._syntax.source[start - column : start].decode(errors="replace")
        end = node.end_byte
        if text.endswith("\n"):
            end -= 1
        return Comment(
            text=text,
            line=row + 1,
            column=len(before),
            start=start,
            end=end,
            alone=not before.strip(),
            docstring=docstring,
        )

    def bind(self, marker: Marker, comment: Comment) -> Marker:
        bound = self._on_code(marker, comment)
        # Extents cannot be trusted around a syntax error, so there every marker covers the file.
        if bound is None or self._syntax.broken:
            return covering_file(bound or marker, self._definitions)
        return bound

    def _on_code(self, marker: Marker, comment: Comment) -> Marker | None:
        """Return the marker bound to its definition or statement, or None if it has neither."""
        definition = self._below(comment) or self._around(comment)
        if definition:
            return self._on_definition(marker, definition)
        if comment.docstring:
            return None
        statement = self._statement(comment)
        if statement:
            return self._on_statement(marker, statement)
        return None

    def _on_definition(self, marker: Marker, target: Definition) -> Marker:
        prefix = f"{target.symbol}."
        covered = [item for item in self._definitions if item.symbol == target.symbol or item.symbol.startswith(prefix)]
        return marker._replace(
            symbol=target.symbol,
            first_line=min(marker.line, target.first_line),
            last_line=target.last_line,
            covers=_symbols(covered),
            units=() if target.test else (target.unit,),
        )

    def _on_statement(self, marker: Marker, statement: Node) -> Marker:
        start, end = statement.byte_range
        inside = [item for item in self._definitions if item.start < end and item.end > start]
        return covering_file(marker, inside)._replace(
            symbol=self._declared_by(statement, inside),
            first_line=statement.start_point[0] + 1,
            last_line=statement.end_point[0] + 1,
        )

    def _below(self, comment: Comment) -> Definition | None:
        """Return the definition that starts right after the comment, with no blank line between."""
        if comment.docstring or not comment.alone:
            return None
        source, position = self._syntax.source, comment.start
        while position in self._comment_ends:
            gap = _SAME_PARAGRAPH.match(source, self._comment_ends[position])
            position = gap.end() if gap else len(source)
        return self._opening_line_at(position)

    def _opening_line_at(self, position: int) -> Definition | None:
        """Return the first definition that starts on the rest of a position's line."""
        index = bisect_left(self._starts, position)
        if index == len(self._starts):
            return None
        definition = self._definitions[index]
        if b"\n" in self._syntax.source[position : definition.start]:
            return None
        return definition

    def _around(self, comment: Comment) -> Definition | None:
        """Return the innermost definition that holds the comment, or whose last line it ends."""
        for definition in reversed(self._definitions):
            if definition.start > comment.start:
                continue
            ends_last_line = not comment.alone and definition.last_line == comment.line
            if comment.start < definition.end or ends_last_line:
                return definition
        return None

    def _statement(self, comment: Comment) -> Node | None:
        """Return the top-level statement that holds or follows the comment. None means the file."""
        statements = self._statements
        if not statements or comment.start < statements[0].start_byte:
            return None
        for node in statements:
            ends_last_line = not comment.alone and node.end_point[0] + 1 == comment.line
            if node.end_byte > comment.start or ends_last_line:
                return node
        return None

    def _declared_by(self, statement: Node, inside: Sequence[Definition]) -> str | None:
        """Return the name that a statement declares on its first line, if any."""
        row = statement.start_point[0]
        if inside and inside[0].first_line <= row + 1:
            return inside[0].symbol
        exported = _EXPORT.match(self._syntax.source, statement.start_byte)
        if exported:
            return (exported[1] or exported[2]).decode()
        names = (node for node in self._syntax.captures["local"] if node.start_point[0] == row)
        first = min(names, key=lambda node: node.start_byte, default=None)
        # A parameter of a callback on that line is no name for the statement.
        if first and b"(" not in self._syntax.source[statement.start_byte : first.start_byte]:
            return text_of(first)
        return None
