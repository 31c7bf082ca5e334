# @story import-update

"""Pairs a story's scenarios in its source with those in its record and in its receipt."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from governance.importers.commands.items import STEPS, wording_of
from governance.importers.commands.merge import Hashes, hashes_of, similar_pairs
from governance.records.model import Scenario

_MIN_LIKENESS = 0.6


class ScenarioPair(NamedTuple):
    #: The record's ID if there is a record, so that markers keep working.
    id: str
    #: None if the source has dropped it.
    fields: Mapping[str, Any] | None
    #: None if it is new in the source, or a person added it.
    base: Hashes | None
    #: None if it is new in the source, or a person deleted it.
    record: Scenario | None


def pair_scenarios(
    source: Mapping[str, Mapping[str, Any]], bases: Mapping[str, Hashes], records: Sequence[Scenario], is_certain: bool
) -> list[ScenarioPair]:
    """Pair by the same steps, then by the same ID, and then by similar words.

    If the receipt is certain, a scenario that it lacks is a person's own, and only the same steps can pair with it.
    """
    unpaired = _known(bases, records)
    waiting = dict(source)
    pairs = []

    def take(new_id: str, old_id: str) -> None:
        pairs.append(unpaired.pop(old_id)._replace(fields=waiting.pop(new_id)))

    for new_id, fields in source.items():
        steps = _steps(hashes_of(fields))
        same = [id for id, old in unpaired.items() if steps in (_steps(old.base or {}), _steps_of(old.record))]
        if same:
            take(new_id, new_id if new_id in same else same[0])
    for id in [id for id in waiting if id in unpaired]:
        if unpaired[id].base or not is_certain:
            take(id, id)
    old = {
        id: wording_of(each.record.data)
        for id, each in unpaired.items()
        if each.record and (each.base or not is_certain)
    }
    new = {id: wording_of(fields) for id, fields in waiting.items()}
    for new_id, old_id in similar_pairs(new, old, _MIN_LIKENESS).items():
        take(new_id, old_id)
    return [*pairs, *unpaired.values(), *(ScenarioPair(id, fields, None, None) for id, fields in waiting.items())]


def _known(bases: Mapping[str, Hashes], records: Sequence[Scenario]) -> dict[str, ScenarioPair]:
    """Return each scenario that has a record or a base. One that a person renamed is known by its steps."""
    by_id = {record.id.rpartition("/")[2].replace("#", ""): record for record in records}
    left = {id: base for id, base in bases.items() if id not in by_id}
    known = {}
    for id, record in by_id.items():
        base = bases.get(id)
        if base is None:
            old_id = next((old_id for old_id, each in left.items() if _steps(each) == _steps_of(record)), "")
            base = left.pop(old_id, None)
        known[id] = ScenarioPair(id, None, base, record)
    return known | {id: ScenarioPair(id, None, base, None) for id, base in left.items()}


def _steps(hashes: Hashes) -> list[str | None]:
    return [hashes.get(step) for step in STEPS]


def _steps_of(record: Scenario | None) -> list[str | None]:
    return _steps(hashes_of(record.data) if record else {})
