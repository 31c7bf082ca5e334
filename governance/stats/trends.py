"""Whether corrections keep a constant rate against a measure of the work done."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from governance.stats.chi_square import Cell, pearson

#: An amount of work for each month, which is written 2026-05.
Exposure = Mapping[str, float]

_SIGNIFICANT = 0.05
_FEWEST_CORRECTIONS = 20
_FEWEST_EXPECTED = 5


class TrendVerdict(StrEnum):
    too_little = "too-little-data"
    steady = "steady"
    rising = "rising"
    falling = "falling"
    uneven = "uneven"


class Month(NamedTuple):
    month: str
    corrections: int
    #: None where the amount is not known.
    exposures: Mapping[str, float | None]


class Point(NamedTuple):
    month: str
    corrections: int
    exposure: float
    #: The corrections that a constant rate would give.
    expected: float

    @property
    def rate(self) -> float:
        return self.corrections / self.exposure


class Trend(NamedTuple):
    exposure: str
    #: Both None with fewer than two months, or no correction in them.
    chi_square: float | None
    p: float | None
    outcome: TrendVerdict
    points: Sequence[Point]
    #: The months that have corrections and none of this exposure, and so no rate.
    left_out: Sequence[str]


def by_month(days: Sequence[str], exposures: Mapping[str, Exposure], today: str) -> list[Month]:
    """From the first correction on: before it, nobody was counting."""
    counts = Counter(day[:7] for day in days)
    if not counts:
        return []
    first, last = min(counts), max(*counts, today[:7])
    worked = {month for amounts in exposures.values() for month in amounts if first <= month <= last}
    return [
        Month(month, counts[month], {name: amounts.get(month) for name, amounts in exposures.items()})
        for month in sorted(worked | counts.keys())
    ]


def trend(name: str, months: Sequence[Month]) -> Trend:
    used = [(each, amount) for each in months if (amount := each.exposures[name])]
    left_out = [each.month for each in months if each.corrections and not each.exposures[name]]
    total, whole = sum(each.corrections for each, _ in used), sum(amount for _, amount in used)
    points = [Point(each.month, each.corrections, amount, total * amount / whole) for each, amount in used]
    if len(points) < 2 or not total:
        return Trend(name, None, None, TrendVerdict.too_little, points, left_out)
    statistic, p = pearson([(point.corrections, point.expected) for point in points])
    pools = _pooled(points)
    # The p-value is an approximation that thin months upset, so it must hold with those joined to their neighbours.
    if total < _FEWEST_CORRECTIONS or len(pools) < 2 or (pearson(pools)[1] < _SIGNIFICANT) != (p < _SIGNIFICANT):
        outcome = TrendVerdict.too_little
    else:
        outcome = _direction(points, statistic) if p < _SIGNIFICANT else TrendVerdict.steady
    return Trend(name, statistic, p, outcome, points, left_out)


def _pooled(points: Sequence[Point]) -> list[Cell]:
    pools: list[Cell] = []
    count = expected = 0.0
    for point in points:
        count, expected = count + point.corrections, expected + point.expected
        if expected >= _FEWEST_EXPECTED:
            pools.append((count, expected))
            count = expected = 0.0
    return [*pools[:-1], (pools[-1][0] + count, pools[-1][1] + expected)] if pools else []


def _direction(points: Sequence[Point], statistic: float) -> TrendVerdict:
    """A rate rises or falls if a straight line through time accounts for half of the statistic."""
    timed = [(int(point.month[:4]) * 12 + int(point.month[5:]), point) for point in points]
    middle = sum(time * point.expected for time, point in timed) / sum(point.expected for point in points)
    slope = sum((time - middle) * (point.corrections - point.expected) for time, point in timed)
    spread = sum((time - middle) ** 2 * point.expected for time, point in timed)
    if slope**2 < spread * statistic / 2:
        return TrendVerdict.uneven
    return TrendVerdict.rising if slope > 0 else TrendVerdict.falling
