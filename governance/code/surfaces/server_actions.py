"""Reads React's server actions: the functions that a `"use server"` directive lets a browser call."""

from collections.abc import Iterator

from tree_sitter import Node

from governance.code.dialect import text_of
from governance.code.facts import FUNCTION, listed_exports
from governance.code.surfaces.expressions import code_in
from governance.code.surfaces.model import ACTION, BY_NAME, FILE_ROUTER, Reference, Registration
from governance.code.surfaces.routers import Routers
from governance.code.surfaces.source_file import SourceFile


def read_actions(file: SourceFile, _: Routers) -> Iterator[Registration]:
    """Yield each named function that starts with the directive, and each export of a file that does."""
    exported = _exported_symbols(file) if _has_directive(file.syntax.root) else set()
    for definition, node in file.definitions:
        function = node.child_by_field_name("value") or node
        is_action = definition.symbol in exported or _has_directive(function.child_by_field_name("body"))
        if is_action and definition.kind == FUNCTION:
            yield Registration(
                ACTION,
                FILE_ROUTER,
                method="",
                path=definition.name,
                handlers=(Reference(BY_NAME, definition.symbol).pack(),),
                part="",
                line=definition.line,
                start=definition.start,
                end=definition.end,
            )


def _exported_symbols(file: SourceFile) -> set[str]:
    """Return the file's own names for what it exports."""
    renamed = {item.name: item.member[0] for item in file.imports if item.member and not item.module}
    return {renamed.get(name, name) for name in listed_exports(file.imports)}


def _has_directive(block: Node | None) -> bool:
    if block is None or block.type not in ("program", "statement_block"):
        return False
    return any(text_of(first).strip("\"';") == "use server" for first in code_in(block)[:1])
