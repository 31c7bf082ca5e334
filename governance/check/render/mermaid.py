"""A trace as a Mermaid flowchart in a Markdown fence, to paste in a pull request."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from governance.trace.links import Link
from governance.trace.render.findings import tally
from governance.trace.result import Trace
from governance.trace.standing import SCENARIO_STATES, STORY_STATES, ScenarioStatus, StoryStatus, story_statuses
from governance.util.terminal import escape_controls
from governance.util.words import clipped, plural

#: Mermaid refuses a chart of more than 500 edges or 50,000 characters.
_MAX_BOXES = 50
_MAX_BOXES_OF_ALL = 400
_MAX_CHARACTERS = 45_000
_WIDTH = 80
_TONES = {"failing": "bad", "gap": "bad", "stale": "bad", "untested": "warn", "unreported": "warn", "passed": "good"}
_STROKES = {"bad": "#d1453b", "warn": "#c98a00", "good": "#2e9160"}
# Besides punctuation: Mermaid takes any line with `direction LR` in it for a statement, and `www.` for a link.
_SYNTAX = re.compile(r"[^\w ,./'-]|_|(?<=direction) |(?<=www)\.", re.IGNORECASE)
# Mermaid 11 looks for formulas, line breaks, icons and its own placeholders even after it has decoded the numbers.
_DECODED_SYNTAX = re.compile(r"(?<=\$)(?=\$)|(?<=\\)(?=n)|(?<=:)(?=fa-)|(?<=ﬂ)(?=°)|(?<=¶)(?=ß)")


class Box(NamedTuple):
    heading: str
    text: str = ""
    state: str = ""
    children: Sequence["Box"] = ()
    name: str = ""
    verdict: str = ""


# @story mermaid
def render(trace: Trace, everything: bool) -> str:
    urgency = list(STORY_STATES)
    stories = sorted(story_statuses(trace), key=lambda status: urgency.index(status.state))
    max_boxes = _MAX_BOXES_OF_ALL if everything else _MAX_BOXES
    footer = f"gov trace: {tally(trace.findings)}"
    boxes = _detailed_boxes(stories, max_boxes)
    if boxes is None:
        boxes = _longest_outline(stories, max_boxes)
        footer += ". Only stories are drawn; `--story ID` draws one with its scenarios, code and tests."
    chart = _chart(boxes or [Box("No stories")])
    return f"```mermaid\n{chart}\n```\n\n{footer}"


def _fits(boxes: Sequence[Box], max_boxes: int) -> bool:
    return _size(boxes) <= max_boxes and len(_chart(boxes).encode()) <= _MAX_CHARACTERS


def _detailed_boxes(stories: Sequence[StoryStatus], max_boxes: int) -> list[Box] | None:
    """Return every story with as much under it as fits, or None if even a little does not."""
    if len(stories) >= max_boxes:
        return None
    for limit in (max_boxes, 20, 8, 3):
        boxes = _goals([(status, _details(status, limit)) for status in stories])
        if _fits(boxes, max_boxes):
            return boxes
    return None


def _longest_outline(stories: Sequence[StoryStatus], max_boxes: int) -> list[Box]:
    """Return the outline with the most stories that fits, found by bisection."""
    counts = range(1, min(max_boxes, len(stories)) + 1)
    fitting_count = bisect_left(counts, True, key=lambda count: not _fits(_outline(stories, count), max_boxes))
    return _outline(stories, fitting_count)


def _outline(stories: Sequence[StoryStatus], count: int) -> list[Box]:
    """Return the first stories with nothing under them, and a count of the rest."""
    rest = Counter(STORY_STATES[each.state].lower() for each in stories[count:])
    states = ", ".join(f"{number:,} {state}" for state, number in rest.items())
    more = [Box(f"and {plural(rest.total(), 'more story', 'more stories')}", states)] if rest else []
    return _goals([(status, ()) for status in stories[:count]]) + more


def _goals(stories: Sequence[tuple[StoryStatus, Sequence[Box]]]) -> list[Box]:
    goals: dict[tuple[str, int, str], list[Box]] = {}
    for status, children in stories:
        story = status.story
        box = Box(
            "Story",
            story.text("want"),
            state=status.state,
            children=children,
            name=story.full_id,
            verdict=STORY_STATES[status.state],
        )
        goals.setdefault((story.path, story.document, story.goal), []).append(box)
    return [Box("Goal", goal or path, children=boxes) for (path, _, goal), boxes in goals.items()]


def _details(status: StoryStatus, limit: int) -> list[Box]:
    urgency = list(SCENARIO_STATES)
    scenarios = sorted(status.scenarios, key=lambda each: urgency.index(each.state))
    return [
        *_first([_scenario(each, limit) for each in scenarios], limit, "scenario"),
        *_first([_link("Code", link) for link in status.code], limit, "code link"),
        *_first([_link("Test", link) for link in status.tests], limit, "test"),
    ]


def _scenario(status: ScenarioStatus, limit: int) -> Box:
    scenario, state = status.scenario, status.state
    tests = _first([_link("Test", link) for link in status.tests], max(1, limit // 4), "test")
    _, _, name = scenario.id.partition("/")
    outcome = ", and ".join(scenario.texts("then"))
    return Box("Scenario", outcome, state=state, children=tests, name=name, verdict=SCENARIO_STATES[state])


def _link(kind: str, link: Link) -> Box:
    return Box(kind, link.path, name=link.symbol or "")


def _first(boxes: Sequence[Box], limit: int, what: str) -> list[Box]:
    """Return up to `limit` boxes, and one that counts the rest."""
    rest = len(boxes) - limit
    if rest <= 0:
        return list(boxes)
    return [*boxes[:limit], Box(f"and {plural(rest, f'more {what}')}")]


def _size(boxes: Sequence[Box]) -> int:
    return sum(1 + _size(box.children) for box in boxes)


def _chart(boxes: Sequence[Box]) -> str:
    nodes: list[str] = []
    toned: dict[str, list[str]] = {}

    def add(box: Box, parent: str | None) -> None:
        name = f"n{len(nodes)}"
        edge = f"{parent} --> " if parent else ""
        nodes.append(f'  {edge}{name}["{_label(box)}"]')
        if box.state in _TONES:
            toned.setdefault(_TONES[box.state], []).append(name)
        for child in box.children:
            add(child, name)

    for box in boxes:
        add(box, parent=None)
    styles = (
        f"  classDef {tone} stroke:{_STROKES[tone]},stroke-width:3px\n  class {','.join(names)} {tone}"
        for tone, names in toned.items()
    )
    return "\n".join(["flowchart LR", *nodes, *styles])


def _label(box: Box) -> str:
    heading = box.heading
    if box.name:
        heading += f": {_text(box.name)}"
    lines = [f"<b>{heading}</b>", _text(box.text)]
    if box.verdict:
        lines.append(f"<b>{box.verdict}</b>")
    return "<br>".join(filter(None, lines))


def _text(text: str) -> str:
    """Return text for a label. Whatever Mermaid, Markdown or HTML might act on becomes a character's number."""
    parted = _DECODED_SYNTAX.sub("\N{ZERO WIDTH SPACE}", clipped(escape_controls(text), _WIDTH))
    return _SYNTAX.sub(lambda found: f"#{ord(found.group())};", parted)
