"""C#'s namespaces, `using`, partial classes and extension methods."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import Dialect, Header, Lead, field, text_of
from governance.code.facts import Chain, Import
from governance.code.world import World

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

# Names that no identifier can have: those of the imports that say what a file declares and sees.
_OWN, _USING, _STATIC = "<namespace>", "<using>", "<static>"
#: A file with a `global using` declares this name, so that every other file can find it.
_GLOBAL = "<global>"
#: Stands before the name of an extension method, which is an alias of its class.
_EXTENSION = "this:"
#: Stands before a type's name, as an alias of each class that a framework finds for it, such as a `Validator<Order>`.
_SERVES = "for:"
_SERVICE = re.compile(r"[\w.]*(?:Handler|Validator|TypeConfiguration|Consumer|Mapper|Summary)\s*<\s*([\w.]+)")
#: The extension methods that syntax calls without naming them.
_IMPLICIT = {
    "await_expression": ("GetAwaiter",),
    "foreach_statement": ("GetEnumerator", "GetAsyncEnumerator", "Deconstruct"),
    "initializer_expression": ("Add",),
    "parenthesized_variable_designation": ("Deconstruct",),
    "tuple_expression": ("Deconstruct",),
    "query_expression": ("Select", "SelectMany", "Where"),
}
_TYPES = tuple(f"{kind}_declaration" for kind in ("class", "struct", "record", "interface"))
_PATH = re.compile(r"(?:\w+::)?([\w.]*)")


class CSharp(Dialect):
    chain = re.compile(rb"[\w\x80-\xff]+(?:\s*\.\s*[\w\x80-\xff]+){0,15}")
    required = re.compile(
        r"Main|Dispose(?:Async)?|Get(?:Async)?Enumerator|GetAwaiter|GetResult|MoveNext(?:Async)?|Deconstruct"
        r"|Configure\w*|Invoke(?:Async)?"
    )
    implicit_self = True
    preamble = ("using_directive", "extern_alias_directive", "file_scoped_namespace_declaration")

    def header(self, syntax: Syntax) -> Header:
        header, captures = Header(), syntax.captures
        _read_namespaces(header, syntax)
        for node in captures["using"]:
            _read_using(header, node)
        for node in captures["applied"]:
            header.uses.append((node.start_byte, f"{_path(node)}Attribute"))
        for node in captures["partial"]:
            header.uses.append((node.start_byte, _outermost_type(node)))
        for node in captures["base"]:
            service = _SERVICE.match(text_of(node))
            if not service:
                continue
            for name in service.group(1).split("."):
                header.alias(_SERVES + name, _outermost_type(node))
        for node in captures["extension"]:
            header.alias(_EXTENSION + text_of(node), _outermost_type(node))
        header.uses += ((node.start_byte, _EXTENSION + text_of(node)) for node in captures["accessed"])
        for node in captures["implicit"]:
            header.uses += ((node.start_byte, _EXTENSION + name) for name in _IMPLICIT[node.type])
        return header

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        return True

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterable[Lead]:
        return _find(world, path, (*module.split("."), *chain))

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        # Any bare name may be a member of a class that `using static` opens.
        return [*_find(world, path, chain), *world.memo(("c# static", path), lambda: _opened(world, path))]

    def twins(self, world: World, path: str, name: str) -> Iterable[Lead]:
        return _find(world, path, (name,))

    def named_in_string(self, world: World, path: str, string: str) -> Iterable[Lead]:
        space, _, name = string.rpartition(".")
        files = _declaring(world, name) if space else ()
        return [(file, (name,)) for file in files if space in _namespaces(world, file)]


def _find(world: World, path: str, chain: Chain) -> Iterator[Lead]:
    """Yield the types that a dotted name could mean.

    Any part of it may be the type, if what precedes it is the end of the type's namespace.
    """
    for position, name in enumerate(chain):
        files = _declaring(world, name)
        if not files:
            continue
        for file in _declaring(world, _SERVES + name):
            yield file, (_SERVES + name,)
        qualifier = "".join(f".{part}" for part in chain[:position])
        visible = world.memo(("c# visible", path), lambda: _visible(world, path))
        fitting = []
        in_sight = []
        for file in files:
            for namespace in _namespaces(world, file):
                dotted = f".{namespace}" if namespace else ""
                if not dotted.endswith(qualifier):
                    continue
                fitting.append(file)
                if dotted.removesuffix(qualifier).removeprefix(".") in visible:
                    in_sight.append(file)
        # A project file can open a namespace too, so where none in sight has the name, all of them count.
        for file in in_sight or fitting:
            yield file, (name,)


def _declaring(world: World, name: str) -> list[str]:
    return [file for file in world.declaring(name) if file.endswith(".cs")]


def _namespaces(world: World, path: str) -> list[str]:
    return world.memo(
        ("c# namespaces", path), lambda: [item.module for item in world.whole(path).imports if item.name == _OWN]
    )


def _usings(world: World, path: str, kind: str) -> set[str]:
    def shared() -> set[str]:
        items = (item for file in _declaring(world, _GLOBAL) for item in world.whole(file).imports)
        return {item.module for item in items if item.name == _GLOBAL + kind}

    own = {item.module for item in world.facts(path).imports if item.name == kind}
    return own | world.memo(("c# global", kind), shared)


def _visible(world: World, path: str) -> set[str]:
    """Return the namespaces whose types a file can name without a qualifier."""
    enclosing: set[str] = set()
    for namespace in _namespaces(world, path):
        parts = namespace.split(".")
        enclosing.update(".".join(parts[:end]) for end in range(len(parts) + 1))
    usings = _usings(world, path, _USING)
    visible = enclosing | usings
    for outer in enclosing:
        visible.update(f"{outer}.{using}" for using in usings)
    return visible


def _opened(world: World, path: str) -> list[Lead]:
    return [lead for name in _usings(world, path, _STATIC) for lead in _find(world, path, tuple(name.split(".")))]


def _read_namespaces(header: Header, syntax: Syntax) -> None:
    nodes = syntax.captures["space"]
    for node in nodes:
        header.quiet += node.children_by_field_name("name")
        body = node.child_by_field_name("body")
        if body and all(child.is_extra or child.type == node.type for child in body.named_children):
            continue
        names = [field(outer, "name") for outer in _outwards(node) if outer.type == node.type]
        header.add(node, _OWN, ".".join(reversed(names)))
    file_scoped = any(node.type != "namespace_declaration" for node in nodes)
    if not nodes or (not file_scoped and any(node.type in _TYPES for node in syntax.root.named_children)):
        header.add(syntax.root, _OWN, "")


def _read_using(header: Header, node: Node) -> None:
    words = {child.type for child in node.children}
    targets = [child for child in node.named_children if not child.is_extra]
    if not targets:
        return
    alias, target = field(node, "name"), _path(targets[-1])
    # The arguments of a generic type are use, and a global alias stands for this file's top level.
    if "<" not in text_of(node) and not (alias and "global" in words):
        header.quiet.append(node)
    kind = _STATIC if "static" in words else _USING
    if "global" in words:
        header.variables.append(alias or _GLOBAL)
        kind = _GLOBAL + kind
    if target:
        header.add(node, alias or kind, target)


def _outwards(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = node.parent


def _outermost_type(node: Node) -> str:
    names = [field(outer, "name") for outer in _outwards(node) if outer.type in _TYPES]
    return names[-1] if names else ""


def _path(node: Node) -> str:
    """Return a dotted name, without `global::` or type arguments."""
    found = _PATH.match("".join(text_of(node).split()))
    return found.group(1) if found else ""


DIALECT = CSharp()
