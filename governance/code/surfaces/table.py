"""Joins every file's wiring: which registrations are real, and under which prefixes each one is mounted."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from governance.code.nodes import node
from governance.code.surfaces.linked import Entrance, LinkedRouter, LinkedWiring, router_key
from governance.code.surfaces.model import EVERY_ROOT

#: The key of the outermost router, and the prefixes from there down.
MountPoint = tuple[str, tuple[str, ...]]

#: Routers that are mounted twice inside each other multiply.
_MAX_PLACES = 16
_MAX_DEPTH = 60
_PLAIN = LinkedRouter()


class SurfaceTable:
    def __init__(self, wirings: Iterable[tuple[Any, ...]]) -> None:
        """`wirings` come in the order of their files' paths."""
        linked = list(map(LinkedWiring._make, wirings))
        self._routers: dict[str, tuple[Any, ...]] = {}
        self._aliases: dict[str, str] = {}
        for wiring in linked:
            self._routers.update(wiring.routers)
            self._aliases.update(wiring.aliases)
        self._parents: dict[str, list[str]] = defaultdict(list)
        self._weak_parents: dict[str, list[str]] = defaultdict(list)
        for wiring in linked:
            for parent, child, is_weak in wiring.mounts:
                self._add_mount(self._canonical(parent), self._canonical(child), is_weak)
        self._proven: dict[str, bool] = {}
        self._places: dict[str, list[MountPoint]] = {}

        self.entrances = self._real(Entrance._make(row) for wiring in linked for row in wiring.entrances)
        support = [row for wiring in linked for row in wiring.support]
        #: The node of each piece of support code, with its unit's.
        self.support = {name: unit for name, unit, router in support if not router or self._is_proven(router)}
        #: The nodes that a story enters only by a claim or by ordinary use.
        self.handlers = {node(e.handler_file, e.handler) for e in self.entrances if e.handler and e.is_definition}
        self.registrations = {entrance.part for entrance in self.entrances if entrance.part}

    def _canonical(self, key: str) -> str:
        for _ in range(_MAX_DEPTH):
            if key not in self._aliases:
                break
            key = self._aliases[key]
        return key

    def _add_mount(self, parent: str, child: str, is_weak: bool) -> None:
        parents = (self._weak_parents if is_weak else self._parents)[child]
        if parent not in parents and child not in self._mounted_on(parent):
            parents.append(parent)

    def _mounted_on(self, key: str) -> list[str]:
        """Return a router and all that it is mounted on so far."""
        lineage = [key]
        for current in lineage:
            lineage += [parent for parent in self._parents.get(current, ()) if parent not in lineage]
        return lineage

    def _router(self, key: str) -> LinkedRouter:
        row = self._routers.get(key)
        return LinkedRouter._make(row) if row else _PLAIN

    def _parents_of(self, key: str) -> list[str]:
        return self._parents.get(key) or self._weak_parents.get(key, [])

    def _real(self, candidates: Iterable[Entrance]) -> list[Entrance]:
        """Return those whose router is the framework's. Where several frameworks match one call, one of them stays."""
        real = [item for item in candidates if not item.needs_router or self._is_proven(item.router)]
        chosen: dict[tuple[str, int, int], str] = {}
        for item in sorted(real, key=lambda item: not self._is_proven(item.router)):
            chosen.setdefault((item.file, item.line, item.start), item.framework)
        real = [item for item in real if chosen[item.file, item.line, item.start] == item.framework]
        groups = self._routers_above(real) if any(entrance.leaf_only for entrance in real) else set()
        return [item for item in real if not (item.leaf_only and self._canonical(item.router) in groups)]

    def _routers_above(self, entrances: Iterable[Entrance]) -> set[str]:
        above: set[str] = set()
        waiting = [self._canonical(entrance.router) for entrance in entrances]
        while waiting:
            parents = set(self._parents_of(waiting.pop())) - above
            above |= parents
            waiting += parents
        return above

    def _is_proven(self, key: str) -> bool:
        """Return whether a router is declared as the framework's, or is made by or mounted on one that is."""
        if key not in self._proven:
            lineage = [self._canonical(key)]
            for current in lineage:
                sources = map(self._canonical, (*self._router(current).origins, *self._parents.get(current, ())))
                lineage += [source for source in sources if source not in lineage]
            self._proven[key] = any(self._router(current).declared for current in lineage)
        return self._proven[key]

    def places(self, entrance: Entrance) -> list[MountPoint]:
        """Return each place at which an entrance is mounted, which makes one surface."""
        if entrance.absolute:
            return [(entrance.router, ())]
        if entrance.router not in self._places:
            self._places[entrance.router] = self._places_of(self._canonical(entrance.router), ())
        return self._places[entrance.router]

    def _places_of(self, key: str, below: tuple[str, ...]) -> list[MountPoint]:
        own = self._router(key).prefixes
        parents = [parent for parent in self._parents_of(key) if parent not in below and len(below) < _MAX_DEPTH]
        if not parents:
            return [(key, (prefix,)) for prefix in own]
        found: dict[tuple[str, ...], MountPoint] = {}
        for parent in parents:
            prefixes = ("",) if self._router(parent).replaces else own
            for root, above in self._places_of(parent, (*below, key)):
                if key not in self._parents and not any(above):
                    # What only holds a router, such as the function that makes it, is no level above it.
                    root, above = key, ()
                for prefix in prefixes:
                    found.setdefault(tuple(filter(None, (*above, prefix))), (root, (*above, prefix)))
            if len(found) >= _MAX_PLACES:
                break
        return list(found.values())[:_MAX_PLACES]

    def global_prefixes(self, entrance: Entrance) -> list[str]:
        """Return the prefixes that an application puts before all of its routes."""
        mounts = self._parents.get(router_key(entrance.framework, entrance.home, EVERY_ROOT), [])
        prefixes = [self._router(key).prefixes[0] for key in mounts]
        return [] if entrance.absolute else list(dict.fromkeys(prefixes))
