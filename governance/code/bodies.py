"""Finds each function's body, and takes a quick print of it that no renaming or reformatting changes.

Equal prints only suggest a copy. `tokens.py` reads the few bodies that share one, which is too slow to do for all.
"""

import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from governance.code.dialect import Declared, Dialect
from governance.code.facts import FUNCTION, Definition
from governance.code.syntax import Syntax

#: Below this, equal bodies are mostly boilerplate.
COPY_TOKENS = 50

_BODIES = ("function_body", "do_block", "block", "compound_statement", "statement_block")
_WRAPPERS = ("function", "arrow_function", "call_expression", "arguments", "expression_list", "assignment", "template")
_WORDS_AND_SPACE = bytes(byte for byte in range(256) if byte > 127 or re.fullmatch(rb"[\w\s$]", bytes([byte])))
_MEMBER = re.compile(rb"\.(?<!\.\.)[A-Za-z_]\w*")
_MODULE = re.compile(rb"from +([\w.]+) +import\b")
_TOKEN = re.compile(rb"""\w+|"[^"\n]*"|'[^'\n]*'|[<>=!+*&|:/-]{2,3}|\S""")


def body_of(node: Node) -> Node | None:
    """A function may stand inside its declaration, as in `const f = wrap(() => {})`."""
    if body := node.child_by_field_name("body"):
        return body
    for child in reversed(node.named_children):
        if child.type in _BODIES:
            return child
        if (child.type.startswith(_WRAPPERS) or child.type.endswith("_function")) and (body := body_of(child)):
            return body
    return None


def functions(found: Sequence[tuple[Definition, Declared]]) -> Iterator[tuple[Definition, Declared, Node]]:
    """Each function or method that has a body and is no test, with that body."""
    for definition, item in found:
        if item.kind == FUNCTION and not definition.test and (body := body_of(item.node)):
            yield definition, item, body


def fingerprints(
    syntax: Syntax, dialect: Dialect, found: Sequence[tuple[Definition, Declared]]
) -> list[tuple[str, str]]:
    """The print and the symbol of each function that is long enough for a copy to matter."""
    comments = sorted(syntax.captures["comment"], key=lambda node: node.start_byte)
    starts = [node.start_byte for node in comments]
    language, source, taken = syntax.language, syntax.source, []
    # A string with parts may hold a local's name.
    strings = sorted([node.byte_range for node in syntax.captures["string"] if not node.child_count])
    for definition, _, body in functions(found):
        nodes, position = body.descendant_count, body.start_byte
        if nodes < COPY_TOKENS:
            continue
        aside = comments[bisect_left(starts, position) : bisect_left(starts, body.end_byte)]
        first = position
        if docstring := dialect.docstring(body):
            first = docstring.end_byte
            aside = sorted([docstring, *aside], key=lambda node: node.start_byte)
        pieces = []
        for node in aside:
            pieces.append(source[position : node.start_byte])
            nodes, position = nodes - node.descendant_count, node.end_byte
        text = b"".join((*pieces, source[position : body.end_byte]))
        if nodes >= 4 * COPY_TOKENS or (nodes >= COPY_TOKENS and len(_TOKEN.findall(text)) >= COPY_TOKENS):
            outline = text.translate(None, _WORDS_AND_SPACE) + b"".join(_MEMBER.findall(text) + _MODULE.findall(text))
            inside = strings[bisect_left(strings, (first,)) : bisect_left(strings, (body.end_byte,))]
            outline += b"".join([source[start:end] for start, end in inside])
            taken.append((f"{zlib.crc32(outline + language.family.encode()):08x}{nodes:x}", definition.symbol))
    return taken
