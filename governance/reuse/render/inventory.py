"""The results of `gov inventory` and `gov trace --suggest`, as text, JSON and Markdown."""

import shlex
from collections.abc import Callable, Iterator
from typing import Any

from governance.records.model import Story
from governance.reuse.model import Candidate, Inventory, InventoryEntry, Suggestions
from governance.reuse.symbols import Symbol
from governance.util.markdown import span
from governance.util.terminal import escape_controls
from governance.util.words import one_line, plural

#: Opens a saved inventory. Only a file that has it is ever replaced.
STAMP = "<!-- gov inventory, version 1 -->"

_STORIES_SHOWN = 3


def inventory_json(inventory: Inventory, written: str | None) -> dict[str, Any]:
    results = [
        _entry_json(entry) | {"score": round(entry.score, 4), "close": entry.close, "relevant": entry.relevant}
        for entry in inventory.results
    ]
    around = {
        "shared": list(map(_entry_json, inventory.shared)),
        "neighbours": list(map(_entry_json, inventory.neighbours)),
    }
    return {"mode": inventory.mode, "results": results, **around, "written": written, "notes": inventory.notes}


def _symbol_json(symbol: Symbol) -> dict[str, Any]:
    return {key: getattr(symbol, key) for key in ("id", "path", "line", "symbol", "kind", "signature", "summary")}


def _entry_json(entry: InventoryEntry) -> dict[str, Any]:
    return _symbol_json(entry.symbol) | {"used_by": entry.used_by, "stories": list(entry.stories)}


def inventory_text(inventory: Inventory, written: str | None) -> Iterator[str]:
    for entry in inventory.results:
        symbol = entry.symbol
        yield f"{symbol.path}:{symbol.line} {symbol.symbol} ({'; '.join(_remarks(entry))})"
        yield from (f"  {text}" for text in (symbol.signature, symbol.summary) if text)
    if inventory.neighbours and not written:
        yield "\nbeside the given paths:"
        yield from (f"  {e.symbol.path}:{e.symbol.line} {e.symbol.signature}" for e in inventory.neighbours)
    if not inventory.results:
        yield "no definition has any of these words: try others for the same thing"
    elif any(entry.close for entry in inventory.results):
        yield "\nthis may exist already: use or extend a close match before you write another"
    if written:
        yield f"wrote {written}"


def _remarks(entry: InventoryEntry, quote: Callable[[str], str] = str) -> Iterator[str]:
    if entry.close:
        yield "close match"
    if entry.used_by:
        whose = "" if entry.symbol.symbol == entry.symbol.unit else "its class is "
        yield f"{whose}used by {plural(entry.used_by, 'other file')}"
    else:
        yield "used by no other file"
    if stories := entry.stories:
        more = f" and {len(stories) - _STORIES_SHOWN} more" if len(stories) > _STORIES_SHOWN else ""
        yield f"serves {', '.join(map(quote, stories[:_STORIES_SHOWN]))}{more}"


def inventory_markdown(inventory: Inventory) -> str:
    lines = [
        STAMP,
        "# Existing symbols",
        "",
        f"For {span(inventory.need)}. Use or extend these before you write another.",
    ]
    best = [_bullet(entry) for entry in inventory.results] or ["No definition has these words."]
    lines += ["", "## Best matches", "", *best]
    for title, entries in (("Beside the given paths", inventory.neighbours), ("Shared helpers", inventory.shared)):
        if entries:
            lines += ["", f"## {title}", "", *map(_bullet, entries)]
    return escape_controls("\n".join(lines)) + "\n"


def _bullet(entry: InventoryEntry) -> str:
    symbol = entry.symbol
    head = f"- {span(symbol.symbol)} at {span(f'{symbol.path}:{symbol.line}')} ({'; '.join(_remarks(entry, span))})"
    return "\n".join((head, *(f"  - {span(text)}" for text in (symbol.signature, symbol.summary) if text)))


def suggestions_json(suggestions: Suggestions) -> dict[str, Any]:
    stories = [
        {"story": story.full_id, "candidates": [_candidate_json(story, candidate) for candidate in candidates]}
        for story, candidates in suggestions.stories
    ]
    return {"suggestions": stories, "suggestion_mode": suggestions.mode}


def _candidate_json(story: Story, candidate: Candidate) -> dict[str, Any]:
    own = {"surface": candidate.surface, "score": round(candidate.score, 4), "command": _command(story, candidate)}
    return _symbol_json(candidate.symbol) | own


def suggestions_text(suggestions: Suggestions) -> Iterator[str]:
    if not suggestions.stories:
        yield "\nno story lacks code, so there is nothing to suggest"
    for story, candidates in suggestions.stories:
        yield f"\n`{story.full_id}` may be served by:" if candidates else f"\nno code looks like `{story.full_id}`"
        for candidate in candidates:
            is_named = candidate.surface in (None, candidate.target)
            remark = "" if is_named else f"  # {one_line(candidate.surface or '')}"
            yield f"  {_command(story, candidate)}{remark}"


def _command(story: Story, candidate: Candidate) -> str:
    target = candidate.target
    return shlex.join(["gov", "spec", "link", story.full_id, f"./{target}" if target.startswith("-") else target])
