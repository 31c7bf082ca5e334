"""Parses source with tree-sitter, and runs the language's query over it."""

import os
from collections import defaultdict
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Protocol

import tree_sitter
from tree_sitter import Node

from governance.code.language_table import BUNDLE, Language, folder_of_package

_QUERIES = os.path.join(os.path.dirname(__file__), "queries")
# A capsule keeps a pointer to its name, which must therefore outlive it.
_CAPSULE_NAME = b"tree_sitter.Language"


class ParseHooks(Protocol):
    """The part of a `Dialect` that parsing needs."""

    def readable(self, source: bytes) -> bytes: ...

    def is_broken(self, syntax: "Syntax") -> bool: ...


class Syntax:
    """A parsed file. docs/architecture.md lists the captures that a query may use."""

    def __init__(self, language: Language, source: bytes, hooks: ParseHooks) -> None:
        self.language = language
        self.source = source
        self.readable = hooks.readable(source)
        self.root = parse(language, self.readable)
        self.broken = hooks.is_broken(self)
        self.captures: dict[str, list[Node]] = defaultdict(list)
        self.captures.update(tree_sitter.QueryCursor(_query(language)).captures(self.root))

    def first_error_line(self) -> int:
        node = self.root
        while not node.is_error:
            faulty = [child for child in node.children if child.has_error]
            if not faulty:
                break
            node = faulty[0]
        return node.start_point[0] + 1


def parse(language: Language, source: bytes) -> Node:
    return tree_sitter.Parser(_grammar(language)).parse(source).root_node


@cache
def _grammar(language: Language) -> tree_sitter.Language:
    module, _, function = language.grammar.partition(":")
    if module == BUNDLE:
        return tree_sitter.Language(_bundled(function))
    return tree_sitter.Language(getattr(_binding(module), function or "language")())


@cache
def _binding(package: str) -> ModuleType:
    """Return a grammar's compiled module. Its package imports `importlib.resources`, which takes 15 ms of a commit."""
    spec = PathFinder.find_spec(f"{package}._binding", [folder_of_package(package)])
    if spec is None or spec.loader is None:
        return import_module(package)
    module = spec.loader.create_module(spec) or ModuleType(spec.name)
    spec.loader.exec_module(module)
    return module


def _bundled(name: str) -> object:
    """The bundle's own loader fails on current tree-sitter, so the grammar comes straight from its library."""
    import ctypes

    file = "languages.dll" if os.name == "nt" else "languages.so"
    grammar = ctypes.CDLL(os.path.join(folder_of_package(BUNDLE), file))[f"tree_sitter_{name}"]
    grammar.restype = ctypes.c_void_p
    signature = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    return signature(("PyCapsule_New", ctypes.pythonapi))(grammar(), _CAPSULE_NAME, None)


@cache
def _query(language: Language) -> tree_sitter.Query:
    parts = []
    for name in language.queries:
        with open(os.path.join(_QUERIES, f"{name}.scm"), encoding="utf-8") as file:
            parts.append(file.read())
    return tree_sitter.Query(_grammar(language), "\n".join(parts))
