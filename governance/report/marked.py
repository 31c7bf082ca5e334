"""What `gov spec link` did."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from governance.artifacts.model import Story


class Marked(NamedTuple):
    story: Story
    path: str
    symbol: str | None
    #: False if the marker was already there.
    written: bool
    #: The open task will make the story active.
    in_task: bool = False
    #: The surface that was named, if one was.
    surface: str | None = None


def marked_json(results: Sequence[Marked]) -> dict[str, Any]:
    return {"links": [item._asdict() | {"story": item.story.full_id} for item in results]}


def marked_text(results: Sequence[Marked]) -> list[str]:
    lines = []
    for item in results:
        name, story = item.symbol or item.surface, item.story.full_id
        what = f"`{name}` in {item.path}" if name else item.path
        lines.append(f"marked {what} for `{story}`" if item.written else f"{what} already serves `{story}`")
    planned = dict.fromkeys(item.story for item in results if item.story.status == "planned" and not item.in_task)
    return lines + [f"`{s.full_id}` is planned: set `status: active` in {s.path} to require its code" for s in planned]
