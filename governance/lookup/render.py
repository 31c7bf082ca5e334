"""Records as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from governance.lookup.model import Listing, Shown, status_of
from governance.records.model import Decision, Record, Rule, Story
from governance.util.words import one_line, plural

_HEADLINES = {"goal": "goal", "story": "want", "scenario": "then", "decision": "question"}
_LISTED_WIDTH = 100


def record_json(record: Record) -> dict[str, Any]:
    """Return a record's own fields, with its full ID and its place. A rule's own `kind` is its `strength`."""
    path, line, _ = record.place()
    result = {"kind": record.kind, "id": record.full_id, "workspace": record.workspace.name or None}
    extra: dict[str, Any] = {"path": path, "line": line}
    if isinstance(record, Story | Decision):
        extra["status"] = record.status
    if isinstance(record, Story):
        extra["goal"] = record.goal
    if isinstance(record, Rule):
        extra["strength"] = record.strength
    return {**result, **extra, **{key: value for key, value in record.data.items() if key not in result}}


def shown_json(shown: Shown) -> dict[str, Any]:
    related = {name: [record_json(each) for each in records] for name, records in shown.related.items()}
    return {**record_json(shown.record), **related}


def shown_text(shown: Shown) -> list[str]:
    lines = _whole(shown.record)
    for name, records in shown.related.items():
        if records and name == "successors":
            lines += ["", f"replaced by {' -> '.join(each.full_id for each in records)}", ""]
            lines += _whole(records[-1])
        elif records:
            lines += ["", f"{name}:", *(f"  {row}" for row in _table(records))]
    return lines


def listing_json(listing: Listing) -> dict[str, Any]:
    records = [record_json(record) for record in listing.records]
    return {"kind": listing.kind, "records": records, "broken_files": list(listing.broken_files)}


def listing_text(listing: Listing) -> list[str]:
    return _table(listing.records) if listing.records else [f"no {listing.plural}"]


def broken_note(listing: Listing) -> str:
    files = plural(len(listing.broken_files), "file has", "files have")
    return f"note: {files} errors, so records may be missing; run `gov check`"


def _whole(record: Record) -> list[str]:
    path, line, _ = record.place()
    label = _label(record)
    title = f"{record.kind} {record.full_id}"
    if label:
        title += f" ({label})"
    lines = [f"{title}  {path}:{line}"]
    fields = {"goal": record.goal} if isinstance(record, Story) and record.goal else {}
    for key, value in record.data.items():
        if key == "recommendation" and label == "rejected":
            fields["refused"] = value
        elif key not in ("id", "status", "kind"):
            fields[key] = value
    return lines + [f"  {line}".rstrip() for line in _outline(fields)]


def _outline(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            lines = list(_outline(inner))
            if len(lines) == 1 and not isinstance(inner, list | dict):
                yield f"{key}: {lines[0]}"
            else:
                yield f"{key}:" if lines else f"{key}: none"
                yield from (f"  {line}" for line in lines)
    elif isinstance(value, list):
        for item in value:
            for number, line in enumerate(_outline(item)):
                yield f"  {line}" if number else f"- {line}"
    else:
        yield from str(value).strip("\n").split("\n")


def _label(record: Record) -> str:
    return record.strength if isinstance(record, Rule) else status_of(record) or ""


def _table(records: Sequence[Record]) -> list[str]:
    id_width = min(40, max(len(record.full_id) for record in records))
    label_width = max(len(_label(record)) for record in records)
    rows = []
    for record in records:
        headline = one_line("; ".join(record.texts(_HEADLINES.get(record.kind, "text"))))
        if len(headline) > _LISTED_WIDTH:
            headline = headline[: _LISTED_WIDTH - len("...")] + "..."
        cells = (record.full_id.ljust(id_width), _label(record).ljust(label_width), headline)
        rows.append("  ".join(cell for cell in cells if cell).rstrip())
    return rows
