"""A test as a tree of steps, by which a test that only gained something is told from one that changed."""

import re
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
_ASSIGNMENT = re.compile(r"[\w.$>-]+ = ")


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
    try:
        steps = [_step(outline, node, list(_holders(node, with_tables=True)), name) for node in test.nodes]
    except RecursionError:
        steps = [_step(outline, node, [], name) for node in test.nodes]
    return Step([], steps, is_check=False)


def _step(outline: Outline, node: Node, holders: list[Node], left_out: Collection[Node] = ()) -> Step:
    """Return a node as a step, with a step inside it for each statement or row of the holders."""
    # Beside a body, a table holds the cases that the body is run for.
    has_cases = any(holder.type in BODIES for holder in holders)
    steps = []
    for holder in holders:
        if holder.type in BODIES:
            steps += [_statement(outline, statement) for statement in statements_of(holder)]
        else:
            rows = [row for row in holder.named_children if not is_comment(row)]
            steps += [_row(outline, row, is_case=has_cases) for row in rows]
    words = [word.text for word in words_in(node, outline.source, left_out=[*holders, *left_out])]
    return Step(words, steps, is_check=any(step.is_check for step in steps) and has_cases)


def _statement(outline: Outline, node: Node) -> Step:
    own_text = text_without(node, outline.source, list(bodies_in(node)))
    is_assertion = has_assertion(own_text) and not _ASSIGNMENT.match(own_text)
    # A list in an assertion is no table: adding to it may accept more.
    step = _step(outline, node, list(_holders(node, with_tables=not is_assertion)))
    return step._replace(is_check=step.is_check or is_assertion)


def _row(outline: Outline, node: Node, *, is_case: bool) -> Step:
    """Return a row of a table. One that holds several values is taken for a case wherever it stands."""
    step = _step(outline, node, list(_holders(node, with_tables=False)))
    return step._replace(is_check=is_case or len(step.words) > 1)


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
