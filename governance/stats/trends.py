"""Whether corrections keep a constant rate against a measure of the work done."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from governance.stats.chi_square import Cell, pearson

#: An amount of work for each month, which is written 2026-05.
Exposure = Mapping[str, float]

_SIGNIFICANCE = 0.05
_MIN_CORRECTIONS = 20
_MIN_EXPECTED = 5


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


def month_of(day: str) -> str:
    """Return the month of an ISO date or timestamp, such as 2026-05."""
    return day[: len("YYYY-MM")]


def by_month(days: Sequence[str], exposures: Mapping[str, Exposure], today: str) -> list[Month]:
    """Return the months from the first correction on. Before it, nobody was counting."""
    counts = Counter(month_of(day) for day in days)
    if not counts:
        return []
    first, last = min(counts), max(*counts, month_of(today))
    worked = {month for amounts in exposures.values() for month in amounts if first <= month <= last}
    return [
        Month(month, counts[month], {name: amounts.get(month) for name, amounts in exposures.items()})
        for month in sorted(worked | counts.keys())
    ]


def trend(name: str, months: Sequence[Month]) -> Trend:
    """Test whether corrections keep a constant rate against the exposure of that name."""
    measured = []
    left_out = []
    for month in months:
        amount = month.exposures[name]
        if amount:
            measured.append((month, amount))
        elif month.corrections:
            left_out.append(month.month)
    total = sum(month.corrections for month, _ in measured)
    total_exposure = sum(amount for _, amount in measured)
    points = [
        Point(month.month, month.corrections, exposure=amount, expected=total * amount / total_exposure)
        for month, amount in measured
    ]
    if len(points) < 2 or not total:
        return Trend(name, chi_square=None, p=None, outcome=TrendVerdict.too_little, points=points, left_out=left_out)
    statistic, p = pearson([(point.corrections, point.expected) for point in points])
    is_significant = p < _SIGNIFICANCE
    if total < _MIN_CORRECTIONS or not _holds_when_pooled(points, is_significant):
        outcome = TrendVerdict.too_little
    elif is_significant:
        outcome = _direction(points, statistic)
    else:
        outcome = TrendVerdict.steady
    return Trend(name, chi_square=statistic, p=p, outcome=outcome, points=points, left_out=left_out)


def _holds_when_pooled(points: Sequence[Point], is_significant: bool) -> bool:
    """Return whether the result is the same once thin months are joined to their neighbours.

    The p-value is an approximation that thin months upset.
    """
    pools = _pooled(points)
    if len(pools) < 2:
        return False
    _statistic, p = pearson(pools)
    return (p < _SIGNIFICANCE) == is_significant


def _pooled(points: Sequence[Point]) -> list[Cell]:
    pools: list[Cell] = []
    count = expected = 0.0
    for point in points:
        count, expected = count + point.corrections, expected + point.expected
        if expected >= _MIN_EXPECTED:
            pools.append((count, expected))
            count = expected = 0.0
    if pools:  # The months that are left over join the last pool.
        last_count, last_expected = pools.pop()
        pools.append((last_count + count, last_expected + expected))
    return pools


def _month_number(month: str) -> int:
    year, _, number = month.partition("-")
    return int(year) * 12 + int(number)


def _direction(points: Sequence[Point], statistic: float) -> TrendVerdict:
    """Return rising or falling if a straight line through time accounts for half the statistic, or else uneven."""
    timed = [(_month_number(point.month), point) for point in points]
    middle = sum(time * point.expected for time, point in timed) / sum(point.expected for point in points)
    slope = sum((time - middle) * (point.corrections - point.expected) for time, point in timed)
    spread = sum((time - middle) ** 2 * point.expected for time, point in timed)
    if slope**2 < spread * statistic / 2:
        return TrendVerdict.uneven
    return TrendVerdict.rising if slope > 0 else TrendVerdict.falling
