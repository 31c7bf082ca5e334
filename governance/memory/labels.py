"""Relevance labels for `gov memory verify`: its own table, with the last column filled in."""

import contextlib
import csv
import io
from typing import NamedTuple

from governance.errors import UsageError
from governance.repo.files import read_given_text
from governance.util.encoding import MAX_TABLE_BYTES

_VERDICTS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_REMEDY = "give a table with the columns `transcript` and `relevant`, and optionally `line` and `slice`"


class Key(NamedTuple):
    """The rows that a label is for. An empty `line` or `slice` stands for every one."""

    transcript: str
    line: str
    slice: str


def read_labels(path: str) -> dict[Key, bool]:
    lines = read_given_text(path, MAX_TABLE_BYTES, _REMEDY).split("\n")
    for start, line in enumerate(lines):
        for delimiter in "\t,;|":
            header = [name.strip(' "').lower() for name in line.split(delimiter)]
            if {"transcript", "relevant"} <= set(header):
                return _labels(path, header, "\n".join(lines[start + 1 :]), delimiter, start + 1)
    raise UsageError(f"{path}:1: the table has no header", _REMEDY)


def _labels(path: str, header: list[str], body: str, delimiter: str, above: int) -> dict[Key, bool]:
    labels: dict[Key, bool] = {}
    reader = csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            row = dict(zip(header, (cell.strip() for cell in cells), strict=False))
            typed = row.get("relevant", "")
            if not typed:
                continue
            where, verdict = f"{path}:{above + reader.line_num}", _VERDICTS.get(typed.lower())
            if verdict is None:
                raise UsageError(f"{where}: `{typed}` is no label", "write yes or no, or leave the cell empty")
            row["line"] = _line(row.get("line", ""), where)
            key = Key(*(row.get(name, "") for name in Key._fields))
            if labels.setdefault(key, verdict) != verdict:
                raise UsageError(f"{where}: an earlier row has the opposite label", "remove one of the two")
    except csv.Error as error:
        raise UsageError(f"{path}:{above + reader.line_num}: {error}", "close the quotation mark") from None
    return labels


def _line(typed: str, where: str) -> str:
    """Return a line number in its plain form, since a spreadsheet may save 12 as 12.0."""
    with contextlib.suppress(ValueError):
        number = float(typed)
        if number.is_integer():
            return str(int(number))
    if typed:
        raise UsageError(f"{where}: `{typed}` is not a line number", "write a whole number, or leave the cell empty")
    return ""
