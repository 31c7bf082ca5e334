"""A test as a tree of steps, by which a test that only gained something is told from one that changed."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

from governance.trace.normal_form import is_comment, words_in
from governance.trace.testcode.assertions import has_assertion
from governance.trace.testcode.blocks import Block, Outline
from governance.trace.testcode.statements import BODIES, bodies_in, statements_of, text_without

#: The nodes whose children may be the rows of a table of cases.
_TABLES = {
    *("list", "array", "literal_value", "array_creation_expression", "array_expression", "array_literal"),
    *("element_value_array_initializer", "table_constructor"),
}


class Step(NamedTuple):
    """A test, a statement, or a row of a table."""

    #: Without those of the steps inside it.
    words: list[str]
    steps: list["Step"]
    #: Whether adding it can only make a test stricter, as an assertion or another case does.
    is_check: bool

    def all_words(self) -> Iterator[str]:
        yield from self.words
        for step in self.steps:
            yield from step.all_words()

    def renamed(self, names: Mapping[str, str]) -> "Step":
        words = [names.get(word, word) for word in self.words]
        return Step(words, [step.renamed(names) for step in self.steps], self.is_check)


def steps_of(outline: Outline, test: Block) -> Step:
    """Return a test's steps. Its name is no part of them, since a test may be renamed."""
    name = [test.name_node] if test.name_node else []
    steps = [_step(outline, node, is_row=False, left_out=name) for node in test.nodes]
    return Step([], steps, is_check=False)


def _step(outline: Outline, node: Node, *, is_row: bool, left_out: Collection[Node] = ()) -> Step:
    # A list in an assertion is no table: adding to it may accept more.
    is_assertion = not left_out and has_assertion(text_without(node, outline.source, list(bodies_in(node))))
    holders = list(_holders(node, with_tables=not is_assertion and not is_row))
    steps = []
    for holder in holders:
        if holder.type in BODIES:
            steps += [_step(outline, statement, is_row=False) for statement in statements_of(holder)]
        else:
            steps += [_step(outline, row, is_row=True) for row in holder.named_children if not is_comment(row)]
    words = [word.text for word in words_in(node, outline.source, left_out=[*holders, *left_out])]
    return Step(words, steps, is_check=is_row or is_assertion or any(step.is_check for step in steps))


def _holders(node: Node, *, with_tables: bool) -> Iterator[Node]:
    """Yield the outermost bodies and tables in a node, in order. C# writes each case as an attribute."""
    pending = [node]
    while pending:
        inner = pending.pop()
        is_table = with_tables and (inner.type in _TABLES or inner.type == "attribute_list")
        if inner.type in BODIES or is_table:
            yield inner
        else:
            pending += reversed(inner.named_children)


def is_kept(old: Step, new: Step, *, is_last: bool = True) -> bool:
    """Return whether all of a step is still there, and nothing was added but checks, or steps at the test's end."""
    if old.words != new.words:
        return False
    position = 0
    for step in new.steps:
        remaining = len(old.steps) - position
        if remaining and is_kept(old.steps[position], step, is_last=is_last and remaining == 1):
            position += 1
        elif not step.is_check and (remaining or not is_last):
            return False
    return position == len(old.steps)
