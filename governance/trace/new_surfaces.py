"""Tells the surfaces that are new since the base from those that were moved or renamed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from typing import TYPE_CHECKING

from governance.code.codebase import Codebase
from governance.code.facts import Facts, listed_exports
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
    """Return the entrances that a change to their own files could have added.

    Most commits have none, and so the base need not be linked.
    """
    old_digests = base.snapshot.files
    changed = set(now.changed_since(base.snapshot))
    touched = [entrance for entrance in entrances if entrance.file in changed or entrance.handler_file in changed]

    rewired = set()
    for path in {entrance.file for entrance in touched} & changed:
        if path not in old_digests or _registered(base.facts(path)) != _registered(now.sources.facts(path)):
            rewired.add(path)
    controllers = {entrance.handler_file for entrance in touched if entrance.conditional} & changed
    grown = {path for path in controllers if _symbols(now.sources.facts(path)) - _symbols(base.facts(path))}
    return [item for item in touched if item.file in rewired or (item.conditional and item.handler_file in grown)]


def _registered(facts: Facts) -> tuple[Counter[Hashable], set[str]]:
    """Return what a file registers and exports, apart from where each stands in it."""
    registrations: Counter[Hashable] = Counter()
    for wiring in map(unpack_wiring, facts.wiring):
        registrations.update((item.kind, item.method, item.path, item.handlers) for item in wiring.registrations)
        registrations.update(router.prefixes for router in wiring.routers)
    exported = set(listed_exports(facts.imports))
    return registrations, exported | {item.symbol for item in facts.definitions if item.symbol == "Command"}


def _symbols(facts: Facts) -> set[str]:
    return {definition.symbol for definition in facts.definitions}


def new_entrances(now: Codebase, base: Codebase) -> set[Entrance]:
    """Return the registrations that share neither a name, a handler nor code with one of the base's."""
    from governance.code.surfaces.naming import Namer

    new = _Side(now, Namer(now))
    old = _Side(base, Namer(base))
    _pair(new, old, _by_name_file_and_handler)

    # One surface may leave its path to a redirect and its handler to another path, so an old one that was
    # paired by its name is offered again for its handler.
    before_names = list(old.unpaired)
    _pair(new, old, _Side.name)
    after_names = set(old.unpaired)
    paired_by_name = [item for item in before_names if item not in after_names]
    _pair(new, old, _by_registration)
    paired_handlers = set(map(_handler_of, set(now.surfaces.entrances).difference(new.unpaired)))
    old.unpaired += [item for item in paired_by_name if item.handler and _handler_of(item) not in paired_handlers]

    for key in (_by_handler_and_method, _by_handler, _by_distinctive_handler_name, _by_path):
        _pair(new, old, key)
    if new.unpaired and old.unpaired:
        for kind in {item.kind for item in new.unpaired}:
            pairs = pair_by_shape(old.sketches(kind), new.sketches(kind), at_least=_ALIKE)
            new.unpaired = [item for item in new.unpaired if _label(item) not in pairs]
    return set(new.unpaired)


def _handler_of(entrance: Entrance) -> tuple[str, str | None]:
    return entrance.handler_file, entrance.handler


def _by_name_file_and_handler(side: _Side, entrance: Entrance) -> Hashable:
    return side.name(entrance), entrance.file, entrance.handler


def _by_registration(_: _Side, entrance: Entrance) -> Hashable:
    return entrance.kind, entrance.file, entrance.method, entrance.path, entrance.handler


def _by_handler_and_method(_: _Side, entrance: Entrance) -> Hashable | None:
    if entrance.handler is None:
        return None
    return _handler_of(entrance), entrance.method


def _by_handler(_: _Side, entrance: Entrance) -> Hashable | None:
    if entrance.handler is None:
        return None
    return _handler_of(entrance)


def _by_distinctive_handler_name(side: _Side, entrance: Entrance) -> Hashable | None:
    if not side.has_distinctive_handler(entrance):
        return None
    return entrance.kind, entrance.handler, entrance.method


def _by_path(_: _Side, entrance: Entrance) -> Hashable | None:
    if not entrance.path.strip("/"):
        return None
    return entrance.kind, entrance.method, entrance.path


class _Side:
    """The entrances of one of the two snapshots that are compared."""

    def __init__(self, codebase: Codebase, namer: Namer) -> None:
        self._codebase = codebase
        self._namer = namer
        self.unpaired = list(codebase.surfaces.entrances)
        handlers = set(map(_handler_of, self.unpaired))
        self._symbols = Counter(symbol for _, symbol in handlers)

    def name(self, entrance: Entrance) -> Hashable:
        return entrance.kind, min(self._namer.names(entrance))

    def has_distinctive_handler(self, entrance: Entrance) -> bool:
        """Return whether the handler's name alone tells it from the others, as `GET` or `Page` does not."""
        is_conventional = entrance.is_file or entrance.handler in (None, "", "default", "main", entrance.method)
        return not is_conventional and self._symbols[entrance.handler] == 1

    def sketches(self, kind: str) -> dict[str, str]:
        """Return a sketch of the code of each unpaired entrance of a kind, by its label."""
        entrances = [item for item in self.unpaired if item.kind == kind]
        paths = {item.file for item in entrances} | {item.handler_file for item in entrances}
        texts = dict(self._codebase.sources.sources(sorted(paths)))
        sketches = {}
        for item in entrances:
            definition = self._namer.definition(item) if item.is_definition else None
            # Only the name where it is declared, or the path where it is registered, is left out of the comparison.
            if definition:
                code = texts[item.handler_file][definition.start : definition.end]
                name = definition.name
            else:
                code = texts[item.file][item.start : item.end] or texts[item.handler_file]
                name = item.path
            sketches[_label(item)] = sketch(code.replace(name.encode(), b" ", 1))
        return sketches


def _label(entrance: Entrance) -> str:
    return node(entrance.file, f"{entrance.start} {entrance.method} {entrance.path}")


def _pair(new: _Side, old: _Side, key: Callable[[_Side, Entrance], Hashable | None]) -> None:
    """Take out each new entrance and an old one with the same key. A key of None matches nothing."""
    waiting: dict[Hashable, list[Entrance]] = {}
    for item in old.unpaired:
        waiting.setdefault(key(old, item), []).append(item)
    unpaired = []
    for item in new.unpaired:
        item_key = key(new, item)
        if item_key is not None and waiting.get(item_key):
            waiting[item_key].pop()
        else:
            unpaired.append(item)
    new.unpaired = unpaired
    old.unpaired = list(chain.from_iterable(waiting.values()))
