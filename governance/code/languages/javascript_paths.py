"""Works out the path that a JavaScript expression spells, as far as its literals tell."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from governance.code.dialect import field, text_of
from governance.code.languages.calls import arguments, parts

if TYPE_CHECKING:
    from tree_sitter import Node

#: Stands for a part that only a run could tell.
UNKNOWN = "*"
#: Stands for the folder of the file that holds the expression.
HERE = "<here>"

_OWN_FILE = f"{HERE}/file"
_ANCHORS = {
    "__dirname": HERE,
    "import.meta.dirname": HERE,
    "import.meta.dir": HERE,
    "__filename": _OWN_FILE,
    "import.meta.filename": _OWN_FILE,
    "import.meta.url": _OWN_FILE,
}
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "template_substitution")
_PATH_FUNCTIONS = ("join", "resolve", "normalize", "fileURLToPath", "fromFileUrl", "pathToFileURL")
_ESCAPE = re.compile(r"\\(.)")
_MAX_DEPTH = 20
_MAX_LENGTH = 500


class PathReader:
    """With `any_call`, an unknown function is taken to make a path of its arguments, as helpers in settings do."""

    def __init__(self, declarators: Iterable[Node], any_call: bool = False) -> None:
        self._any_call = any_call
        self._constants: dict[str, Node | None] = {}
        self._texts: dict[str, str] = {}
        for node in declarators:
            name = field(node, "name")
            # A name that is declared twice could mean either value.
            self._constants[name] = None if name in self._constants else node.child_by_field_name("value")

    def value(self, node: Node) -> Node:
        """Return the expression that a constant's name stands for, or else the node, without wrappers."""
        for _ in range(_MAX_DEPTH):
            if node.type in _WRAPPERS and parts(node):
                node = parts(node)[0]
            elif node.type.endswith("identifier") and (constant := self._constants.get(text_of(node))):
                node = constant
            else:
                break
        return node

    def text(self, node: Node | None, depth: int = 0) -> str:
        """Return the string that an expression yields, with `HERE` and `UNKNOWN` for what is not literal."""
        if node is None or depth > _MAX_DEPTH:
            return UNKNOWN
        text = _ANCHORS.get(text_of(node)) or self._text(node, depth + 1)
        return text if len(text) <= _MAX_LENGTH else UNKNOWN

    def _text(self, node: Node, depth: int) -> str:
        if node.type in ("string_fragment", "escape_sequence"):
            return _ESCAPE.sub(r"\1", text_of(node))
        is_sum = node.type == "binary_expression" and field(node, "operator") == "+"
        if is_sum or node.type in ("string", "template_string"):
            return "".join(self.text(part, depth) for part in parts(node))
        if node.type in _WRAPPERS and parts(node):
            return self.text(parts(node)[0], depth)
        if node.type in ("identifier", "shorthand_property_identifier"):
            return self._constant(text_of(node), depth)
        if node.type == "member_expression" and field(node, "property") in ("pathname", "href"):
            return self.text(node.child_by_field_name("object"), depth)
        if node.type == "member_expression" and field(node, "property") == "sep":
            return "/"
        if node.type in ("call_expression", "new_expression"):
            return self._call(node, depth)
        return UNKNOWN

    def _constant(self, name: str, depth: int) -> str:
        if name not in self._texts:
            # Entered first, which ends the circles that constants may form.
            self._texts[name] = UNKNOWN
            self._texts[name] = self.text(self._constants.get(name), depth)
        return self._texts[name]

    def _call(self, call: Node, depth: int) -> str:
        callee = field(call, "function") or field(call, "constructor")
        name = callee.rpartition(".")[2]
        texts = [self.text(argument, depth) for argument in arguments(call)]
        if not texts:
            return UNKNOWN
        if name == "URL" and len(texts) == 2:
            return _url(*texts)
        if name == "dirname":
            return f"{texts[0]}/.."
        if name in _PATH_FUNCTIONS or self._any_call:
            return "/".join(texts)
        return UNKNOWN


def _url(path: str, base: str) -> str:
    folder = base if base.endswith("/") else f"{base}/.."
    slash = "/" if path.endswith(".") else ""
    return f"{folder}/{path}{slash}"


def specifier(text: str) -> str:
    """Return a path as an import would spell it: one that starts at `HERE` becomes relative."""
    text = re.sub(r"\*+", UNKNOWN, text)
    if HERE not in text:
        return text
    return "./" + posixpath.normpath(text.rpartition(HERE)[2].lstrip("/"))


def without_base(path: str) -> str:
    """Return a path without the unknown folder at its start, which is usually the project's."""
    return re.sub(r"^(?:\*/+(?:\.\./)*)+", "", path)
