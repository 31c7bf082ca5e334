"""Steps, however they are written, as `given`, `when` and `then`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from governance.importers.prose import CODE, unwrapped

FIELDS = ("given", "when", "then")
_WORDS = "given|when|then|and|but|or"
_BOLD = rf"(?i:(?:\*\*|__)(?P<bold>(?:{_WORDS})(?: (?:{_WORDS}|if))?):?(?:\*\*|__):?)"
_LOUD = r"(?:^|(?<=[,;.] )|(?<=\n)|(?<=- ))(?P<bare>Given|When|Then|GIVEN|WHEN|THEN|And|AND)\b:?"
_QUIET = r"(?i:(?:^|(?<=[,;] ))(?P<bare>given|when|then)\b)"
_KEYWORDS = [re.compile(f"{CODE}|{pattern}") for pattern in (_BOLD, f"{_BOLD}|{_LOUD}", f"{_BOLD}|{_QUIET}")]


class ScenarioStep(NamedTuple):
    #: One of `FIELDS`, or empty for a step that continues the one before.
    field: str
    keyword: str
    text: str


def fields_of(steps: Iterable[ScenarioStep]) -> dict[str, list[str]]:
    """A step that goes back, as a second When after a Then does, stays in its place and keeps its keyword."""
    fields: dict[str, list[str]] = {}
    reached, last = 0, 0
    for step in steps:
        position = FIELDS.index(step.field) if step.field else last
        keep = position < reached or last < reached == position if step.field else False
        keep = keep or (not step.field and step.keyword.lower() not in ("", "and"))
        reached, last = max(reached, position), position
        if step.text:
            fields.setdefault(FIELDS[reached], []).append(f"{step.keyword} {step.text}" if keep else step.text)
    return fields


def inline_steps(text: str) -> tuple[str, list[ScenarioStep]]:
    """What stands before the first keyword, and the steps. Plain words count only if bold ones give no Then."""
    readings = [_cut(text, keywords) for keywords in _KEYWORDS]
    return next((each for each in readings if any(step.field == "then" for step in each[1])), readings[1])


def _cut(text: str, keywords: re.Pattern[str]) -> tuple[str, list[ScenarioStep]]:
    marks = [found for found in keywords.finditer(text) if found.lastgroup]
    steps = []
    for found, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=False):
        word = found[found.lastgroup or 0].lower()
        steps.append(ScenarioStep(word if word in FIELDS else "", word.capitalize(), _trimmed(text[found.end() : end])))
    return _trimmed(text[: marks[0].start()] if marks else text), steps


def _trimmed(text: str) -> str:
    return unwrapped(re.sub(r"(?:^|\n) *(?:[-*+]|\d+[.)]) *\Z", "", text)).strip(",; ")
