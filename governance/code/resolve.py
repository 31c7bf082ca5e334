"""Follows a name through scopes and imports to the definitions that it means."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from governance.code.dialect import Dialect, Lead
from governance.code.facts import LISTED, MODULE, STAR, Chain, Import
from governance.code.languages import dialect_of
from governance.code.surfaces.model import Part
from governance.code.world import World

#: A file, and a unit in it.
Target = tuple[str, str]

# Aliases that lead to each other can make a chain grow without end.
_MAX_CHAIN_LENGTH = 24


class Resolver:
    def __init__(self, world: World) -> None:
        self.world = world
        self.dialect: Callable[[str], Dialect] = cache(lambda path: dialect_of(world.family(path)))

    def used_by(self, path: str, symbol: str) -> set[Target]:
        """Return what a definition, or the module's top level, uses directly, its registrations included."""
        targets = self.used_in(path, symbol)
        for part in map(Part._make, self.world.facts(path).parts):
            if part.holder == symbol:
                targets |= self.used_in(path, part.name)
        return targets

    def used_in(self, path: str, symbol: str) -> set[Target]:
        """Return what a definition uses outside its registrations, or what one of those uses."""
        world, facts, dialect = self.world, self.world.facts(path), self.dialect(path)
        targets: set[Target] = set()
        for dotted in facts.uses.get(symbol, ()):
            targets |= self.meaning(path, dotted, symbol)
        strings = facts.strings.get(symbol, ())
        for string in strings:
            leads = list(dialect.named_in_string(world, path, string))
            if leads:
                targets |= self._find(leads, lenient=False)
        if strings:
            modules = [file for file, unit in targets if unit == STAR]
            targets |= self._members_named(modules, strings)
        for item in world.names(path).effects:
            if item.within == symbol:
                targets.update((file, MODULE) for file, _ in dialect.follow(world, path, item.module, ()))
        return {(file, MODULE if unit == STAR else unit) for file, unit in targets}

    def _members_named(self, modules: list[str], strings: Sequence[str]) -> set[Target]:
        """Return the members of modules that strings name, as in ("app.jobs", "cleanup") or getattr(jobs, "run")."""
        targets: set[Target] = set()
        for module in modules:
            for string in strings:
                if string.isidentifier() and self.world.binds(module, string):
                    lead = (module, (string,))
                    targets |= self._find([lead])
        return targets

    def meaning(self, path: str, dotted: str, symbol: str = MODULE) -> frozenset[Target]:
        """Return what a dotted name means inside a symbol. A module that is meant itself has the unit `*`."""
        chain = tuple(dotted.split("."))
        inner = self._inner_imports(path, chain[0], symbol)
        return self.world.memo((path, chain, inner), lambda: self._meaning(path, chain, inner))

    def _inner_imports(self, path: str, name: str, symbol: str) -> tuple[Import, ...]:
        """Return the imports of a name that stand in a symbol, or in a function around it."""
        inner: tuple[Import, ...] = ()
        for item in self.world.names(path).imports.get(name, ()):
            if item.within and f"{symbol}.".startswith(f"{item.within}."):
                inner += (item,)
        return inner

    def origins(self, path: str, dotted: str, symbol: str = MODULE) -> list[tuple[str, str]]:
        """Return each file and top-level name that a dotted name starts from. Unlike `meaning`, it names variables."""
        chain = tuple(dotted.split("."))
        inner = self._inner_imports(path, chain[0], symbol)
        if inner:
            return self.ends(self._imported(path, inner, chain[1:]))
        if self.world.binds(path, chain[0]):
            return self.ends([(path, chain)])
        elsewhere = self.dialect(path).elsewhere(self.world, path, chain)
        return self.ends([*elsewhere, *self._imported(path, self.world.names(path).stars, chain)])

    def ends(self, leads: Iterable[Lead]) -> list[tuple[str, str]]:
        """Return the file and the name at which each lead ends. A module that is meant itself has no name."""
        world = self.world
        found: set[tuple[str, str]] = set()
        # The list grows while it is read.
        queue = list(dict.fromkeys(leads))
        for path, chain in queue:
            if not chain:
                found.add((path, MODULE))
                continue
            head, rest = chain[0], chain[1:]
            names = world.names(path)
            imports = self._imports(path, head) if world.binds(path, head) else []
            units = names.units.get(head, [])
            # A variable's unit is the module, whose name is empty.
            is_defined = any(units)
            if is_defined or (units and not imports):
                found.add((path, units[0] or head))
            if units or imports:
                onward = self._imported(path, imports, rest)
            else:
                onward = self._imported(path, names.stars, chain)
            for lead in onward:
                _, next_chain = lead
                if lead not in queue and len(next_chain) <= _MAX_CHAIN_LENGTH:
                    queue.append(lead)
        return sorted(found)

    def _meaning(self, path: str, chain: Chain, inner: tuple[Import, ...]) -> frozenset[Target]:
        world, dialect = self.world, self.dialect(path)
        head, rest = chain[0], chain[1:]
        if inner:
            return self._find(self._imported(path, inner, rest))
        names = world.names(path)
        targets = frozenset((path, unit) for unit in names.units.get(head, ()))
        is_imported = head in names.imports
        leads: list[Lead] = []
        if is_imported:
            leads += self._imported(path, self._imports(path, head), rest)
        if targets:
            leads += dialect.twins(world, path, head)
        elif not is_imported:
            leads += dialect.elsewhere(world, path, chain)
            if names.stars:
                targets = self._find(self._imported(path, names.stars, chain), lenient=False)
        if leads:
            targets |= self._find(leads)
        return targets

    def _imports(self, path: str, name: str) -> list[Import]:
        """Return the imports of a name. Those inside functions count only if the top level does not bind it."""
        names = self.world.names(path)
        imports = names.imports.get(name, [])
        top_level = [item for item in imports if not item.within]
        if top_level or name in names.units:
            return top_level
        return imports

    def _imported(self, path: str, imports: Iterable[Import], rest: Chain) -> Iterator[Lead]:
        for item in imports:
            if item.module:
                yield from self.dialect(path).follow(self.world, path, item.module, item.member + rest)
            else:
                yield path, item.member + rest

    def _find(self, leads: Iterable[Lead], lenient: bool = True) -> frozenset[Target]:
        """Return the units that leads end at. With `lenient`, a name that is not found means its module's top level."""
        all_leads = tuple(leads)
        return self.world.memo((all_leads, lenient), lambda: self._search(all_leads, lenient))

    def _search(self, leads: tuple[Lead, ...], lenient: bool) -> frozenset[Target]:
        world = self.world
        found: set[Target] = set()
        visited: set[Lead] = set()
        stack = list(leads)
        while stack:
            lead = stack.pop()
            path, chain = lead
            if lead in visited or len(chain) > _MAX_CHAIN_LENGTH:
                continue
            visited.add(lead)
            if not chain:
                found.add((path, STAR))
                stack += self._exports(path)
            elif chain == (STAR,):
                stack += self._exports(path, star_import=True)
            elif world.binds(path, chain[0]):
                found.update((path, unit) for unit in world.names(path).units.get(chain[0], ()))
                stack += self._imported(path, self._imports(path, chain[0]), chain[1:])
            else:
                stack += self._imported(path, world.names(path).stars, chain)
        if lenient and leads and not found:
            # The module makes the name in some way that its syntax does not show.
            path, chain = min(leads, key=_names_left)
            if not world.binds(path, chain[0]):
                found.add((path, MODULE))
        return frozenset(found)

    def _exports(self, path: str, star_import: bool = False) -> Iterator[Lead]:
        """Yield what a module offers to code that takes it whole, or that imports `*` from it."""
        facts, dialect, names = self.world.whole(path), self.dialect(path), self.world.names(path)
        listed = [item.member for item in facts.imports if item.name == LISTED]
        for chain in listed:
            yield path, chain
        exports_all = star_import and not listed
        if exports_all:
            for name in names.units:
                if not name.startswith("_"):
                    yield path, (name,)
        if exports_all or dialect.re_exports(path):
            for name, imports in names.imports.items():
                if not imports[0].within:
                    yield path, (name,)
        if star_import or dialect.re_exports(path) or dialect.exports_stars:
            yield from self._imported(path, names.stars, (STAR,))


def _names_left(lead: Lead) -> int:
    _, chain = lead
    return len(chain)
