"""One text that detectors look at. It is parsed only when a question needs that."""

import re
from bisect import bisect_right
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from governance.detectors.languages import BY_EXTENSION, LINE_COMMENTS
from governance.detectors.model import DetectorPlan
from governance.detectors.patterns import parse

if TYPE_CHECKING:
    from ast_grep_py import SgNode

Span = tuple[int, int]

#: Stands for the extension of an example that may be in any language.
ANY = "*"
OPENER = r"(?:#+|//+|/\*+|<!--|--|;+|\{#)"
_WORD = re.compile(r"\w")
_COMMENT_KINDS = ("comment", "line_comment", "block_comment", "multiline_comment")


class ScannedText:
    def __init__(self, text: str, extension: str) -> None:
        self.text = text
        self.extension = extension
        self._trees: dict[str, SgNode] = {}

    def may_match(self, plan: DetectorPlan) -> bool:
        text = self._lowered if plan.ignore_case else self.text
        if not all(any(word in text for word in group) for group in plan.words):
            return False
        # A code pattern matches whole tokens, so `get` in `target` is no reason to search.
        return not plan.patterns or all(any(map(self._has_word, group)) for group in plan.words)

    def tree(self, grammar: str) -> "SgNode":
        if grammar not in self._trees:
            self._trees[grammar] = parse(self.text, grammar)
        return self._trees[grammar]

    def place(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def comment_around(self, span: Span) -> Span | None:
        """Return the comment that holds a span, which may take in the line feed after it."""
        start, end = span
        position = bisect_right(self.comments, (start, len(self.text)))
        if position == 0:
            return None
        comment_start, comment_end = self.comments[position - 1]
        if start < comment_end and end <= comment_end + 1:
            return comment_start, comment_end
        return None

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def _has_word(self, word: str) -> bool:
        text = self.text
        start = text.find(word)
        while start >= 0:
            end = start + len(word)
            neighbours = text[max(0, start - 1) : start] + text[end : end + 1]
            if not _WORD.search(neighbours):
                return True
            start = text.find(word, start + 1)
        return False

    @cached_property
    def _lowered(self) -> str:
        return self.text.replace("İ", "i").replace("ı", "i").casefold()

    @cached_property
    def comments(self) -> list[Span]:
        """The spans of the comments, and of Python's docstrings."""
        grammar = BY_EXTENSION.get(self.extension)
        if grammar is None:
            opener = r"(?:#|//|/\*|<!--|-- )" if self.extension == ANY else LINE_COMMENTS.get(self.extension)
            if not opener:
                return []
            return [match.span() for match in re.finditer(rf"(?<!\S){opener}.*", self.text)]
        root = self.tree(grammar.name)
        nodes = []
        for kind in _COMMENT_KINDS:
            with suppress(RuntimeError):  # Each grammar has only some of the kinds.
                nodes += root.find_all(kind=kind)
        if grammar.name == "python":
            nodes += root.find_all(kind="string", inside={"kind": "expression_statement"})
        return sorted(map(span_of, nodes))


def span_of(node: "SgNode") -> Span:
    extent = node.range()
    return extent.start.index, extent.end.index
