"""Rust's paths, followed through modules, `use` declarations and crates."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from governance.code.dialect import Dialect, Header, Lead
from governance.code.facts import Chain, Import
from governance.code.languages.rust_header import FILE, HAS_INLINE, IN_MACRO, INCLUDED, INLINE, LOOSE, USE, read_header
from governance.code.languages.rust_modules import declarations, files_of, libraries, package_of, read_manifest, tops
from governance.code.world import World

if TYPE_CHECKING:
    from governance.code.syntax import Syntax


class Rust(Dialect):
    chain = re.compile(rb"(?:r#)?[\w\x80-\xff]+")
    initialisers = ("_",)
    preamble = ("attribute_item", "inner_attribute_item")
    config_files = re.compile(r"Cargo\.toml")

    def header(self, syntax: Syntax) -> Header:
        return read_header(syntax)

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        return True

    def configure(self, name: str, text: str) -> Any:
        return read_manifest(text)

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterable[Lead]:
        return world.memo(("rust path", path, chain), lambda: sorted(_Search(world).path(path, chain)))

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        if chain[0] != LOOSE:
            return self.follow(world, path, USE, chain)
        found = list(self.follow(world, path, USE, chain[1:]))
        if not any(names for _, names in found):
            found += ((file, (name,)) for name in chain[1:] for file in world.declaring(name) if file.endswith(".rs"))
        return found

    def runs_with(self, world: World, path: str) -> Iterable[str]:
        """Return the files that are compiled along with this one.

        A crate is compiled whole, so an `impl` for a foreign type is there although nothing names its module.
        """
        modules = (item for item in world.facts(path).imports if item.module.startswith(FILE))
        children = [file for item in modules for file in files_of(world, path, item)]
        return children + [parent for parent, _ in declarations(world, path)]

    def only_for_tests(self, world: World, path: str) -> bool:
        return not tops(world, path, through_tests=False)


class _Search:
    """Follows one path. A lead with no names is a module, and any other is an item."""

    def __init__(self, world: World) -> None:
        self._world = world
        # An entry is made before it is filled, which ends the circles that imports may form.
        self._known: dict[tuple[str, str], set[Lead]] = {}
        self._globs: dict[str, set[Lead]] = {}

    def path(self, file: str, chain: Chain, guess: bool = True) -> set[Lead]:
        if not chain:
            return set()
        found = self._first(file, chain[0])
        for position, name in enumerate(chain[1:], 1):
            modules = [module for module, names in found if not names]
            items = {(module, names) for module, names in found if names}
            inside: set[Lead] = set()
            for module in modules:
                inside.update(self._in_module(module, name))
            if guess and (not inside or self._is_from_macro(modules, name)):
                for module in modules:
                    inside.update(self._in_package(module, chain[position:]))
            found = inside | items
        return found

    def _is_from_macro(self, modules: list[str], name: str) -> bool:
        return any(self._world.binds(module, IN_MACRO + name) for module in modules)

    def _first(self, file: str, name: str) -> set[Lead]:
        world = self._world
        if name == "crate":
            return {(root, ()) for root in tops(world, file)}
        found = self._in_module(file, name)
        if all(names for _, names in found):
            found = found | {(root, ()) for root in libraries(world, file, name)}
        if not found and not world.binds(file, name):
            # `extern crate` in the root reaches every module, and in the 2015 edition `use` starts there.
            for root in tops(world, file):
                if world.binds(root, name):
                    found = found | {lead for lead in self._in_module(root, name) if not lead[1]}
        return found

    def _in_module(self, file: str, name: str) -> set[Lead]:
        world = self._world
        if name == "self":
            return {(file, ())}
        if name == "super":
            parents: set[Lead] = {(parent, ()) for parent, _ in declarations(world, file)}
            if world.binds(file, HAS_INLINE):
                parents.add((file, ()))
            return parents
        if (file, name) not in self._known:
            found = self._known[file, name] = set()
            if world.binds(file, name):
                self._bound(file, name, found)
            # A module does not hide a function of the same name, nor does an inline module's item hide anything.
            if not any(names for _, names in found) or world.binds(file, HAS_INLINE):
                for module, names in list(self._globbed(file)):
                    if not names:
                        found |= self._in_module(module, name)
                    elif name[0].isupper():
                        found.add((module, names))
        return self._known[file, name]

    def _bound(self, file: str, name: str, found: set[Lead]) -> None:
        names = self._world.names(file)
        if name in names.units:
            found.add((file, (name,)))
        for item in sorted(names.imports.get(name, ()), key=lambda item: item.module == USE):
            if item.module == USE:
                found |= self.path(file, item.member)
            else:
                files = [file] if item.module == INLINE else files_of(self._world, file, item)
                found.update((module, ()) for module in files)

    def _globbed(self, file: str) -> set[Lead]:
        """Return the modules and enums from which a file imports everything."""
        if file not in self._globs:
            hosts = (parent for parent, item in declarations(self._world, file) if item.member == (INCLUDED,))
            found = self._globs[file] = {(host, ()) for host in hosts}
            for item in self._world.names(file).stars:
                found |= self.path(file, item.member, guess=False)
        return self._globs[file]

    def _in_package(self, file: str, chain: Chain) -> set[Lead]:
        """Return the items of a name anywhere in a file's package.

        A macro may have exported the name or made the module, so any item of that name in the package counts.
        """
        world = self._world
        package = package_of(world, file)
        return {
            (other, (name,))
            for name in chain
            for other in world.declaring(name)
            if other.endswith(".rs") and package_of(world, other) == package
        }


DIALECT = Rust()
