"""Goals, stories and scenarios as an importer reads them. They have names, and no IDs yet."""

import hashlib
import json
import posixpath
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from governance.importers.ids import free_id, short
from governance.util.words import words_of


@dataclass
class ScenarioDraft:
    name: str
    steps: dict[str, list[str]]
    tags: list[str] = field(default_factory=list)


@dataclass
class StoryDraft:
    name: str
    #: `as`, `want` and `so_that`.
    fields: dict[str, str]
    scenarios: list[ScenarioDraft] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        """A hash of the scenarios' words, or of the story's if it has no scenarios."""
        texts = []
        for scenario in self.scenarios:
            for steps in scenario.steps.values():
                texts += steps
        words = [words_of(unicodedata.normalize("NFC", text)) for text in texts or self.fields.values()]
        return hashlib.sha256(json.dumps(words).encode()).hexdigest()[:8]

    def story(self, id: str, source: str) -> dict[str, Any]:
        return {"id": id, **self.fields, "status": "planned", **_tags(self.tags), "source": source}

    def proofs(self, story: str) -> list[dict[str, Any]]:
        records: dict[str, dict[str, Any]] = {}
        for scenario in self.scenarios:
            id = free_id(short(scenario.name), "scenario", records.__contains__)
            steps = {key: each[0] if len(each) == 1 else each for key, each in scenario.steps.items()}
            records[id] = {"story": story, "id": id, **steps, **_tags(scenario.tags)}
        return list(records.values())


@dataclass
class SpecDraft:
    source: str
    name: str
    goal: str
    stories: list[StoryDraft] = field(default_factory=list)
    date: str = ""
    #: What found no field, by name.
    left: list[str] = field(default_factory=list)
    #: How many "stories" and "scenarios" were read and give no record.
    dropped: Counter[str] = field(default_factory=Counter)
    #: If the file is a change to another spec: the names of the stories that it replaces, and that it removes.
    modified: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    #: The old name for each new one.
    renamed: dict[str, str] = field(default_factory=dict)

    def keyed(self) -> dict[str, StoryDraft]:
        """Return the stories by the keys that a later import knows them by. Numbers shift, so keys come from names."""
        found: dict[str, StoryDraft] = {}
        for story in self.stories:
            found[free_id(story.name, "story", found.__contains__)] = story
        return found


def key_of(name: str) -> str:
    """Return the key of the first story with a name."""
    return free_id(name, "story", lambda key: False)


def identity(source: str) -> str:
    """Return the key by which a source is known across imports.

    OpenSpec moves a change's requirements into the capability's own spec, where they are the same stories.
    """
    return re.sub(r"(^|/)openspec/changes/(?:archive/)?[^/]+/specs/", r"\1openspec/specs/", source)


def folder_name(source: str) -> str:
    """Return the name of a file's folder, without the number or the time that opens it."""
    return re.sub(r"^(?:\d{8}-\d{6}|\d{3,})[-_]", "", posixpath.basename(posixpath.dirname(source)))


def _tags(tags: list[str]) -> dict[str, list[str]]:
    return {"tags": list(dict.fromkeys(tags))} if tags else {}
