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
    for section in ([each for each in prose if each.key in ("introduction", "overview")] or prose)[:1]:
        opening, rest = first_paragraph(section.body)
        if filled(opening) and not set(used).intersection(section.walk()):
            spec.goal = opening
            spec.left += [f"the rest of {title_of(section)}"] if rest or section.children else []
            used.append(section)
    spec.left += unused(document, used)
    return spec


def _is_requirement(section: Section, word: str) -> bool:
    """In another language it is known by its shape: a bold label, and a numbered list under one heading."""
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
    told = next((part for part in parts if part.key in ("user story", "objective")), parts[0] if parts else None)
    prose, scenarios = "", []
    for part in parts:
        rest = []
        for block in blocks(part.text):
            numbered = block.kind == "item" and block.text[0].isdigit()
            if not (block.bare and (numbered or (block.kind == "item" and part.key == "acceptance criteria"))):
                rest.append(block.text)
            elif filled(block.bare):
                scenarios.append(_criterion(unwrapped(block.bare)))
            else:
                spec.dropped["scenarios"] += 1
        if part is told:
            prose = filled(unwrapped(joined(rest)))
        elif rest:
            spec.left.append(f"notes under {part.label or title_of(section)}")
    if not (title or prose or scenarios):
        spec.dropped["stories"] += 1
        return
    fields = wish(prose) or {"want": joined([title, prose]) or scenarios[0].steps["then"][0]}
    spec.stories.append(StoryDraft(title or plain(fields["want"].split("\n")[0]), fields, scenarios))


def _criterion(text: str) -> ScenarioDraft:
    """An EARS sentence: WHILE and WHERE give `given`, WHEN and IF give `when`, and the response is `then`."""
    text = re.sub(r"\*\*(WHEN|IF|WHILE|WHERE|GIVEN|THEN|THE|SHALL|AND)\*\*", r"\1", text, flags=re.I)
    ends = (found for pattern in _RESPONSES for found in pattern.finditer(text) if found[1] is not None)
    end = next(ends, None)
    marks = [found for found in _TRIGGER.finditer(text[: end.start()]) if found[1]] if end else []
    steps = [ScenarioStep("then", "", text)]
    if end and marks and marks[0].start() == 0 and text[end.end() :].strip():
        stops = [*(mark.start() for mark in marks[1:]), end.start()]
        conditions = [
            ScenarioStep(_TRIGGERS[mark[1].lower()], "", text[mark.end() : stop].strip(" ,").removesuffix(" AND"))
            for mark, stop in zip(marks, stops, strict=True)
        ]
        steps = [
            *sorted(conditions, key=lambda step: step.field),
            ScenarioStep("then", "", text[end.end() :].strip(" ,")),
        ]
    action = re.split(r"(?i)\bshall\b", steps[-1].text, maxsplit=1)[-1]
    return ScenarioDraft(plain(action or text), fields_of(steps))
