"""JavaScript and TypeScript: ES modules, CommonJS and plain scripts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from governance.code.dialect import Dialect, Header, Lead
from governance.code.facts import STAR, Chain, Import
from governance.code.language_table import PAGE_ENDINGS
from governance.code.languages import node_modules
from governance.code.languages.javascript_requests import request_in
from governance.code.paths import folder_of, nearest
from governance.code.world import World

if TYPE_CHECKING:
    from governance.code.syntax import Syntax


class JavaScript(Dialect):
    required = re.compile(r"constructor|toString|toJSON|valueOf|then|next|\[.*", re.DOTALL)
    exports_stars = True
    preamble = ("hash_bang_line",)
    config_files = node_modules.CONFIG_FILES

    def header(self, syntax: Syntax) -> Header:
        from governance.code.languages.javascript_header import read_header

        return read_header(syntax)

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        """Return whether a file is a script.

        A file that neither imports nor exports is a script, and scripts share their globals.
        """
        return not any(imports)

    def configure(self, name: str, text: str) -> Any:
        return node_modules.configure(name, text)

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterator[Lead]:
        return _leads(world, node_modules.resolve(world, folder_of(path), module), chain)

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        if request := request_in(".".join(chain)):
            from governance.code.languages.node_globs import requested

            return _leads(world, requested(world, path, request), (request.member,) if request.member else ())
        if path.endswith(PAGE_ENDINGS):
            return [(file, chain[:1]) for file in _scripts_of_page(world, path, chain[0])]
        if world.facts(path).imports:
            return ()
        return [(file, chain[:1]) for file in nearest(path, _scripts(world, chain[0]))]

    def named_in_string(self, world: World, path: str, string: str) -> Iterable[Lead]:
        if not string.startswith(("./", "../")) or not string.strip("./"):
            return ()
        return [(file, ()) for file in node_modules.resolve(world, folder_of(path), string)]


def _leads(world: World, files: Iterable[str], chain: Chain) -> Iterator[Lead]:
    for file in files:
        # A default import of CommonJS is the module, and a member of CommonJS may be one of its default.
        if chain[:1] == ("default",) and not world.binds(file, "default"):
            yield file, chain[1:]
            continue
        yield file, chain
        if chain and chain[0] != STAR and not world.binds(file, chain[0]) and not world.names(file).stars:
            yield file, ("default",)


def _scripts(world: World, name: str) -> list[str]:
    """Return the plain scripts that define a global."""
    files = [file for file in world.declaring(name) if world.family(file) == "javascript"]
    return [file for file in files if not world.has_imports(file)]


def _scripts_of_page(world: World, path: str, name: str) -> list[str]:
    """Return the scripts that give a page a global: those that it loads, or else the nearest, as a layout's may be."""
    modules = (item.module for item in world.names(path).effects)
    loaded = [file for module in modules for file in node_modules.resolve(world, folder_of(path), module)]
    return [file for file in loaded if world.binds(file, name)] or nearest(path, _scripts(world, name))


DIALECT = JavaScript()
