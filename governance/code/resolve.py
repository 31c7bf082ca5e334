"""Follows a name through scopes and imports to the definitions that it means."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from governance.code.dialect import Dialect, Lead
from governance.code.facts import LISTED, MODULE, STAR, Chain, Import
from governance.code.languages import dialect_of
from governance.code.surfaces.model import Part
from governance.code.world import World

#: A file, and a unit in it.
Target = tuple[str, str]

# Aliases that lead to each other can make a chain grow without end.
_LONGEST_CHAIN = 24


class Resolver:
    def __init__(self, world: World) -> None:
        self.world = world
        self.dialect: Callable[[str], Dialect] = cache(lambda path: dialect_of(world.family(path)))

    def used_by(self, path: str, symbol: str) -> set[Target]:
        """Everything that one definition, or the module's top level, uses directly, with what it registers."""
        parts = map(Part._make, self.world.facts(path).parts)
        registered = (self.used_in(path, part.name) for part in parts if part.holder == symbol)
        return self.used_in(path, symbol).union(*registered)

    def used_in(self, path: str, symbol: str) -> set[Target]:
        """What a definition uses outside its registrations, or what one of those uses."""
        world, facts, dialect = self.world, self.world.facts(path), self.dialect(path)
        targets: set[Target] = set()
        for dotted in facts.uses.get(symbol, ()):
            targets |= self.meaning(path, dotted, symbol)
        strings = facts.strings.get(symbol, ())
        for string in strings:
            if leads := tuple(dialect.named_in_string(world, path, string)):
                targets |= self._find(leads, lenient=False)
        # A module's path beside a name, as in ("app.jobs", "cleanup") or getattr(jobs, "cleanup").
        for module in [file for file, unit in targets if unit == STAR] if strings else ():
            for word in filter(str.isidentifier, strings):
                if world.binds(module, word):
                    targets |= self._find(((module, (word,)),))
        for item in world.names(path).effects:
            if item.within == symbol:
                targets.update((file, MODULE) for file, _ in dialect.follow(world, path, item.module, ()))
        return {(file, MODULE if unit == STAR else unit) for file, unit in targets}

    def meaning(self, path: str, dotted: str, symbol: str = MODULE) -> frozenset[Target]:
        """What a dotted name means inside a symbol. A module that is meant itself has the unit `*`."""
        chain = tuple(dotted.split("."))
        inner = self._inner_imports(path, chain[0], symbol)
        return self.world.memo((path, chain, inner), lambda: self._meaning(path, chain, inner))

    def _inner_imports(self, path: str, name: str, symbol: str) -> tuple[Import, ...]:
        """The imports of a name that stand in a symbol, or in a function around it."""
        inner: tuple[Import, ...] = ()
        for item in self.world.names(path).imports.get(name, ()):
            if item.within and f"{symbol}.".startswith(f"{item.within}."):
                inner += (item,)
        return inner

    def origins(self, path: str, dotted: str, symbol: str = MODULE) -> list[tuple[str, str]]:
        """Return each file and top-level name that a dotted name starts from. Unlike `meaning`, it names variables."""
        chain = tuple(dotted.split("."))
        if inner := self._inner_imports(path, chain[0], symbol):
            return self.ends(self._imported(path, inner, chain[1:]))
        if self.world.binds(path, chain[0]):
            return self.ends([(path, chain)])
        elsewhere = self.dialect(path).elsewhere(self.world, path, chain)
        return self.ends([*elsewhere, *self._imported(path, self.world.names(path).stars, chain)])

    def ends(self, leads: Iterable[Lead]) -> list[tuple[str, str]]:
        """Return the file and the name at which each lead ends. A module that is meant itself has no name."""
        world = self.world
        found: set[tuple[str, str]] = set()
        waiting = list(dict.fromkeys(leads))
        for path, chain in waiting:
            if not chain:
                found.add((path, MODULE))
                continue
            names = world.names(path)
            imports = self._imports(path, chain[0]) if world.binds(path, chain[0]) else []
            units = names.units.get(chain[0], [])
            if units and (not imports or any(units)):
                found.add((path, units[0] or chain[0]))
            onward = (
                self._imported(path, imports, chain[1:])
                if units or imports
                else self._imported(path, names.stars, chain)
            )
            waiting += [lead for lead in onward if lead not in waiting and len(lead[1]) <= _LONGEST_CHAIN]
        return sorted(found)

    def _meaning(self, path: str, chain: Chain, inner: tuple[Import, ...]) -> frozenset[Target]:
        world, dialect, head = self.world, self.dialect(path), chain[0]
        if inner:
            return self._find(tuple(self._imported(path, inner, chain[1:])))
        names = world.names(path)
        own = frozenset((path, unit) for unit in names.units.get(head, ()))
        leads = list(self._imported(path, self._imports(path, head), chain[1:])) if head in names.imports else []
        if own:
            leads += dialect.twins(world, path, head)
        elif head not in names.imports:
            leads += dialect.elsewhere(world, path, chain)
            if names.stars:
                own = self._find(tuple(self._imported(path, names.stars, chain)), lenient=False)
        return own | self._find(tuple(leads)) if leads else own

    def _imports(self, path: str, name: str) -> list[Import]:
        """An import inside a function gives way to whatever the top level binds."""
        names = self.world.names(path)
        imports = names.imports.get(name, [])
        return [item for item in imports if not item.within] or ([] if name in names.units else imports)

    def _imported(self, path: str, imports: Iterable[Import], rest: Chain) -> Iterator[Lead]:
        for item in imports:
            if item.module:
                yield from self.dialect(path).follow(self.world, path, item.module, item.member + rest)
            else:
                yield path, item.member + rest

    def _find(self, leads: tuple[Lead, ...], lenient: bool = True) -> frozenset[Target]:
        return self.world.memo((leads, lenient), lambda: self._search(leads, lenient))

    def _search(self, leads: tuple[Lead, ...], lenient: bool) -> frozenset[Target]:
        world = self.world
        found: set[Target] = set()
        seen: set[Lead] = set()
        waiting = list(leads)
        while waiting:
            path, chain = lead = waiting.pop()
            if lead in seen or len(chain) > _LONGEST_CHAIN:
                continue
            seen.add(lead)
            if not chain:
                found.add((path, STAR))
                waiting += self._handed_on(path)
            elif chain == (STAR,):
                waiting += self._handed_on(path, everything=True)
            elif world.binds(path, chain[0]):
                found.update((path, unit) for unit in world.names(path).units.get(chain[0], ()))
                waiting += self._imported(path, self._imports(path, chain[0]), chain[1:])
            else:
                waiting += self._imported(path, world.names(path).stars, chain)
        if lenient and leads and not found:
            # The module makes the name in some way that its syntax does not show.
            path, chain = min(leads, key=lambda lead: len(lead[1]))
            if not world.binds(path, chain[0]):
                found.add((path, MODULE))
        return frozenset(found)

    def _handed_on(self, path: str, everything: bool = False) -> Iterator[Lead]:
        """What a module offers to code that takes it whole, or that imports `*` from it."""
        facts, dialect, names = self.world.whole(path), self.dialect(path), self.world.names(path)
        listed = [item.member for item in facts.imports if item.name == LISTED]
        yield from ((path, chain) for chain in listed)
        if everything and not listed:
            yield from ((path, (name,)) for name in names.units if not name.startswith("_"))
        if dialect.re_exports(path) or (everything and not listed):
            yield from ((path, (name,)) for name, items in names.imports.items() if not items[0].within)
        if dialect.re_exports(path) or dialect.exports_stars or everything:
            yield from self._imported(path, names.stars, (STAR,))
