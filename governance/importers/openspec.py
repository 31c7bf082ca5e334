# @story import-specs

"""OpenSpec's capabilities: each requirement is a story."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from governance.importers.features import add_spec, file_name
from governance.importers.markdown import Section, joined, plain
from governance.importers.model import Batch, ImportNote, SourceText
from governance.importers.prose import document_of, filled, first_paragraph, title_of, unused, unwrapped
from governance.importers.spec_files import change_folder
from governance.importers.specs import ScenarioDraft, SpecDraft, StoryDraft, folder_name
from governance.importers.steps import fields_of, inline_steps
from governance.util.words import plural, slug

_REQUIREMENT = re.compile(r"requirement\s*[:：]\s*(.*)", re.I)
_RENAME = re.compile(r"FROM\W*Requirement:\s*(.+?)`?\s*\n\W*TO\W*Requirement:\s*(.+?)`?\s*$", re.I | re.M)
_LISTED_REQUIREMENT = re.compile(r"^[-*+] +[`#\s]*Requirement:\s*(.+?)`?\s*$", re.I | re.M)


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    """Read the capabilities. A change is a proposal or history, so it is read only if it is all that was given."""
    batch = Batch()
    changes = [change_folder(source.name) for source in sources]
    passed: Counter[str] = Counter()
    for source, change in zip(sources, changes, strict=True):
        if change and len(set(changes)) > 1:
            passed[re.sub(r"(?<=/changes/archive)/[^/]+$", "", change)] += 1
        elif change and file_name(source.name) != "spec.md":
            batch.skipped.append(ImportNote(source.name, "not a file of requirements"))
        else:
            add_spec(batch, read_capability(source))
    for folder, count in passed.items():
        why = "history" if folder.endswith("/archive") else "a proposed change: name its folder to import it"
        batch.skipped.append(ImportNote(folder, f"{plural(count, 'file')} of {why}"))
    return batch


def read_capability(source: SourceText) -> SpecDraft:
    """Return a capability's requirements, or what a change does to them."""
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
    operations: dict[Section, str] = {}
    for part in document.walk():
        if operation := re.fullmatch(r"(modified|removed|renamed) requirements", part.key):
            operations |= dict.fromkeys((part, *part.walk()), operation[1])
    for section in document.walk():
        operation_name = operations.get(section)
        heading = _REQUIREMENT.fullmatch(title_of(section))
        if operation_name == "renamed":
            for old, new in _RENAME.findall(section.body):
                spec.renamed[_story_name(spec, plain(new))] = _story_name(spec, plain(old))
        elif operation_name == "removed":
            titles = [heading[1]] if heading else _LISTED_REQUIREMENT.findall(section.body)
            for title in map(plain, titles):
                spec.removed.append(_story_name(spec, title))
                spec.dropped["stories"] += 1
                spec.left.append(f"the removal of {title}")
        elif heading:
            _add_story(spec, heading[1], section)
            if operation_name == "modified":
                spec.modified.append(_story_name(spec, heading[1]))
        if heading:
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
        # A template's comments leave only the keywords behind.
        is_blank = bool(steps) and not before and not any(step.text for step in steps)
        if filled(fields["then"][0]) and not is_blank:
            scenarios.append(ScenarioDraft(name, fields))
        else:
            spec.dropped["scenarios"] += 1
    want = joined([filled(title), filled(unwrapped(section.body))])
    if not want and scenarios:
        want = spec.goal
    if want:
        spec.stories.append(StoryDraft(_story_name(spec, title), {"want": want}, scenarios))
    else:
        spec.dropped["stories"] += 1


def _story_name(spec: SpecDraft, title: str) -> str:
    """Return the title, behind its capability's name if it means little alone, as "Error handling" does."""
    is_vague = len(title.split()) < 3 and slug(spec.name) not in slug(title)
    return f"{spec.name} {title}" if is_vague else title
