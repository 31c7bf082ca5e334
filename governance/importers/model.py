"""What an importer is given, and what it gives back."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from governance.importers.specs import SpecDraft


class SourceText(NamedTuple):
    #: The file's path: relative to the repository if it lies inside, and otherwise absolute.
    name: str
    text: str
    #: The path within its own project: for a file outside the repository, from the folder that was given.
    inner: str = ""


class ImportNote(NamedTuple):
    source: str
    message: str


class Origin(NamedTuple):
    """One place where a rule or a lesson was written."""

    source: str
    #: Counted from 0.
    lines: range
    date: str = ""
    #: The lines that `--move` takes out. A comment between them stays.
    taken: tuple[range, ...] = ()


@dataclass
class DraftRecord:
    """One record file to be."""

    #: A kind of file: spec, decision, rule or lesson.
    kind: str
    #: How a later import knows the record. Drafts of one file differ by a suffix: `RULES.md#naming`.
    source: str
    #: Any text. The ID is made from it.
    name: str
    data: dict[str, Any]
    #: Fields that hold another record's ID, each with that record's source.
    links: dict[str, str] = field(default_factory=dict)
    #: For rules and lessons, which are known by their words: every place that says them.
    origins: list[Origin] = field(default_factory=list)
    #: The headings that open a rule's text.
    heading: str = ""


@dataclass
class Batch:
    drafts: list[DraftRecord] = field(default_factory=list)
    #: Goals with their stories. Each becomes a draft, or an addition to an earlier import's file.
    specs: list[SpecDraft] = field(default_factory=list)
    #: How many "stories" and "scenarios" were read and give no record.
    dropped: Counter[str] = field(default_factory=Counter)
    #: Files that gave no record, and why.
    skipped: list[ImportNote] = field(default_factory=list)
    #: The skipped files that never will give one, such as an index, so that a change to them does not matter.
    unwatched: set[str] = field(default_factory=set)
    #: What found no field of its own, and where it went.
    unmapped: list[ImportNote] = field(default_factory=list)


#: Takes the files, and the sources of the records that earlier imports made.
Convert = Callable[[Sequence[SourceText], Collection[str]], Batch]
