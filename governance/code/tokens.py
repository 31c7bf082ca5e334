"""Each function as a list of tokens, in which its own names are told from everyone else's."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tree_sitter import Node

from governance.code.bodies import functions
from governance.code.components import split_component
from governance.code.definitions import read_definitions
from governance.code.dialect import text_of
from governance.code.facts import Definition
from governance.code.languages import Language, dialect_of
from governance.code.syntax import Syntax

_NAMES = ("identifier", "simple_identifier", "variable_name", "implicit_parameter")
_BEFORE_MEMBER = (".", "?.", "->", "::")
_ANY = "*"
#: For grammars whose queries do not capture every `@local`: the nodes that declare one, and in which field.
_DECLARES = {
    **dict.fromkeys(("formal_parameter", "catch_formal_parameter", "optional_parameter", "lambda_parameter"), "name"),
    **dict.fromkeys(("variable_declarator", "enhanced_for_statement", "catch_declaration", "resource"), "name"),
    **dict.fromkeys(("declaration_pattern", "declaration_expression", "binding", "variable_assignment"), "name"),
    **dict.fromkeys(("declaration", "init_declarator", "parameter_declaration", "for_range_loop"), "declarator"),
    **dict.fromkeys(("pointer_declarator", "array_declarator"), "declarator"),
    **dict.fromkeys(("val_definition", "var_definition", "for", "for_expression"), "pattern"),
    **dict.fromkeys(("method_parameters", "block_parameters", "inferred_parameters", "closure_parameters"), _ANY),
    **dict.fromkeys(("parameter", "variable_declaration", "reference_declarator", "tuple_pattern"), _ANY),
    **{"foreach_statement": "left", "for_statement": "variable", "lambda_expression": "parameters"},
    **{"pattern": _ANY, "if_statement": "bound_identifier", "guard_statement": "bound_identifier"},
}


class Token(NamedTuple):
    text: str
    #: Its node's type, or `local` for a parameter, a local variable or the function's own name.
    kind: str
    line: int
    #: How deep it stands, which is all that tells two indentations apart.
    depth: int


class Function(NamedTuple):
    definition: Definition
    signature: list[Token]
    #: Without comments and the docstring.
    body: list[Token]


LOCAL = "local"


def read_functions(language: Language, source: bytes, symbols: Collection[str] | None = None) -> list[Function]:
    """Every function of a file that is no test, or those with the given symbols."""
    if language.in_markup:
        source, _ = split_component(source)
    dialect = dialect_of(language.family)
    syntax = Syntax(language, source, dialect)
    found = read_definitions(syntax, dialect, dialect.header(syntax))
    comments = {node.id for node in syntax.captures["comment"]}
    declared = {node.start_byte for node in syntax.captures["local"]}
    foreign = {node.start_byte for node in syntax.captures["skip"]}
    outer = {text_of(node) for node in syntax.captures["nonlocal"]}
    result = []
    for definition, item, body in functions(found):
        if symbols is not None and definition.symbol not in symbols:
            continue
        docstring = dialect.docstring(body)
        leaves = list(_leaves(item.node, comments | {docstring.id} if docstring else comments))
        named = (leaf for leaf, _ in leaves if leaf.type in _NAMES)
        making = {n for n in named if n.start_byte in declared or _is_declared(n) or dialect.declares(n)}
        making.add(item.name_node)
        own = set(map(text_of, making)) - outer
        function, end, previous = Function(definition, [], []), item.node.start_byte, ""
        top = next((depth for leaf, depth in leaves if leaf.start_byte >= body.start_byte), 0)
        for leaf, depth in leaves:
            tokens = function.body if leaf.start_byte >= body.start_byte else function.signature
            text, line = text_of(leaf), leaf.start_point[0] + 1
            # Some grammars give a string's text no node of its own.
            if between := syntax.source[end : leaf.start_byte].strip(b" \t\n\\"):
                tokens.append(Token(between.decode(errors="replace"), "string_content", line, 0))
            end = leaf.end_byte
            if depth < 0 or leaf.start_byte >= body.end_byte or not text.strip():
                continue
            means_own = leaf.type in _NAMES and previous not in _BEFORE_MEMBER and leaf.start_byte not in foreign
            local = text in own and (means_own or leaf in making)
            tokens.append(Token(text, LOCAL if local else leaf.type, line, depth - top))
            previous = text
        result.append(function)
    return result


def renamed(tokens: list[Token]) -> list[str]:
    """The tokens' texts, with each local numbered by its first appearance."""
    numbers: dict[str, int] = {}
    return [f"\0{numbers.setdefault(t.text, len(numbers))}" if t.kind == LOCAL else t.text for t in tokens]


def _leaves(root: Node, aside: Collection[int]) -> Iterator[tuple[Node, int]]:
    """Each leaf with its depth, which is -1 for a node that is set aside."""
    waiting = [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        if node.id in aside:
            yield node, -1
        elif not node.child_count or node.type == "variable_name":
            yield node, depth
        else:
            waiting += [(child, depth + 1) for child in reversed(node.children)]


def _is_declared(name: Node) -> bool:
    parent = name.parent
    field = parent and _DECLARES.get(parent.type)
    if parent is None or field is None:
        return name.type == "implicit_parameter"
    return name != parent.child_by_field_name("type") if field == _ANY else name in parent.children_by_field_name(field)
