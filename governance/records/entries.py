"""Splits one file into its records, as plain values that depend only on its content and can be cached.

The rows are plain tuples because `marshal` stores no named ones.
"""

import marshal
import re
from collections.abc import Container
from typing import Any

from governance.records.kinds import ID_HELP, is_id, schema_of
from governance.util.encoding import NotText, decode
from governance.util.words import truncate
from governance.yamlio.reading import MAX_BYTES, YamlDocument, YamlError, read

#: A line, a column, a cause, a remedy and the field at fault.
Fault = tuple[int, int, str, str, str]
#: A record's kind, data, marshalled places, document, pointer and faults.
RecordRow = tuple[str, dict[str, Any], bytes, int, str, list[Fault]]
#: A file's rows; its words, if it may hold records that are not among them; and its lines whose syntax was repaired.
Contents = tuple[list[RecordRow], list[str], list[int]]

#: The lists of a spec, and the kind of record in each.
_PARTS = {"stories": "story", "scenarios": "scenario"}


def contents_of(content: bytes, kind: str) -> Contents:
    top_kind = "goal" if kind == "spec" else kind
    try:
        documents = read(content, schema_of(kind))
    except YamlError as error:
        fault = (error.line, error.column, error.message, error.help, "")
        places = marshal.dumps({"": (1, 1)})
        return [(top_kind, {}, places, 0, "", [fault])], _words(content), []
    rows = []
    for number, document in enumerate(documents):
        rows += _split(document, number, top_kind)
    words = _words(content) if any(map(_may_hide_an_id, rows)) else []
    repaired_lines = documents[0].tree.repaired_lines() if documents else []
    return rows, words, repaired_lines


def _split(document: YamlDocument, number: int, top_kind: str) -> list[RecordRow]:
    parts = _parts(document, top_kind)
    places: dict[str, dict[str, tuple[int, int]]] = {head: {} for head in parts}
    for pointer in document.nodes:
        head, field = _owner(pointer, parts)
        places[head][field] = document.place(pointer)

    faults: dict[str, list[Fault]] = {head: [] for head in parts}
    for problem in document.problems:
        head, field = _owner(problem.pointer, parts)
        faults[head].append((problem.line, problem.column, problem.message, problem.help, field))

    rows = []
    for head, (kind, data) in parts.items():
        # A pattern that editors understand too cannot tell letters from symbols beyond ASCII.
        id = data.get("id")
        if isinstance(id, str) and not is_id(id) and "id" not in _fields(faults[head]):
            line, column = places[head]["id"]
            faults[head].append((line, column, f"`{truncate(id)}` is not a valid ID", ID_HELP, "id"))
        rows.append((kind, data, marshal.dumps(places[head]), number, head, faults[head]))
    return rows


def _parts(document: YamlDocument, top_kind: str) -> dict[str, tuple[str, dict[str, Any]]]:
    """Return the kind and data of each record in a document, by its pointer."""
    top = dict(document.data) if isinstance(document.data, dict) else {}
    parts = {"": (top_kind, top)}
    if top_kind != "goal":
        return parts
    for key, kind in _PARTS.items():
        items = top.pop(key, None)
        if not isinstance(items, list):
            continue
        for position, item in enumerate(items):
            data = item if isinstance(item, dict) else {}
            parts[f"{key}/{position}"] = (kind, data)
    return parts


def _owner(pointer: str, heads: Container[str]) -> tuple[str, str]:
    """Split a pointer into that of the record that holds the value, and the field within that record."""
    key, _, rest = pointer.partition("/")
    position, _, field = rest.partition("/")
    head = f"{key}/{position}"
    if head in heads:
        return head, field
    return "", pointer


def _fields(faults: list[Fault]) -> set[str]:
    return {field for _line, _column, _message, _help, field in faults}


def _may_hide_an_id(row: RecordRow) -> bool:
    """Return whether a fault such as a misspelt `id` or `stories` key may have kept a record out of sight."""
    kind, data, _places, _document, _pointer, faults = row
    fields = _fields(faults)
    # The empty field is the record as a whole, and `?` is an unknown key.
    has_unclear_shape = "" in fields or "?" in fields
    if kind == "goal":
        return has_unclear_shape or not fields.isdisjoint(_PARTS)
    if "id" in fields or "story" in fields:
        return True
    return has_unclear_shape and "id" not in data


def _words(content: bytes) -> list[str]:
    try:
        text = decode(content[: 4 * MAX_BYTES]).raw
    except NotText:
        return []
    return sorted({word.rstrip(".") for word in re.findall(r"\w[\w.-]*", text.casefold())})
