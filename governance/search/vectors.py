"""Sparse TF-IDF vectors, for comparing whole things with each other and not with a short query."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

Vector = Mapping[str, float]


class VectorSpace:
    """Documents as unit vectors, in which a rare feature counts for more."""

    def __init__(self, documents: Sequence[Vector]) -> None:
        counts = Counter(feature for document in documents for feature in document)
        self._rarity = {feature: math.log((len(documents) + 1) / count) for feature, count in counts.items()}
        self._unknown_rarity = math.log(len(documents) + 1)
        self.vectors = [self.unit_vector(document) for document in documents]
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, vector in enumerate(self.vectors):
            for feature, weight in vector.items():
                self._postings[feature].append((number, weight))

    def unit_vector(self, document: Vector) -> dict[str, float]:
        """Return a document's vector. A feature that the space lacks counts as rare, and lowers every cosine."""
        weighted = {}
        for feature in sorted(document):
            weighted[feature] = document[feature] * self._rarity.get(feature, self._unknown_rarity)
        length = math.hypot(*weighted.values()) or 1.0
        return {feature: weight / length for feature, weight in weighted.items()}

    def cosines(self, vector: Vector) -> dict[int, float]:
        """Return a unit vector's cosine with each document that shares a feature with it, by the document's number."""
        cosines: dict[int, float] = defaultdict(float)
        for feature, weight in vector.items():
            for number, other_weight in self._postings.get(feature, ()):
                cosines[number] += weight * other_weight
        return cosines
