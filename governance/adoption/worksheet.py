"""The worksheet's file: writing it, reading it back, and telling a placeholder from wording."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from governance.errors import GovError, Refused, UsageError
from governance.records.kinds import schema_of
from governance.repo.files import read_given
from governance.util.words import plural
from governance.yamlio import emit
from governance.yamlio.reading import MAX_BYTES, YamlDocument, YamlError, read
from governance.yamlio.schema import join

PLACEHOLDER = "TODO"
#: A goal, a story, a surface or a scenario, as the schema describes it.
Entry = Mapping[str, Any]

_HEADER = f"""\
# A worksheet of `gov spec draft`. Replace each {PLACEHOLDER} with what the code does today, then run `gov spec apply`.
# The groups and IDs are proposals: rename them, move lines between stories, and delete what should wait.
# To add surfaces to an existing story, give its `id` and no wording. `untraced: REASON` says that they need no story.
# Delete a scenario whose test does not show the story. `gov schema worksheet` describes every field.
version: 1
goals:"""
_FILLER = re.compile(r"(?i)\W*(?:todo|tbd|tbc|fixme|x+|n/?a|placeholder|fill (?:me )?in|lorem ipsum.*)?\W*|<[^<>]*>")
_UNFINISHED = re.compile(r"\W*(?:TODO|TBD|FIXME)\b")
_MAX_LISTED = 30


def is_placeholder(text: str) -> bool:
    return bool(_FILLER.fullmatch(text.strip()) or _UNFINISHED.match(text))


def render(goals: Sequence[Entry]) -> str:
    """Return a worksheet. Each surface has one line, so that regrouping is moving lines."""
    if not goals:
        return f"{_HEADER} []\n"
    return "\n".join([_HEADER, *(line for goal in goals for line in _lines(goal, indent=2))]) + "\n"


def _lines(entry: Entry, indent: int) -> Iterator[str]:
    """Yield the lines of a list's item, whose dash stands `indent` columns in."""
    margin = " " * indent
    for position, (key, value) in enumerate(entry.items()):
        start = f"{margin}  {key}:" if position else f"{margin}- {key}:"
        if key == "surfaces":
            yield start
            yield from (f"{margin}    - {emit.inline(surface)}" for surface in value)
        elif key in ("stories", "scenarios"):
            yield start
            yield from (line for item in value for line in _lines(item, indent + 4))
        else:
            yield f"{start} {emit.inline(value)}"


class Problem(NamedTuple):
    line: int
    message: str
    help: str


class Worksheet:
    """A worksheet that has passed its schema, and the problems that are found in it later."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._document = _read(typed)
        self._problems = [Problem(item.line, item.message, item.help) for item in self._document.problems]
        self.refuse_problems()

    def goals(self) -> list[tuple[str, Entry]]:
        return entries(self._document.data, "", "goals")

    def stories(self) -> list[Entry]:
        return [story for pointer, goal in self.goals() for _, story in entries(goal, pointer, "stories")]

    def report(self, pointer: str, message: str, help: str) -> None:
        line, _ = self._document.place(pointer)
        self._problems.append(Problem(line, message, help))

    @contextlib.contextmanager
    def reporting(self, pointer: str) -> Iterator[None]:
        """Turn an error in the block into a problem at a value."""
        try:
            yield
        except GovError as error:
            self.report(pointer, error.message, error.help)

    def refuse_problems(self) -> None:
        """Raise one error that lists the problems, if there are any. Each remedy is given once."""
        problems = sorted(set(self._problems))
        if not problems:
            return
        listed = problems[:_MAX_LISTED]
        lines = [f"{self._typed} has {plural(len(problems), 'thing')} left to do, so nothing was written:"]
        lines += [f"{self._typed}:{problem.line}: {problem.message}" for problem in listed]
        if len(problems) > len(listed):
            lines.append(f"and {len(problems) - len(listed):,} more")
        raise Refused("\n  ".join(lines), "\n        ".join(dict.fromkeys(problem.help for problem in listed)))


def entries(holder: Entry, pointer: str, field: str) -> list[tuple[str, Entry]]:
    """Return the items of a list, each with its pointer."""
    return [(join(join(pointer, field), position), item) for position, item in enumerate(holder.get(field, ()))]


def _read(typed: str) -> YamlDocument:
    how_to_make = "`gov spec draft -o FILE` writes a worksheet"
    try:
        documents = read(read_given(typed, MAX_BYTES), schema_of("worksheet"))
    except OSError as error:
        raise UsageError(f"cannot read {typed}: {error.strerror}", how_to_make) from None
    except YamlError as error:
        raise Refused(error.located(typed), error.help) from None
    if not documents:
        raise Refused(f"{typed} is empty", how_to_make)
    if len(documents) > 1:
        raise Refused(f"{typed} holds {len(documents)} documents", "put all the goals in one list, with no `---`")
    return documents[0]
