# @story import-specs

"""Checks that an OpenSpec change is to requirements that exist."""

import os

from governance.findings import nearest_choice
from governance.importers.commands.plan import Plan
from governance.importers.model import Batch, ImportNote
from governance.importers.openspec import read_capability
from governance.importers.sources import read_sources
from governance.importers.specs import SpecDraft, identity, key_of
from governance.records.imported import file_of


def check_changes(plan: Plan, batch: Batch) -> list[ImportNote]:
    """Return a note for each requirement that a change alters and its capability lacks. It gives no story."""
    notes = []
    for spec in batch.specs:
        if identity(spec.source) == spec.source or not (spec.modified or spec.removed or spec.renamed):
            continue
        existing = _requirements(plan, spec)
        for story in spec.stories:
            # Until the change is archived, a renamed requirement is known by its old name.
            if story.name in spec.renamed and key_of(story.name) not in existing:
                spec.modified = [name for name in spec.modified if name != story.name]
                story.name = spec.renamed[story.name]
                spec.modified.append(story.name)
        renamed = [old for new, old in spec.renamed.items() if key_of(new) not in existing]
        for verb, names in (("modifies", spec.modified), ("removes", spec.removed), ("renames", renamed)):
            missing = [name for name in names if key_of(name) not in existing]
            for name in missing:
                message = f"it {verb} `{_title(spec, name)}`, {_cause(spec, name, existing)}"
                notes.append(ImportNote(spec.source, message))
        for story in list(spec.stories):
            if story.name in spec.modified and key_of(story.name) not in existing:
                spec.stories.remove(story)
                batch.dropped.update(stories=1, scenarios=len(story.scenarios))
    return notes


def _requirements(plan: Plan, change: SpecDraft) -> dict[str, str]:
    """Return the names of a capability's requirements by key: those in its spec, and those that were imported."""
    capability = identity(change.source)
    names = {}
    for story in plan.state.records.stories:
        source = story.text("source")
        if identity(file_of(source)) == capability:
            key = source.rpartition("#")[2]
            names[key] = key.replace("-", " ")
    path = os.path.join(plan.repository.root, capability)
    if os.path.isfile(path) and not os.path.islink(path):
        sources, _unread = read_sources(plan.repository, path, (".md",))
        names |= {key: story.name for key, story in read_capability(sources[0]).keyed().items()}
    return names


def _title(change: SpecDraft, name: str) -> str:
    """Return a requirement's title as written. A short one has its capability's name in front."""
    return name.removeprefix(f"{change.name} ")


def _cause(change: SpecDraft, name: str, existing: dict[str, str]) -> str:
    if not existing:
        return f"but there is no capability `{change.name}` with requirements: left out"
    nearest = nearest_choice(name, existing.values())
    hint = f"; did you mean `{_title(change, nearest)}`?" if nearest else ""
    return f"which is not a requirement of `{change.name}`: left out{hint}"
