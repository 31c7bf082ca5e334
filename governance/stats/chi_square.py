"""Pearson's test."""

import math
from collections.abc import Sequence

#: A count, and what was expected of it.
Cell = tuple[float, float]


def pearson(cells: Sequence[Cell]) -> tuple[float, float]:
    """Return the statistic and its p-value, for expectations that were scaled to the counts' total."""
    statistic = math.fsum((count - expected) ** 2 / expected for count, expected in cells)
    return statistic, tail(statistic, len(cells) - 1)


def tail(statistic: float, freedom: int) -> float:
    """Return the chance of so large a statistic. For whole degrees of freedom the incomplete gamma is a finite sum."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, math.fsum(terms) + (math.erfc(math.sqrt(half)) if freedom % 2 else 0.0))
