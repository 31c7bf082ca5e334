# @story import-specs

"""Kiro's `bugfix.md`: one story, whose scenarios are the expected behaviour and what must stay as it is."""

import re

from governance.importers.ears import criterion
from governance.importers.markdown import Section, joined
from governance.importers.model import SourceText
from governance.importers.prose import document_of, filled, first_paragraph, unused, unwrapped
from governance.importers.specs import SpecDraft, StoryDraft, folder_name

#: `2.1 WHEN ...`, as a paragraph or as an item of a list.
_CLAUSE = re.compile(r"^ {0,3}(?:(?:[-*+] +)?\**(?P<part>\d+)\.\d+[a-z]?\**[.:)]?\**|\d+[.)]|[-*+]) +", re.MULTILINE)
_END_OF_CLAUSE = re.compile(r"\n\n(?![ \t]|[-*+] |```)")
_EXPECTED, _UNCHANGED = "2", "3"
_TITLES = {_EXPECTED: r"\b(?:expected|correct|desired) behaviou?r", _UNCHANGED: r"\b(?:unchanged|preserved|regression)"}
_DEFECT = r"\b(?:current behaviou?r|defect)"


def read_bugfix(source: SourceText) -> SpecDraft:
    document = document_of(source.text)
    name = folder_name(source.name) or "bugfix"
    title = name.replace("-", " ")
    spec = SpecDraft(source.name, name, title)
    story = StoryDraft(name, {"want": title}, tags=["bugfix"])
    used: list[Section] = []
    for section in document.walk():
        part = _part_of(section)
        if not part or any(section in each.walk() for each in used):
            continue
        used.append(section)
        for text in _clauses(joined(each.body for each in (section, *section.walk()))):
            if not filled(text):
                spec.dropped["scenarios"] += 1
                continue
            scenario = criterion(text)
            scenario.tags = ["regression"] if part == _UNCHANGED else []
            story.scenarios.append(scenario)
    introduction = next((section for section in document.walk() if section.key == "introduction"), None)
    if introduction and (opening := filled(first_paragraph(introduction.body)[0])):
        # The introduction describes the bug, which nobody wants.
        story.fields["want"] = f"a fix for this bug: {opening}"
        used.append(introduction)
    spec.left += unused(document, used)
    if story.scenarios:
        spec.stories.append(story)
    elif spec.dropped:
        spec.dropped["stories"] += 1
    return spec


def _part_of(section: Section) -> str | None:
    """Return the number of the part that a section is, if it states what is wanted.

    A translated heading is known by its clauses' numbers.
    """
    if section.level == 1:
        return None
    for part, title in _TITLES.items():
        if re.search(title, section.key) and not re.search(_DEFECT, section.key):
            return part
    numbers = {match["part"] for match in _CLAUSE.finditer(section.body) if match["part"]}
    is_translated = not section.title.isascii() or "SHALL" in section.body
    if len(numbers) == 1 and numbers <= _TITLES.keys() and is_translated and not re.search(_DEFECT, section.key):
        return numbers.pop()
    return None


def _clauses(text: str) -> list[str]:
    """Return each clause on one line. If any is numbered like `2.1`, a plain bullet is part of the one above it."""
    starts = list(_CLAUSE.finditer(text))
    starts = [start for start in starts if start["part"]] or starts
    ends = [*(start.start() for start in starts[1:]), len(text)]
    clauses = (text[start.end() : end] for start, end in zip(starts, ends, strict=False))
    return [unwrapped(_END_OF_CLAUSE.split(clause)[0]) for clause in clauses]
