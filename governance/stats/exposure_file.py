"""Reads `--exposure`: a table with a `month` column, and a column for each measure of work."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from governance.errors import UsageError
from governance.repo.files import read_given_text
from governance.stats.cells import amounts_of, decimal_mark, months_of
from governance.stats.trends import Exposure
from governance.util.encoding import MAX_TABLE_BYTES
from governance.util.words import clipped, one_line

_EMPTY = frozenset({"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"})
_SUMMARY = re.compile(r"(?:grand |sub)?totals?\b|sum\b|average\b|mean\b", re.IGNORECASE)
_EXAMPLE = "begin the file with a line like `month,hours`, and go on with `2026-05,161`"
_SMALLEST, _LARGEST = 1e-12, 1e18


class ExposureFile(NamedTuple):
    columns: dict[str, Exposure]
    notes: list[str]


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_exposure(path: str) -> ExposureFile:
    text = read_given_text(path, MAX_TABLE_BYTES, "give the path of a sheet that is saved as CSV")
    return _Table(path, text).read()


class _Table:
    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._notes: list[str] = []
        lines = text.replace("\ufeff", "").rstrip("\x1a").splitlines(keepends=True)
        for self._delimiter in ",;\t|":
            rows = self._split(lines)
            for number, row in enumerate(rows):
                names = [cell.casefold().lstrip("# ") for cell in row.cells]
                if "month" in names and sum(map(bool, names)) > 1:
                    self._header = row
                    self._month_column = names.index("month")
                    self._rows = rows[number + 1 :]
                    return
        raise self._error(1, "no line names a `month` column and another beside it", _EXAMPLE)

    def _error(self, line: int, cause: str, remedy: str) -> UsageError:
        return UsageError(f"{self._path}:{line}: {cause}", remedy)

    def _split(self, lines: Sequence[str]) -> list[_Row]:
        reader = csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True)
        rows, line = [], 1
        try:
            for cells in reader:
                rows.append(_Row(line, [one_line(cell).lstrip("'=").strip('"') for cell in cells]))
                line = reader.line_num + 1
        except csv.Error as error:
            raise self._error(line, str(error), "look for a quotation mark that is not closed") from None
        return [row for row in rows if any(row.cells)]

    def read(self) -> ExposureFile:
        header = self._header
        self._rows = [row for row in self._rows if self._is_data(row)]
        if not self._rows:
            raise self._error(header.line, "no month follows the header", _EXAMPLE)
        months, columns = self._months(), {}
        for column in range(max(len(row.cells) for row in (header, *self._rows))):
            filled = [row for row in self._rows if row.at(column).casefold() not in _EMPTY]
            name = header.at(column)
            if column == self._month_column or (not name and (not filled or column < self._month_column)):
                continue
            if not name:
                cause = f"`{clipped(filled[0].at(column), 40)}` is in a column that has no name"
                raise self._error(filled[0].line, cause, "name it, or put quotes around a number that holds a comma")
            if name in columns:
                raise self._error(header.line, f"two columns are named `{name}`", "rename one")
            if any(amounts_of(row.at(column).lstrip("-")) for row in filled):
                columns[name] = {months[line]: amount for line, amount in self._amounts(column, filled).items()}
            else:
                self._notes.append(f"{self._path}: the column `{name}` holds no number, and is left out")
        if not columns:
            raise self._error(self._rows[0].line, "no column holds a number", "write amounts without their units")
        return ExposureFile(dict(columns), self._notes)

    def _is_data(self, row: _Row) -> bool:
        key = row.at(self._month_column)
        if row.cells == self._header.cells or row.cells[0].startswith("#"):
            return False
        is_remark = sum(map(bool, row.cells)) == 1 and not months_of(key) and re.match(r"[^\W\d]", row.cells[0])
        if is_remark or _SUMMARY.match(key or row.cells[0]):
            self._notes.append(
                f"{self._path}:{row.line}: `{clipped(row.cells[0] or key, 40)}` is not a month; left out"
            )
            return False
        return True

    def _months(self) -> dict[int, str]:
        """Return each line's month. 01/05/2026 is read in the one order that gives each row a month of its own."""
        remedy = "write it like 2026-05"
        cells = {row.line: clipped(row.at(self._month_column), 40) for row in self._rows}
        readings = {row.line: months_of(row.at(self._month_column)) for row in self._rows}
        for line, by_order in readings.items():
            if not by_order:
                cause = f"`{cells[line]}` is not a month" if cells[line] else "no month"
                raise self._error(line, cause, remedy)

        candidates = []
        for order in ("first", "second"):
            if all(order in by_order for by_order in readings.values()):
                candidates.append({line: by_order[order] for line, by_order in readings.items()})
        without_repeats = [months for months in candidates if len(set(months.values())) == len(months)]
        is_ambiguous = len(without_repeats) == 2 and without_repeats[0] != without_repeats[1]
        if not candidates or is_ambiguous:
            line = next(line for line, by_order in readings.items() if by_order.get("first") != by_order.get("second"))
            raise self._error(line, f"it is not clear which part of `{cells[line]}` is the month", remedy)

        months = (without_repeats or candidates)[0]
        first_line: dict[str, int] = {}
        for line, month in months.items():
            if month in first_line:
                raise self._error(line, f"{month} is on line {first_line[month]} too", "give each month one row")
            first_line[month] = line
        return months

    def _amounts(self, column: int, rows: Sequence[_Row]) -> dict[int, float]:
        name = self._header.at(column)
        others = (cell for row in self._rows for at, cell in enumerate(row.cells) if at != self._month_column)
        mark = decimal_mark(row.at(column) for row in rows) or decimal_mark(others)
        if mark is None and self._delimiter == ",":
            mark = "."
        amounts, guessed = {}, []
        for row in rows:
            cell = row.at(column)
            readings = amounts_of(cell)
            amount = readings[mark] if mark in readings else max(readings.values(), default=None)
            if amount is None or not (amount == 0 or _SMALLEST < amount < _LARGEST):
                cause = f"`{clipped(cell, 40)}` is not an amount of `{name}`"
                raise self._error(row.line, cause, "write a number that is not negative, or leave the cell empty")
            if mark is None and len(set(readings.values())) > 1:
                guessed.append(f"{self._path}:{row.line}: `{cell}` is read as {amount:.0f}, and the like of it too")
            amounts[row.line] = amount
        if guessed:
            self._notes.append(f"{guessed[0]}; for fractions, write one with more or fewer decimals")
        return amounts
