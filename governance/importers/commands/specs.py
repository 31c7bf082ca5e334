# @story import-specs

"""Imported stories: which are new, their IDs, and the files that they go to."""

import os
from collections import Counter
from collections.abc import Mapping
from typing import Any

from governance.importers.commands.plan import Plan
from governance.importers.ids import free_id, short
from governance.importers.model import Batch, DraftRecord, ImportNote
from governance.importers.result import Made, Tally
from governance.importers.specs import SpecDraft, StoryDraft, identity
from governance.records.kinds import folder_of
from governance.records.model import Goal, Record, Story, Workspace
from governance.repo.files import read_file
from governance.util.words import plural


class SpecImport:
    """Turns a batch's specs into drafts of new files, and into additions to the files of earlier imports.

    A story is known by its own `source`, wherever it now is, and by its line in its goal's `imported`, which
    outlasts the story: one that a person deleted stays deleted.
    """

    def __init__(self, plan: Plan, workspace: Workspace, batch: Batch, updated: Mapping[str, Record]) -> None:
        """`updated` holds the goals and stories that `--update` has seen to, by their keys in the batch."""
        state = plan.state
        self._plan = plan
        self._updated = updated
        self._repository = plan.repository
        self._records = state.records
        self._workspace = workspace
        self._batch = batch
        self._folder = folder_of("spec", workspace, state.settings)
        self._goals: dict[str, list[Goal]] = {}
        for goal in state.records.goals:
            if source := goal.text("source"):
                self._goals.setdefault(identity(source), []).append(goal)
        self._stories = {identity(story.text("source")): story for story in state.records.stories}
        self._names = Counter(short(story.name) for spec in batch.specs for story in spec.stories)
        self._new, self._old = Counter[str](), Counter[str]()
        self.existing: list[Made] = []
        #: Stories that went into a file that was there already.
        self.added: list[Made] = []
        self.notes: list[ImportNote] = []
        #: The `source` of each new story.
        self.arrived: set[str] = set()

    def run(self, made: Mapping[tuple[str, str], Made]) -> dict[str, Tally]:
        broken = {path: read_file(self._repository, path) or b"" for path in sorted(self._records.broken_files)}
        for spec in self._batch.specs:
            goals = self._goals.get(identity(spec.source)) or self._moved(spec)
            unread = None if goals else made.get(("spec", spec.source))
            holders = [path for path, content in broken.items() if f"{spec.source}#".encode() in content]
            if unread or holders:
                path = unread.path if unread else holders[0]
                self.notes.append(ImportNote(spec.source, f"{path} holds this but cannot be read: see `gov check`"))
                id = goals[0].full_id if goals else spec.name
                self.existing.append(unread or Made(id, path, spec.source))
                self._count(self._old, spec.stories)
            else:
                self._place(spec, goals)
        self._warn_of_foreign_yaml(broken)
        dropped = self._batch.dropped
        return {
            key: Tally(
                read=self._new[key] + self._old[key] + dropped[key],
                created=self._new[key],
                existing=self._old[key],
                left_out=dropped[key],
            )
            for key in ("stories", "scenarios")
        }

    def _moved(self, spec: SpecDraft) -> list[Goal]:
        """Return the goals of a source file that is gone, if it held one of this spec's stories."""
        if isinstance(goal := self._updated.get(spec.source), Goal):
            return [goal]
        lines = {f"{key} {story.digest}" for key, story in spec.keyed().items()}
        for goals in self._goals.values():
            same = any(lines.intersection(goal.texts("imported")) for goal in goals)
            if same and not os.path.exists(os.path.join(self._repository.root, goals[0].text("source"))):
                return goals
        return []

    def _place(self, spec: SpecDraft, goals: list[Goal]) -> None:
        new = self._new_stories(spec, goals)
        self._count(self._new, list(new.values()))
        data: dict[str, list[Any]] = {"stories": [], "scenarios": [], "imported": []}
        for key, story in new.items():
            id = self._free_id(spec, story)
            data["stories"].append(story.story(id, f"{spec.source}#{key}"))
            data["scenarios"] += story.proofs(id)
            data["imported"].append(f"{key} {story.digest}")
        self.arrived |= {story["source"] for story in data["stories"]}
        if new or not spec.stories:
            self.notes += [ImportNote(spec.source, message) for message in _remarks(spec, data)]
        if goals:
            goal = goals[0]
            self.existing.append(Made(goal.full_id, goal.path, spec.source))
            if new:
                for field, values in data.items():
                    self._plan.append(goal, field, values)
                self.added += [Made(story["id"], goal.path, story["source"]) for story in data["stories"]]
        elif new:
            fields = {"goal": spec.goal, "date": spec.date, **data}
            self._batch.drafts.append(
                DraftRecord("spec", spec.source, spec.name, {k: v for k, v in fields.items() if v})
            )
        elif spec.stories:
            key = f"{spec.source}#{next(iter(spec.keyed()))}"
            first = self._updated.get(key) or self._stories[identity(key)]
            self.existing.append(Made(first.full_id, first.path, spec.source))

    def _new_stories(self, spec: SpecDraft, goals: list[Goal]) -> dict[str, StoryDraft]:
        stories = spec.keyed()
        imported = {}
        for goal in goals:
            for entry in goal.texts("imported"):
                key, _, digest = entry.partition(" ")
                imported[key] = digest
        # An update finds for itself which of the stories that still have a record were retitled.
        followed = {record.text("source").rpartition("#")[2] for record in self._updated.values()}
        retitled = Counter(digest for key, digest in imported.items() if key not in stories and key not in followed)
        new = {}
        for key, story in stories.items():
            source = f"{spec.source}#{key}"
            if source in self._updated or key in imported or identity(source) in self._stories:
                if source not in self._updated and imported.get(key, story.digest) != story.digest:
                    message = f"`{key}` has changed since it was imported: its record is left as it is"
                    self.notes.append(ImportNote(spec.source, message))
            elif retitled[story.digest]:
                retitled[story.digest] -= 1
            else:
                new[key] = story
                continue
            self._count(self._old, [story])
        return new

    def _free_id(self, spec: SpecDraft, story: StoryDraft) -> str:
        """Return an unused ID from the story's name. If other stories share that, the feature's name comes first."""
        name, feature = short(story.name), short(spec.name, 30)
        if not name or ((self._names[name] > 1 or self._is_taken(name)) and not name.startswith(feature)):
            name = f"{feature} {short(story.name, 59 - len(feature))}"
        elif name == short(spec.name) and self._names[name] > 1:
            folder = short(os.path.basename(os.path.dirname(spec.source)), 30)
            if folder not in name and folder != "features":
                name = f"{folder} {name}"
        id = free_id(name, "story", self._is_taken)
        self._plan.new_ids.add((self._workspace.name, "story", id.casefold()))
        return id

    def _is_taken(self, id: str) -> bool:
        records = self._records
        found = records.find(Story, id, self._workspace) or records.maybe_broken(Story, id, self._workspace)
        return bool(found) or (self._workspace.name, "story", id.casefold()) in self._plan.new_ids

    def _count(self, counts: Counter[str], stories: list[StoryDraft]) -> None:
        counts.update(stories=len(stories), scenarios=sum(len(story.scenarios) for story in stories))

    def _warn_of_foreign_yaml(self, broken: Mapping[str, bytes]) -> None:
        """Add a note for each of the other tool's YAML files that lies in the folder where records go."""
        message = "it is read as a record: set `records: gov` in gov.yaml, and move the records there"
        for spec in self._batch.specs:
            if not spec.source.startswith(f"{self._folder}/"):
                continue
            folder = f"{os.path.dirname(spec.source)}/"
            for path, content in broken.items():
                if path.startswith(folder) and b"stories:" not in content:
                    self.notes.append(ImportNote(path, message))


def _remarks(spec: SpecDraft, data: Mapping[str, list[Any]]) -> list[str]:
    left = [name if count == 1 else f"{name} (x{count})" for name, count in Counter(spec.left).items()]
    remarks = ["; ".join(left)] if left else []
    counts = [plural(spec.dropped["stories"], "story", "stories"), plural(spec.dropped["scenarios"], "scenario")]
    if spec.dropped:
        remarks.append(f"{' and '.join(counts)} are unfilled or withdrawn")
    if questions := str(data).count("[NEEDS CLARIFICATION"):
        remarks.append(f"{plural(questions, 'open question')} kept as written: search for NEEDS CLARIFICATION")
    return remarks
