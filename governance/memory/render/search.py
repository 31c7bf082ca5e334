"""Slices, as `gov memory search` and `forget` show them."""

from collections.abc import Iterator, Sequence
from typing import Any

from governance.memory.commands.search import MemorySearch
from governance.memory.slices import Slice
from governance.util.words import clipped, one_line, plural

_MAX_FORGOTTEN_LISTED = 10


def found_json(search: MemorySearch) -> dict[str, Any]:
    results = [
        {"id": slice.id, "score": round(score, 3), "close": close, "type": slice.type, "text": slice.text}
        | {"command": slice.command or None, "paths": list(slice.paths), "workspace": slice.workspace or None}
        | {"source": slice.source._asdict(), "time": slice.time, "files": dict(slice.files)}
        | {"stale": bool(changed), "changed": changed, "offer": offer or None}
        for slice, score, close, changed, offer in search.results
    ]
    return {"mode": search.mode, "results": results}


def found_text(search: MemorySearch) -> Iterator[str]:
    for slice, score, _, changed, offer in search.results:
        yield f"{slice.id}  {slice.type}" + (f"  {score:.2f}" if score else "")
        yield from (f"  {line}" for line in slice.text.splitlines())
        yield f"  from: {one_line(slice.source.transcript)}:{slice.source.line}"
        if changed:
            yield f"  stale: {one_line(', '.join(changed))} changed since"
        if offer:
            yield f"  record it: {offer}"
    if not search.results:
        yield "nothing found"


def forgotten_text(slices: Sequence[Slice]) -> list[str]:
    if not 0 < len(slices) <= _MAX_FORGOTTEN_LISTED:
        return [f"forgot {plural(len(slices), 'slice')}"]
    return [f"forgot {slice.id}: {clipped(slice.text, 90)}" for slice in slices]
