"""PHP's namespaces, `use` and `require`.

A file alone tells the full name behind each of its names, so definitions and uses meet under a key: the full name in
lower case after a backslash, with `()` after a function's. A use lists its keys in the order that PHP tries them.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from governance.code.dialect import Declared, Dialect, Header, Lead, field, text_of
from governance.code.facts import EFFECT, FUNCTION, Chain
from governance.code.paths import folder_of, join
from governance.code.world import World

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

_CALL = "()"
_DEFINITIONS = ("function_definition", *(f"{kind}_declaration" for kind in ("class", "trait", "interface", "enum")))
#: Parents whose names are variables, parts of a longer name, or imports.
_NOT_USE = ("variable_name", "qualified_name", "relative_name", "namespace_name", "namespace_use_clause")
_CALLABLE = re.compile(r"([^\W\d][\w\\]*)(?:([@:]):?\w+)?")
_TAG = re.compile(r"@(?!story|scenario|decision|untraced|allow)[^\n]*")
_CLASS_NAME = re.compile(r"(?<![\w$])\\?[A-Z][\w\\]*")


class _Space(NamedTuple):
    """A namespace, and what it imports."""

    start: int
    prefix: str
    aliases: dict[str, str]

    def keys(self, written: str, suffix: str = "") -> str:
        name = written.lower()
        head, slash, rest = name.partition("\\")
        if not head:
            return name + suffix
        if head == "namespace":
            return f"{self.prefix}\\{rest}{suffix}"
        alias = head if slash else head + suffix
        imported = self.aliases.get(alias)
        if imported:
            return imported + slash + rest + suffix
        in_namespace = f"{self.prefix}\\{name}{suffix}"
        if slash:
            return in_namespace
        # An unqualified name may also be a global one.
        return f"{in_namespace}|\\{name}{suffix}"


class _Spaces:
    def __init__(self, syntax: Syntax) -> None:
        self._spaces = [_Space(0, "", {})]
        for node in sorted(syntax.captures["space"], key=lambda node: node.start_byte):
            self._spaces.append(_Space(node.start_byte, f"\\{field(node, 'name').lower()}".rstrip("\\"), {}))
        for node in syntax.captures["import"]:
            self.at(node).aliases.update([_alias(node)])

    def at(self, node: Node) -> _Space:
        return self._spaces[bisect_right(self._spaces, node.start_byte, key=lambda space: space.start) - 1]


class Php(Dialect):
    chain = re.compile(rb"[\w\\\x80-\xff]+")
    required = re.compile(r"__\w+")
    preamble = ("php_tag", "declare_statement", "namespace_definition", "namespace_use_declaration")

    def header(self, syntax: Syntax) -> Header:
        header, captures, spaces = Header(), syntax.captures, _Spaces(syntax)
        for node in captures["method"]:
            # An anonymous class is only an expression, so its methods belong to whatever holds it.
            holder, name = node.parent and node.parent.parent, node.child_by_field_name("name")
            if name and holder and holder.type in _DEFINITIONS:
                header.declared.append(Declared(node, FUNCTION, text_of(name), name))
        for node in (*captures["function"], *captures["class"], *captures["type"]):
            suffix = _CALL if node.type == "function_definition" else ""
            key = f"{spaces.at(node).prefix}\\{field(node, 'name').lower()}{suffix}"
            header.alias(key, _unit(node))
        header.variables += (f"{spaces.at(node).prefix}\\{text_of(node).lower()}" for node in captures["constant"])
        for node in captures["word"]:
            parent = node.parent
            if parent and _is_use(node, parent):
                suffix = _CALL if parent.type == "function_call_expression" else ""
                header.uses.append((node.start_byte, spaces.at(node).keys(text_of(node), suffix)))
        for node in captures["text"]:
            header.uses += ((node.start_byte, keys) for keys in _in_string(node, spaces.at(node)))
        for node in captures["comment"]:
            _read_docblock(header, node, spaces.at(node))
        for node in captures["load"]:
            found = re.search(r"""([\w./-]+\.\w+)['"][\s)]*$""", text_of(node))
            if found:
                header.add(node, EFFECT, found.group(1).lstrip("/"))
        return header

    def declares(self, name: Node) -> bool:
        return name.type == "variable_name" and not text_of(name).startswith(("$this", "$_", "$GLOBALS"))

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterable[Lead]:
        if world.exists(beside := join(folder_of(path), module)):
            files = [beside]
        else:
            ending = "/" + module.rpartition("./")[2]
            files = [file for file in world.named(module.rpartition("/")[2]) if f"/{file}".endswith(ending)]
        return [(file, chain) for file in files if world.family(file) == "php"]

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        """Look up each full name that the use could mean, and then its last part.

        A parent class and a route's controller come as they are written, so only their last part can match.
        """
        written = chain[0]
        keys = written.split("|")
        if not written.startswith("\\"):
            keys.append(written.rpartition("\\")[2])
        for key in keys:
            files = [file for file in world.declaring(key) if world.family(file) == "php"]
            if files:
                return [(file, (key,)) for file in files]
        return ()

    def twins(self, world: World, path: str, name: str) -> Iterable[Lead]:
        return self.elsewhere(world, path, (name,)) if name.startswith("\\") else ()


def _alias(clause: Node) -> tuple[str, str]:
    statement, group = clause.parent or clause, ""
    if statement.type == "namespace_use_group":
        statement = statement.parent or statement
        group = "".join(text_of(child) for child in statement.named_children if child.type == "namespace_name")
    parts = f"{group}\\{text_of(next(iter(clause.named_children), None))}".lower().split("\\")
    is_function = any(child.type == "function" for child in (*clause.children, *statement.children))
    name = (field(clause, "alias").lower() or parts[-1]) + (_CALL if is_function else "")
    return name, "".join(f"\\{part}" for part in parts if part)


def _unit(node: Node) -> str:
    """Return the name of the outermost definition around a node. What is declared inside a function is part of it."""
    outermost = node
    while node.parent:
        node = node.parent
        outermost = node if node.type in _DEFINITIONS else outermost
    return field(outermost, "name")


def _is_use(node: Node, parent: Node) -> bool:
    if parent.type in _NOT_USE or parent.child_by_field_name("name") == node:
        return False
    if parent.type in ("class_constant_access_expression", "const_element"):
        return (parent.named_children[0] == node) == (parent.type != "const_element")
    return True


def _in_string(node: Node, space: _Space) -> list[str]:
    """Return what a string names: a callback or a class by its full name, after `__NAMESPACE__`, or as a route's
    `Controller@action`.
    """
    found = _CALLABLE.fullmatch(text_of(node)[1:-1].replace("\\\\", "\\").lstrip("\\"))
    if not found:
        return []
    name = found.group(1)
    if found.group(2) == "@":
        return [f"\\{name.lower()}|" + name.rpartition("\\")[2]]
    after_namespace = node.parent is not None and field(node.parent, "left") == "__NAMESPACE__"
    key = f"{space.prefix if after_namespace else ''}\\{name.lower()}"
    return [key, key + _CALL]


def _read_docblock(header: Header, comment: Node, space: _Space) -> None:
    """Record the names in a docblock as uses.

    Frameworks read annotations and types from tags. They count for the definition below.
    """
    text, below = text_of(comment), comment.next_named_sibling
    if text.startswith("/**"):
        position = (below or comment).start_byte
        header.uses += ((position, space.keys(name)) for tag in _TAG.findall(text) for name in _CLASS_NAME.findall(tag))


DIALECT = Php()
