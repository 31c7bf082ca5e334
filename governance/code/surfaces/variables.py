"""Finds what a name is bound to inside one file, and the text that an expression spells."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from tree_sitter import Node

from governance.code.dialect import text_of
from governance.code.surfaces.expressions import Expression, code_in, named_by
from governance.code.surfaces.model import CONSTANT
from governance.code.surfaces.node_types import (
    ASSIGNMENTS,
    CALL,
    FIELDS,
    FUNCTION,
    INTERPOLATIONS,
    MEMBER,
    NAME,
    PARAMETER_LISTS,
    PARAMETERS,
    SUM,
    TEXT,
    NodeTypes,
)
from governance.code.syntax import Syntax

_MAX_DEPTH = 8
_QUOTES = re.compile(r"""^(?:[a-zA-Z@$]{0,2}#*(?:\"\"\"|["'`])|:["']?)|(?:\"\"\"|["'`])#*$""")
_PLACEHOLDER = re.compile(r"%[sdv]|\{\}")
_KOTLIN_NAME = re.compile(r"\$([A-Za-z_]\w*)")
_EMPTY = ('""', "''")
_FORMATTERS = ("Sprintf", "format")
_PATH_JOINERS = ("Join", "join", "JoinPath")
_TRANSLATORS = ("_", "gettext_lazy", "to_string", "to_owned", "into", "as_str")


class Binding(NamedTuple):
    name: str
    #: The assignment, field or parameter.
    node: Node
    #: The function or block in which it holds. None for the whole file.
    scope: Node | None
    value: Expression | None = None
    type: Expression | None = None
    #: Its place among its function's parameters, if it is one.
    position: int | None = None
    is_field: bool = False
    #: The `a` of `a.b = c`.
    holder: Expression | None = None


class Variables:
    def __init__(self, syntax: Syntax, types: NodeTypes) -> None:
        self._syntax = syntax
        self._types = types
        self._bindings: dict[str, list[Binding]] = {}
        self._mentions: dict[str, list[Expression]] = {}
        self._assumed: Mapping[str, Expression] = {}

    @contextmanager
    def assuming(self, values: Mapping[str, Expression]) -> Iterator[None]:
        """Give a loop's variables the values of one of its turns."""
        before, self._assumed = self._assumed, values
        try:
            yield
        finally:
            self._assumed = before

    def _assumed_value(self, name: Expression) -> Expression | None:
        if name.receiver is None:
            return self._assumed.get(name.name)
        entry = self._assumed.get(name.receiver.source)
        return entry.keywords.get(name.name) if entry else None

    def tokens(self, word: str) -> Iterator[Node]:
        """Yield each token that is exactly the word."""
        source, wanted = self._syntax.source, word.encode()
        start = source.find(wanted) if wanted else -1
        while start >= 0:
            end = start + len(wanted)
            is_whole = not (source[start - 1 : start].isalnum() or source[end : end + 1].isalnum())
            if is_whole and (token := self.token_at((start, end))):
                yield token
            start = source.find(wanted, end)

    def token_at(self, span: tuple[int, int]) -> Node | None:
        token = self._syntax.root.named_descendant_for_byte_range(*span)
        return token if token and token.byte_range == span else None

    def mentions(self, name: str) -> list[Expression]:
        """Return each name or call in the file whose last word is `name`."""
        if name not in self._mentions:
            names = (token for token in self.tokens(name) if self._types.kinds.get(token.type) == NAME)
            self._mentions[name] = [named_by(token, self._types) for token in names]
        return self._mentions[name]

    def bindings(self, name: str) -> list[Binding]:
        if name not in self._bindings:
            self._bindings[name] = list(filter(None, map(self._binding_by, self.mentions(name))))
        return self._bindings[name]

    def lookup(self, name: Expression) -> Binding | None:
        """Return the binding that a variable or a field has where it stands."""
        if name.kind not in (NAME, MEMBER) or not name.name:
            return None
        if self._assumed and (value := self._assumed_value(name)) and value.node != name.node:
            return Binding(name.name, value.node, value.node, value)
        position = name.node.start_byte
        visible = [
            binding
            for binding in self.bindings(name.name)
            if binding.scope is None or binding.scope.start_byte <= position < binding.scope.end_byte
        ]
        variables = [binding for binding in visible if not binding.is_field]
        if name.kind == MEMBER:
            # A class's constant is bound like a variable. A field may be declared in one place and set in another.
            fields = [binding for binding in visible if binding.is_field or _is_in_class(binding.node)]
            return next((binding for binding in fields if binding.value), fields[0] if fields else None)
        if not variables:
            return None
        innermost = max(_depth(binding) for binding in variables)
        nearest = [binding for binding in variables if _depth(binding) == innermost]
        earlier = [binding for binding in nearest if binding.node.end_byte <= position]
        return earlier[-1] if earlier else nearest[0]

    def binding_of(self, expression: Expression) -> Binding | None:
        """Return the variable that is given an expression's chain as its value, or the expression as its type."""
        chain = expression.whole_chain.node
        node = chain.parent
        while node and expression.of(node).node == chain:
            node = node.parent
        return self.binding_at(node) if node else None

    def binding_at(self, node: Node) -> Binding | None:
        """Return the binding that an assignment, a field or a parameter makes."""
        target = _target(node)
        return self._binding_by(Expression(target, self._types)) if target else None

    def uses_of(self, binding: Binding) -> Iterator[Expression]:
        for mention in self.mentions(binding.name):
            if (found := self.lookup(mention)) and found.node == binding.node:
                yield mention

    def _binding_by(self, name: Expression) -> Binding | None:
        if name.kind not in (NAME, MEMBER):
            return None
        node = name.node.parent
        if node and node.type in ("expression_list", "variable_declaration"):
            node = node.parent
        if node is None:
            return None
        if node.type in PARAMETER_LISTS or node.child_by_field_name("parameter") == name.node:
            return self._parameter(name, name.node)
        target = _target(node)
        if target is None or name.of(target).node != name.node:
            return None
        if node.type in PARAMETERS:
            return self._parameter(name, node)
        is_field = node.type in FIELDS or name.kind == MEMBER
        scope = None if is_field else self._scope_of(node)
        return Binding(
            name.name, node, scope, _value(name, node), _type(name, node), is_field=is_field, holder=name.receiver
        )

    def _parameter(self, name: Expression, node: Node) -> Binding:
        siblings = code_in(node.parent) if node.parent and node.parent.type in PARAMETER_LISTS else [node]
        passed = [sibling for sibling in siblings if text_of(sibling).lstrip("&") not in ("self", "cls", "mut self")]
        before = [sibling for sibling in passed if sibling.start_byte < node.start_byte]
        position = sum(len(sibling.children_by_field_name("name")) or 1 for sibling in before)
        # TypeScript declares a field by a constructor's `private` parameter.
        is_field = any(child.type in ("accessibility_modifier", "readonly") for child in node.children)
        scope = None if is_field else self._scope_of(node)
        return Binding(name.name, node, scope, type=_type(name, node), position=position, is_field=is_field)

    def _scope_of(self, node: Node) -> Node | None:
        outer = node.parent
        while outer and outer.type not in self._types.blocks and self._types.kinds.get(outer.type) != FUNCTION:
            outer = outer.parent
        return outer

    def text(self, expression: Expression, depth: int = 0) -> str | None:
        """Return the string that an expression spells, or None if it is no string.

        A name whose value is not in this file stands between two `CONSTANT` marks.
        """
        if depth > _MAX_DEPTH:
            return None
        if expression.kind == TEXT:
            return self._literal(expression, depth)
        if expression.kind == SUM:
            return "".join(self._piece(expression.of(node), depth) for node in code_in(expression.node))
        if expression.kind == CALL:
            return self._computed(expression, depth)
        if not expression.dotted:
            return None
        binding = self.lookup(expression)
        if binding is None:
            return f"{CONSTANT}{expression.dotted}{CONSTANT}"
        # A prefix that a setting may override is named by its default.
        same = (item for item in self.bindings(binding.name) if item.scope == binding.scope and not item.is_field)
        value = next((item.value for item in same if item.value and item.value.source in _EMPTY), binding.value)
        return self.text(value, depth + 1) if value else _unknown(expression.name)

    def _piece(self, expression: Expression, depth: int) -> str:
        text = self.text(expression, depth + 1)
        return _unknown(expression.name or "...") if text is None else text

    def _literal(self, literal: Expression, depth: int) -> str:
        source, position = self._syntax.source, literal.node.start_byte
        pieces = []
        for child in literal.node.named_children:
            if child.type in INTERPOLATIONS:
                inner = next(node for node in [*code_in(child), child] if node.type != "interpolation_brace")
                pieces += [source[position : child.start_byte].decode(), self._piece(literal.of(inner), depth)]
                position = child.end_byte
        text = _QUOTES.sub("", "".join(pieces) + source[position : literal.node.end_byte].decode())
        if self._syntax.language.name == "kotlin":
            return _KOTLIN_NAME.sub(rf"{CONSTANT}\1{CONSTANT}", text)
        return text.replace("{{", "{").replace("}}", "}") if pieces else text

    def _computed(self, call: Expression, depth: int) -> str | None:
        pieces = [self._piece(item, depth) for item in call.items]
        if call.name in _FORMATTERS and call.receiver and call.receiver.kind == TEXT:
            pieces.insert(0, self._piece(call.receiver, depth))
        if call.name in _FORMATTERS and pieces:
            values = iter(pieces[1:])
            return _PLACEHOLDER.sub(lambda found: next(values, found[0]), pieces[0])
        if call.name in _PATH_JOINERS and len(pieces) > 1:
            return "/".join(pieces)
        if call.name == "nameof" and call.items:
            return call.items[0].name
        if call.name in _TRANSLATORS and (subject := call.items[0] if call.items else call.receiver):
            return self.text(subject, depth + 1)
        return None


def _unknown(name: str) -> str:
    return f"{CONSTANT}{name}{CONSTANT}"


def _depth(binding: Binding) -> int:
    return binding.scope.start_byte if binding.scope else -1


def _is_in_class(node: Node) -> bool:
    holder = node.parent and node.parent.parent
    return holder is not None and holder.type in ("field_declaration", "declaration_list")


def _target(node: Node) -> Node | None:
    """Return the name that an assignment, a field or a parameter binds."""
    if node.type not in ASSIGNMENTS and node.type not in PARAMETERS and node.type not in FIELDS:
        return None
    for field in ("name", "left", "pattern", "property"):
        if target := node.child_by_field_name(field):
            return target
    for child in code_in(node):
        if child.type == "variable_declaration":
            return child.named_child(0)
        if child.type in ("identifier", "name"):
            return child
    return None


def _value(name: Expression, node: Node) -> Expression | None:
    for field in ("value", "right", "default_value"):
        if value := node.child_by_field_name(field):
            return name.of(value)
    is_assigned = any(child.type == "=" for child in node.children)
    return name.of(code_in(node)[-1]) if is_assigned else None


def _type(name: Expression, node: Node) -> Expression | None:
    written = node.child_by_field_name("type")
    return name.of(written) if written else None
