"""Dates as people type them."""

import re
import time

_MONTHS = "january february march april may june july august september october november december"
_TIME = r"(?:[Tt ,]+\d\d?:\d\d.*)?"
_NUMBERS = re.compile(rf"([0-9]{{1,4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,4}}){_TIME}")
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")


def iso_date(text: str) -> str | None:
    """The date as YYYY-MM-DD. None if it is no date, or could be two, as 04/05/2026 could."""
    from datetime import date

    readings = set()
    for year, month, day in _candidates(text.strip()):
        try:
            readings.add(date(year, month, day).isoformat())
        except ValueError:
            continue
    return readings.pop() if len(readings) == 1 else None


def _candidates(text: str) -> list[tuple[int, int, int]]:
    if found := _NUMBERS.fullmatch(text) or _COMPACT.fullmatch(text):
        first, second, third = map(int, found.groups())
        if len(found[1]) == 4:
            return [(first, second, third)]
        return [(third, first, second), (third, second, first)] if len(found[3]) == 4 else []
    words = re.findall(r"[a-z]{3,}", text.lower())
    months = [n for n, name in enumerate(_MONTHS.split(), 1) for word in words if name.startswith(word)]
    numbers = sorted(re.findall(r"[0-9]+", text), key=len)
    if len(months) == 1 and len(numbers) == 2 and len(numbers[1]) == 4:
        return [(int(numbers[1]), months[0], int(numbers[0]))]
    return []


def today() -> str:
    import datetime

    return datetime.date.today().isoformat()


def duration(seconds: float) -> str:
    for size, unit in ((86400, "d"), (3600, "h"), (60, "min")):
        if seconds >= size:
            return f"{seconds / size:.1f} {unit}".replace(".0 ", " ")
    return f"{seconds:.0f} s"


def timestamp() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
