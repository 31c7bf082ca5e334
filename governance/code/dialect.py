"""What a language adds to its query file: how its imports read, and where they lead."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from governance.code.facts import Chain, Definition, Facts, Import
from governance.code.world import World

# A run that parses nothing must not load tree-sitter.
if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

#: A file, and the names still to look up in it. With none left, the module itself is meant.
Lead = tuple[str, Chain]

#: Opens a used name that its user extends, and so is called by.
_EXTENDS = "<extends>"


class Declared(NamedTuple):
    """A definition as the syntax gives it."""

    node: Node
    kind: str
    name: str
    name_node: Node
    owner: str = ""


class Header:
    """What a file says about its place among the others."""

    def __init__(self) -> None:
        #: Each import, with the byte at which it stands.
        self.imports: list[tuple[int, Import]] = []
        #: Nodes whose names and strings are not use, such as import statements and export lists.
        self.quiet: list[Node] = []
        #: Definitions that a query alone cannot recognise.
        self.declared: list[Declared] = []
        #: Module-level names that no `@local` captures.
        self.variables: list[str] = []
        #: Dotted names that are used at a byte, although no `@reference` captures them.
        self.uses: list[tuple[int, str]] = []
        self.namespace = ""

    def add(self, node: Node, name: str, module: str, member: Chain = ()) -> None:
        self.imports.append((node.start_byte, Import(name, module, member)))

    def alias(self, name: str, unit: str) -> None:
        """Add a second name by which every file can find a unit. It stands before the file, and so in no function."""
        self.variables.append(name)
        self.imports.append((-1, Import(name, "", (unit,))))

    def extend(self, node: Node, dotted: str) -> None:
        """Note that what a name means calls the definition around a node, if `Dialect.calls_extensions` agrees."""
        self.uses.append((node.start_byte, _EXTENDS + dotted))
        self.variables.append(_EXTENDS)

    def load(self, node: Node, module: str, member: Chain = ()) -> None:
        """Add an import that binds no name, and is used where it stands."""
        name = f"<{'/'.join((module, *member))}>".replace(".", "·")
        self.add(node, name, module, member)
        self.uses.append((node.start_byte, name))


class Dialect:
    """The defaults suit a language whose files see only their own names."""

    #: A name with the members that follow it, and what stands between them.
    chain = re.compile(rb"[\w$\x80-\xff]+(?:\s*[?!]?\.\s*[\w$\x80-\xff]+){0,7}")
    separator = re.compile(r"\s*[?!]?\.\s*")
    #: Names of methods that the language itself calls.
    required = re.compile("(?!)")
    #: Names of functions that run when their module does.
    initialisers: ClassVar[tuple[str, ...]] = ()
    #: Whether a method is in scope by its bare name, inside its class.
    implicit_self = False
    #: Whether what it imports with `*` is among a module's exports.
    exports_stars = False
    #: Types of top-level nodes that may precede a file's marker.
    preamble: ClassVar[tuple[str, ...]] = ()
    #: Matches the names of the files that `configure` reads.
    config_files = re.compile("(?!)")

    def readable(self, source: bytes) -> bytes:
        """Return the source as the grammar should see it, with every byte in its place."""
        return source

    def is_broken(self, syntax: Syntax) -> bool:
        """Return whether the extents of the file's definitions cannot be trusted."""
        return syntax.root.has_error

    def header(self, syntax: Syntax) -> Header:
        return Header()

    def docstrings(self, syntax: Syntax) -> Iterable[Node]:
        return ()

    def docstring(self, body: Node) -> Node | None:
        """Return the statement of a body that only documents it."""
        return None

    def declares(self, name: Node) -> bool:
        """Return whether a name inside a function makes a local, in a way that tokens.py cannot know."""
        return False

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        """Return whether a name that this file neither defines nor imports may still be the repository's."""
        return False

    def configure(self, name: str, text: str) -> Any:
        """Return what matters in a build file, as plain values. Only a change to that relinks the repository."""
        return None

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterable[Lead]:
        """Return where `chain` is found, in the module that `path` imports as `module`."""
        return ()

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        """Return where a name is found that `path` neither defines nor imports."""
        return ()

    def twins(self, world: World, path: str, name: str) -> Iterable[Lead]:
        """Return where else a name that `path` defines is defined too: for another platform, or as an overload."""
        return ()

    def re_exports(self, path: str) -> bool:
        """Return whether a module that is passed around also hands on everything that it imports."""
        return False

    def named_in_string(self, world: World, path: str, string: str) -> Iterable[Lead]:
        """Return the module or definition that a string gives the path of."""
        return ()

    def runs_with(self, world: World, path: str) -> Iterable[str]:
        """Return the files whose top-level statements run whenever this file's do."""
        return ()

    def calls_extensions(self, world: World, path: str, unit: str) -> bool:
        """Return whether using a unit calls the definitions that extend it, although it names none of them."""
        return True

    def only_for_tests(self, world: World, path: str) -> bool:
        """Return whether other files declare this one to be test code, so that it is never drift."""
        return False

    def binding(self, definition: Definition) -> str | None:
        """Return the name by which the rest of the file, and other files, reach a unit."""
        if definition.owner or definition.symbol != definition.unit:
            return None
        return definition.symbol


def extensions(facts: Facts) -> list[tuple[str, str]]:
    """Return each symbol that extends something, with the dotted name of that."""
    if _EXTENDS not in facts.variables:
        return []
    pairs = []
    for symbol, names in facts.uses.items():
        for name in names:
            if name.startswith(_EXTENDS):
                pairs.append((symbol, name.removeprefix(_EXTENDS)))
    return pairs


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node is not None and node.text else ""


def field(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))
