"""Finds rare words and calls by searching the text, which costs far less than a pattern in the query."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

_MEMBER_ACCESS = ("attribute", "member_expression")
_CALLS = ("call", "call_expression", "new_expression")


def tokens(syntax: Syntax, word: str) -> Iterator[Node]:
    """Yield each node whose whole text is the word."""
    wanted = word.encode()
    start = syntax.source.find(wanted)
    while start >= 0:
        end = start + len(wanted)
        node = syntax.root.descendant_for_byte_range(start, end)
        if node and node.byte_range == (start, end):
            yield node
        start = syntax.source.find(wanted, end)


def calls(syntax: Syntax, names: Iterable[str]) -> Iterator[tuple[str, Node]]:
    """Yield each call of a function or method that has one of the names, with that name."""
    for name in names:
        for node in tokens(syntax, name):
            parent = node.parent
            if parent and parent.type in _MEMBER_ACCESS and parent.end_byte == node.end_byte:
                parent = parent.parent
            if parent and parent.type in _CALLS:
                yield name, parent


def parts(node: Node | None) -> list[Node]:
    """Return a node's named children, without comments."""
    if node is None:
        return []
    return [child for child in node.named_children if not child.is_extra]


def arguments(call: Node) -> list[Node]:
    """Return a call's arguments."""
    return parts(call.child_by_field_name("arguments"))


def descendants(node: Node) -> Iterator[Node]:
    """Yield a node and every named node inside it, in source order."""
    waiting = [node]
    while waiting:
        current = waiting.pop()
        yield current
        waiting += reversed(current.named_children)
