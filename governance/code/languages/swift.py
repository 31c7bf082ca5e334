"""Swift's module-wide names and extensions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import Declared, Dialect, Header, Lead, field, text_of
from governance.code.facts import CLASS, FUNCTION, MODULE, TYPE, Chain, Definition, Import
from governance.code.world import World

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

#: Starts the name of an extension's member, and a use that can only be of a member.
_MEMBER = "·"
_SIGN = rb"[-/=+!*%<>&|^~?]|\xc2[\xa1-\xb1]|\xc3[\x97\xb7]|\xe2[\x80\x86-\xaf]."
_OPERATOR = re.compile(rb"(?:%b)+" % _SIGN)
_DOT_OPERATOR = re.compile(rb"\.(?:\.|%b)+" % _SIGN)
_PATTERN_MATCH = re.compile(rb"switch\b|catch\b|(?:if|guard|for|while|,)\s+case\b")
#: Operators that the standard library builds on others.
_DERIVED = {"!=": "==", ">": "<", "<=": "<", ">=": "<", "+=": "+", "-=": "-"}
#: The compiler calls these for result builders, and those below for property wrappers and the like.
_BUILDS = r"build(?:Block|PartialBlock|Expression|Optional|If|Either|Array|LimitedAvailability|FinalResult)"
_IMPLICIT = rf"{_BUILDS}|wrappedValue|projectedValue|appendInterpolation|appendLiteral|callAsFunction|dynamicallyCall"
_TARGET = re.compile(r"(.*/|)Sources/([^/]+)/")


class Swift(Dialect):
    chain = re.compile(rb"[\w\x80-\xff]+")
    required = re.compile(rf"(?:de)?init|subscript|body|hash|encode|next|makeIterator|\w*escription|\W+|{_IMPLICIT}")
    implicit_self = True
    preamble = ("import_declaration",)

    def header(self, syntax: Syntax) -> Header:
        header, captures, source = Header(), syntax.captures, syntax.source
        for node in captures["import"]:
            header.quiet.append(node)
            module = text_of(node).split()[-1].partition(".")[0]
            header.add(node, f"import {module}", module)
        for capture, kind in (("container", CLASS), ("routine", FUNCTION), ("alias", TYPE)):
            for node in captures[capture]:
                if not _is_extension(node):
                    _declare(syntax, header, node, kind)
        for node in captures["property"]:
            if node.parent == syntax.root:
                header.variables += re.findall(r"\w+", " ".join(map(text_of, node.children_by_field_name("name"))))
            elif _extended(node):
                _declare(syntax, header, node, FUNCTION)
        own = {item.name for item in header.declared if item.kind == CLASS and not item.owner}
        for node in filter(_is_extension, captures["container"]):
            header.quiet += node.children_by_field_name("name")
            # A conformance, an initialiser or a subscript may serve any use of the type, and is never named.
            if (name := _type_name(node)) not in own and _works_unnamed(node):
                header.variables.append(name)
        for node in captures["reference"]:
            if source[node.start_byte - 1 : node.start_byte] == b".":
                header.uses.append((node.start_byte, _MEMBER + text_of(node).strip("`")))
        header.uses += _operators(source)
        header.uses += ((node.start_byte, _MEMBER + "appendInterpolation") for node in captures["interpolation"])
        return header

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        return True

    def binding(self, definition: Definition) -> str | None:
        return _MEMBER + definition.name if definition.owner else super().binding(definition)

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        if chain[0].startswith(_MEMBER) and not re.search(r"\w", chain[0]):
            # An operator that starts with a dot, at the top level or in an extension.
            operators: list[Lead] = []
            for name in (chain[0], _MEMBER + chain[0]):
                operators += [(file, (name,)) for file in _declaring(world, name)]
            return operators
        name = chain[0].removeprefix(_MEMBER)
        leads = world.memo(("swift extensions", name), lambda: _in_extensions(world, _MEMBER + name))
        files = [file for file in _declaring(world, name) if file == path or not world.binds(file, f"private {name}")]
        if name != chain[0]:
            # After a dot, a top-level name is reached only through its module's name.
            files = [file for file in files if _imports_module_of(world, path, file)]
        else:
            home = _target(world, path)
            if home:
                in_sight = [file for file in files if _is_in_sight(world, path, home, file)]
                files = in_sight or files
        return [*leads, *((file, (name,)) for file in files)]

    def twins(self, world: World, path: str, name: str) -> Iterable[Lead]:
        leads = self.elsewhere(world, path, (name,))
        home = _target(world, path)
        return [lead for lead in leads if not home or _is_in_sight(world, path, home, lead[0])]

    def named_in_string(self, world: World, path: str, string: str) -> Iterable[Lead]:
        name = string.rpartition(".")[2]
        return [(file, (name,)) for file in _declaring(world, name)] if name[:1].isupper() else ()


def _operators(source: bytes) -> Iterator[tuple[int, str]]:
    """Yield each operator that is called, with its place. Matching a pattern calls `~=`, and that may call `==`."""
    for found in _OPERATOR.finditer(source):
        operator = found.group().decode(errors="replace")
        yield found.start(), operator
        if operator in _DERIVED:
            yield found.start(), _DERIVED[operator]
    for found in _DOT_OPERATOR.finditer(source):
        yield found.start(), found.group().decode(errors="replace").replace(".", _MEMBER)
    for found in _PATTERN_MATCH.finditer(source):
        yield found.start(), "~="
        yield found.start(), "=="


def _declare(syntax: Syntax, header: Header, node: Node, kind: str) -> None:
    keywords = (child for child in node.children if child.type in ("init", "deinit", "subscript"))
    name = next(keywords, None) or node.child_by_field_name("name")
    if name is None:
        return
    word = text_of(name).strip("`").replace(".", _MEMBER)
    header.declared.append(Declared(node, kind, word, name, _extended(node)))
    if kind == CLASS and node.parent == syntax.root:
        # Its extensions in other files are part of it.
        header.uses.append((node.start_byte, word))
    is_comparison = word in ("==", "<") and node.parent == syntax.root
    if is_comparison and (operand := re.search(r"\([^:]*:\s*(\w+)", text_of(node))):
        # It makes its operand's type Equatable or Comparable, and so `contains` and `sorted` call it.
        header.extend(node, operand[1])
    modifiers = text_of(node.children[0]) if node.children[0].type == "modifiers" else ""
    if node.parent == syntax.root and re.search(r"\b(?:file)?private\b", modifiers):
        header.add(node, f"private {word}", "", (word,))
    if re.search(r"\boverride\b|@(?:objc|IBAction)\b", modifiers):
        syntax.captures["override"].append(node)
    if re.search(r"@(?:Test|Suite)\b", modifiers) or any(text_of(c) == "PreviewProvider" for c in _parents(node)):
        syntax.captures["test"].append(node)


def _parents(node: Node) -> list[Node]:
    return [child for child in node.children if child.type == "inheritance_specifier"]


def _is_extension(node: Node) -> bool:
    return field(node, "declaration_kind") == "extension"


def _type_name(extension: Node) -> str:
    return re.split(r"[.<\s]", field(extension, "name"))[0]


def _extended(member: Node) -> str:
    """Return the type whose extension holds a member, if one does."""
    around = member.parent.parent if member.parent else None
    return _type_name(around) if around and _is_extension(around) else ""


def _works_unnamed(extension: Node) -> bool:
    body = extension.child_by_field_name("body")
    unnamed = ("init_declaration", "subscript_declaration")
    members = body.children if body else []
    if any(re.fullmatch(_BUILDS, field(member, "name")) for member in members):
        return True
    return bool(_parents(extension)) or any(member.type in unnamed for member in members)


def _declaring(world: World, name: str) -> list[str]:
    return [file for file in world.declaring(name) if file.endswith(".swift")]


def _in_extensions(world: World, member: str) -> list[Lead]:
    """Return the members added to a type that is not the repository's. Those of its own types go with the type."""
    return [
        (file, (member,))
        for file in _declaring(world, member)
        if not all(_is_own_type(world, unit.partition(".")[0]) for unit in _units(world, file, member))
    ]


def _is_own_type(world: World, name: str) -> bool:
    return any(unit != MODULE for file in _declaring(world, name) for unit in _units(world, file, name))


def _units(world: World, file: str, name: str) -> list[str]:
    return world.names(file).units.get(name, []) if world.binds(file, name) else []


def _target(world: World, path: str) -> tuple[str, str] | None:
    """Return the folder of a file's package and the name of its module, where the layout tells them."""
    found = _TARGET.match(path)
    return (found[1], found[2]) if found and world.exists(f"{found[1]}Package.swift") else None


def _imports_module_of(world: World, path: str, other: str) -> bool:
    target = _target(world, other)
    if not target:
        return False
    _, module = target
    return world.binds(path, f"import {module}")


def _is_in_sight(world: World, path: str, home: tuple[str, str], file: str) -> bool:
    target = _target(world, file)
    return target is None or target == home or world.binds(path, f"import {target[1]}")


DIALECT = Swift()
