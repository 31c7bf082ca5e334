"""Reads the commands that clap derives from the variants of a Rust enum."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from governance.code.dialect import field, text_of
from governance.code.surfaces.expressions import code_in
from governance.code.surfaces.handlers import find_branch, handler_of_branch
from governance.code.surfaces.model import BY_NAME, COMMAND, Mount, Reference, Registration, Router
from governance.code.surfaces.routers import Routers
from governance.code.surfaces.source_file import SourceFile, lines_of

_DERIVED = re.compile(r"derive\([^)]*\b(?:Subcommand|Parser|Args)\b")
_NAME = re.compile(r'(?:command|clap)\((?:[^"]|"[^"]*")*?\bname\s*=\s*"([^"]+)"')
_NESTED = re.compile(r"\((?:[^\]]*,\s*)?(?:subcommand|flatten)\b")
_NO_COMMAND = re.compile(r"\b(?:external_subcommand|skip)\b")


def read_subcommands(file: SourceFile, routers: Routers) -> Iterator[Registration]:
    for definition, node in file.definitions:
        if node.type not in ("enum_item", "struct_item") or not _DERIVED.search(heading := file.heading_of(definition)):
            continue
        named = _NAME.search(heading)
        is_root = "Parser" in heading
        routers.routers[definition.symbol] = Router(definition.symbol, (named[1] if named and is_root else "",), True)
        body = node.child_by_field_name("body")
        if node.type == "struct_item":
            _mount_fields(routers, definition.symbol, body)
            continue
        for variant, attributes, first_line in _members(body):
            if not _NO_COMMAND.search(attributes):
                yield _command(file, routers, definition.symbol, variant, attributes, first_line)


def _command(file: SourceFile, routers: Routers, enum: str, variant: Node, attributes: str, line: int) -> Registration:
    word = field(variant, "name")
    named = _NAME.search(attributes)
    name = named[1] if named else re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", word).lower()
    key = f"{enum}.{word}"
    routers.routers[key] = Router(key, ("" if "flatten" in attributes else name,))
    routers.mounts[Mount(enum, key)] = None
    body = variant.child_by_field_name("body")
    payload = [_type_in(node) for node in body.children_by_field_name("type")] if body else []
    routers.mounts.update((Mount(key, reference), None) for reference in payload)
    _mount_fields(routers, key, body)
    branch = find_branch(file, rf"\b(?:{enum}|Self)::{word}\b")
    code = [variant, branch] if branch else [variant]
    lines = [(line, lines_of(variant)[1]), *map(lines_of, code[1:])]
    return Registration(
        COMMAND,
        key,
        method="",
        path="",
        handlers=tuple(handler_of_branch(file, branch) if branch else payload),
        part=file.add_part(variant, code, lines),
        line=lines_of(variant)[0],
        start=variant.start_byte,
        end=variant.end_byte,
        leaf_only=True,
    )


def _mount_fields(routers: Routers, key: str, body: Node | None) -> None:
    for member, attributes, _ in _members(body):
        if _NESTED.search(attributes) and (written := member.child_by_field_name("type")):
            routers.mounts[Mount(key, _type_in(written))] = None


def _members(body: Node | None) -> Iterator[tuple[Node, str, int]]:
    """Yield each variant or field with the text of its attributes, and the line where those start."""
    if body is None:
        return
    attributes: list[Node] = []
    for node in code_in(body):
        if node.type == "attribute_item":
            attributes.append(node)
        else:
            yield node, " ".join(map(text_of, attributes)), lines_of([*attributes, node][0])[0]
            attributes = []


def _type_in(written: Node) -> str:
    """Return a reference to a type, without an `Option` or a `Box` around it."""
    innermost = text_of(written).rstrip("> ").rpartition("<")[2]
    return Reference(BY_NAME, innermost.replace("::", ".")).pack()
