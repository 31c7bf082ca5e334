"""Reads Python's `singledispatch` functions, and the registrations that extend them."""

from tree_sitter import Node

from governance.code.dialect import Header, field, text_of
from governance.code.languages.calls import parts, tokens
from governance.code.languages.python_names import DISPATCHES
from governance.code.syntax import Syntax

_DISPATCHERS = ("singledispatch", "singledispatchmethod")
_DEFINITIONS = ("function_definition", "class_definition")


def read_dispatch(syntax: Syntax, header: Header) -> None:
    """Note the units that dispatch, and what each registration extends."""
    if b"singledispatch" in syntax.source:
        aliases = [item.name for _, item in header.imports if item.member and item.member[-1] in _DISPATCHERS]
        for name in {*_DISPATCHERS, *aliases}:
            used = [node for node in tokens(syntax, name) if not _is_imported(node, header)]
            header.variables += [DISPATCHES + _unit(node) for node in used]
    if b".register" in syntax.source:
        for node in tokens(syntax, "register"):
            _registration(syntax, header, node)


def _is_imported(node: Node, header: Header) -> bool:
    return any(quiet.start_byte <= node.start_byte < quiet.end_byte for quiet in header.quiet)


def _registration(syntax: Syntax, header: Header, word: Node) -> None:
    access = word.parent
    if access is None or access.type != "attribute" or access.end_byte != word.end_byte:
        return
    generic = field(access, "object")
    around = _around(access)
    # What a function registers when it is called is that function's own business.
    if any(node.type == "function_definition" for node in around):
        return
    if all(name.isidentifier() for name in generic.split(".")):
        header.extend(word, generic)
    for node in around:
        if node.type == "decorator" and node.parent and b"singledispatchmethod" in syntax.source:
            syntax.captures["override"].append(parts(node.parent)[-1])


def _around(node: Node) -> list[Node]:
    """Return the nodes that hold a node, the innermost first."""
    nodes = []
    while node.parent:
        node = node.parent
        nodes.append(node)
    return nodes


def _unit(node: Node) -> str:
    """Return the name of the outermost definition that holds a node, or the top level's, which is empty."""
    for outer in reversed(_around(node)):
        if outer.type == "decorated_definition":
            outer = parts(outer)[-1]
        if outer.type in _DEFINITIONS:
            return text_of(outer.child_by_field_name("name"))
    return ""
