# @story import-specs

"""Kiro's `requirements.md`: each requirement is a story, and each acceptance criterion a scenario."""

import re
from collections.abc import Collection, Sequence

from governance.importers.features import read_features
from governance.importers.markdown import Section, blocks, joined, plain
from governance.importers.model import Batch, SourceText
from governance.importers.prose import (
    CODE,
    ProseSection,
    document_of,
    filled,
    first_paragraph,
    labelled,
    title_of,
    unused,
    unwrapped,
    wish,
)
from governance.importers.spec_files import KIRO_COMPANIONS
from governance.importers.specs import ScenarioDraft, SpecDraft, StoryDraft, folder_name
from governance.importers.steps import ScenarioStep, fields_of

_NUMBERED = re.compile(r"(\D{0,30}?)\d[\d.]*[a-z]?\b[\s:：.–—-]*(.*)")
_LABELS = re.compile(r"user story|objective|acceptance criteria")
_TRIGGERS = {"when": "when", "if": "when", "while": "given", "where": "given", "given": "given"}
_TRIGGER = re.compile(rf"{CODE}|((?i:^(?:when|if|while|where|given)\b)|\b(?:WHEN|IF|WHILE|WHERE)\b|(?<=, )when\b)")
#: What ends the conditions, the surest first.
_RESPONSES = [
    re.compile(f"{CODE}|({pattern})")
    for pattern in (r"(?<![A-Za-z])THEN\b", r"(?<![A-Za-z_])(?=THE\b)", r", then\b", r",(?= [^,]{1,80} (?i:shall)\b)")
]


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    return read_features(sources, _read, KIRO_COMPANIONS)


def _read(source: SourceText) -> SpecDraft:
    document = document_of(source.text)
    name = folder_name(source.name) or "requirements"
    spec = SpecDraft(source.name, name, name)
    used: list[Section] = []
    for section in document.walk():
        heading = _NUMBERED.fullmatch(title_of(section))
        if heading and _is_requirement(section, heading[1]) and not any(section in each.walk() for each in used):
            used.append(section)
            _add_story(spec, filled(heading[2]), section)
    prose = [each for each in document.walk() if each.level == 2 and each.body and each not in used]
    introductions = [each for each in prose if each.key in ("introduction", "overview")] or prose
    if introductions:
        section = introductions[0]
        opening, rest = first_paragraph(section.body)
        if filled(opening) and not set(used).intersection(section.walk()):
            spec.goal = opening
            if rest or section.children:
                spec.left.append(f"the rest of {title_of(section)}")
            used.append(section)
    spec.left += unused(document, used)
    return spec


def _is_requirement(section: Section, word: str) -> bool:
    """Return whether a section is a requirement.

    In another language it is known by its shape: a bold label, and a numbered list under one heading.
    """
    parts = _parts(section)
    if word.strip().lower() == "requirement" or any(_LABELS.fullmatch(part.key) for part in parts):
        return section.level > 1
    return section.body.startswith("**") and any(re.match(r"\d+\. ", part.text) for part in parts[1:])


def _parts(section: Section) -> list[ProseSection]:
    below = [
        ProseSection(title_of(child), joined(each.body for each in (child, *child.walk())))
        for child in section.children
    ]
    return [*labelled(re.sub(r"(?im)^(user story):", r"**\1:**", section.body), _LABELS), *below]


def _add_story(spec: SpecDraft, title: str, section: Section) -> None:
    parts = [part for part in _parts(section) if part.text]
    story_parts = [part for part in parts if part.key in ("user story", "objective")] or parts
    prose, scenarios = "", []
    for part in parts:
        rest = []
        for block in blocks(part.text):
            is_criterion = block.kind == "item" and (block.text[0].isdigit() or part.key == "acceptance criteria")
            if not is_criterion or not block.bare:
                rest.append(block.text)
            elif filled(block.bare):
                scenarios.append(_criterion(unwrapped(block.bare)))
            else:
                spec.dropped["scenarios"] += 1
        if part is story_parts[0]:
            prose = filled(unwrapped(joined(rest)))
        elif rest:
            spec.left.append(f"notes under {part.label or title_of(section)}")
    if not (title or prose or scenarios):
        spec.dropped["stories"] += 1
        return
    fields = wish(prose) or {"want": joined([title, prose]) or scenarios[0].steps["then"][0]}
    spec.stories.append(StoryDraft(title or plain(fields["want"].split("\n")[0]), fields, scenarios))


def _criterion(text: str) -> ScenarioDraft:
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
