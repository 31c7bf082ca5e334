"""Pairs the base's records with today's, so that one which was renamed or moved is not taken for removed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from governance.records.model import Record, Scenario, Story
from governance.records.records import Records
from governance.util.words import words_of

R = TypeVar("R", bound=Record)

#: The fields that say what a record of each kind means. The first one stands for it in a list.
MEANING = {
    "story": ("want", "as", "so_that"),
    "scenario": ("then", "given", "when"),
    "decision": ("question",),
    "rule": ("text",),
}
#: The share of their words that two records must have in common for one to be the other, reworded.
_ALIKE = 0.6


class Pairs(NamedTuple, Generic[R]):
    #: Today's record for each of the base's that is still there.
    kept: dict[R, R]
    removed: list[R]
    added: list[R]


def differ(records: Sequence[Record], others: Sequence[Record]) -> bool:
    """Return whether two lists of records differ. This is quick, and most commits change no record."""
    if len(records) != len(others):
        return True
    return any(
        one.full_id != other.full_id or one.data != other.data for one, other in zip(records, others, strict=True)
    )


def pair_records(now: Records, base: Records, kind: type[R]) -> Pairs[R]:
    """Pair the stories, decisions or rules: by ID, or else by their words."""
    old = [record for record in base.of_kind(kind) if isinstance(record, kind)]
    new = [record for record in now.of_kind(kind) if isinstance(record, kind)]
    pairs = _pair_by(Pairs({}, old, new), lambda record: record.full_id.casefold())
    pairs = _pair_alike(_pair_by(pairs, _words), lambda _old, _new: True)
    return pairs._replace(removed=[record for record in pairs.removed if not _is_unreadable(record, now)])


def pair_scenarios(now: Records, base: Records, stories: Pairs[Story]) -> Pairs[Scenario]:
    """Pair the scenarios. One without an ID is known by its words, since its number changes with the order."""

    def story_of(scenario: Scenario) -> Story | None:
        return scenario.story and stories.kept.get(scenario.story, scenario.story)

    def short_id(scenario: Scenario) -> Hashable:
        name = scenario.id.partition("/")[2].casefold()
        return scenario if name.startswith("#") else (story_of(scenario), name)

    def without_id(scenario: Scenario) -> Hashable:
        return story_of(scenario) if "/#" in scenario.id else scenario

    pairs = _pair_by(Pairs({}, base.scenarios, now.scenarios), short_id)
    pairs = _pair_by(pairs, lambda scenario: (story_of(scenario), _words(scenario)))
    pairs = _pair_by(pairs, _words)
    pairs = _pair_alike(pairs, lambda old, new: story_of(old) is new.story)
    pairs = _pair_by(pairs, without_id)
    return pairs._replace(removed=[record for record in pairs.removed if not _is_unreadable(record, now)])


def _is_unreadable(old: Record, now: Records) -> bool:
    """Return whether a record may only seem gone, because its file has an error."""
    return old.path in now.broken_files or now.maybe_broken(type(old), old.id, old.workspace)


def _words(record: Record) -> str:
    return words_of(" ".join(text for field in MEANING[record.kind] for text in record.texts(field)))


def _pair_by(pairs: Pairs[R], key: Callable[[R], Hashable]) -> Pairs[R]:
    """Return the pairs, with those that have the same key paired too."""
    if not pairs.removed or not pairs.added:
        return pairs
    waiting: dict[Hashable, list[R]] = defaultdict(list)
    for new in pairs.added:
        waiting[key(new)].append(new)
    found = {}
    for old in pairs.removed:
        candidates = waiting.get(key(old))
        if candidates:
            found[old] = candidates.pop(0)
    return _with(pairs, found)


def _pair_alike(pairs: Pairs[R], may_pair: Callable[[R, R], bool]) -> Pairs[R]:
    """Return the pairs, with those that share most of their words paired too."""
    if not pairs.removed:
        return pairs
    unpaired = {new: set(_words(new).split()) for new in pairs.added}
    found = {}
    for old in pairs.removed:
        words = set(_words(old).split())
        likeness = {new: _likeness(words, other) for new, other in unpaired.items() if may_pair(old, new)}
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best and likeness[best] >= _ALIKE:
            found[old] = best
            del unpaired[best]
    return _with(pairs, found)


def _likeness(first: set[str], second: set[str]) -> float:
    return len(first & second) / max(len(first | second), 1)


def _with(pairs: Pairs[R], found: dict[R, R]) -> Pairs[R]:
    return Pairs(
        kept=pairs.kept | found,
        removed=_without(pairs.removed, set(found)),
        added=_without(pairs.added, set(found.values())),
    )


def _without(records: Sequence[R], taken: set[R]) -> list[R]:
    return [record for record in records if record not in taken]
