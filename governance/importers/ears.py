"""Reads a requirement in the EARS notation, such as `WHEN ... THEN the system SHALL ...`, as a scenario."""

import re

from governance.importers.markdown import plain
from governance.importers.prose import CODE
from governance.importers.specs import ScenarioDraft
from governance.importers.steps import ScenarioStep, fields_of

_TRIGGERS = {"when": "when", "if": "when", "while": "given", "where": "given", "given": "given"}
_TRIGGER = re.compile(rf"{CODE}|((?i:^(?:when|if|while|where|given)\b)|\b(?:WHEN|IF|WHILE|WHERE)\b|(?<=, )when\b)")
#: What ends the conditions, the surest first.
_RESPONSES = [
    re.compile(f"{CODE}|({pattern})")
    for pattern in (r"(?<![A-Za-z])THEN\b", r"(?<![A-Za-z_])(?=THE\b)", r", then\b", r",(?= [^,]{1,80} (?i:shall)\b)")
]


def criterion(text: str) -> ScenarioDraft:
    """Read an EARS sentence: WHILE and WHERE give `given`, WHEN and IF give `when`, and the response is `then`."""
    text = re.sub(r"\*\*(WHEN|IF|WHILE|WHERE|GIVEN|THEN|THE|SHALL|AND)\*\*", r"\1", text, flags=re.I)
    steps = _ears_steps(text) or [ScenarioStep("then", keyword="", text=text)]
    action = re.split(r"(?i)\bshall\b", steps[-1].text, maxsplit=1)[-1]
    return ScenarioDraft(plain(action or text), fields_of(steps))


def _ears_steps(text: str) -> list[ScenarioStep]:
    """Return a sentence's conditions and its response, or nothing if it lacks either."""
    end = _end_of_conditions(text)
    if end is None:
        return []
    triggers = [match for match in _TRIGGER.finditer(text[: end.start()]) if match[1]]
    response = text[end.end() :]
    if not triggers or triggers[0].start() > 0 or not response.strip():
        return []
    stops = [*(trigger.start() for trigger in triggers[1:]), end.start()]
    conditions = []
    for trigger, stop in zip(triggers, stops, strict=True):
        condition = text[trigger.end() : stop].strip(" ,").removesuffix(" AND")
        conditions.append(ScenarioStep(_TRIGGERS[trigger[1].lower()], keyword="", text=condition))
    conditions.sort(key=lambda step: step.field)
    return [*conditions, ScenarioStep("then", keyword="", text=response.strip(" ,"))]


def _end_of_conditions(text: str) -> re.Match[str] | None:
    for pattern in _RESPONSES:
        for match in pattern.finditer(text):
            if match[1] is not None:  # Otherwise it matched code.
                return match
    return None
