"""Months and amounts as spreadsheets save them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from governance.stats.trends import month_of
from governance.util.dates import iso_date

# How each month's name begins in English, German, French, Spanish, Italian, Portuguese and Dutch.
_NAMES = (
    "jan|jän|ene|gen", "feb|f[eé]v", "mar|mär|mrz|mrt|maa", "apr|avr|abr", "ma[iyg]|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|ao[uû]|ago", "se[pt]", "o[ckt]t|out", "nov", "d[eéi]c|dez",
)  # fmt: skip
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_NUMBERED = (rf"{_YEAR}(?:[-/. ]|-?M)(?P<month>\d\d?)", rf"{_YEAR}(?P<month>\d\d)", rf"(?P<month>\d\d?)[-/. ]{_YEAR}")
_NAMED = (r"(?P<name>[^\W\d]{3,})[-/., ']*(?P<year>\d\d|\d{4})", rf"{_YEAR}[-/. ]*(?P<name>[^\W\d]{{3,}})\.?")
_DAY = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})(?:[T ,]+\d\d?:\d\d.*)?")
_DAY_AND_NAME = re.compile(r"\d\d?[- ]([^\W\d]{3,}[- ]\d\d)")
#: Spreadsheets store a date as the number of days since this one.
_SERIAL_START = date(1899, 12, 30)

_GROUPING = re.compile(r"(?<=\d)[\s'’_](?=\d{3})")
_AMOUNTS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d*)?(?:[eE][-+]?\d\d?)?"
    )
    for mark, group in (".,", ",.")
}


def months_of(cell: str) -> dict[str, str]:
    """Return the month that a cell names, keyed by which part of a date is the day: `first` or `second`."""
    text = re.sub("[‐-―−]", "-", cell)
    if found := _DAY.fullmatch(text):
        first, second, year = map(int, found.groups())
        readings = {"first": _month(year, second), "second": _month(year, first)}
        return {order: month for order, month in readings.items() if month}
    month = _plain_month(text)
    return {"first": month, "second": month} if month else {}


def _plain_month(text: str) -> str | None:
    if match := _DAY_AND_NAME.fullmatch(text):
        text = match[1]
    for pattern in _NUMBERED:
        if match := re.fullmatch(pattern, text):
            return _month(int(match["year"]), int(match["month"]))
    for pattern in _NAMED:
        if match := re.fullmatch(pattern, text):
            return _named_month(int(match["year"]), match["name"])
    if match := re.fullmatch(r"(?P<days>[3-6]\d{4})(?:[.,]0+)?", text):
        serial_date = _SERIAL_START + timedelta(days=int(match["days"]))
        return month_of(serial_date.isoformat())
    day = iso_date(text)
    return month_of(day) if day else None


def _named_month(year: int, name: str) -> str | None:
    for number, pattern in enumerate(_NAMES, start=1):
        if re.match(pattern, name.lower()):
            return _month(year, number)
    return None


def _month(year: int, month: int) -> str | None:
    if not 1 <= month <= 12:
        return None
    if year < 100:
        year += 2000
    return f"{year:04}-{month:02}"


def amounts_of(cell: str) -> dict[str, float]:
    """Return the amount in a cell, keyed by each decimal mark with which it can be read."""
    text = _GROUPING.sub("", cell).strip("$€£¥ ").removeprefix("+")
    if not re.match(r"[.,]?\d", text):
        return {}
    return {mark: _number(text, mark) for mark, pattern in _AMOUNTS.items() if pattern.fullmatch(text)}


def _number(text: str, mark: str) -> float:
    thousands_separator = "," if mark == "." else "."
    return float(text.replace(thousands_separator, "").replace(mark, "."))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return the decimal mark, if the cells show one and not the other."""
    marks: set[str] = set()
    for cell in cells:
        readings = amounts_of(cell)
        if len(readings) == 1:
            marks.update(readings)
    return marks.pop() if len(marks) == 1 else None
