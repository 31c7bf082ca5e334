"""The result of `gov review`. Every path is relative to the repository's root, and every ID is a full one."""

from typing import NamedTuple

from governance.findings import Finding

ADDED, CHANGED, REMOVED = "added", "changed", "removed"


class FieldChange(NamedTuple):
    field: str
    #: Empty if the field was, or is, absent.
    before: str
    after: str


class RecordChange(NamedTuple):
    #: story, scenario, decision or rule.
    kind: str
    id: str
    change: str
    #: Where it is, or was.
    path: str
    line: int
    #: What it says, or said, in one line.
    text: str
    #: For a changed record, what changed.
    fields: list[FieldChange]


class SurfaceChange(NamedTuple):
    kind: str
    name: str
    #: Added or removed.
    change: str
    #: The handler's file and line, in the base for a removed one.
    path: str
    line: int
    stories: list[str]


class CodeChange(NamedTuple):
    """A definition, a test or a file that was added, changed or removed."""

    path: str
    line: int
    #: A definition's symbol, or a test's name. None for a file's top level, and for a file that has no definitions.
    name: str | None
    change: str
    #: By how many lines it grew.
    new_lines: int
    #: The stories that it serves, or tests.
    stories: list[str]
    #: Whether it needs no story, because a framework runs it or it is `@untraced`.
    is_support: bool = False


class StoryChange(NamedTuple):
    id: str
    want: str
    #: The changes that belong to this story alone.
    code: list[CodeChange]
    #: A test of several stories is listed under each.
    tests: list[CodeChange]


class NewCode(NamedTuple):
    """Code that was added under stories whose records the branch did not touch."""

    stories: list[str]
    lines: int
    #: The largest first.
    code: list[CodeChange]


class Review(NamedTuple):
    #: The branch or commit that was compared with, as it is named, and the commit at which this branch left it.
    since: str
    base: str
    #: The findings that the base does not have.
    findings: list[Finding]
    #: The stories whose meaning changed while their code and tests did not.
    reworded_only: list[str]
    #: The new surfaces whose stories the branch did not touch, apart from those that have a finding.
    new_surfaces: list[SurfaceChange]
    #: The largest first.
    new_code: list[NewCode]
    records: list[RecordChange]
    surfaces: list[SurfaceChange]
    stories: list[StoryChange]
    #: Changes to code that serves several stories.
    shared: list[CodeChange]
    #: Changes to code, and to tests, that serve no story.
    other_code: list[CodeChange]
    other_tests: list[CodeChange]
    #: The changed files that are not records, and either hold no code or changed only their imports or spacing.
    other_files: list[str]
