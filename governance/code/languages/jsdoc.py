"""Reads the types that JSDoc comments name."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from tree_sitter import Node

from governance.code.dialect import Header, field, text_of
from governance.code.languages.javascript_requests import MODULE, ModuleRequest
from governance.code.syntax import Syntax

_TYPE_START = re.compile(r"(?<!\{)@(?!import\b|example\b|see\b)\w+[\s*]*\{(?!@)")
_BARE_PARENT = re.compile(r"@(?:extends|augments|implements)[ \t]+([\w$.]+)")
_IMPORT_TAG = re.compile(r"""@import\s+([^@"']+?)\bfrom[\s*]*["']([^"'\n]+)["']""")
_SPECIFIER = re.compile(r"([\w$]+|\*)(?:\s+as\s+([\w$]+))?")
_IN_TYPE = re.compile(
    r"""import\(\s*["'](?P<module>[^"'\n]+)["']\s*\)(?:\.(?P<member>[\w$]+))?"""
    r"""|"[^"\n]*"|'[^'\n]*'|[\w$]+\??:|(?P<name>[\w$]+(?:\.[\w$]+)*)"""
)
_LINE_START = re.compile(r"\n\s*\*")


def read_jsdoc(syntax: Syntax, header: Header) -> None:
    """Add each type to the uses of the definition that its comment documents."""
    if b"/**" not in syntax.source:
        return
    texts = {node: text_of(node) for node in syntax.captures["comment"]}
    comments = {node: text for node, text in texts.items() if text.startswith("/**") and "@" in text}
    if not comments:
        return
    definitions = [*syntax.captures["function"], *syntax.captures["class"], *(item.node for item in header.declared)]
    starts = sorted(node.start_byte for node in definitions)
    known = {item.name for _, item in header.imports} | {field(node, "name") for node in definitions}
    tagged = {name: request for text in comments.values() for name, request in _import_tags(text)}
    for comment, text in comments.items():
        used = list(_uses(text, known, tagged))
        if used:
            position = _documented(syntax, comment, starts)
            header.uses += [(position, name) for name in used]


def _import_tags(text: str) -> Iterator[tuple[str, ModuleRequest]]:
    """Yield each name that an `@import` binds, with what it stands for."""
    for clause, module in _IMPORT_TAG.findall(text):
        outside, _, inside = _LINE_START.sub(" ", clause).partition("{")
        for name, alias in _SPECIFIER.findall(outside):
            yield alias or name, ModuleRequest(MODULE, (module,), "" if name == "*" else "default")
        for name, alias in _SPECIFIER.findall(inside):
            yield alias or name, ModuleRequest(MODULE, (module,), name)


def _uses(text: str, known: set[str], tagged: dict[str, ModuleRequest]) -> Iterator[str]:
    for found in _IN_TYPE.finditer(" ".join(_types(text))):
        head, _, rest = (found["name"] or "").partition(".")
        if found["module"]:
            yield ModuleRequest(MODULE, (found["module"],), found["member"] or "").name
        elif head in tagged:
            request = tagged[head]
            yield request._replace(member=request.member or rest.partition(".")[0]).name
        elif head and (head in known or head[0].isupper()):
            yield found["name"]


def _types(text: str) -> Iterator[str]:
    """Yield the type of each tag, which ends where its braces pair up."""
    yield from _BARE_PARENT.findall(text)
    for opening in _TYPE_START.finditer(text):
        start = opening.end()
        end = text.find("}", start)
        while end >= 0 and text.count("{", start, end) > text.count("}", start, end):
            end = text.find("}", end + 1)
        if end >= 0:
            yield text[start:end]


def _documented(syntax: Syntax, comment: Node, starts: list[int]) -> int:
    """Return the start of the definition on the line after a comment, or else the comment's own."""
    text = text_of(comment)
    following = bisect_left(starts, comment.end_byte)
    if following == len(starts) or "@typedef" in text or "@callback" in text:
        return comment.start_byte
    between = syntax.source[comment.end_byte : starts[following]]
    return comment.start_byte if b"\n" in between.lstrip() else starts[following]
