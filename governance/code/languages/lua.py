"""Lua's modules: the table that a file returns, and `require`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import Declared, Dialect, Header, Lead, field, text_of
from governance.code.facts import EFFECT, FUNCTION, LISTED, Chain, Definition, Import
from governance.code.paths import join, nearest
from governance.code.world import World

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

_REQUIRE = re.compile(r"""require\s*\(?\s*["']([\w./-]+)["']\s*\)?((?:[.:]\w+)*)""")
_NAME = re.compile(r"\w+(?:[.:]\w+)*")
_LOCAL = "variable_declaration"
_PATH = re.compile(r"[\w./-]+")


class Lua(Dialect):
    chain = re.compile(rb"\w+(?:\s*[.:]\s*\w+){0,7}")
    separator = re.compile(r"\s*[.:]\s*")
    required = re.compile(r"__\w+")

    def header(self, syntax: Syntax) -> Header:
        header = Header()
        functions = [found for node in syntax.captures["callable"] if (found := _named(node, syntax.root))]
        exported = _plain_module(syntax, [text_of(name) for _, name in functions])
        for node, name in functions:
            *table, last = self.separator.split(text_of(name))
            if table == [exported]:
                header.declared.append(Declared(node, FUNCTION, f"{exported}.{last}", name))
                header.add(node, LISTED, "", (last,))
            else:
                header.declared.append(Declared(node, FUNCTION, last, name, ".".join(table)))
        if exported:
            defined = {name.start_byte for _, name in functions}
            for node in syntax.captures["reference"]:
                if text_of(node) == exported and node.start_byte not in defined:
                    self._use_own_member(syntax, header, node)
        for node in syntax.captures["literal"]:
            _read_string(header, node)
        return header

    def _use_own_member(self, syntax: Syntax, header: Header, table: Node) -> None:
        """Count `M.name` as a use of `name`, where `M` is the table that the module returns."""
        chain = self.chain.match(syntax.source, table.start_byte)
        if not chain:
            return
        _, *members = self.separator.split(chain.group().decode())
        if members:
            header.uses.append((table.start_byte, members[0]))

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        return True

    def binding(self, definition: Definition) -> str | None:
        return definition.name if definition.symbol == definition.unit and not definition.owner else None

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterable[Lead]:
        return [(file, chain) for file in _files(world, path, module)]

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterator[Lead]:
        for file in world.declaring(chain[0]):
            if world.family(file) == "lua":
                yield file, chain[:1]
                # A global table is the module of the file that defines it.
                yield file, chain[1:]


def _named(function: Node, root: Node) -> tuple[Node, Node] | None:
    """Return a function's whole statement, and its name."""
    if name := function.child_by_field_name("name"):
        return function, name
    assigned = _assignment(function)
    if assigned and assigned[0].parent == root and _NAME.fullmatch(text_of(assigned[1])):
        return assigned
    return None


def _assignment(value: Node) -> tuple[Node, Node] | None:
    """Return the statement that assigns this value and no other, and its first name."""
    values = value.parent
    statement = values and values.parent
    if not (values and statement and statement.type == "assignment_statement" and values.named_child_count == 1):
        return None
    name = statement.named_children[0].named_children[0]
    return (statement.parent if statement.parent and statement.parent.type == _LOCAL else statement), name


def _plain_module(syntax: Syntax, functions: list[str]) -> str:
    """Return the table that the file returns, unless it is a class or is handed around, when all of it is used at
    once.
    """
    last = next((node for node in reversed(syntax.root.named_children) if not node.is_extra), None)
    returned = re.fullmatch(r"return\s+(\w+)[\s;]*", text_of(last))
    if last is None or returned is None or any(name.startswith(f"{returned[1]}:") for name in functions):
        return ""
    mentions = {node.start_byte: node for node in syntax.captures["reference"] if text_of(node) == returned[1]}
    bare = [node for node in mentions.values() if syntax.source[node.end_byte : node.end_byte + 1] != b"."]
    # One declares it and one returns it.
    return returned[1] if len(bare) <= 2 else ""


def _read_string(header: Header, string: Node) -> None:
    text = text_of(string)[1:-1]
    if not _PATH.fullmatch(text):
        return
    call = string.parent and string.parent.parent
    if call is None or call.type != "function_call" or field(call, "name") != "require":
        # It may still be loaded, as by `pcall(require, name)`, `dofile` or `require("rules." .. name)`.
        header.load(string, text)
        return
    while call.parent and call.parent.type in ("dot_index_expression", "method_index_expression"):
        call = call.parent
    required = _REQUIRE.match(text_of(call))
    member = tuple(re.findall(r"\w+", required[2])) if required else ()
    statement, name = _assignment(call) or (None, None)
    if statement and statement.type == _LOCAL:
        header.quiet.append(statement)
        header.add(call, text_of(name), text, member)
        header.add(call, EFFECT, text)
    else:
        header.load(call, text, member)


def _files(world: World, path: str, module: str) -> list[str]:
    """Return the files that a module name could mean.

    `package.path` is set at run time, so any folder may be a root.
    """
    stem = module.removesuffix(".lua").replace(".", "/").lstrip("/")
    if stem.endswith("/"):
        folders = (f for f in world.folders_named(stem[:-1].rpartition("/")[2]) if f"/{f}/".endswith(f"/{stem}"))
        return [file for folder in folders for file in world.in_folder(folder) if file.endswith(".lua")]
    name = stem.rpartition("/")[2]
    files = [file for file in world.named(f"{name}.lua") if f"/{file}".endswith(f"/{stem}.lua")]
    packages = (join(folder, "init.lua") for folder in world.folders_named(name) if f"/{folder}".endswith(f"/{stem}"))
    return nearest(path, [file for file in (*files, *filter(world.exists, packages)) if file != path])


DIALECT = Lua()
