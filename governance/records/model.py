"""Records as the rest of gov sees them. Their data has passed its schema, and is in canonical form."""

import marshal
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from governance.repo.globs import globs

Place = tuple[str, int, int]


class Workspace(NamedTuple):
    """A folder with records of its own. The root has an empty name and an empty folder."""

    name: str = ""
    folder: str = ""

    def holds(self, path: str) -> bool:
        return not self.folder or f"{path}/".startswith(f"{self.folder}/")

    def full_id(self, id: str) -> str:
        return f"{self.name}:{id}" if self.name else id


ROOT = Workspace()


class Record:
    kind: ClassVar[str]

    def __init__(
        self,
        id: str,
        workspace: Workspace,
        path: str,
        data: Mapping[str, Any],
        places: Mapping[str, tuple[int, int]] | bytes,
        document: int = 0,
        pointer: str = "",
    ) -> None:
        self.id = id
        self.workspace = workspace
        #: The file that holds the record.
        self.path = path
        self.data = data
        # Most runs never ask for a place, so those from the cache stay packed until one does.
        self._places = places
        #: Where the record is in its file: which document, and where in that ("stories/2").
        self.document = document
        self.pointer = pointer
        #: The ID with its workspace, as JSON gives it: `shop:faq-public`.
        self.full_id = workspace.full_id(id)

    @property
    def places(self) -> Mapping[str, tuple[int, int]]:
        """The line and column of the record ("") and of its values ("status", "detect/1/bad")."""
        if isinstance(self._places, bytes):
            unpacked: Mapping[str, tuple[int, int]] = marshal.loads(self._places)
            self._places = unpacked
        return self._places

    @property
    def content(self) -> tuple[Any, ...]:
        """The constructor's arguments after the workspace, as plain values."""
        return self.path, self.data, self._places, self.document, self.pointer

    def place(self, field: str = "") -> Place:
        return (self.path, *(self.places.get(field) or self.places[""]))

    def text(self, field: str) -> str:
        """Return a text field, or the empty string."""
        return str(self.data.get(field, "")).strip()

    def texts(self, field: str) -> tuple[str, ...]:
        """Return a field that is a string or a list of strings, as a tuple."""
        value = self.data.get(field, ())
        return (value,) if isinstance(value, str) else tuple(value)

    @property
    def paths(self) -> tuple[str, ...]:
        return self.texts("paths")

    def applies_to(self, path: str) -> bool:
        """Return whether a file is within the record's `paths`, or within its workspace if it has none."""
        paths = self.paths
        return globs(paths, self.workspace.folder).matches(path) if paths else self.workspace.holds(path)


class Goal(Record):
    """A spec's own fields. Nothing refers to a goal, so two may share an ID."""

    kind = "goal"


class _WithStatus(Record):
    @property
    def status(self) -> str:
        status: str = self.data.get("status", "active")
        return status


class Story(_WithStatus):
    kind = "story"
    goal = ""


class Scenario(Record):
    """Its `id` is `story/scenario`, or `story/#1` for the story's first scenario if that has no ID."""

    kind = "scenario"
    #: None if the scenario names no story.
    story: Story | None = None


class WrongPattern(NamedTuple):
    approach: str
    seemed_right: str = ""
    why_wrong: str = ""


class Decision(_WithStatus):
    kind = "decision"

    @property
    def living(self) -> bool:
        return self.status in ("active", "rejected")

    @property
    def wrong_patterns(self) -> list[WrongPattern]:
        """The wrong pattern as a list. Plain text is one approach."""
        value = self.data.get("wrong_pattern") or []
        items = [value] if isinstance(value, str) else value
        parts = [{"approach": item} if isinstance(item, str) else item for item in items]
        return [WrongPattern(*(part.get(key, "").strip() for key in WrongPattern._fields)) for part in parts]


class Rule(Record):
    kind = "rule"

    @property
    def strength(self) -> str:
        """The record's own `kind`: rule, guideline or smell."""
        return self.text("kind") or "rule"


class Lesson(Record):
    kind = "lesson"
