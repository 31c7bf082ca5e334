"""Reads the aliases in a bundler's settings, in Deno's, or in an import map. No setting is run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import field, text_of
from governance.code.language_table import BY_EXTENSION
from governance.code.languages.calls import arguments, descendants, parts
from governance.code.languages.javascript_paths import UNKNOWN, PathReader, specifier, without_base
from governance.code.syntax import parse

if TYPE_CHECKING:
    from tree_sitter import Node

#: A regex for the start of a specifier, and the path that replaces it. `$1` in the path is the regex's first group.
Alias = tuple[str, str]

_TABLE_NAME = re.compile(r"(?:.*\.)?\w*[aA]lias(?:es)?")
_TABLE_MEMBER = re.compile(r""".*\balias(?:\.([\w$]+)|\[["'](.+)["']\])""")
_CHAINED_SET = re.compile(r".*\balias\s*\.(?:.*\.)?set", re.DOTALL)
_MAX_DEPTH = 6


def script_aliases(text: str) -> list[Alias]:
    """Return the aliases in settings that are written in JavaScript, TypeScript or JSON."""
    source = f"({text}\n)" if text.lstrip().startswith("{") else text
    nodes = list(descendants(parse(BY_EXTENSION["ts"], source.encode(errors="replace"))))
    reader = _Reader(PathReader((node for node in nodes if node.type == "variable_declarator"), any_call=True))
    aliases: list[Alias] = []
    for node in nodes:
        aliases += reader.declared_by(node)
    return list(dict.fromkeys(aliases))


def import_map_aliases(data: object) -> list[Alias]:
    """Return the aliases of an import map or a deno.json, with those by which a Deno workspace knows the package."""
    if not isinstance(data, dict):
        return []
    tables = [data.get("imports")]
    if isinstance(data.get("scopes"), dict):
        tables += data["scopes"].values()
    name, exports = data.get("name"), data.get("exports")
    if isinstance(name, str) and isinstance(exports, dict):
        tables.append({name + key.removeprefix("."): target for key, target in exports.items()})
    elif isinstance(name, str):
        tables.append({name: exports})
    entries = [entry for table in tables if isinstance(table, dict) for entry in table.items()]
    return [(_pattern(key), target) for key, target in entries if isinstance(target, str) and ":" not in target]


def _pattern(key: str) -> str:
    """Return the regex for a key. Babel's keys may be regexes, and webpack's end in `$` to match exactly."""
    if key.startswith("^"):
        return key
    if key.endswith("$") and key != "$":
        return f"^{re.escape(key.removesuffix('$'))}$"
    if key.endswith(("/", "*")):
        return f"^{re.escape(key.removesuffix('*'))}"
    return f"^{re.escape(key)}(?=/|$)"


def _key(pair: Node) -> str:
    return field(pair, "key").strip("\"'")


class _Reader:
    def __init__(self, paths: PathReader) -> None:
        self._paths = paths

    def declared_by(self, node: Node) -> Iterator[Alias]:
        """Yield the aliases that one node of the settings declares."""
        if node.type == "pair":
            yield from self._setting(_key(node), parts(node)[-1])
        elif node.type == "variable_declarator" and _TABLE_NAME.fullmatch(field(node, "name")):
            yield from self._table(parts(node)[-1])
        elif node.type == "assignment_expression":
            yield from self._assignment(field(node, "left"), parts(node)[-1])
        elif node.type == "call_expression":
            yield from self._call(field(node, "function"), arguments(node))

    def _setting(self, key: str, value: Node) -> Iterator[Alias]:
        if _TABLE_NAME.fullmatch(key):
            yield from self._table(value)
        elif key in ("root", "modules") and value.type == "array":
            # Folders in which Babel and webpack look for every bare name.
            yield from (("^", f"{folder}/") for folder in self._targets(value) if "node_modules" not in folder)

    def _assignment(self, target: str, value: Node) -> Iterator[Alias]:
        if _TABLE_NAME.fullmatch(target):
            yield from self._table(value)
        elif member := _TABLE_MEMBER.fullmatch(target):
            yield from self._entry(_pattern(member[1] or member[2]), value)

    def _call(self, callee: str, given: list[Node]) -> Iterator[Alias]:
        if len(given) == 2 and _CHAINED_SET.fullmatch(callee):
            yield from self._entry(self._find(given[0]), given[1])
        elif _TABLE_NAME.fullmatch(callee.removesuffix(".push")) or (given and text_of(given[0]).endswith(".alias")):
            for argument in given:
                yield from self._table(argument)

    def _table(self, node: Node, depth: int = 0) -> Iterator[Alias]:
        node = self._paths.value(node)
        if depth > _MAX_DEPTH:
            return
        if node.type == "object":
            yield from self._object(node, depth)
        elif node.type in ("array", "spread_element", "ternary_expression", "call_expression", "arguments"):
            for part in parts(node):
                yield from self._table(part, depth + 1)

    def _object(self, node: Node, depth: int) -> Iterator[Alias]:
        values: dict[str, Node] = {}
        for part in parts(node):
            if part.type == "pair":
                values[self._name(parts(part)[0])] = parts(part)[-1]
            elif part.type == "shorthand_property_identifier":
                values[text_of(part)] = part
            else:
                yield from self._table(part, depth + 1)
        for find, replacement in (("find", "replacement"), ("name", "alias")):
            if find in values and replacement in values:
                yield from self._entry(self._find(values[find]), values[replacement])
                return
        for key, value in values.items():
            if key == "entries":
                yield from self._table(value, depth + 1)
            yield from self._entry(_pattern(key), value)

    def _name(self, key: Node) -> str:
        if key.type == "computed_property_name" and parts(key):
            return self._paths.text(parts(key)[0])
        return self._paths.text(key) if key.type == "string" else text_of(key)

    def _find(self, node: Node) -> str:
        value = self._paths.value(node)
        if value.type == "regex":
            return field(value, "pattern")
        if field(value, "constructor") == "RegExp" and arguments(value):
            return self._paths.text(arguments(value)[0])
        return _pattern(self._paths.text(value))

    def _entry(self, pattern: str, value: Node) -> Iterator[Alias]:
        # A key that is wholly unknown would match every specifier.
        if pattern != "^":
            yield from ((pattern, target) for target in self._targets(value))

    def _targets(self, node: Node) -> Iterator[str]:
        value = self._paths.value(node)
        choices = parts(value) if value.type in ("array", "ternary_expression") else [node]
        for choice in choices:
            text = self._paths.text(choice)
            if text.endswith("/*"):
                text = text.removesuffix("*")
            target = without_base(specifier(text))
            if text.endswith("/"):
                target = target.rstrip("/") + "/"
            if UNKNOWN not in target:
                yield re.sub(r"\\(\d)", r"$\1", target)
