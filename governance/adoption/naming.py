"""Proposes IDs for goals, stories and scenarios."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from governance.adoption.handlers import Handler
from governance.adoption.vocabulary import Vocabulary
from governance.util.words import slug

#: A word names a group if it stands in more than this share of its handlers.
_TYPICAL = 0.5
_USUAL_WORDS, _MAX_WORDS = 2, 3
_NEAR_BEST = 0.6
_SCENARIO_ID_WIDTH = 40
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_LOOSE_END = re.compile(r"(?:-(?:a|an|the|and|or|by|for|from|in|of|on|to|with|when|if|is|that))+$")


class Ids:
    """Gives out IDs that differ from each other and from those that are taken."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {id.casefold() for id in taken}

    def first_free(self, choices: Sequence[str]) -> str:
        """Return the first choice that is free, or else the first with a number."""
        id = next((choice for choice in choices if choice not in self._taken), choices[0])
        number = 1
        while id in self._taken:
            number += 1
            id = f"{choices[0]}-{number}"
        self._taken.add(id)
        return id


class GroupNames:
    def __init__(self, handlers: Sequence[Handler], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        counts = Counter(term for handler in handlers for term in vocabulary.terms(handler))
        self._rarity = {term: math.log(1 + len(handlers) / count) for term, count in counts.items()}

    def choices(self, group: Sequence[Handler]) -> list[str]:
        """Return names for a group, the shortest first: the words that its handlers share and others lack."""
        weights: dict[str, float] = {}
        counts: Counter[str] = Counter()
        for handler in group:
            for term, weight in self._vocabulary.terms(handler).items():
                weights[term] = weights.get(term, 0.0) + weight * self._rarity[term]
                counts[term] += 1
        typical = {term for term in weights if counts[term] > _TYPICAL * len(group)}
        ranked = sorted(weights, key=lambda term: (term not in typical, -weights[term]))[:_MAX_WORDS]
        telling = [term for term in ranked if weights[term] >= _NEAR_BEST * weights[ranked[0]]]
        telling = [term for term in telling if term in typical] or telling
        names = []
        for count in range(min(len(telling), _USUAL_WORDS), len(ranked) + 1):
            # In the order in which the handlers' names have them.
            terms = [term for term in weights if term in ranked[:count]]
            words = [self._vocabulary.spelling(term, group) for term in terms]
            distinct = [word for word in words if not any(word in other and word != other for other in words)]
            names.append(slug(" ".join(distinct)))
        return list(filter(None, names)) or [f"other-{group[0].kind}s"]


def scenario_id(test_name: str) -> str:
    own_name = test_name.rpartition(" > ")[2]
    if " " not in own_name:
        own_name = _WORD_START.sub(" ", own_name.rpartition(".")[2])
    words = slug(own_name, limit=len(own_name)).removeprefix("test-").removeprefix("it-").removeprefix("should-")
    id = slug(words, _SCENARIO_ID_WIDTH)
    if id != words:
        id = _LOOSE_END.sub("", id)
    return id or "works"
