"""Ruby's constants, nesting and `require`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from governance.code.dialect import Declared, Header, Lead, field, text_of
from governance.code.facts import CLASS, EFFECT, FUNCTION, MODULE, Chain
from governance.code.languages.qualified import Qualified, declare, use
from governance.code.paths import folder_of, join
from governance.code.spans import Spans
from governance.code.world import World

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

_CONTAINERS = ("class", "module")
_LOADERS = ("require", "require_relative", "load")
_MIXINS = ("include", "extend", "prepend")
_ASSOCIATIONS = ("belongs_to", "has_one", "has_many", "has_and_belongs_to_many")
_CONSTANT = re.compile(r"[A-Z]\w*(?:::[A-Z]\w*)*")


class Ruby(Qualified):
    chain = re.compile(rb"[\w\x80-\xff]+(?:::[A-Z]\w*){0,7}")
    separator = re.compile("::")
    required = re.compile(
        r"initialize\w*|method_missing|respond_to_missing\?|const_missing|included|extended|prepended|inherited"
        r"|to_\w+|as_json|inspect|hash|eql\?|each|call|coerce|marshal_\w+|\w+=|\W+"
    )
    uses_outer = True

    def header(self, syntax: Syntax) -> Header:
        header, captures = Header(), syntax.captures
        scopes = _read_containers(header, captures["container"])
        for node in captures["method"]:
            name = node.child_by_field_name("name")
            if name:
                header.declared.append(Declared(node, FUNCTION, text_of(name), name))
        for node in captures["parent"]:
            captures["base"] += node.named_children
        for node in captures["constant"]:
            scope, unit = scopes.at(node.start_byte) or ((), MODULE)
            _read_constant(header, node, scope, unit)
        header.uses += ((node.start_byte, text_of(node)[1:]) for node in captures["symbol"])
        names = {item.name_node.start_byte for item in header.declared}
        for node in captures["identifier"]:
            position, word = node.start_byte, text_of(node)
            if position in names:
                continue
            if syntax.source[position - 1 : position] == b".":
                captures["member"].append(node)
            else:
                header.uses.append((position, word))
            if word in _LOADERS or word in _MIXINS or word in _ASSOCIATIONS or word == "sig":
                scope, _ = scopes.at(position) or ((), MODULE)
                _read_call(header, syntax, node, scope)
        captures["runs"] += (node for node in syntax.root.named_children if _runs(node))
        return header

    def declares(self, name: Node) -> bool:
        parent = name.parent
        return bool(parent and parent.type == "assignment" and parent.child_by_field_name("left") == name)

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterable[Lead]:
        wanted = module if module.endswith((".rb", ".rake")) else f"{module}.rb"
        if module.startswith("."):
            file = join(folder_of(path), wanted)
            return [(file, chain)] if world.exists(file) else []
        return [(file, chain) for file in world.named(wanted.rpartition("/")[2]) if f"/{file}".endswith(f"/{wanted}")]

    def named_in_string(self, world: World, path: str, string: str) -> Iterable[Lead]:
        return self.find(world, path, tuple(string.split("::"))) if _CONSTANT.fullmatch(string) else ()


class _Container(NamedTuple):
    """A class or a module."""

    end: int
    full_name: Chain
    unit: str


def _read_containers(header: Header, nodes: list[Node]) -> Spans[tuple[Chain, str]]:
    """Return the full name of the class or module around each position, and the unit that holds it."""
    spans: list[tuple[int, int, tuple[Chain, str]]] = []
    around: list[_Container] = []
    for node in sorted(nodes, key=lambda node: node.start_byte):
        name = node.child_by_field_name("name")
        if name is None:
            continue
        parts = _parts(name)
        if not parts:
            continue
        while around and around[-1].end <= node.start_byte:
            around.pop()
        scope: Chain = ()
        unit = ""
        if around:
            scope = around[-1].full_name
            unit = around[-1].unit
        full = parts if text_of(name).startswith("::") else scope + parts
        if not _is_namespace(node):
            unit = unit or parts[-1]
            header.declared.append(Declared(node, CLASS, parts[-1], name))
            declare(header, node, full, unit)
            # The other places that open the same class are part of it.
            use(header, node, full)
        around.append(_Container(end=node.end_byte, full_name=full, unit=unit))
        spans.append((name.end_byte, node.end_byte, (full, unit)))
    return Spans(spans)


def _is_namespace(node: Node) -> bool:
    """Return whether it is opened only to hold other classes and constants."""
    body = node.child_by_field_name("body")
    statements = [child for child in body.named_children if not child.is_extra] if body else []
    return (
        bool(statements)
        and all(
            child.type in (*_CONTAINERS, "assignment")
            or field(child, "method") in (*_LOADERS, "autoload", "private_constant")
            for child in statements
        )
        and (
            node.type == "module" or (not field(node, "superclass") and all(c.type in _CONTAINERS for c in statements))
        )
    )


def _read_constant(header: Header, node: Node, scope: Chain, unit: str) -> None:
    parent = node.parent
    if parent and parent.type == "scope_resolution":
        if parent.child_by_field_name("name") != node:
            return _read_head(header, node, parent, scope)
        node, parent = parent, parent.parent
    if parent is None or parent.type == "scope_resolution":
        return None
    if parent.type in _CONTAINERS and parent.child_by_field_name("name") == node:
        return None
    if parent.type == "assignment" and parent.child_by_field_name("left") == node:
        return declare(header, node, scope + _parts(node), unit)
    return use(header, node, _parts(node), () if text_of(node).startswith("::") else scope)


def _read_head(header: Header, node: Node, path: Node, scope: Chain) -> None:
    """Record the first constant of a path as a use.

    `Page::Error` may be inherited, so `Page` is used whatever the rest turns out to be.
    """
    if path.parent and path.parent.type not in _CONTAINERS:
        use(header, node, _parts(node), scope)


def _read_call(header: Header, syntax: Syntax, method: Node, scope: Chain) -> None:
    call, word = method.parent, text_of(method)
    if call is None or call.child_by_field_name("method") != method:
        return
    arguments = call.child_by_field_name("arguments")
    first = arguments.named_children[0] if arguments and arguments.named_children else None
    if word == "sig":
        syntax.captures["attribute"].append(call)
    elif first is None:
        return
    elif word in _MIXINS:
        syntax.captures["base"].append(first)
    elif word in _LOADERS and first.type == "string":
        header.add(call, EFFECT, ("./" if word == "require_relative" else "") + text_of(first)[1:-1])
    elif word in _ASSOCIATIONS and first.type == "simple_symbol":
        name = text_of(first)[1:].title().replace("_", "")
        for singular in {name, name.removesuffix("s"), name.removesuffix("es"), re.sub("ies$", "y", name)}:
            use(header, call, (singular,), scope)


def _parts(node: Node) -> Chain:
    """Return the constants that end a path such as `self.class::A::B`."""
    return tuple(part for part in text_of(node).split("::") if part.isidentifier() and part[0].isupper()) or ("?",)


def _runs(node: Node) -> bool:
    declares = node.type in (*_CONTAINERS, "method", "singleton_method", "assignment", "uninterpreted")
    return not (declares or node.is_extra or field(node, "method") in _LOADERS)


DIALECT = Ruby()
