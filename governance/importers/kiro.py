# @story import-specs

"""Kiro's `requirements.md`: each requirement is a story, and each acceptance criterion a scenario."""

import re
from collections.abc import Collection, Sequence
from itertools import chain

from governance.importers.ears import criterion
from governance.importers.features import file_name, read_features
from governance.importers.kiro_bugfix import read_bugfix
from governance.importers.markdown import Section, blocks, joined, plain
from governance.importers.model import Batch, SourceText
from governance.importers.prose import (
    ProseSection,
    document_of,
    filled,
    first_paragraph,
    is_template,
    labelled,
    title_of,
    unused,
    unwrapped,
    wish,
)
from governance.importers.spec_files import KIRO_COMPANIONS
from governance.importers.specs import SpecDraft, StoryDraft, folder_name

_NUMBERED = re.compile(r"(\D{0,30}?)\d[\d.]*[a-z]?\b[\s:：.–—-]*(.*)")
_LABELS = re.compile(r"user story|objective|acceptance criteria")


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    return read_features(sources, _read, KIRO_COMPANIONS)


def _read(source: SourceText) -> SpecDraft:
    if file_name(source.name) == "bugfix.md":
        return read_bugfix(source)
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
                scenarios.append(criterion(unwrapped(block.bare)))
            else:
                spec.dropped["scenarios"] += 1
        if part is story_parts[0]:
            prose = filled(unwrapped(joined(rest)))
        elif rest:
            spec.left.append(f"notes under {part.label or title_of(section)}")
    wish_text = joined(part.text for part in story_parts[:1])
    criteria = [" ".join(chain(*scenario.steps.values())) for scenario in scenarios]
    if not (title or prose or scenarios) or is_template(title, wish_text, criteria):
        spec.dropped.update(stories=1, scenarios=len(scenarios))
        return
    fields = wish(prose) or {"want": joined([title, prose]) or scenarios[0].steps["then"][0]}
    spec.stories.append(StoryDraft(title or plain(fields["want"].split("\n")[0]), fields, scenarios))
