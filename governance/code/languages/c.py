"""C and C++: as for the linker, a name reaches every definition that is not private to another file."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from governance.code.dialect import Dialect, Header, Lead
from governance.code.facts import CLASS, TYPE, Chain, Definition
from governance.code.languages import c_text, cgo
from governance.code.languages.c_header import IN_MACRO, STATIC, Reader
from governance.code.world import World

if TYPE_CHECKING:
    from governance.code.syntax import Syntax

_COMPILED = (".c", ".cc", ".cpp", ".cxx")


class C(Dialect):
    chain = re.compile(rb"(?:\w+::)*+\w+")
    separator = re.compile("::")
    required = re.compile(r"~.*|operator\b.*|operator\w+|c?r?(?:begin|end)|swap|what|(?:try_|un)?lock")
    implicit_self = True
    preamble = ("preproc_include",)

    def readable(self, source: bytes) -> bytes:
        return c_text.readable(source)

    def is_broken(self, syntax: Syntax) -> bool:
        """Return whether the file's extents cannot be trusted.

        Macros make errors in sound files. While braces pair up, what was not understood counts as used.
        """
        return syntax.root.has_error and c_text.blocks(syntax.readable) is None

    def header(self, syntax: Syntax) -> Header:
        return Reader(syntax).read()

    def binding(self, definition: Definition) -> str | None:
        if definition.kind in (CLASS, TYPE):
            return definition.name
        return f"::{definition.name}" if definition.owner else super().binding(definition)

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterable[Lead]:
        return [(file, chain[-1:]) for file in world.named(module.rpartition("/")[2])]

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        qualifier, _, name = chain[-1].rpartition(">")
        leads = world.memo(("c", qualifier, name), lambda: _visible(world, qualifier, name))
        return [*leads, (path, (name,))] if qualifier and world.binds(path, name) else leads

    def twins(self, world: World, path: str, name: str) -> Iterable[Lead]:
        if path.endswith(".c") and world.binds(path, f"{STATIC}::{name}"):
            return ()
        return self.elsewhere(world, path, (name,))


def _visible(world: World, qualifier: str, name: str) -> list[Lead]:
    files = [file for file in world.declaring(name) if world.family(file) == "c"]
    # A macro's body is read where it is expanded, which may be in any file.
    if qualifier != IN_MACRO:
        files = [file for file in files if not (file.endswith(_COMPILED) and world.binds(file, f"{STATIC}::{name}"))]
        files = [file for file in files if world.binds(file, f"{qualifier}::{name}")] or files
    leads: list[Lead] = [(file, (name,)) for file in files]
    # In `void text::trim() {}` the qualifier is a namespace if no class has that name.
    for file in world.declaring(outside := f"::{name}"):
        if world.family(file) == "c" and world.binds(file, outside):
            owners = (unit.partition(".")[0] for unit in world.names(file).units.get(outside, ()))
            if not all(map(world.declaring, owners)):
                leads.append((file, (outside,)))
    return leads + cgo.from_c(world, name)


DIALECT = C()
