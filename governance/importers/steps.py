"""Steps, however they are written, as `given`, `when` and `then`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from governance.importers.prose import CODE, unwrapped

FIELDS = ("given", "when", "then")
_WORDS = "given|when|then|and|but|or"
_BOLD = rf"(?i:(?:\*\*|__)(?P<bold>(?:{_WORDS})(?: (?:{_WORDS}|if))?):?(?:\*\*|__):?)"
_CAPITALISED = r"(?:^|(?<=[,;.] )|(?<=\n)|(?<=- ))(?P<bare>Given|When|Then|GIVEN|WHEN|THEN|And|AND)\b:?"
_PLAIN = r"(?i:(?:^|(?<=[,;] ))(?P<bare>given|when|then)\b)"
_BOLD_KEYWORDS = re.compile(f"{CODE}|{_BOLD}")
_CAPITALISED_KEYWORDS = re.compile(f"{CODE}|{_BOLD}|{_CAPITALISED}")
_PLAIN_KEYWORDS = re.compile(f"{CODE}|{_BOLD}|{_PLAIN}")


class ScenarioStep(NamedTuple):
    #: One of `FIELDS`, or empty for a step that continues the one before.
    field: str
    keyword: str
    text: str


def fields_of(steps: Iterable[ScenarioStep]) -> dict[str, list[str]]:
    """Group the steps' texts by field.

    A step that goes back, as a second When after a Then does, stays in its place and keeps its keyword.
    """
    fields: dict[str, list[str]] = {}
    furthest = previous = 0
    for step in steps:
        if step.field:
            position = FIELDS.index(step.field)
            goes_back = position < furthest
            returns = previous < furthest and position == furthest
            keeps_keyword = goes_back or returns
        else:
            position = previous
            keeps_keyword = step.keyword.lower() not in ("", "and")
        furthest = max(furthest, position)
        previous = position
        if step.text:
            text = f"{step.keyword} {step.text}" if keeps_keyword else step.text
            fields.setdefault(FIELDS[furthest], []).append(text)
    return fields


def inline_steps(text: str) -> tuple[str, list[ScenarioStep]]:
    """Return the text before the first keyword, and the steps. Plain words count only if bold ones give no Then."""
    for keywords in (_BOLD_KEYWORDS, _CAPITALISED_KEYWORDS, _PLAIN_KEYWORDS):
        opening, steps = _cut(text, keywords)
        if any(step.field == "then" for step in steps):
            return opening, steps
    return _cut(text, _CAPITALISED_KEYWORDS)


def _cut(text: str, keywords: re.Pattern[str]) -> tuple[str, list[ScenarioStep]]:
    marks = [found for found in keywords.finditer(text) if found.lastgroup]
    steps = []
    for found, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=False):
        word = found[found.lastgroup or 0].lower()
        field = word if word in FIELDS else ""
        steps.append(ScenarioStep(field, word.capitalize(), _trimmed(text[found.end() : end])))
    opening = text[: marks[0].start()] if marks else text
    return _trimmed(opening), steps


def _trimmed(text: str) -> str:
    return unwrapped(re.sub(r"(?:^|\n) *(?:[-*+]|\d+[.)]) *\Z", "", text)).strip(",; ")
