"""The results of the `gov spec` commands, as text and JSON."""

import shlex
from collections.abc import Sequence
from typing import Any

from governance.spec.model import Marked, NewStory, Stamped, Written
from governance.util.words import plural


def marked_json(results: Sequence[Marked]) -> dict[str, Any]:
    return {"links": [item._asdict() | {"story": item.story.full_id} for item in results]}


def marked_text(results: Sequence[Marked]) -> list[str]:
    lines = []
    for item in results:
        name, story = item.symbol or item.surface, item.story.full_id
        what = f"`{name}` in {item.path}" if name else item.path
        lines.append(f"marked {what} for `{story}`" if item.written else f"{what} already serves `{story}`")
    for scenario in dict.fromkeys(id for item in results for id in item.untested):
        lines.append(f"`{scenario}` still has no test: name one with `gov spec link {shlex.quote(scenario)} PATH:TEST`")
    planned = dict.fromkeys(item.story for item in results if item.story.status == "planned" and not item.in_task)
    return lines + [f"`{s.full_id}` is planned: set `status: active` in {s.path} to require its code" for s in planned]


def written_text(written: Written, *, is_narrowed: bool) -> list[str]:
    lines = [f"gave a scenario the ID `{written.story}/{id}`" for id in written.new_ids]
    if not written.added:
        return [*lines, f"every {'such ' if is_narrowed else ''}scenario of `{written.story}` has a test already"]
    return [
        *lines,
        f"wrote {plural(len(written.added), 'test')} in {written.path}; each fails until it is filled in",
        *(f"  {written.story}/{id}" for id in written.added),
    ]


def stamped_text(stamped: Stamped) -> str:
    tests = f"tests for {plural(stamped.scenarios, 'scenario')}" if stamped.scenarios else "no scenarios to test"
    state = f"stamped in {stamped.path}" if stamped.changed else "its stamp is up to date"
    return f"story `{stamped.story}` is done, with code and {tests}: {state}"


def new_story_text(story: NewStory) -> list[str]:
    lines = [f"added the {story.status} story `{story.id}` to {story.path}"]
    if not story.has_scenario:
        id = story.id.rpartition(":")[2]
        example = f"`scenarios: [{{story: {id}, given: A CASE, then: ITS OUTCOME}}]`"
        lines.append(f"its scenarios go beside `stories`, as in {example}")
    if story.status == "active":
        lines.append("an active story blocks commits while it has neither code nor an open task")
    lines.append(f"next: build it with `gov task start TITLE --story {story.id}`,")
    lines.append(f"      or mark the code that it has with `gov spec link {story.id} PATH:SYMBOL`")
    return lines
