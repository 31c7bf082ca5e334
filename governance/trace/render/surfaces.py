"""The list of surfaces, as text and as JSON."""

from collections.abc import Sequence
from typing import Any

from governance.code.surfaces.model import COMMAND
from governance.trace.render.summary import surfaces_line
from governance.trace.surfaces import ListedSurface, SurfaceTally

_WIDEST_NAME = 60


def surfaces_json(listed: Sequence[ListedSurface]) -> dict[str, Any]:
    return {"surfaces": list(map(surface_json, listed))}


def surface_json(surface: ListedSurface) -> dict[str, Any]:
    return {
        "kind": surface.kind,
        "name": surface.name,
        "path": surface.path,
        "line": surface.line,
        "symbol": surface.symbol,
        "stories": [story.full_id for story in surface.stories],
    }


def surfaces_text(listed: Sequence[ListedSurface], *, is_filtered: bool) -> list[str]:
    if not listed:
        hint = "no surfaces were found: a framework that gov does not know can be described in .gov/frameworks/"
        return ["no surfaces match" if is_filtered else hint]
    width = min(_WIDEST_NAME, max(len(surface.name) for surface in listed))
    kind_width = max(len(COMMAND), *(len(surface.kind) for surface in listed))
    lines = []
    for surface in listed:
        stories = ", ".join(story.full_id for story in surface.stories)
        state = stories or ("unclaimed" if surface.is_unclaimed else "needs no story")
        handler = f"{surface.path}:{surface.line} {surface.symbol or ''}".rstrip()
        lines.append(f"{surface.kind:<{kind_width}} {surface.name:<{width}}  {handler}  [{state}]")
    with_story = sum(bool(surface.stories) for surface in listed)
    unclaimed = sum(surface.is_unclaimed for surface in listed)
    return [*lines, surfaces_line(SurfaceTally(len(listed), with_story, unclaimed))]
