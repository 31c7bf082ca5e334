"""The list of `gov curate`, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from governance.curation.model import Curation, Item
from governance.util.words import plural

_SHOWN = 10


def curation_json(curation: Curation) -> dict[str, Any]:
    return {"items": list(map(item_json, curation.items)), "dismissed": curation.dismissed, "notes": curation.notes}


def item_json(item: Item) -> dict[str, Any]:
    return {
        "kind": item.kind,
        "key": item.key,
        "ids": [record.full_id for record in item.records],
        "records": [{"kind": record.kind, "id": record.full_id, "path": record.path} for record in item.records],
        "message": item.message,
        "help": item.help,
    }


def curation_text(curation: Curation, *, everything: bool = False) -> Iterator[str]:
    items = curation.items
    shown = items if everything else items[:_SHOWN]
    for item in shown:
        yield f"{item.key}: {item.message}"
        yield f"  help: {item.help}".replace("\n", "\n        ")
    if len(items) > len(shown):
        yield f"and {plural(len(items) - len(shown), 'more item')} (`--all` lists them)"
    yield from (f"note: {note}" for note in curation.notes)
    dismissed = f" ({curation.dismissed:,} dismissed)" if curation.dismissed else ""
    if items:
        yield f"{plural(len(items), 'item')}{dismissed}; set one aside with `gov curate --dismiss KEY --reason TEXT`"
    else:
        yield f"nothing to curate{dismissed}"
