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
    if not foreign and not MARKER_WORD.search(syntax.source):
        return []
    binder = _Binder(syntax, dialect, definitions, foreign)
    return [binder.bind(marker, comment) for marker, comment in read_markers(binder.comments, foreign)]


def covering_file(marker: Marker, definitions: Sequence[Definition]) -> Marker:
    units = dict.fromkeys([MODULE, *(definition.unit for definition in definitions if not definition.test)])
    return marker._replace(covers=_symbols(definitions), units=tuple(units))


def _symbols(definitions: Sequence[Definition]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(d.symbol for d in definitions if d.kind != TYPE and not d.test))


class _Binder:
    def __init__(
        self, syntax: Syntax, dialect: Dialect, definitions: Sequence[Definition], foreign: Sequence[str]
    ) -> None:
        self._syntax = syntax
        self._definitions = definitions
        self._starts = [definition.start for definition in definitions]
        comments = [self._comment(node, docstring=False) for node in syntax.captures["comment"]]
        # Finding every docstring is slow, and needless when each marker's word is in a comment.
        in_comments = sum(len(MARKER_WORD.findall(c.text.encode())) for c in comments if "@" in c.text)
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
        end = node.end_byte - text.endswith("\n")
        return Comment(text, row + 1, len(before), start, end, not before.strip(), docstring)

    def bind(self, marker: Marker, comment: Comment) -> Marker:
        target = self._below(comment) or self._around(comment)
        statement = None if target or comment.docstring else self._statement(comment)
        if target:
            inner = f"{target.symbol}."
            same = [d for d in self._definitions if d.symbol == target.symbol or d.symbol.startswith(inner)]
            first = min(marker.line, target.first_line)
            marker = marker._replace(symbol=target.symbol, first_line=first, last_line=target.last_line)
            marker = marker._replace(covers=_symbols(same), units=() if target.test else (target.unit,))
        elif statement:
            inside = [d for d in self._definitions if d.start < statement.end_byte and d.end > statement.start_byte]
            marker = covering_file(marker, inside)._replace(
                symbol=self._declared_by(statement, inside),
                first_line=statement.start_point[0] + 1,
                last_line=statement.end_point[0] + 1,
            )
        # Extents cannot be trusted around a syntax error, so there every marker covers the file.
        if self._syntax.broken or not (target or statement):
            return covering_file(marker, self._definitions)
        return marker

    def _below(self, comment: Comment) -> Definition | None:
        """The definition that starts right after the comment, with no blank line between."""
        if comment.docstring or not comment.alone:
            return None
        source, position = self._syntax.source, comment.start
        while position in self._comment_ends:
            gap = _SAME_PARAGRAPH.match(source, self._comment_ends[position])
            position = gap.end() if gap else len(source)
        return self._opening_line_at(position)

    def _opening_line_at(self, position: int) -> Definition | None:
        following = bisect_left(self._starts, position)
        if following < len(self._starts) and b"\n" not in self._syntax.source[position : self._starts[following]]:
            return self._definitions[following]
        return None

    def _around(self, comment: Comment) -> Definition | None:
        for definition in reversed(self._definitions):
            if definition.start > comment.start:
                continue
            if comment.start < definition.end or (not comment.alone and definition.last_line == comment.line):
                return definition
        return None

    def _statement(self, comment: Comment) -> Node | None:
        """The top-level statement that holds or follows the comment. None means the file."""
        statements = self._statements
        if not statements or comment.start < statements[0].start_byte:
            return None
        for node in statements:
            if node.end_byte > comment.start or (not comment.alone and node.end_point[0] + 1 == comment.line):
                return node
        return None

    def _declared_by(self, statement: Node, inside: Sequence[Definition]) -> str | None:
        row = statement.start_point[0]
        if inside and inside[0].first_line <= row + 1:
            return inside[0].symbol
        if exported := _EXPORT.match(self._syntax.source, statement.start_byte):
            return (exported[1] or exported[2]).decode()
        names = (node for node in self._syntax.captures["local"] if node.start_point[0] == row)
        first = min(names, key=lambda node: node.start_byte, default=None)
        # A parameter of a callback on that line is no name for the statement.
        if first and b"(" not in self._syntax.source[statement.start_byte : first.start_byte]:
            return text_of(first)
        return None
