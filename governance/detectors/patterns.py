"""Turns a code pattern into one that ast-grep reads as its author meant it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from governance.detectors.languages import Grammar
from governance.detectors.words import METAVARIABLE

if TYPE_CHECKING:
    from ast_grep_py import SgNode

#: What may stand in for `$ONE` and `$$$MANY` to make a pattern plain code.
_FILLINGS = (("x", "x"), ("x", ""), ("x", "x;"), ("$x", "$x"), ("$x", ""), ("X", "X x"), ("0", "0"), ('"x"', ""))


def parse(text: str, grammar: str) -> "SgNode":
    from ast_grep_py import SgRoot

    return SgRoot(text, grammar).root()


def readings(pattern: str, grammar: Grammar) -> Iterator[Any]:
    """Yield the pattern in each context where it is one well-formed piece of code, the likeliest first."""
    for context in grammar.contexts:
        before, after = context.split("%")
        for filled in _filled(pattern):
            root = parse(before + filled + after, grammar.name)
            kind = _kind(root, len(before), filled)
            if kind is None:
                continue
            reading = pattern if context == "%" else {"context": before + pattern + after, "selector": kind}
            if compiles(reading, grammar):
                yield reading
                break


def compiles(reading: Any, grammar: Grammar) -> bool:
    try:
        parse("", grammar.name).find(pattern=reading)
    except RuntimeError:
        return False
    return True


def _filled(pattern: str) -> list[str]:
    def fill(one: str, many: str) -> str:
        return METAVARIABLE.sub(lambda match: many if match[0].startswith("$$$") else one, pattern)

    return list(dict.fromkeys(fill(*filling) for filling in _FILLINGS))


def _kind(root: "SgNode", start: int, code: str) -> str | None:
    """Return the kind of the innermost node that is exactly this code, if the whole parses and the kind selects it."""
    kind = None
    nodes = [root]
    while nodes:
        node = nodes.pop()
        text = node.text()
        missing = not text and not node.is_named() and node.kind() != ";"
        if missing or node.kind() == "ERROR":
            return None
        if node.is_named() and node.range().start.index == start and text.strip() == code.strip():
            kind = node.kind()
        nodes += node.children()
    if kind is None:
        return None
    first = root.find(kind=kind)
    if first and first.range().start.index == start:
        return kind
    return None
