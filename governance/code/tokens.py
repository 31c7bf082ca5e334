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
#: The depth of a comment or a docstring, which is no token.
_IGNORED = -1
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
    """Return every function of a file that is no test, or those with the given symbols."""
    if language.in_markup:
        source, _ = split_component(source)
    dialect = dialect_of(language.family)
    syntax = Syntax(language, source, dialect)
    found = read_definitions(syntax, dialect, dialect.header(syntax))
    comments = {node.id for node in syntax.captures["comment"]}
    declared = {node.start_byte for node in syntax.captures["local"]}
    skipped = {node.start_byte for node in syntax.captures["skip"]}
    outer_names = {node.start_byte for node in syntax.captures["nonlocal"]}
    result = []
    for definition, item, body in functions(found):
        if symbols is not None and definition.symbol not in symbols:
            continue
        docstring = dialect.docstring(body)
        ignored = comments | {docstring.id} if docstring else comments
        leaves = list(_leaves(item.node, ignored))

        declarations = {item.name_node}
        for leaf, _ in leaves:
            if leaf.type in _NAMES and (leaf.start_byte in declared or _is_declared(leaf) or dialect.declares(leaf)):
                declarations.add(leaf)
        nonlocals = {text_of(leaf) for leaf, _ in leaves if leaf.start_byte in outer_names}
        local_names = set(map(text_of, declarations)) - nonlocals

        function = Function(definition, signature=[], body=[])
        body_depth = next((depth for leaf, depth in leaves if leaf.start_byte >= body.start_byte), 0)
        previous_end = item.node.start_byte
        previous_text = ""
        for leaf, depth in leaves:
            tokens = function.body if leaf.start_byte >= body.start_byte else function.signature
            text = text_of(leaf)
            line = leaf.start_point[0] + 1
            # Some grammars give a string's text no node of its own.
            between = syntax.source[previous_end : leaf.start_byte].strip(b" \t\n\\")
            if between:
                tokens.append(Token(between.decode(errors="replace"), kind="string_content", line=line, depth=0))
            previous_end = leaf.end_byte
            if depth == _IGNORED or leaf.start_byte >= body.end_byte or not text.strip():
                continue
            is_variable = leaf.type in _NAMES and previous_text not in _BEFORE_MEMBER and leaf.start_byte not in skipped
            is_local = text in local_names and (is_variable or leaf in declarations)
            kind = LOCAL if is_local else leaf.type
            tokens.append(Token(text, kind, line, depth - body_depth))
            previous_text = text
        result.append(function)
    return result


def renamed(tokens: list[Token]) -> list[str]:
    """Return the tokens' texts, with each local numbered by its first appearance."""
    numbers: dict[str, int] = {}
    texts = []
    for token in tokens:
        if token.kind == LOCAL:
            number = numbers.setdefault(token.text, len(numbers))
            texts.append(f"\0{number}")
        else:
            texts.append(token.text)
    return texts


def _leaves(root: Node, ignored: Collection[int]) -> Iterator[tuple[Node, int]]:
    """Yield each leaf with its depth. A node whose ID is in `ignored` counts as one leaf."""
    stack = [(root, 0)]
    while stack:
        node, depth = stack.pop()
        if node.id in ignored:
            yield node, _IGNORED
        elif not node.child_count or node.type == "variable_name":
            yield node, depth
        else:
            stack += [(child, depth + 1) for child in reversed(node.children)]


def _is_declared(name: Node) -> bool:
    parent = name.parent
    if parent is None or parent.type not in _DECLARES:
        return name.type == "implicit_parameter"
    field = _DECLARES[parent.type]
    if field == _ANY:
        return name != parent.child_by_field_name("type")
    return name in parent.children_by_field_name(field)
