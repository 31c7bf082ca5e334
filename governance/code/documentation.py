"""Reads a definition's signature and documentation, in the form that its language writes them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from governance.code.facts import Definition
from governance.code.languages import Language
from governance.util.words import clipped

_SIGNATURE_WIDTH = 200
_MAX_LINES_ABOVE = 60
_FAMILIES_WITH_DOCSTRINGS = ("python", "elixir")

_PUNCTUATION = re.compile(r"""'[^'\n]{0,2}'|"[^"\n]*"|[(\[{)\]}\n]|(?<=\)):(?= (?:return|pass|\.\.\.|"))""")
_DOCSTRING = re.compile(r'''\s*(?:#.*\n\s*)*(?:@moduledoc\s+)?[rRuU]?("""|\'\'\'|"|')(?P<text>(?s:.*?))\1''')
_ELIXIR_DOC = re.compile(r'@doc\s+(?:~[sS])?("""|")(?P<text>(?:(?!\1)(?s:.))*)\1\s*(?:@.*\s*)*\Z')
_COMMENT_EDGES = re.compile(r"^\s*(?:/\*+!?|\*+(?!/)|//[/!]?|#+|--+)|\*+/\s*$|</?(?:summary|p)>")


class DefinitionParts(NamedTuple):
    signature: str
    documentation: str
    #: Without the docstring.
    body: str
    decorators: list[str]


def split_definition(
    language: Language, definition: Definition, text: str, file_lines: Sequence[str]
) -> DefinitionParts:
    """Split a definition's text into its parts. A docstring takes precedence over a comment above it."""
    decorator_count = definition.line - definition.first_line
    *decorators, undecorated = text.split("\n", decorator_count)
    signature, body = _split_signature(undecorated)
    documentation = _documentation_above(language, definition, file_lines)
    if language.family in _FAMILIES_WITH_DOCSTRINGS:
        docstring = _DOCSTRING.match(body)
        if docstring:
            documentation = docstring["text"]
            body = body[docstring.end() :]
    return DefinitionParts(signature=signature, documentation=documentation, body=body, decorators=decorators)


def _split_signature(text: str) -> tuple[str, str]:
    """Return the signature and the body, split at the first brace or line end outside brackets."""
    depth = 0
    signature_end = body_start = len(text)
    for match in _PUNCTUATION.finditer(text):
        token = match.group()
        if depth <= 0 and token in ("{", "\n", ":"):
            signature_end, body_start = match.span()
            break
        if token in ("(", "[", "{"):
            depth += 1
        elif token in (")", "]", "}"):
            depth -= 1
    signature = clipped(text[:signature_end], _SIGNATURE_WIDTH)
    return signature.removesuffix(" do").rstrip(":; "), text[body_start:]


def _documentation_above(language: Language, definition: Definition, file_lines: Sequence[str]) -> str:
    """Return Elixir's `@doc` attribute, or else the text of the comment directly above the definition."""
    top = max(0, definition.first_line - 1 - _MAX_LINES_ABOVE)
    if language.family == "elixir":
        attribute = _ELIXIR_DOC.search("\n".join(file_lines[top : definition.line - 1]))
        if attribute:
            return attribute["text"]
    comment = []
    for line in reversed(file_lines[top : definition.first_line - 1]):
        if not _is_comment(language, line):
            break
        comment.append(_COMMENT_EDGES.sub("", line))
    return "\n".join(reversed(comment))


def _is_comment(language: Language, line: str) -> bool:
    if line.startswith("#!"):
        return False
    if language.comment == "//":
        return line.lstrip().startswith(("//", "/*", "*"))
    return line.lstrip().startswith(language.comment)
