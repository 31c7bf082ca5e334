"""Splits one file into its records, as plain values that depend only on its content and can be cached."""

import marshal
import re
from typing import Any

from governance.records.kinds import ID_HELP, is_id, schema_of
from governance.util.encoding import NotText, decode
from governance.util.words import truncate
from governance.yamlio.reading import MAX_BYTES, YamlDocument, YamlError, read

#: A line, a column, a cause, a remedy and the field at fault.
Fault = tuple[int, int, str, str, str]
#: A record's kind, data, marshalled places, document, pointer and faults.
RecordRow = tuple[str, dict[str, Any], bytes, int, str, list[Fault]]
#: A file's entries and, if it may hold records that are not among them, its words.
Contents = tuple[list[RecordRow], list[str]]

_PARTS = {"stories": "story", "scenarios": "scenario"}


def contents_of(content: bytes, kind: str) -> Contents:
    own = "goal" if kind == "spec" else kind
    try:
        documents = read(content, schema_of(kind))
    except YamlError as error:
        fault = (error.line, error.column, error.message, error.help, "")
        return [(own, {}, marshal.dumps({"": (1, 1)}), 0, "", [fault])], _words(content)
    entries = [entry for number, document in enumerate(documents) for entry in _split(document, number, own)]
    return entries, _words(content) if any(map(_may_hide_an_id, entries)) else []


def _split(document: YamlDocument, number: int, own: str) -> list[RecordRow]:
    top = dict(document.data) if isinstance(document.data, dict) else {}
    parts = {"": (own, top)}
    for key, kind in _PARTS.items() if own == "goal" else ():
        items = top.pop(key, None)
        for position, item in enumerate(items if isinstance(items, list) else ()):
            parts[f"{key}/{position}"] = (kind, item if isinstance(item, dict) else {})

    def owner(pointer: str) -> tuple[str, str]:
        head = "/".join(pointer.split("/", 2)[:2])
        return (head, pointer[len(head) + 1 :]) if head in parts else ("", pointer)

    places: dict[str, dict[str, tuple[int, int]]] = {head: {} for head in parts}
    faults: dict[str, list[Fault]] = {head: [] for head in parts}
    for pointer in document.nodes:
        head, field = owner(pointer)
        places[head][field] = document.place(pointer)
    for problem in document.problems:
        head, field = owner(problem.pointer)
        faults[head].append((*problem[:4], field))
    for head, (_, data) in parts.items():
        # A pattern that editors understand too cannot tell letters from symbols beyond ASCII.
        id = data.get("id")
        if isinstance(id, str) and not is_id(id) and not any(fault[4] == "id" for fault in faults[head]):
            faults[head].append((*places[head]["id"], f"`{truncate(id)}` is not a valid ID", ID_HELP, "id"))
    return [
        (kind, data, marshal.dumps(places[head]), number, head, faults[head]) for head, (kind, data) in parts.items()
    ]


def _may_hide_an_id(entry: RecordRow) -> bool:
    """Whether a fault such as a misspelt `id` or `stories` key may have kept a record out of sight."""
    kind, data, _, _, _, faults = entry
    fields = {fault[4] for fault in faults}
    if kind == "goal":
        return bool(fields & {"", "?", *_PARTS})
    return bool(fields & {"id", "story"} or ("id" not in data and (fields & {"", "?"})))


def _words(content: bytes) -> list[str]:
    try:
        text = decode(content[: 4 * MAX_BYTES]).raw
    except NotText:
        return []
    return sorted({word.rstrip(".") for word in re.findall(r"\w[\w.-]*", text.casefold())})
