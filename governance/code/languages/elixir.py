"""Elixir's modules, aliases and protocols. A module is a unit, as a class is elsewhere."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from governance.code.dialect import Declared, Header, field, text_of
from governance.code.facts import CLASS, FUNCTION, TYPE, Chain
from governance.code.languages.qualified import Qualified, declare, use
from governance.code.spans import Spans

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

_MODULES = ("defmodule", "defprotocol", "defimpl")
_FUNCTIONS = ("def", "defp", "defmacro", "defmacrop", "defguard", "defguardp", "defdelegate", "defn", "defnp")
_ATTRIBUTES = ("doc", "spec", "impl", "deprecated")
_KEYWORDS = {*_MODULES, *_FUNCTIONS, *_ATTRIBUTES, "alias", "require", "use", "behaviour"}
_PATH = re.compile(r"(?:__MODULE__|[A-Z]\w*)(?:\.[A-Z]\w*)*")


class Elixir(Qualified):
    required = re.compile(r"__\w+__|child_spec|start_link|init|sigil_\w+|\W+")

    def header(self, syntax: Syntax) -> Header:
        return _Reader(syntax).read()

    def declares(self, name: Node) -> bool:
        """Return whether a name is a variable.

        A bare name is a variable, since a call takes brackets and an attribute follows `@`.
        """
        parent = name.parent
        return bool(parent and parent.type not in ("call", "unary_operator"))


class _Reader:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._header = Header()
        #: What each short name stands for. An alias holds for the rest of the file.
        self._aliases: dict[str, list[Chain]] = defaultdict(list)
        #: The modules around the place being read: each one's node, full name and unit.
        self._around: list[tuple[Node, Chain, str]] = []
        #: Stretches whose names are declared and not used.
        self._declaring: list[Node] = []

    def read(self) -> Header:
        captures, header = self._syntax.captures, self._header
        uses: list[tuple[Node, Chain]] = []
        words: list[Node] = []
        for node in sorted((*captures["identifier"], *captures["alias"]), key=lambda node: node.start_byte):
            while self._around and self._around[-1][0].end_byte <= node.start_byte:
                self._around.pop()
            word = text_of(node)
            if node.type == "alias" or word == "__MODULE__":
                path = _PATH.match(text_of(node.parent)) if word == "__MODULE__" else None
                uses += ((node, full) for full in self._meanings(path.group() if path else word))
            elif word in _KEYWORDS and node.parent and node.parent.child_by_field_name("target") == node:
                self._read_call(node.parent, word)
            else:
                words.append(node)
        declaring = Spans((node.start_byte, node.end_byte, True) for node in self._declaring)
        for node, full in uses:
            if not declaring.at(node.start_byte):
                use(header, node, full)
        captures["member"] += (node for node in words if not declaring.at(node.start_byte))
        header.uses += ((node.start_byte, text_of(node)[1:]) for node in captures["atom"])
        captures["runs"] += (
            node
            for node in self._syntax.root.named_children
            if not node.is_extra and field(node, "target") not in _MODULES
        )
        return header

    def _meanings(self, path: str) -> list[Chain]:
        head, *rest = "".join(path.split()).split(".")
        if head == "__MODULE__":
            return [(*self._around[-1][1], *rest)] if self._around else []
        return [(*full, *rest) for full in self._aliases.get(head) or [(head,)]]

    def _read_call(self, call: Node, word: str) -> None:
        arguments = next((child for child in call.named_children if child.type == "arguments"), None)
        if arguments is None or not arguments.named_children:
            return
        first = arguments.named_children[0]
        if word in _MODULES:
            self._read_module(call, word, first, text_of(arguments))
        elif word in _FUNCTIONS:
            self._read_function(call, first)
        elif word in ("alias", "require"):
            self._read_alias(word, arguments)
        elif word in ("use", "behaviour"):
            self._syntax.captures["base"].append(first)
        elif call.parent and text_of(call.parent).startswith("@"):
            self._syntax.captures["attribute"].append(call.parent)
            if word == "spec":
                self._declaring.append(_name_in(first))

    def _read_module(self, call: Node, word: str, name: Node, arguments: str) -> None:
        if not _PATH.fullmatch(text_of(name)):
            return
        outer: Chain = ()
        unit = ""
        if self._around:
            _, outer, unit = self._around[-1]
        parts = tuple(text_of(name).removeprefix("__MODULE__.").split("."))
        symbol, names = parts[-1], [outer + parts]
        if word == "defimpl":
            # It is used along with its protocol, and along with each type that it is for.
            names = self._all_meanings(_PATH.findall(arguments.partition("do:")[0]))
            if len(names) > 1:
                last_type = names[-1]
                symbol = f"{symbol}.{last_type[-1]}"
            self._syntax.captures["base"].append(call)
        else:
            self._declaring.append(name)
            if outer:
                self._aliases[parts[0]].append((*outer, parts[0]))
        self._header.declared.append(Declared(call, TYPE if word == "defprotocol" else CLASS, symbol, name))
        for full in names:
            declare(self._header, call, full, unit or symbol)
        self._around.append((call, names[-1] if names else parts, unit or symbol))

    def _read_function(self, call: Node, head: Node) -> None:
        name = _name_in(head)
        if not self._around or field(self._around[-1][0], "target") == "defprotocol":
            return
        if name.type == "identifier" and text_of(name) != "unquote":
            self._header.declared.append(Declared(call, FUNCTION, text_of(name), name))
            self._declaring.append(name)

    def _all_meanings(self, paths: list[str]) -> list[Chain]:
        meanings: list[Chain] = []
        for path in paths:
            meanings += self._meanings(path)
        return meanings

    def _read_alias(self, word: str, arguments: Node) -> None:
        target = text_of(arguments.named_children[0])
        renamed = re.search(r"\bas:\s*(\w+)", text_of(arguments))
        base = _PATH.match(target)
        if base is None or (word == "require" and not renamed):
            return
        paths = [f"{base.group()}.{inner}" for inner in _PATH.findall(target[base.end() :])] or [base.group()]
        for full in self._all_meanings(paths):
            alias = renamed.group(1) if renamed else full[-1]
            known = self._aliases[alias]
            if full not in known:
                known.append(full)
        # An alias in a `quote` is for the modules that the macro expands in, so there it counts as use.
        block = arguments.parent and arguments.parent.parent
        if block and block.parent and field(block.parent, "target") == "quote":
            for full in self._all_meanings(paths):
                use(self._header, arguments, full)
        self._declaring.append(arguments)


def _name_in(head: Node) -> Node:
    """Return the `f` of `f`, `f(a)`, `f(a) when a > 0` and `f(a) :: b`."""
    while field(head, "operator") in ("when", "::") and (left := head.child_by_field_name("left")):
        head = left
    return head.child_by_field_name("target") or head


DIALECT = Elixir()
