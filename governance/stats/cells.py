"""Months and amounts as spreadsheets save them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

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
_SERIAL_START = date(1899, 12, 30)

_GROUPING = re.compile(r"(?<=\d)[\s'’_](?=\d{3})")
_AMOUNTS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d*)?(?:[eE][-+]?\d\d?)?"
    )
    for mark, group in (".,", ",.")
}


def months_of(cell: str) -> dict[str, str]:
    """The month that a cell names, by which part of a date is taken for the day: `first` or `second`."""
    text = re.sub("[‐-―−]", "-", cell)
    if found := _DAY.fullmatch(text):
        first, second, year = map(int, found.groups())
        readings = {"first": _month(year, second), "second": _month(year, first)}
        return {order: month for order, month in readings.items() if month}
    month = _plain_month(text)
    return {"first": month, "second": month} if month else {}


def _plain_month(text: str) -> str | None:
    text = dated[1] if (dated := _DAY_AND_NAME.fullmatch(text)) else text
    for pattern in _NUMBERED:
        if found := re.fullmatch(pattern, text):
            return _month(int(found["year"]), int(found["month"]))
    for pattern in _NAMED:
        if found := re.fullmatch(pattern, text):
            numbers = (n for n, name in enumerate(_NAMES, 1) if re.match(name, found["name"].lower()))
            return _month(int(found["year"]), next(numbers, 0))
    if re.fullmatch(r"[3-6]\d{4}(?:[.,]0+)?", text):
        return (_SERIAL_START + timedelta(int(text[:5]))).isoformat()[:7]
    return (iso_date(text) or "")[:7] or None


def _month(year: int, month: int) -> str | None:
    return f"{year + 2000 if year < 100 else year:04}-{month:02}" if 1 <= month <= 12 else None


def amounts_of(cell: str) -> dict[str, float]:
    """The amount in a cell, by each decimal mark with which it can be read."""
    text = _GROUPING.sub("", cell).strip("$€£¥ ").removeprefix("+")
    if not re.match(r"[.,]?\d", text):
        return {}
    return {
        mark: float(text.replace("," if mark == "." else ".", "").replace(",", "."))
        for mark, pattern in _AMOUNTS.items()
        if pattern.fullmatch(text)
    }


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark, if the cells show one and not the other."""
    shown = {mark for readings in map(amounts_of, cells) if len(readings) == 1 for mark in readings}
    return shown.pop() if len(shown) == 1 else None
