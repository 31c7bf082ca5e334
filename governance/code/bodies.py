"""Finds each function's body, and takes a quick fingerprint of it that no renaming or reformatting changes.

Equal fingerprints only suggest a copy. `tokens.py` reads the few bodies that share one. It is too slow to read all.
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
#: A body with this many nodes is long enough without counting its tokens.
_SURELY_LONG = 4 * COPY_TOKENS

_BODIES = ("function_body", "do_block", "block", "compound_statement", "statement_block")
_WRAPPERS = ("function", "arrow_function", "call_expression", "arguments", "expression_list", "assignment", "template")
_WORDS_AND_SPACE = bytes(byte for byte in range(256) if byte > 127 or re.fullmatch(rb"[\w\s$]", bytes([byte])))
_MEMBER = re.compile(rb"\.(?<!\.\.)[A-Za-z_]\w*")
_MODULE = re.compile(rb"from +([\w.]+) +import\b")
_TOKEN = re.compile(rb"""\w+|"[^"\n]*"|'[^'\n]*'|[<>=!+*&|:/-]{2,3}|\S""")


def body_of(node: Node) -> Node | None:
    """Return a function's body. The function may stand inside its declaration, as in `const f = wrap(() => {})`."""
    body = node.child_by_field_name("body")
    if body:
        return body
    for child in reversed(node.named_children):
        if child.type in _BODIES:
            return child
        if child.type.startswith(_WRAPPERS) or child.type.endswith("_function"):
            body = body_of(child)
            if body:
                return body
    return None


def functions(found: Sequence[tuple[Definition, Declared]]) -> Iterator[tuple[Definition, Declared, Node]]:
    """Yield each function or method that has a body and is no test, with that body."""
    for definition, item in found:
        if item.kind != FUNCTION or definition.test:
            continue
        body = body_of(item.node)
        if body:
            yield definition, item, body


def fingerprints(
    syntax: Syntax, dialect: Dialect, found: Sequence[tuple[Definition, Declared]]
) -> list[tuple[str, str]]:
    """Return the fingerprint and the symbol of each function that is long enough for a copy to matter."""
    source = syntax.source
    comments = sorted(syntax.captures["comment"], key=lambda node: node.start_byte)
    comment_starts = [node.start_byte for node in comments]
    # A string with parts may hold a local's name, so only plain strings count.
    strings = sorted([node.byte_range for node in syntax.captures["string"] if not node.child_count])
    string_starts = [start for start, _ in strings]
    results = []
    for definition, _, body in functions(found):
        if body.descendant_count < COPY_TOKENS:
            continue
        code_start = body.start_byte
        ignored = comments[_between(comment_starts, code_start, body.end_byte)]
        docstring = dialect.docstring(body)
        if docstring:
            code_start = docstring.end_byte
            ignored = sorted([docstring, *ignored], key=lambda node: node.start_byte)
        node_count = body.descendant_count - sum(node.descendant_count for node in ignored)
        text = _text_without(source, body, ignored)
        if not _is_long(text, node_count):
            continue

        pieces = [text.translate(None, _WORDS_AND_SPACE), *_MEMBER.findall(text), *_MODULE.findall(text)]
        for start, end in strings[_between(string_starts, code_start, body.end_byte)]:
            pieces.append(source[start:end])
        pieces.append(syntax.language.family.encode())
        checksum = zlib.crc32(b"".join(pieces))
        results.append((f"{checksum:08x}{node_count:x}", definition.symbol))
    return results


def _between(positions: list[int], start: int, end: int) -> slice:
    """Return the slice of sorted positions that lie in a range."""
    return slice(bisect_left(positions, start), bisect_left(positions, end))


def _text_without(source: bytes, body: Node, ignored: list[Node]) -> bytes:
    pieces = []
    position = body.start_byte
    for node in ignored:
        pieces.append(source[position : node.start_byte])
        position = node.end_byte
    pieces.append(source[position : body.end_byte])
    return b"".join(pieces)


def _is_long(text: bytes, node_count: int) -> bool:
    if node_count >= _SURELY_LONG:
        return True
    return node_count >= COPY_TOKENS and len(_TOKEN.findall(text)) >= COPY_TOKENS
