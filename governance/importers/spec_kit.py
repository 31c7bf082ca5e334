# @story import-specs

"""Spec Kit's features: `spec.md` gives stories, and `research.md` decisions."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date

from governance.importers.features import file_name, read_features
from governance.importers.markdown import Section, blocks, joined, plain
from governance.importers.model import Batch, SourceText
from governance.importers.prose import (
    ProseSection,
    document_of,
    filled,
    is_placeholder,
    labelled,
    title_of,
    unused,
    unwrapped,
    wish,
)
from governance.importers.research import add_decisions
from governance.importers.spec_files import SPEC_KIT_COMPANIONS
from governance.importers.specs import ScenarioDraft, SpecDraft, StoryDraft, folder_name
from governance.importers.steps import fields_of, inline_steps

_STORY = re.compile(r"(?:\S+ )?(?:(?:user )?story |US-?)(?:\d[\w.]*|[A-Z]\d*)\b[\s:.–—-]*(.*)", re.I)
#: A translated heading keeps the number and the priority.
_TRANSLATED = re.compile(r"(?!Phase|Step)\D{1,30}\d+\s*[:：–—-]\s*(.*[(（][^()]*\bP\d[)）].*)")
_PRIORITY = re.compile(r"\s*[(（][^()（）]*\b(P\d)\b[^()（）]*[)）]")
_ACCEPTANCE = re.compile(r"acceptance(?: scenarios?| criteria| tests?)?|scenarios")
_LABELS = re.compile(rf"why this priority|independent test|{_ACCEPTANCE.pattern}")
_OPENING = re.compile(r"[*_]*(given|when|then|and|but)\b", re.I)
_REQUIREMENT = re.compile(r"(?m)^[-*+] +\W{0,2}(N?FR-[\w.]+)")


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    research = [source for source in sources if file_name(source.name) == "research.md"]
    batch = read_features([source for source in sources if source not in research], _read, SPEC_KIT_COMPANIONS)
    for source in research:
        add_decisions(batch, source)
    return batch


def _read(source: SourceText) -> SpecDraft:
    document = document_of(source.text)
    top = next((section for section in document.children if section.level == 1), None)
    title = ""
    if top:
        title = filled(re.sub(r"(?i)^(?:feature )?spec(?:ification)?(?: \d+)?\s*[:–—]\s*", "", title_of(top)))
    name = folder_name(source.name) or title
    spec = SpecDraft(source.name, name, title or name)
    for part in labelled(top.body if top else "", _LABELS):
        if part.key == "created":
            with suppress(ValueError):
                spec.date = date.fromisoformat(part.text[: len("YYYY-MM-DD")]).isoformat()
        elif part.text and part.key not in ("feature branch", "status"):
            spec.left.append(part.label or "the opening text")
    used = _add_stories(spec, document, _STORY) or _add_stories(spec, document, _TRANSLATED)
    used = used or _add_only_story(spec, document)
    count = len(_REQUIREMENT.findall(source.text))
    for left in unused(document, used):
        spec.left.append(f"{left} ({count})" if count and left.lower() == "requirements" else left)
    return spec


def _add_stories(spec: SpecDraft, document: Section, title: re.Pattern[str]) -> list[Section]:
    used: list[Section] = []
    for section in document.walk():
        heading = title.fullmatch(title_of(section))
        if heading and section.level > 1 and not any(section in each.walk() for each in used):
            used.append(section)
            parts = labelled(section.body, _LABELS)
            parts += [ProseSection(title_of(child), child.content) for child in section.children]
            _add_story(spec, _PRIORITY.split(heading[1])[0].strip(), parts, _PRIORITY.findall(heading[1]))
    return used


def _add_only_story(spec: SpecDraft, document: Section) -> list[Section]:
    """Add the one story of a spec without numbered stories, and return the sections used.

    The first template has one story. A spec with none is one story, whose requirements are its scenarios.
    """
    narrative = [each for each in document.walk() if each.key in ("primary user story", "user story")]
    acceptance = [each for each in document.walk() if _ACCEPTANCE.fullmatch(each.key)]
    acceptance = acceptance or [each for each in document.walk() if _REQUIREMENT.search(each.body)]
    if narrative or acceptance:
        parts = [
            ProseSection("", joined(each.body for each in narrative)),
            *(ProseSection("Acceptance", _bodies(each)) for each in acceptance),
        ]
        _add_story(spec, "", parts, [])
    return narrative + acceptance


def _bodies(section: Section) -> str:
    return section.body if _REQUIREMENT.search(section.body) else joined(e.body for e in (section, *section.walk()))


def _add_story(spec: SpecDraft, title: str, parts: list[ProseSection], tags: list[str]) -> None:
    prose: list[str] = []
    scenarios: list[ScenarioDraft] = []
    why, past_acceptance = "", False
    has_label = any(_ACCEPTANCE.fullmatch(part.key) for part in parts)
    for part in parts:
        if part.key == "why this priority":
            why = filled(unwrapped(part.text))
            continue
        is_acceptance = bool(_ACCEPTANCE.fullmatch(part.key))
        numbered = bool(part.label and not has_label and re.match(r"\d+[.)] ", part.text))
        past_acceptance = past_acceptance or is_acceptance
        texts, rest = _scenario_texts(part.text, is_acceptance or numbered)
        for text in texts:
            scenario = None if is_placeholder(text) else _scenario(text)
            if scenario is None or is_placeholder(scenario.steps["then"][0]):
                spec.dropped["scenarios"] += 1
            else:
                scenarios.append(scenario)
        if not part.label or (not past_acceptance and re.fullmatch(r"as an?|i want(?: to)?|so that", part.key)):
            prose.append(filled(f"{part.label} {unwrapped(rest)}".strip()))
        elif filled(rest):
            spec.left.append(f"notes under {part.label}" if texts else part.label)
    narrative, own = " ".join(prose).strip(), filled(title)
    if not (own or narrative or scenarios):
        spec.dropped["stories"] += 1
        return
    fields = wish(narrative) or {"want": joined([own, narrative]) or joined([spec.goal])}
    if why and fields.setdefault("so_that", why) != why:
        spec.left.append("Why this priority")
    if own:
        name = own
    elif title or tags:
        name = fields["want"].split("\n")[0]
    else:
        name = spec.name
    spec.stories.append(StoryDraft(name, fields, scenarios, tags))


def _scenario_texts(text: str, every_item: bool) -> tuple[list[str], str]:
    """Return the text of each scenario, and the rest. A scenario may have an item for each step."""
    texts: list[str] = []
    rest = []
    for block in blocks(re.sub(r"(?m)^(\d+)[a-z]\. ", r"\n\1. ", text)):
        opening = _OPENING.match(block.bare)
        word = opening[1].lower() if opening else ""
        unfinished = bool(texts) and not _has_outcome(texts[-1])
        if texts and (word in ("then", "and", "but") or (word == "when" and unfinished)):
            texts[-1] += f"\n{block.bare}"
        elif texts and every_item and block.kind == "fence":
            texts[-1] += f"\n{block.text}"
        elif block.bare and ((every_item and block.kind == "item") or (word == "given" and _has_outcome(block.bare))):
            texts.append(block.bare)
        else:
            rest.append(block.text)
    if not texts:
        return [], text
    return texts, joined(rest)


def _has_outcome(text: str) -> bool:
    _name, steps = inline_steps(text)
    return "then" in fields_of(steps)


def _scenario(text: str) -> ScenarioDraft:
    if requirement := re.match(r"\W{0,2}(N?FR-[\w.]+)[*_]*:?[*_]*\s*(\S.*)", text, re.S):
        return ScenarioDraft(requirement[1], {"then": [unwrapped(requirement[2])]})
    name, steps = inline_steps(text)
    fields = fields_of(steps)
    if "then" not in fields:
        return ScenarioDraft(plain(text), {"then": [unwrapped(text)]})
    if len(name.split()) > 6:
        fields = {"given": [name, *fields.pop("given", [])], **fields}
        name = ""
    return ScenarioDraft(plain(name or fields["then"][0]), fields)
