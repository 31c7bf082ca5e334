"""Turns a query's captures into a file's definitions."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from tree_sitter import Node

from governance.code.dialect import Declared, Dialect, Header, text_of
from governance.code.facts import CLASS, FUNCTION, METHOD, TYPE, Definition
from governance.code.spans import Spans
from governance.code.syntax import Syntax

_AFTER_ATTRIBUTE = re.compile(rb"(?:\s++|#[^\[\n][^\n]*+|#\n|//[^\n]*+|/\*.*?\*/|export|default)*+", re.DOTALL)


def read_definitions(syntax: Syntax, dialect: Dialect, header: Header) -> list[tuple[Definition, Declared]]:
    """Return every definition in source order, so that one comes before those inside it."""
    attributes = sorted(syntax.captures["attribute"], key=lambda node: node.end_byte)
    attribute_ends = [node.end_byte for node in attributes]
    tests = Spans((node.start_byte, node.end_byte, True) for node in syntax.captures["test"])
    declared = sorted([*_captured(syntax), *header.declared], key=_outermost_first)
    starts = Spans((item.node.start_byte, item.node.end_byte, item.node.start_byte) for item in declared)
    override_starts = {starts.at(node.start_byte) for node in syntax.captures["override"]}

    found: list[tuple[Definition, Declared]] = []
    enclosing: list[Definition] = []
    for item in declared:
        node = item.node
        while enclosing and enclosing[-1].end <= node.start_byte:
            enclosing.pop()
        parent = enclosing[-1] if enclosing else None

        first_node = node
        required = node.start_byte in override_starts
        is_test = bool(tests.at(node.start_byte))
        # Decorators and attributes directly above belong to the definition.
        for index in reversed(range(bisect_right(attribute_ends, node.start_byte))):
            attribute = attributes[index]
            if not _AFTER_ATTRIBUTE.fullmatch(syntax.source, attribute.end_byte, first_node.start_byte):
                break
            first_node = attribute
            if text_of(attribute).lower().endswith("override"):
                required = True
            if tests.at(attribute.start_byte):
                is_test = True

        if parent is None:
            is_member = bool(item.owner)
        else:
            is_member = parent.kind in (CLASS, TYPE)
            is_test = is_test or parent.test
        if is_member and dialect.required.fullmatch(item.name):
            required = True

        symbol, unit, owner = _place(item, parent)
        definition = Definition(
            symbol=symbol,
            kind=METHOD if is_member and item.kind == FUNCTION else item.kind,
            line=item.name_node.start_point[0] + 1,
            first_line=first_node.start_point[0] + 1,
            last_line=_last_line(node),
            start=first_node.start_byte,
            end=node.end_byte,
            unit=unit,
            owner=owner,
            test=is_test,
            required=required,
        )
        enclosing.append(definition)
        found.append((definition, item))
    return found


def _outermost_first(item: Declared) -> tuple[int, int]:
    return item.node.start_byte, -item.node.end_byte


def _place(item: Declared, parent: Definition | None) -> tuple[str, str, str]:
    """Return a definition's symbol, unit and owner."""
    if parent is None:
        symbol = _qualified(item.owner, item.name)
        return symbol, symbol, item.owner
    symbol = _qualified(parent.symbol, item.name)
    # A type is never drift, so each function in one is a unit of its own, with the type as its owner.
    in_type = parent.kind == TYPE and parent.unit == parent.symbol
    if in_type and item.kind != TYPE:
        return symbol, symbol, parent.symbol
    return symbol, parent.unit, ""


def _qualified(prefix: str, name: str) -> str:
    if prefix and name:
        return f"{prefix}.{name}"
    return prefix or name


def _last_line(node: Node) -> int:
    """Return the last line that holds any of a node. Some nodes end at the start of the next line."""
    row, column = node.end_point
    return row + 1 if column > 0 else row


def _captured(syntax: Syntax) -> Iterator[Declared]:
    """Yield the definitions that the query found. Each `@name` and `@owner` belongs to the innermost one around it."""
    captures = syntax.captures
    nodes: list[tuple[Node, str]] = []
    for kind in (TYPE, CLASS, FUNCTION):
        nodes += [(node, kind) for node in captures[kind]]
    spans = Spans((node.start_byte, node.end_byte, index) for index, (node, _) in enumerate(nodes))
    owners = {spans.at(node.start_byte): text_of(node) for node in captures["owner"]}
    # Read backwards, so that a definition keeps the first of its names.
    backwards = sorted(captures["name"], key=lambda node: -node.start_byte)
    names = {spans.at(node.start_byte): node for node in backwards}
    for index, name_node in names.items():
        if index is not None:
            node, kind = nodes[index]
            yield Declared(
                node=node, kind=kind, name=text_of(name_node), name_node=name_node, owner=owners.get(index, "")
            )
