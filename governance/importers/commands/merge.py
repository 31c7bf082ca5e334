"""Compares three states of a record's fields: as the source had them, as it has them, and as the record has them."""

import hashlib
import json
import re
from collections.abc import Hashable, Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple, TypeVar

from governance.importers.phrases import UNSPACED
from governance.util.words import one_line

#: A hash of each field. A field that is absent has none.
Hashes = dict[str, str]
#: In place of a hash: nothing shows what the source said when the record was imported.
UNKNOWN = "?"

_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_MAX_WORDS = 400

New = TypeVar("New", bound=Hashable)
Old = TypeVar("Old", bound=Hashable)


class Merge(NamedTuple):
    #: The fields to change. None removes one.
    changes: dict[str, Any]
    #: The fields that both sides changed, and that stay as the record has them.
    clashes: list[str]
    #: What the next update compares with. A clash keeps its old hash, and so comes up again.
    base: Hashes


def hashes_of(fields: Mapping[str, Any]) -> Hashes:
    return {field: _hash(value) for field, value in fields.items() if value}


def _hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(_without_layout(value), sort_keys=True).encode()).hexdigest()[:8]


def _without_layout(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_layout(item) for key, item in value.items()}
    if isinstance(value, list):
        items = [_without_layout(item) for item in value]
        return items[0] if len(items) == 1 else items
    return one_line(str(value))


def merge(base: Hashes, source: Mapping[str, Any], record: Mapping[str, Any], prefer: str | None) -> Merge:
    """Take each field that only the source changed. `prefer` is `source`, `record` or None, and settles the rest."""
    theirs, ours = hashes_of(source), hashes_of(record)
    result = Merge({}, [], dict(theirs))
    for field in {**theirs, **base}:
        if theirs.get(field) in (base.get(field), ours.get(field)):
            continue
        if ours.get(field) == base.get(field) or prefer == "source":
            result.changes[field] = source.get(field)
        elif prefer is None:
            result.clashes.append(field)
            result.base[field] = base.get(field, UNKNOWN)
    return result


def similar_pairs(new: Mapping[New, str], old: Mapping[Old, str], min_score: float) -> dict[New, Old]:
    """Pair texts that are the same but for an edit, the most alike first. Each is in one pair at most."""
    old_words = {key: _WORD.findall(text.casefold())[:_MAX_WORDS] for key, text in old.items()}
    scores: dict[tuple[New, Old], float] = {}
    for new_key, text in new.items():
        matcher = SequenceMatcher(None, [], _WORD.findall(text.casefold())[:_MAX_WORDS], autojunk=False)
        for old_key, words in old_words.items():
            matcher.set_seq1(words)
            if matcher.quick_ratio() >= min_score:
                scores[new_key, old_key] = matcher.ratio()
    pairs: dict[New, Old] = {}
    for new_key, old_key in sorted(scores, key=scores.__getitem__, reverse=True):
        if scores[new_key, old_key] >= min_score and new_key not in pairs and old_key not in pairs.values():
            pairs[new_key] = old_key
    return pairs
