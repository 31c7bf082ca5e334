"""Follows the references of one file's wiring to the definitions, variables and modules of the repository."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from governance.code.facts import CLASS, MODULE, REEXPORT, TYPE
from governance.code.paths import folder_of, nearest
from governance.code.resolve import Resolver
from governance.code.surfaces.model import BY_ACTION, BY_MEMBER, BY_MODULE, Reference

#: Here a handler may be the value of a variable, such as `exports.list = wrap(...)`.
_VARIABLE_HANDLERS = ("javascript", "python")
#: Here a type's methods may stand in any file of its folder.
_SPREAD_METHODS = ("go", "rust")
#: React Router names a page's file from the application's folder, which may lie above the table's.
_FOLDERS_UP = 5


class Resolved(NamedTuple):
    path: str
    #: Empty for the module itself.
    symbol: str
    #: The unit that holds it. A variable's is the module.
    unit: str = MODULE
    is_definition: bool = False


class References:
    def __init__(self, resolver: Resolver, path: str) -> None:
        self._resolver = resolver
        self._world = resolver.world
        self._path = path
        self._family = resolver.world.family(path)

    def find(self, reference: Reference) -> list[Resolved]:
        if reference.kind == BY_MODULE:
            return self._module(reference)
        if reference.kind == BY_ACTION:
            return self._action(reference)
        if reference.kind == BY_MEMBER:
            return self._member(reference)
        return self._name(reference.text, reference.scope)

    def handler(self, references: Sequence[Reference]) -> Resolved | None:
        """Return the first of the candidates that is the repository's own code."""
        for reference in references:
            for found in self.find(reference):
                if found.is_definition or reference.kind == BY_ACTION:
                    return found
                if found.symbol == "default" and (reference.kind == BY_MODULE or "." not in reference.text):
                    # It wraps something, as `export default observer(Page)` does, so the file stands for it.
                    return Resolved(found.path, MODULE)
                if reference.kind == BY_MODULE:
                    return found
                if method := self._definition(found.path, f"{found.symbol}.ServeHTTP"):
                    return method
                if found.unit and self._family == "go":
                    # A type without `ServeHTTP` is data that the handler is made with.
                    continue
                if found.unit or (self._family in _VARIABLE_HANDLERS and found.path != self._path):
                    return self._named_like(found) or found
        return None

    def _named_like(self, variable: Resolved) -> Resolved | None:
        """Return the class of a variable such as `user_view = UserView.as_view()`."""
        wanted = _letters(variable.symbol).removesuffix("view")
        symbols = self._world.outline(variable.path).definitions
        similar = (symbol for symbol in symbols if wanted and _letters(symbol).removesuffix("view") == wanted)
        return next((self._definition(variable.path, symbol) for symbol in similar), None)

    def _definition(self, path: str, symbol: str) -> Resolved | None:
        definition = self._world.outline(path).definitions.get(symbol)
        return Resolved(path, symbol, definition.unit, definition.kind != TYPE) if definition else None

    def _name(self, dotted: str, scope: str) -> list[Resolved]:
        if not dotted:
            return []
        # A definition in this file, perhaps inside the function or class that names it.
        around = scope.split(".") if scope else []
        for depth in range(len(around), -1, -1):
            if own := self._definition(self._path, ".".join([*around[:depth], dotted])):
                return [own]
        last = dotted.rpartition(".")[2]
        found = []
        for path, name in self._through_reexport(self._resolver.origins(self._path, dotted, scope), last):
            member = self._member_of(path, name, last) if name and "." in dotted and name != last else None
            found += [member] if member else self._top_level(path, name)
        if not found and "." in dotted and self._family == "go":
            return self._methods_named(last, self._imported_files(), dotted)
        return found

    def _through_reexport(self, origins: list[tuple[str, str]], member: str) -> list[tuple[str, str]]:
        """Return the origins, with each `exports.name = require("./other")` followed into the other module."""
        followed = []
        for path, name in origins:
            if not self._world.binds(path, REEXPORT + name):
                followed.append((path, name))
                continue
            chain = () if member == name else (member,)
            followed += self._resolver.ends([(path, (REEXPORT + name, *chain))]) or self._resolver.ends(
                [(path, (REEXPORT + name,))]
            )
        return followed

    def _top_level(self, path: str, name: str) -> list[Resolved]:
        if not name and self._family == "javascript" and self._world.binds(path, "default"):
            defaults = self._resolver.ends([(path, ("default",))])
            return [found for file, bound in defaults if bound for found in self._top_level(file, bound)]
        return [self._definition(path, name) or Resolved(path, name)]

    def _member_of(self, path: str, name: str, member: str) -> Resolved | None:
        """Return a member of a class, or of the object in a variable."""
        outline = self._world.outline(path)
        if own := self._definition(path, f"{name}.{member}"):
            return own
        if name in outline.definitions and self._family not in _SPREAD_METHODS:
            return None
        files = self._world.in_folder(folder_of(path)) if self._family in _SPREAD_METHODS else [path]
        plain = self._definition(path, member) if self._family in _VARIABLE_HANDLERS else None
        return plain or next(iter(self._methods_named(member, files, name)), None)

    def _member(self, reference: Reference) -> list[Resolved]:
        """Return a method, given the name of its object's class or constructor."""
        owners = self._name(reference.text, reference.scope)
        if not reference.member:
            return owners
        for owner in owners:
            if found := self._member_of(owner.path, owner.symbol, reference.member):
                return [found]
        if self._family in _SPREAD_METHODS:
            return self._methods_named(reference.member, self._imported_files(), reference.text)
        for owner in owners:
            definition = self._world.outline(owner.path).definitions.get(owner.symbol)
            if definition and definition.kind == CLASS:
                # It is inherited, so that this class has no code for it.
                return [Resolved(owner.path, f"{owner.symbol}.{reference.member}", owner.unit)]
            if methods := self._methods_named(reference.member, [owner.path], owner.symbol):
                return methods
        return []

    def _imported_files(self) -> list[str]:
        world, dialect = self._world, self._resolver.dialect(self._path)
        modules = {item.module for item in world.facts(self._path).imports}
        imported = {file for module in modules for file, _ in dialect.follow(world, self._path, module, ())}
        return [*world.in_folder(folder_of(self._path)), *sorted(imported)]

    def _methods_named(self, name: str, files: Sequence[str], hint: str) -> list[Resolved]:
        """Return the method of that name whose type is named most like the hint."""
        world = self._world
        ours = [file for file in files if world.family(file) == self._family]
        methods = [(file, symbol) for file in ours for symbol in world.outline(file).methods.get(name, ())]
        if not methods:
            return []
        wanted = set(_words(hint))

        def likeness(method: tuple[str, str]) -> tuple[int, int]:
            file, symbol = method
            words = set(_words(symbol.rpartition(".")[0]))
            return len(wanted & {*words, folder_of(file).rpartition("/")[2]}), -len(words - wanted)

        best = self._definition(*max(methods, key=likeness))
        return [best] if best else []

    def _module(self, reference: Reference) -> list[Resolved]:
        world, dialect, text = self._world, self._resolver.dialect(self._path), reference.text
        if self._family != "javascript":
            leads = list(dialect.named_in_string(world, self._path, text))
        else:
            chain = (reference.member,) if reference.member else ()
            places = [text, *(f"./{'../' * up}{text}" for up in range(_FOLDERS_UP))] if text.strip("./") else []
            followed = (list(dialect.follow(world, self._path, place, chain)) for place in places)
            leads = next(filter(None, followed), [])
        return [found for path, name in self._resolver.ends(leads) for found in self._top_level(path, name)]

    def _action(self, reference: Reference) -> list[Resolved]:
        """Return an action of a Rails controller, which need not be written out."""
        ending = f"controllers/{reference.text}_controller.rb"
        files = [file for file in self._world.named(ending.rpartition("/")[2]) if file.endswith(ending)]
        for file in nearest(self._path, files):
            for symbol, definition in self._world.outline(file).definitions.items():
                if definition.kind == CLASS and symbol.endswith("Controller"):
                    action = f"{symbol}.{reference.member}"
                    return [self._definition(file, action) or Resolved(file, action, definition.unit)]
        return []

    def has_action(self, handler: Resolved, actions: Sequence[str], provided_by: str) -> bool:
        """Return whether a handler's class defines or inherits one of the methods."""
        definition = self._world.outline(handler.path).definitions.get(handler.symbol)
        is_class = definition is not None and definition.kind == CLASS
        owner = handler.symbol if is_class else handler.symbol.rpartition(".")[0]
        for path, symbol in self._ancestors(handler.path, owner, set()):
            if path and any(f"{symbol}.{action}" in self._world.outline(path).definitions for action in actions):
                return True
            if not path and provided_by and re.search(provided_by, symbol):
                return True
        return False

    def _ancestors(self, path: str, symbol: str, seen: set[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        """Yield a class and those that it extends. One from a library has no path."""
        if (path, symbol) in seen:
            return
        seen.add((path, symbol))
        yield path, symbol
        for dotted in self._world.outline(path).bases.get(symbol, ()):
            self._world.whole(path)
            parents = self._resolver.origins(path, dotted, symbol)
            if not parents:
                yield "", dotted
            for file, name in parents:
                yield from self._ancestors(file, name, seen)


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _words(name: str) -> list[str]:
    return [word.lower().removesuffix("s") for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
