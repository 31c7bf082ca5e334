"""Expressions in one form for every language: texts, names, calls, lists, maps and functions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from governance.code.dialect import text_of
from governance.code.surfaces.node_types import (
    ARGUMENT_LISTS,
    CALL,
    CALL_EXTRAS,
    DECORATORS,
    FIRST_CHILD,
    FUNCTION,
    LAST_CHILD,
    LIST,
    MAP,
    MEMBER,
    NAME,
    OTHER,
    PAIRS,
    NodeTypes,
)

_SPREADS = ("list_splat", "spread_element", "variadic_argument")
KeyAndValue = tuple["Expression", "Expression"]


def code_in(node: Node) -> list[Node]:
    """Return a node's named children, without comments."""
    return [child for child in node.named_children if not child.is_extra]


class Expression:
    """A node, seen through wrappers such as parentheses. Annotations, constructors and JSX elements are calls."""

    def __init__(self, node: Node, types: NodeTypes) -> None:
        kind = types.kinds.get(node.type, OTHER)
        while kind in (FIRST_CHILD, LAST_CHILD) and (children := code_in(node)):
            node = children[0] if kind == FIRST_CHILD else children[-1]
            kind = types.kinds.get(node.type, OTHER)
        self.node = node
        self.kind = kind
        self.types = types

    def of(self, node: Node) -> Expression:
        return Expression(node, self.types)

    @property
    def source(self) -> str:
        return text_of(self.node)

    @property
    def line(self) -> int:
        """The line of its name, which in a chain of calls is not the line where it starts."""
        return (self.name_node or self.node).start_point[0] + 1

    @cached_property
    def _callee(self) -> tuple[Node | None, Node | None]:
        """The receiver and the name."""
        if self.kind == NAME:
            return None, self.node
        if self.kind == MEMBER:
            parts = code_in(self.node)
        elif self.kind == CALL:
            parts = self._before_arguments()
        else:
            return None, None
        if len(parts) > 1:
            return parts[0], self.of(parts[-1]).name_node
        if parts and (callee := self.of(parts[0])).kind != CALL:
            return callee._callee
        return None, None

    def _before_arguments(self) -> list[Node]:
        if self.node.type.startswith("jsx"):
            return self._tag.children_by_field_name("name")
        return [n for n in code_in(self.node) if n.type not in ARGUMENT_LISTS and n.type not in CALL_EXTRAS]

    @property
    def _tag(self) -> Node:
        return self.node.child_by_field_name("open_tag") or self.node

    @property
    def name_node(self) -> Node | None:
        return self._callee[1]

    @property
    def name(self) -> str:
        """The last word of a name, or of what a call calls."""
        return text_of(self.name_node)

    @cached_property
    def receiver(self) -> Expression | None:
        node = self._callee[0]
        return self.of(node) if node else None

    @property
    def inner_call(self) -> Expression | None:
        """The `f(a)` of `f(a)(b)`."""
        if self.kind != CALL or self.name_node:
            return None
        callees = [self.of(node) for node in self._before_arguments()]
        return callees[0] if callees and callees[0].kind == CALL else None

    @cached_property
    def dotted(self) -> str:
        """A name, or what a call calls, with dots. Empty if anything but names stands before it."""
        if self.receiver is None:
            return self.name
        if self.receiver.kind not in (NAME, MEMBER) or not self.receiver.dotted:
            return ""
        return f"{self.receiver.dotted}.{self.name}"

    def receivers(self) -> Iterator[Expression]:
        """Yield the expressions before it in a chain, the nearest first."""
        link = self.receiver or self.inner_call
        while link:
            yield link
            link = link.receiver or link.inner_call

    def followers(self) -> Iterator[Expression]:
        """Yield the calls after it in a chain, the nearest first."""
        link = self
        node = self.node.parent
        while node and node.start_byte >= link.node.start_byte - 1:
            outer = self.of(node)
            before = outer.receiver or outer.inner_call
            if outer.kind == CALL and before and before.node == link.node:
                yield outer
                link = outer
            elif outer.node != link.node and outer.kind != MEMBER:
                return
            node = node.parent

    @cached_property
    def whole_chain(self) -> Expression:
        return [self, *self.followers()][-1]

    @cached_property
    def applied_to(self) -> Expression | None:
        """The `f(a)(b)` of `f(a)`."""
        following = next(self.followers(), None)
        return following if following and following.inner_call else None

    @property
    def is_decorator(self) -> bool:
        node: Node | None = self.node
        while node and node.type not in DECORATORS and self.of(node).node == self.node:
            node = node.parent
        return node is not None and node.type in DECORATORS

    @cached_property
    def _contents(self) -> tuple[list[Expression], list[KeyAndValue]]:
        items: list[Expression] = []
        pairs: list[KeyAndValue] = []
        for node in self._content_nodes():
            parts = code_in(node)
            if node.type in PAIRS and (len(parts) == 2 or node.type == "jsx_attribute"):
                pairs.append((self.of(parts[0]), self.of(parts[-1])))
            elif node.type == "method_definition" and (name := node.child_by_field_name("name")):
                pairs.append((self.of(name), self.of(node)))
            elif node.type == "shorthand_property_identifier" or node.type == "=":
                key = items.pop() if node.type == "=" and items else self.of(node)
                pairs.append((key, self.of(node.next_sibling or node) if node.type == "=" else key))
            elif node.is_named and not (pairs and pairs[-1][1].node == node):
                items.append(self.of(node))
        return items, pairs

    def _content_nodes(self) -> list[Node]:
        if self.kind in (LIST, MAP) or self.node.type in PAIRS:
            return code_in(self.node)
        if self.kind != CALL:
            return []
        if self.node.type.startswith("jsx"):
            elements = [child for child in code_in(self.node) if self.types.kinds.get(child.type) == CALL]
            return [*self._tag.children_by_field_name("attribute"), *elements]
        nodes: list[Node] = []
        for child in code_in(self.node):
            if child.type == "token_tree":
                # Rust leaves an attribute's `key = value` as three tokens.
                nodes += child.children
            elif child.type in ARGUMENT_LISTS:
                nodes += code_in(child)
            elif self.of(child).kind == FUNCTION:
                nodes.append(child)
        return nodes

    @property
    def items(self) -> list[Expression]:
        """A call's arguments by position, or a list's items."""
        return self._contents[0]

    @property
    def pairs(self) -> list[KeyAndValue]:
        """A call's arguments by keyword, or a map's entries."""
        return self._contents[1]

    @property
    def is_map(self) -> bool:
        return self.kind == MAP or (self.kind == LIST and bool(self.pairs))

    @property
    def is_spread(self) -> bool:
        """Whether its items are given one by one, as in `*items`, `...items` or `items...`."""
        return self.node.parent is not None and self.node.parent.type in _SPREADS

    @property
    def loaded_module(self) -> str:
        """The specifier of the `require("m")` or `import("m")` that starts its chain, or nothing."""
        first = [self, *self.receivers()][-2:]
        for link in first:
            if link.kind == CALL and link.dotted in ("require", "import") and link.items:
                return link.items[0].key
        return ""

    @property
    def key(self) -> str:
        """The word that it spells as a key, with or without quotes."""
        return self.source.strip("\"':`")

    @cached_property
    def keywords(self) -> dict[str, Expression]:
        """Its pairs by key. A call's include those of the maps that it is given, as in `f(a, {prefix: b})`."""
        pairs = list(self.pairs)
        if self.kind == CALL:
            arguments = self.items + (self.applied_to.items if self.applied_to else [])
            pairs += [pair for argument in arguments if argument.is_map for pair in argument.pairs]
        return {key.key: value for key, value in reversed(pairs)}


def named_by(token: Node, types: NodeTypes) -> Expression:
    """Return the largest name or call whose last word is the token."""
    found = Expression(token, types)
    node = token.parent
    while node and found.kind != CALL:
        outer = Expression(node, types)
        if outer.name_node == token:
            found = outer
        elif node.type != "jsx_opening_element":
            break
        node = node.parent
    return found


def call_given(argument: Expression) -> Expression | None:
    """Return the call that has an expression as an argument."""
    node = argument.node.parent
    while node and argument.of(node).node == argument.node:
        node = node.parent
    if node and node.type in ARGUMENT_LISTS:
        node = node.parent
    elif argument.kind != FUNCTION:
        return None
    call = argument.of(node) if node else None
    return call if call and call.kind == CALL else None
