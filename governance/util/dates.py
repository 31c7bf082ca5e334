"""Dates as people type them."""

import re
import time

_MONTHS = "january february march april may june july august september october november december"
_TIME = r"(?:[Tt ,]+\d\d?:\d\d.*)?"
_NUMBERS = re.compile(rf"([0-9]{{1,4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,4}}){_TIME}")
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")


def iso_date(text: str) -> str | None:
    """Return the date as YYYY-MM-DD. None if it is not a date, or could be two, as 04/05/2026 could."""
    from datetime import date

    readings = set()
    for year, month, day in _candidates(text.strip()):
        try:
            readings.add(date(year, month, day).isoformat())
        except ValueError:
            continue
    return readings.pop() if len(readings) == 1 else None


def _candidates(text: str) -> list[tuple[int, int, int]]:
    """Return each (year, month, day) that the text could mean."""
    match = _NUMBERS.fullmatch(text) or _COMPACT.fullmatch(text)
    if not match:
        return _candidates_with_month_name(text)
    first, second, third = match.groups()
    if len(first) == 4:
        return [(int(first), int(second), int(third))]
    if len(third) == 4:
        return [(int(third), int(first), int(second)), (int(third), int(second), int(first))]
    return []


def _candidates_with_month_name(text: str) -> list[tuple[int, int, int]]:
    months = []
    for word in re.findall(r"[a-z]{3,}", text.lower()):
        for month, name in enumerate(_MONTHS.split(), 1):
            if name.startswith(word):
                months.append(month)
    numbers = sorted(re.findall(r"[0-9]+", text), key=len)
    if len(months) != 1 or len(numbers) != 2:
        return []
    day, year = numbers
    if len(year) != 4:
        return []
    return [(int(year), months[0], int(day))]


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
