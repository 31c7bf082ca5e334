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
        position = bisect_right(self.comments, (span[0], len(self.text)))
        comment = self.comments[position - 1] if position else None
        return comment if comment and span[1] <= comment[1] + 1 and span[0] < comment[1] else None

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def _has_word(self, word: str) -> bool:
        text, start = self.text, -1
        while (start := text.find(word, start + 1)) >= 0:
            end = start + len(word)
            if not _WORD.search(text[max(0, start - 1) : start] + text[end : end + 1]):
                return True
        return False

    @cached_property
    def _lowered(self) -> str:
        return self.text.replace("İ", "i").replace("ı", "i").casefold()

    @cached_property
    def comments(self) -> list[Span]:
        """With Python's docstrings."""
        grammar = BY_EXTENSION.get(self.extension)
        if grammar is None:
            opener = r"(?:#|//|/\*|<!--|-- )" if self.extension == ANY else LINE_COMMENTS.get(self.extension)
            return [found.span() for found in re.finditer(rf"(?<!\S){opener}.*", self.text)] if opener else []
        root, nodes = self.tree(grammar.name), []
        for kind in _COMMENT_KINDS:
            with suppress(RuntimeError):  # Each grammar has only some of the kinds.
                nodes += root.find_all(kind=kind)
        if grammar.name == "python":
            nodes += root.find_all(kind="string", inside={"kind": "expression_statement"})
        return sorted(map(span_of, nodes))


def span_of(node: "SgNode") -> Span:
    extent = node.range()
    return extent.start.index, extent.end.index
