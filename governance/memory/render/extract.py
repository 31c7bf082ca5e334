"""The result of `gov memory extract`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from governance.memory.commands.extract import Extracted
from governance.util.words import one_line, plural

_MAX_LISTED = 40
_STORED = ("new", "merged", "unchanged")
_PASSED_OVER = {
    "unknown": ("unknown record", ""),
    "malformed": ("line that is not a JSON object", "lines that are not JSON objects"),
    "cut_off": ("cut-off last line", ""),
    "oversized": ("oversized record", ""),
    "elsewhere": ("event in another repository", "events in another repository"),
    "changed": ("file that is gone or rewritten", "files that are gone or rewritten"),
    "recorded": ("slice that a record holds", "slices that a record holds"),
    "overflow": ("slice beyond a transcript's limit", "slices beyond a transcript's limit"),
}


def extracted_json(extracted: Extracted) -> dict[str, Any]:
    return {
        "files": extracted.files,
        **{name: extracted.counts[name] for name in ("records", *_STORED)},
        "skipped": {name: extracted.counts[name] for name in _PASSED_OVER},
        "slices": [
            {
                **{name: getattr(slice, name) for name in ("id", "type", "text", "workspace")},
                **{"files": dict(slice.files), "source": slice.source._asdict(), "offer": command or None},
            }
            for slice, command in extracted.slices
        ],
        "model": extracted.model,
        "notes": list(extracted.notes),
        "errors": [error.message for error in extracted.errors],
    }


def extracted_text(extracted: Extracted) -> Iterator[str]:
    counts = extracted.counts
    for slice, command in extracted.slices[:_MAX_LISTED]:
        yield f"[{slice.id}] {slice.type}: {one_line(slice.text)}"
        if command:
            yield f"  to record it: {command}"
    if len(extracted.slices) > _MAX_LISTED:
        yield f"... and {len(extracted.slices) - _MAX_LISTED:,} more, which `--format json` lists"
    read = f"Read {plural(counts['records'], 'record')} in {plural(extracted.files, 'transcript')}"
    yield f"{read}: {plural(counts['new'], 'new slice')}, {counts['merged']:,} merged, {counts['unchanged']:,} known."
    yield from passed_over(counts)
    if model := extracted.model:
        yield f"Model: {plural(model['requests'], 'request')}, {model['quoted']} quoted, {model['dropped']} dropped."


def passed_over(counts: Counter[str]) -> Iterator[str]:
    if parts := [plural(counts[name], *words) for name, words in _PASSED_OVER.items() if counts[name]]:
        yield f"Passed over: {', '.join(parts)}."
    if counts["elsewhere"]:
        yield "If this repository was in another folder then, give that folder with `--root`."
