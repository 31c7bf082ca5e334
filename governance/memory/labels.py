"""The table of `gov memory verify`: how a cell is written, and how the user's labels are read back."""

import csv
import re
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from governance.errors import UsageError
from governance.repo.files import read_given_text
from governance.util.encoding import MAX_TABLE_BYTES

_VERDICTS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
#: A spreadsheet may save 12 as 12.0.
_LINE = re.compile(r"0*(\d*)(?:[.,]0+)?")
_REMEDY = "give a table with the columns `transcript` and `relevant`, and optionally `line` and `slice`"


class Key(NamedTuple):
    """The rows that a label is for. An empty `line` or `slice` stands for every one."""

    transcript: str
    line: str
    slice: str


def read_labels(path: str) -> dict[Key, bool]:
    lines = read_given_text(path, MAX_TABLE_BYTES, _REMEDY).split("\n")
    for (above, line), delimiter in product(enumerate(lines, 1), "\t,;|"):
        header = [name.strip(' "').lower() for name in line.split(delimiter)]
        if {"transcript", "relevant"} <= set(header):
            reader = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True)
            try:
                return _labels(dict(zip(header, map(str.strip, cells), strict=False)) for cells in reader)
            except csv.Error as error:
                raise UsageError(f"{path}:{above + reader.line_num}: {error}", "close the quotation mark") from None
            except UsageError as error:
                raise UsageError(f"{path}:{above + reader.line_num}: {error.message}", error.help) from None
    raise UsageError(f"{path}:1: the table has no header", _REMEDY)


def _labels(rows: Iterable[dict[str, str]]) -> dict[Key, bool]:
    labels: dict[Key, bool] = {}
    for row in (row for row in rows if row.get("relevant")):
        verdict, line = _VERDICTS.get(row["relevant"].lower()), _LINE.fullmatch(row.get("line", ""))
        if verdict is None:
            raise UsageError(f"`{row['relevant']}` is no label", "write yes or no, or leave the cell empty")
        if line is None:
            raise UsageError(f"`{row['line']}` is not a line number", "write a whole number, or leave the cell empty")
        if labels.setdefault(Key(row.get("transcript", ""), line[1], row.get("slice", "")), verdict) != verdict:
            raise UsageError("an earlier row has the opposite label", "remove one of the two")
    return labels


def cell(value: object) -> str:
    """Return a value as one cell of a tab-separated table."""
    if value is None or isinstance(value, bool):
        return {None: "", True: "yes", False: "no"}[value]
    special = r"[\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"
    text = re.sub(special, lambda match: _ESCAPES.get(match[0], f"\\u{ord(match[0]):04x}"), str(value))
    # A spreadsheet would take these for a formula, or for the start of a quoted cell.
    return f"'{text}" if text.startswith(("=", "+", "-", "@", '"', "'")) else text
