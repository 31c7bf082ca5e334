"""Sets handlers and registrations apart from the units that hold them, so that a story can cover just one."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from governance.code.facts import CLASS, METHOD, MODULE, TYPE, Definition, Facts
from governance.code.spans import Spans
from governance.code.surfaces.linked import Entrance, LinkedWiring
from governance.code.surfaces.model import Part


class Parts(NamedTuple):
    #: For each part, the unit or the other part that holds it.
    holders: dict[str, str]
    #: For each symbol in a part, and for the part itself, that part.
    owners: dict[str, str]
    #: The number of definitions in each part.
    sizes: Counter[str]


def set_apart(
    path: str, facts: Facts, definitions: Sequence[Definition], wiring: LinkedWiring | None, controllers: Sequence[str]
) -> Parts:
    """Return a file's parts: its registrations, the handlers inside its units, and its controllers' methods."""
    entrances = map(Entrance._make, wiring.entrances if wiring else ())
    handlers = {entrance.handler for entrance in entrances if entrance.handler_file == path}
    units = [definition.symbol for definition in definitions if definition.kind == CLASS]
    classes = {unit for pattern in controllers for unit in units if re.fullmatch(pattern, unit)}
    parts = Parts({}, {}, Counter())
    if not (handlers or classes or facts.parts):
        return parts

    known = {MODULE, *(definition.symbol for definition in definitions)}
    registrations = [part for part in map(Part._make, facts.parts) if part.holder in known]
    registered = Spans((start, end, part.name) for part in registrations for start, end in part.spans)
    unit_of = {MODULE: MODULE}
    for definition in definitions:
        symbol, parent = definition.symbol, definition.symbol.rpartition(".")[0]
        unit_of[symbol] = definition.unit
        if symbol == definition.unit or symbol in parts.owners:
            continue
        around = registered.at(definition.start) or parts.owners.get(parent)
        if symbol in handlers or (definition.kind == METHOD and parent in classes):
            parts.holders[symbol] = around or definition.unit
            parts.owners[symbol] = symbol
        elif around:
            parts.owners[symbol] = around
        if symbol in parts.owners and definition.kind != TYPE:
            parts.sizes[parts.owners[symbol]] += 1
    for part in registrations:
        parts.holders[part.name] = parts.owners.get(part.holder, unit_of[part.holder])
        parts.owners[part.name] = part.name
    return parts
