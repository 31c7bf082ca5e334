# @story import-specs

"""OpenSpec's capabilities: each requirement is a story."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from governance.importers.features import add_spec, file_name
from governance.importers.markdown import Section, joined
from governance.importers.model import Batch, ImportNote, SourceText
from governance.importers.prose import document_of, filled, first_paragraph, title_of, unused, unwrapped
from governance.importers.specs import ScenarioDraft, SpecDraft, StoryDraft, folder_name
from governance.importers.steps import fields_of, inline_steps
from governance.util.words import plural, slug

_CHANGE = re.compile(r"(?:^|.*/)openspec/changes/(?:archive/)?[^/]+(?=/)")
_REQUIREMENT = re.compile(r"requirement\s*[:：]\s*(.*)", re.I)


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    """Read the capabilities. A change is a proposal or history, so it is read only if it is all that was given."""
    batch = Batch()
    changes = [_change_folder(source.name) for source in sources]
    passed: Counter[str] = Counter()
    for source, change in zip(sources, changes, strict=True):
        if change and len(set(changes)) > 1:
            passed[re.sub(r"(?<=/changes/archive)/[^/]+$", "", change)] += 1
        elif change and file_name(source.name) != "spec.md":
            batch.skipped.append(ImportNote(source.name, "not a file of requirements"))
        else:
            add_spec(batch, _read(source))
    for folder, count in passed.items():
        why = "history" if folder.endswith("/archive") else "a proposed change: name its folder to import it"
        batch.skipped.append(ImportNote(folder, f"{plural(count, 'file')} of {why}"))
    return batch


def _change_folder(path: str) -> str | None:
    match = _CHANGE.match(path)
    return match.group() if match else None


def _read(source: SourceText) -> SpecDraft:
    document = document_of(source.text)
    nested = re.search(r"openspec/(?:changes/.+/)?specs/(.+)/[^/]+$", source.name)
    name = nested[1] if nested else folder_name(source.name)
    top = next((title_of(section) for section in document.children if section.level == 1), "")
    spec = SpecDraft(source.name, name or top, re.sub(r"(?i) spec(?:ification)?$", "", top) or name)
    used = []
    purpose = next((section for section in document.walk() if section.key == "purpose"), None)
    if purpose:
        used.append(purpose)
        opening, rest = first_paragraph(purpose.body)
        spec.goal = filled(opening) or spec.goal
        if rest or purpose.children:
            spec.left.append("the rest of Purpose")
    gone = [each for each in document.walk() if each.key in ("removed requirements", "renamed requirements")]
    for section in document.walk():
        if heading := _REQUIREMENT.fullmatch(title_of(section)):
            if any(section in each.walk() for each in gone):
                spec.dropped["stories"] += 1
                spec.left.append(f"the removal of {heading[1]}")
            else:
                _add_story(spec, heading[1], section)
            used.append(section)
    spec.left += unused(document, used)
    return spec


def _add_story(spec: SpecDraft, title: str, section: Section) -> None:
    scenarios = []
    for child in section.children:
        name = re.sub(r"(?i)^scenario\s*[:：]\s*", "", title_of(child))
        before, steps = inline_steps(child.content)
        fields = fields_of(steps)
        if "then" not in fields:
            fields = {"then": [child.content or name]}
        elif before:
            fields = {"given": [before, *fields.pop("given", [])], **fields}
        if filled(fields["then"][0]):
            scenarios.append(ScenarioDraft(name, fields))
        else:
            spec.dropped["scenarios"] += 1
    want = joined([filled(title), filled(unwrapped(section.body))])
    if not want and scenarios:
        want = spec.goal
    if want:
        # A name such as "Error handling" means something only beside its capability.
        is_vague = len(title.split()) < 3 and slug(spec.name) not in slug(title)
        spec.stories.append(StoryDraft(f"{spec.name} {title}" if is_vague else title, {"want": want}, scenarios))
    else:
        spec.dropped["stories"] += 1
