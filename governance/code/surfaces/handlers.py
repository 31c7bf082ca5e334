"""Finds what may be the handler among the arguments of a registration."""

import re
from typing import NamedTuple

from tree_sitter import Node

from governance.code.surfaces.expressions import Expression, code_in
from governance.code.surfaces.model import BY_MEMBER, BY_MODULE, Reference
from governance.code.surfaces.node_types import CALL, FUNCTION, LIST, MEMBER, NAME, TEXT
from governance.code.surfaces.source_file import SourceFile

_MAX_DEPTH = 8
#: These take a handler as their receiver, so their arguments are no handlers.
_ON_HANDLER = ("as_view", "bind", "s", "si", "signature")
#: A component that guards or loads a page is given it under one of these.
_COMPONENT_KEYS = ("component", "Component", "element", "loader")
#: A wrapper may take middleware before or after the handler, so only the name tells them apart.
_MIDDLEWARE = re.compile(r"^mw[A-Z_]|[a-z]M[Ww]$|(?i:middleware$)")
_BRANCHES = ("if_statement", "elif_clause", "case_clause", "match_arm", "pair")
_AROUND_A_CALL = ("block", "expression_statement", "return_statement", "return_expression")


class Handler(NamedTuple):
    #: The likeliest first. There are none for an inline function.
    references: list[str]
    #: Code elsewhere in the file that belongs to the registration, such as the value of a variable that it names.
    code: list[Node]
    is_inline: bool = False


def find_handler(file: SourceFile, value: Expression, controller: str = "") -> Handler:
    """Return what a value may hand to the framework, through wrappers such as `login_required(view)`."""
    search = _Search(file, controller)
    search.visit(value, 0)
    return Handler([] if search.is_inline else search.references, search.code, search.is_inline)


class _Search:
    def __init__(self, file: SourceFile, controller: str) -> None:
        self._file = file
        self._controller = controller
        self.references: list[str] = []
        self.code: list[Node] = []
        self.is_inline = False

    def visit(self, value: Expression, depth: int) -> None:
        if depth > _MAX_DEPTH or self.is_inline:
            return
        if name := self._file.class_name(value):
            self._add_method(name, "")
        elif value.loaded_module:
            self._add(value)
        elif value.kind == FUNCTION:
            self._function(value, depth)
        elif value.kind == TEXT:
            self._text(value)
        elif value.kind == LIST:
            self._list(value, depth)
        elif value.kind == CALL:
            self._call(value, depth)
        elif value.kind in (NAME, MEMBER):
            self._name(value, depth)

    def _add(self, value: Expression) -> None:
        if reference := self._file.reference(value):
            self.references.append(reference)

    def _add_method(self, owner: str, method: str) -> None:
        self.references.append(Reference(BY_MEMBER, owner, member=method).pack())

    def _function(self, function: Expression, depth: int) -> None:
        """A function that only loads a module, or only renders a component, stands for that."""
        body = function.node.child_by_field_name("body")
        result = function.of(body) if body else None
        if result and (result.loaded_module or result.node.type.startswith("jsx")):
            self.visit(result, depth + 1)
        elif not self.references:
            self.is_inline = True

    def _text(self, text: Expression) -> None:
        owner, at, method = text.key.partition("@")
        if at and self._file.syntax.language.family == "php":
            self._add_method(self._file.full_name(text.node) or owner, method)
        elif self._controller:
            self._add_method(self._controller, text.key)
        elif not text.key.startswith("/"):
            self.references.append(Reference(BY_MODULE, text.key).pack())

    def _list(self, values: Expression, depth: int) -> None:
        items = values.items
        if len(items) == 2 and self._file.class_name(items[0]):
            self._add_method(self._file.class_name(items[0]), items[1].key)
        elif "uses" in values.keywords:
            self.visit(values.keywords["uses"], depth + 1)
        elif items:
            self.visit(items[-1], depth + 1)

    def _call(self, call: Expression, depth: int) -> None:
        if call.name in _ON_HANDLER and call.receiver:
            self.visit(call.receiver, depth + 1)
            return
        lazy = [call.keywords[key] for key in _COMPONENT_KEYS if key in call.keywords]
        for argument in (*lazy, *reversed(call.items)):
            if argument.kind != TEXT and not self._is_list(argument) and not _MIDDLEWARE.search(argument.name):
                self.visit(argument, depth + 1)
        tag = call.name_node if call.node.type.startswith("jsx") and call.receiver is None else None
        if tag:
            self._name(call.of(tag), depth)
        else:
            self._add(call.inner_call or call)

    def _is_list(self, argument: Expression) -> bool:
        """Return whether a wrapper's argument is a list, which holds middleware or options and never the handler."""
        if argument.kind == LIST or argument.is_spread:
            return True
        binding = self._file.binding(argument) if argument.kind == NAME else None
        return binding is not None and binding.value is not None and binding.value.kind == LIST

    def _name(self, name: Expression, depth: int) -> None:
        binding = self._file.binding(name)
        if binding is None:
            self._add(name)
        elif binding.value and self._file.symbol_at(binding.node).rpartition(".")[2] == binding.name:
            # A constant that wraps a function is a definition, unless all that it wraps is a lazy import.
            self._add(name)
        elif binding.value and not binding.is_field:
            if binding.scope is None:
                self.code.append(binding.value.node)
            self.visit(binding.value, depth + 1)


def find_branch(file: SourceFile, pattern: str) -> Node | None:
    """Return the branch of an `if`, a `match` or a table whose condition holds the pattern."""
    for found in re.finditer(pattern.encode(), file.syntax.source):
        node = file.syntax.root.named_descendant_for_byte_range(*found.span())
        while node and node.type not in _BRANCHES and node.type not in ("block", "argument_list", "arguments"):
            node = node.parent
        if node and node.type in _BRANCHES:
            body = node.child_by_field_name("consequence") or node.child_by_field_name("value")
            if body and found.end() <= body.start_byte and (node.type != "pair" or body.type != "string"):
                return body
    return None


def handler_of_branch(file: SourceFile, body: Node) -> list[str]:
    """Return a reference to the function that a branch calls, if it does nothing else."""
    value = file.expression(body)
    while value.node.type in _AROUND_A_CALL and len(statements := code_in(value.node)) == 1:
        value = file.expression(statements[0])
    if value.kind not in (CALL, NAME, MEMBER):
        return []
    if value.name == "exit" and value.items:
        value = value.items[0]
    reference = file.reference(value)
    return [reference] if reference else []
