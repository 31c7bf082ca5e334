"""Tells the surfaces that are new since the base from those that were moved or renamed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING

from governance.code.codebase import Codebase
from governance.code.facts import LISTED, Facts
from governance.code.nodes import node
from governance.code.sources import Sources
from governance.code.surfaces.linked import Entrance
from governance.code.surfaces.model import unpack_wiring
from governance.trace.shapes import pair_by_shape, sketch

if TYPE_CHECKING:
    from governance.code.surfaces.naming import Namer

#: Short handlers share most of their words, so two must be more alike than two definitions in the baseline.
_ALIKE = 0.7


def possibly_new(now: Codebase, base: Sources, entrances: Iterable[Entrance]) -> list[Entrance]:
    """Return those that a change to their own files could have added. Most commits have none, and link no base."""
    before = base.snapshot.files
    changed = {path for path, linked in now.files.items() if before.get(path) != linked.digest}
    near = [entrance for entrance in entrances if entrance.file in changed or entrance.handler_file in changed]
    registering = {entrance.file for entrance in near} & changed
    rewired = {
        path
        for path in registering
        if path not in before or _registered(base.facts(path)) != _registered(now.sources.facts(path))
    }
    controllers = {entrance.handler_file for entrance in near if entrance.conditional} & changed
    grown = {path for path in controllers if _symbols(now.sources.facts(path)) - _symbols(base.facts(path))}
    return [item for item in near if item.file in rewired or (item.conditional and item.handler_file in grown)]


def _registered(facts: Facts) -> tuple[Counter[Hashable], set[str]]:
    """Return what a file registers and exports, apart from where each stands in it."""
    registrations: Counter[Hashable] = Counter()
    for wiring in map(unpack_wiring, facts.wiring):
        registrations.update((item.kind, item.method, item.path, item.handlers) for item in wiring.registrations)
        registrations.update(router.prefixes for router in wiring.routers)
    exported = {item.member[0] for item in facts.imports if item.name == LISTED}
    return registrations, exported | {item.symbol for item in facts.definitions if item.symbol == "Command"}


def _symbols(facts: Facts) -> set[str]:
    return {definition.symbol for definition in facts.definitions}


def new_entrances(now: Codebase, base: Codebase) -> set[Entrance]:
    """Return the registrations that none of the base's became, by keeping its name, its handler or its code."""
    from governance.code.surfaces.naming import Namer

    new, old = _Side(now, Namer(now)), _Side(base, Namer(base))
    _pair(new, old, lambda side, item: (side.name(item), item.file, item.handler))
    # One surface may leave its path to a redirect and its handler to another path, so both are tried on the same ones.
    gone = list(old.left)
    _pair(new, old, lambda side, item: side.name(item))
    taken_by_name = [item for item in gone if item not in old.left]
    _pair(new, old, lambda _, item: (item.kind, item.file, item.method, item.path, item.handler))
    handlers = {(item.handler_file, item.handler) for item in now.surfaces.entrances if item not in new.left}
    old.left += [item for item in taken_by_name if item.handler and (item.handler_file, item.handler) not in handlers]
    _pair(new, old, lambda _, item: item.handler is not None and (item.handler_file, item.handler, item.method))
    _pair(new, old, lambda _, item: item.handler is not None and (item.handler_file, item.handler))
    _pair(new, old, lambda side, item: side.rare_symbol(item) and (item.kind, item.handler, item.method))
    _pair(new, old, lambda _, item: item.path.strip("/") and (item.kind, item.method, item.path))
    if new.left and old.left:
        for kind in {item.kind for item in new.left}:
            pairs = pair_by_shape(old.sketches(kind), new.sketches(kind), _ALIKE)
            new.left = [item for item in new.left if _label(item) not in pairs]
    return set(new.left)


class _Side:
    def __init__(self, codebase: Codebase, namer: Namer) -> None:
        self._codebase = codebase
        self._namer = namer
        #: Those that are not paired yet.
        self.left = list(codebase.surfaces.entrances)
        handlers = {(item.handler_file, item.handler) for item in self.left}
        self._symbols = Counter(symbol for _, symbol in handlers)

    def name(self, entrance: Entrance) -> Hashable:
        return entrance.kind, min(self._namer.names(entrance))

    def rare_symbol(self, entrance: Entrance) -> bool:
        """Return whether the handler's name alone tells it from the others, as `GET` or `Page` does not."""
        is_conventional = entrance.is_file or entrance.handler in (None, "", "default", "main", entrance.method)
        return not is_conventional and self._symbols[entrance.handler] == 1

    def sketches(self, kind: str) -> dict[str, str]:
        entrances = [item for item in self.left if item.kind == kind]
        paths = sorted({path for item in entrances for path in (item.file, item.handler_file)})
        texts = dict(self._codebase.sources.sources(paths))
        found = {}
        for item in entrances:
            definition = self._namer.definition(item) if item.is_definition else None
            # Only the name where it is declared, or the path where it is registered, is left out of the comparison.
            if definition:
                code, name = texts[item.handler_file][definition.start : definition.end], definition.name
            else:
                code, name = texts[item.file][item.start : item.end] or texts[item.handler_file], item.path
            found[_label(item)] = sketch(code.replace(name.encode(), b" ", 1), "")
        return found


def _label(entrance: Entrance) -> str:
    return node(entrance.file, f"{entrance.start} {entrance.method} {entrance.path}")


def _pair(new: _Side, old: _Side, key: Callable[[_Side, Entrance], Hashable]) -> None:
    """Take out each new entrance and an old one with the same key. A false key matches nothing."""
    waiting: dict[Hashable, list[Entrance]] = {}
    for item in old.left:
        waiting.setdefault(key(old, item), []).append(item)
    unpaired = []
    for item in new.left:
        own = key(new, item)
        if own and waiting.get(own):
            waiting[own].pop()
        else:
            unpaired.append(item)
    new.left = unpaired
    old.left = [item for items in waiting.values() for item in items]


def keeps_old_surface(unit: str, entrances: Sequence[Entrance], new: set[Entrance]) -> bool:
    """Return whether a unit holds a handler that the base has too."""
    return any(entrance.unit == unit and entrance not in new for entrance in entrances)
