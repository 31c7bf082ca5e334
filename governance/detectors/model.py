"""A detector as its record gives it, the plan for running it, and what it finds."""

from typing import Any, NamedTuple

from governance.detectors.languages import extensions_named
from governance.records.model import Decision, Place, Rule
from governance.records.records import Records
from governance.repo.cache import key_of

#: What a regex's match inside a comment does.
BLOCK, WARN, IGNORE = "block", "warn", "ignore"
_PROSE = (".md", ".markdown", ".mdc", ".rst", ".adoc")


class Detector:
    def __init__(self, record: Decision | Rule, position: int) -> None:
        data = record.data["detect"][position]
        self.record = record
        self.position = position
        self.language: str = data.get("language", "").strip().lower()
        self.pattern: str = data.get("pattern", "").strip()
        # A YAML block ends in a line feed that nobody means to match.
        self.regex: str = data.get("regex", "").rstrip("\n")
        self.bad, self.good = _texts(data.get("bad", ())), _texts(data.get("good", ()))
        #: Names all that decides what it finds in a text.
        self.key = key_of(self.language, self.pattern, self.regex, self.bad, self.good)
        #: The same, with the files that it looks at.
        self.scan_key = f"{self.key} {record.workspace.folder} {record.paths}"
        #: Empty for every text file.
        self.extensions = extensions_named(self.language)

    @property
    def living(self) -> bool:
        return isinstance(self.record, Rule) or self.record.living

    def with_examples(self, bad: tuple[str, ...]) -> "Detector":
        """Return a copy that has only these examples, to be tried on them."""
        from copy import copy

        other = copy(self)
        other.bad, other.good = bad, ()
        return other

    def applies_to(self, path: str, extension: str) -> bool:
        return (not self.extensions or extension in self.extensions) and self.record.applies_to(path)

    def strays_into_prose(self, path: str) -> bool:
        """Return whether a path is a document that the detector is not aimed at. It may only name the mistake."""
        if self.language or not path.endswith(_PROSE):
            return False
        return not any(pattern.endswith(_PROSE) for pattern in self.record.paths)

    def place(self, field: str | None = None) -> Place:
        """Return where a field of the detector is written: by default, its pattern or regex."""
        if not field:
            field = "pattern" if self.pattern else "regex"
        detector_key = f"detect/{self.position}"
        field_key = f"{detector_key}/{field}"
        return self.record.place(field_key if field_key in self.record.places else detector_key)


class DetectorPlan(NamedTuple):
    """What trying a detector on its examples taught."""

    #: Why it is dead: the field at fault, the cause and the remedy.
    fault: tuple[str, str, str] | None = None
    #: A text can match only if it holds a word of each group.
    words: tuple[tuple[str, ...], ...] = ()
    ignore_case: bool = False
    #: The ast-grep pattern for each grammar that can read it.
    patterns: tuple[tuple[str, Any], ...] = ()
    in_comments: str = WARN


class Hit(NamedTuple):
    line: int
    column: int
    #: The matched text, on one line.
    text: str
    #: It is in a comment, where the detector may not have been meant to look.
    mention: bool
    #: The IDs in the `@allow` markers that cover it.
    allowed: tuple[str, ...]


def detectors_of(records: Records) -> list[Detector]:
    """Return the detectors of every rule, and of every decision that is not deprecated."""
    decisions = [decision for decision in records.decisions if decision.status != "deprecated"]
    owners: list[Decision | Rule] = [*decisions, *records.rules]
    detectors = []
    for record in owners:
        count = len(record.data.get("detect", ()))
        detectors += [Detector(record, position) for position in range(count)]
    return detectors


def _texts(value: Any) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)
