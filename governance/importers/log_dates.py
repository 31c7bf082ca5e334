"""The dates of a log. `04/05/2026` is read in the order that the log's other dates prove."""

import re

from governance.errors import Refused
from governance.importers.model import SourceText
from governance.util.dates import iso_date

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR_LAST = re.compile(r"\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b")
_DATE = (
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?P<date>\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d?/\d\d?/\d\d|20\d\d[01]\d[0-3]\d"
    rf"|{_MONTH} {_DAY},? \d{{4}}|{_DAY}\.?[ -]{_MONTH},?[ -]\d{{4}})"
    r"(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d| ?[AP]M| UTC)?)?(?!\d)"
)
_GAP = r"[\s:|,.\-\u2013\u2014]*"
_OPENS = re.compile(rf"(?P<mark>[*_`]*)[\[(]?(?:date: ?)?{_DATE}[\])]?:?(?P<shut>(?P=mark))?{_GAP}", re.IGNORECASE)
_CLOSES = re.compile(rf"[*_]*[\[(]{_DATE}[\])][*_.]*$", re.IGNORECASE)
_ANYWHERE = re.compile(rf"[\[(]?\b{_DATE}[\])]?", re.IGNORECASE)


class Dates:
    def __init__(self, source: SourceText) -> None:
        self._name = source.name
        #: True if a date proves that the day comes first, and False if one proves that the month does.
        self._day_first: set[bool] = set()
        for first, second, _year in _YEAR_LAST.findall(source.text):
            first_is_day, second_is_day = int(first) > 12, int(second) > 12
            if first_is_day != second_is_day:
                self._day_first.add(first_is_day)

    def split(self, text: str, line: int, *, anywhere: bool = False) -> tuple[str, str]:
        """Return the date that opens or closes a text, or else the empty string, and the rest of the text."""
        if found := _OPENS.match(text):
            unclosed_emphasis = "" if found["shut"] else found["mark"]
            return self._read(found["date"], line), unclosed_emphasis + text[found.end() :]
        pattern = _ANYWHERE if anywhere else _CLOSES
        if found := pattern.search(text):
            rest = f"{text[: found.start()].rstrip()} {text[found.end() :].lstrip()}"
            return self._read(found["date"], line), rest.strip(" :,-\u2013\u2014")
        return "", text

    def _read(self, written: str, line: int) -> str:
        date = iso_date(written)
        year_last = _YEAR_LAST.fullmatch(written)
        if not date and year_last and len(self._day_first) == 1:
            first, second, year = year_last.groups()
            day, month = (first, second) if True in self._day_first else (second, first)
            date = iso_date(f"{year}-{month}-{day}")
        if not date:
            message = f"{self._name}:{line + 1}: `{written}` is no date, or could be two"
            raise Refused(message, "write it as YYYY-MM-DD; nothing was imported")
        return date
