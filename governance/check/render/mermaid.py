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
_MAX_BOXES, _MAX_BOXES_OF_ALL, _MAX_CHARACTERS = 50, 400, 45_000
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
    stories = sorted(story_statuses(trace), key=lambda each: urgency.index(each.state))
    most = _MAX_BOXES_OF_ALL if everything else _MAX_BOXES

    def fits(boxes: Sequence[Box]) -> bool:
        return _size(boxes) <= most and len(_chart(boxes).encode()) <= _MAX_CHARACTERS

    lengths = (most, 20, 8, 3) if len(stories) < most else ()
    detailed = (_goals([(standing, _details(standing, length)) for standing in stories]) for length in lengths)
    boxes, note = next(filter(fits, detailed), None), ""
    if boxes is None:
        counts = range(1, min(most, len(stories)) + 1)
        boxes = _outline(stories, bisect_left(counts, True, key=lambda count: not fits(_outline(stories, count))))
        note = ". Only stories are drawn; `--story ID` draws one with its scenarios, code and tests."
    return f"```mermaid\n{_chart(boxes or [Box('No stories')])}\n```\n\ngov trace: {tally(trace.findings)}{note}"


def _outline(stories: Sequence[StoryStatus], count: int) -> list[Box]:
    """The first stories with nothing under them, and a count of the rest."""
    rest = Counter(STORY_STATES[each.state].lower() for each in stories[count:])
    states = ", ".join(f"{number:,} {state}" for state, number in rest.items())
    more = [Box(f"and {plural(rest.total(), 'more story', 'more stories')}", states)] if rest else []
    return _goals([(standing, ()) for standing in stories[:count]]) + more


def _goals(stories: Sequence[tuple[StoryStatus, Sequence[Box]]]) -> list[Box]:
    goals: dict[tuple[str, int, str], list[Box]] = {}
    for (story, state, *_), children in stories:
        box = Box("Story", story.text("want"), state, children, story.full_id, STORY_STATES[state])
        goals.setdefault((story.path, story.document, story.goal), []).append(box)
    return [Box("Goal", goal or path, children=boxes) for (path, _, goal), boxes in goals.items()]


def _details(standing: StoryStatus, most: int) -> list[Box]:
    urgency = list(SCENARIO_STATES)
    scenarios = sorted(standing.scenarios, key=lambda each: urgency.index(each.state))
    return [
        *_first([_scenario(each, most) for each in scenarios], most, "scenario"),
        *_first([_link("Code", link) for link in standing.code], most, "code link"),
        *_first([_link("Test", link) for link in standing.tests], most, "test"),
    ]


def _scenario(standing: ScenarioStatus, most: int) -> Box:
    scenario, state = standing.scenario, standing.state
    tests = _first([_link("Test", link) for link in standing.tests], max(1, most // 4), "test")
    name = scenario.id.partition("/")[2]
    return Box("Scenario", ", and ".join(scenario.texts("then")), state, tests, name, SCENARIO_STATES[state])


def _link(kind: str, link: Link) -> Box:
    return Box(kind, link.path, name=link.symbol or "")


def _first(boxes: Sequence[Box], most: int, what: str) -> list[Box]:
    rest = len(boxes) - most
    return [*boxes[:most], Box(f"and {plural(rest, f'more {what}')}")] if rest > 0 else list(boxes)


def _size(boxes: Sequence[Box]) -> int:
    return sum(1 + _size(box.children) for box in boxes)


def _chart(boxes: Sequence[Box]) -> str:
    nodes: list[str] = []
    toned: dict[str, list[str]] = {}

    def add(box: Box, parent: str) -> None:
        name = f"n{len(nodes)}"
        heading = box.heading + (box.name and f": {_text(box.name)}")
        label = "<br>".join(
            filter(None, (f"<b>{heading}</b>", _text(box.text), box.verdict and f"<b>{box.verdict}</b>"))
        )
        nodes.append(f'  {parent and f"{parent} --> "}{name}["{label}"]')
        if tone := _TONES.get(box.state):
            toned.setdefault(tone, []).append(name)
        for child in box.children:
            add(child, name)

    for box in boxes:
        add(box, "")
    styles = (
        f"  classDef {tone} stroke:{_STROKES[tone]},stroke-width:3px\n  class {','.join(names)} {tone}"
        for tone, names in toned.items()
    )
    return "\n".join(["flowchart LR", *nodes, *styles])


def _text(text: str) -> str:
    """Whatever Mermaid, Markdown or HTML might act on is written as a character's number."""
    parted = _DECODED_SYNTAX.sub("\N{ZERO WIDTH SPACE}", clipped(escape_controls(text), _WIDTH))
    return _SYNTAX.sub(lambda found: f"#{ord(found.group())};", parted)
