"""cgo: the C code in a Go file's preamble, and the functions that Go exports to C."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import Header, Lead, text_of
from governance.code.facts import Import
from governance.code.paths import nearest
from governance.code.world import World

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

#: The package through which Go names C.
PACKAGE = "C"
#: Opens the name by which C knows something that a Go file defines.
_IN_C = "<C>"

_EXPORT = re.compile(r"//export\s+(\w+)")
_WORD = re.compile(r"\b[A-Za-z_]\w*")
_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)((?:\\\n|.)*)", re.MULTILINE)
_DIRECTIVE = re.compile(r"^[ \t]*#(?:\\\n|.)*", re.MULTILINE)
_DEFINED = re.compile(r"\(\s*\*\s*(\w+)\s*\)[^{]*=|\b(?!__)(\w+)\s*[(\[=](?!\s*\*)")
_ATTRIBUTE = re.compile(r"__attribute__\s*\(\(.*?\)\)")


def read_cgo(syntax: Syntax, header: Header, import_spec: Node) -> None:
    """Bind each name that the file gives to C, as an alias for all that it uses."""
    for comment in syntax.captures["comment"]:
        if exported := _EXPORT.match(text_of(comment)):
            header.alias(_IN_C + exported[1], exported[1])
    for name, body in _definitions(_preamble(syntax, import_spec)):
        # The plain name lets a C file find this one with the question that it asks anyway.
        header.variables += [name, _IN_C + name]
        header.imports += [(-1, Import(_IN_C + name, PACKAGE, (word,))) for word in set(_WORD.findall(body))]


def from_go(world: World, path: str, name: str) -> list[Lead]:
    """Return what `C.name` means: something in a preamble, in a C file, or that Go exports."""
    if not world.declaring(name):
        name = re.sub(r"^(?:struct|union|enum)_", "", name)
    files = [file for file in world.declaring(name) if world.family(file) == "c" or _gives(world, file, name)]
    return [(file, (_IN_C + name if file.endswith(".go") else name,)) for file in nearest(path, files)]


def from_c(world: World, name: str) -> list[Lead]:
    """Return the Go files that give a name to C."""
    return [(file, (_IN_C + name,)) for file in world.declaring(name) if _gives(world, file, name)]


def _gives(world: World, file: str, name: str) -> bool:
    return file.endswith(".go") and world.binds(file, _IN_C + name)


def _preamble(syntax: Syntax, import_spec: Node) -> str:
    """Return the C code in the comments before `import "C"`, without its own comments and strings."""
    from governance.code.languages.c_text import code_of

    package = syntax.captures["namespace"]
    start = package[0].end_byte if package else 0
    comments = [node for node in syntax.captures["comment"] if start <= node.start_byte < import_spec.start_byte]
    lines = []
    for comment in sorted(comments, key=lambda node: node.start_byte):
        text = text_of(comment)
        lines.append(text.removeprefix("//") if text.startswith("//") else text[2:-2])
    return code_of("\n".join(lines).encode()).decode(errors="replace")


def _definitions(code: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the text of each macro, function and initialised variable."""
    yield from _MACRO.findall(code)
    for statement in _statements(_ATTRIBUTE.sub("", _DIRECTIVE.sub("", code))):
        found = _DEFINED.search(statement.partition("{")[0])
        if found and ("{" in statement or "=" in statement):
            yield found[1] or found[2], statement[found.end() :]


def _statements(code: str) -> Iterator[str]:
    start = depth = 0
    for mark in re.finditer("[{};]", code):
        if mark.group() == "{":
            depth += 1
        elif mark.group() == "}":
            depth = max(depth - 1, 0)
        if depth == 0:
            yield code[start : mark.end()]
            start = mark.end()
    yield code[start:]
