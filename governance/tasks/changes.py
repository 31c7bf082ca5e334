"""The definitions that a task has written or changed, and the `out-of-scope` check."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from governance.code.codebase import Codebase
from governance.code.facts import MODULE, Definition
from governance.code.roles import SOURCE
from governance.code.sources import Sources
from governance.findings import Finding, finding
from governance.records.model import Story
from governance.records.records import Records
from governance.records.task import Task
from governance.repo import listings
from governance.repo.snapshot import Snapshot
from governance.tasks.plan import stories_of

#: From this many changed files on, the whole commit is read instead of only those files.
_MANY_PATHS = 200
_COMMENT_STARTS = ("#", "/", "-", "*")


class _Body(NamedTuple):
    """A definition, or a file's top level, with its own text."""

    definition: Definition | None
    text: str


class Change(NamedTuple):
    path: str
    #: None for the file's top level.
    definition: Definition | None
    #: Without the definitions inside it.
    text: str
    is_new: bool

    @property
    def symbol(self) -> str:
        return self.definition.symbol if self.definition else MODULE

    @property
    def key(self) -> tuple[str, str]:
        return self.path, self.symbol


class Changes:
    """What changed from the commit `start`, or from nothing, to the codebase's snapshot."""

    def __init__(self, codebase: Codebase, start: str | None, uncommitted: Collection[str] = ()) -> None:
        self.codebase, self._uncommitted = codebase, set(uncommitted)
        now = codebase.sources
        repository = now.snapshot.repository
        #: Every file that was added, changed or removed.
        self.paths = listings.paths_changed_since(now.snapshot, start)
        if not start or not self.paths:
            old = Snapshot(repository, {}, set())
        elif len(self.paths) < _MANY_PATHS:
            old = listings.part_of_commit(repository, start, self.paths)
        else:
            old = listings.commit(repository, start)
        #: Holds the changed files as they were, and perhaps others.
        self.before = now.of(old)

    def predates(self, change: Change) -> bool:
        """Return whether a definition was there, uncommitted, when the task started."""
        return bool(change.definition and f"{change.path}:{change.definition.unit}" in self._uncommitted)

    @cached_property
    def definitions(self) -> list[Change]:
        """The new and changed definitions of product code. One that was only moved or renamed is neither."""
        roles = self.codebase.roles
        paths = sorted(self.paths)
        old = {path: _bodies(self.before, path) for path in paths if roles.get(path, SOURCE) == SOURCE}
        new = {path: _bodies(self.codebase.sources, path) for path in paths if roles.get(path) == SOURCE}
        removed = []
        for path, bodies in old.items():
            removed += [body for symbol, body in bodies.items() if symbol not in new.get(path, ())]
        removed_symbols = {body.definition.symbol for body in removed if body.definition}
        removed_texts = {_without_name(body) for body in removed}
        changes = []
        for path, bodies in new.items():
            for symbol, body in bodies.items():
                if symbol in old[path]:
                    if _without_spaces(body.text) != _without_spaces(old[path][symbol].text):
                        changes.append(Change(path, body.definition, body.text, is_new=False))
                elif _without_name(body) not in removed_texts:
                    changes.append(Change(path, body.definition, body.text, is_new=symbol not in removed_symbols))
        return changes


def _bodies(sources: Sources, path: str) -> dict[str, _Body]:
    """Split a file among its definitions, by symbol. Markers and tests are left out."""
    facts = sources.facts(path)
    if not (facts.definitions or facts.uses or facts.variables) or facts.generated:
        return {}
    ((_, source),) = sources.sources([path])
    lines = source.decode(errors="replace").split("\n")
    # Outer definitions come first, so that each line ends up with its innermost one.
    owners: dict[int, Definition] = {}
    for definition in sorted(facts.definitions, key=lambda each: (each.start, -each.end)):
        owners.update(dict.fromkeys(range(definition.first_line, definition.last_line + 1), definition))
    marker_lines = set()
    scenario_tests: set[str] = set()
    for marker in facts.markers:
        if lines[marker.line - 1].lstrip().startswith(_COMMENT_STARTS):
            marker_lines.add(marker.line)
        if marker.kind == "scenario":
            scenario_tests.update(marker.covers)
    definitions: dict[str, Definition | None] = {}
    own_lines: dict[str, list[str]] = {}
    for number, line in enumerate(lines, 1):
        owner = owners.get(number)
        is_test = owner is not None and (owner.test or owner.symbol in scenario_tests)
        if is_test or number in marker_lines:
            continue
        symbol = owner.symbol if owner else MODULE
        definitions.setdefault(symbol, owner)
        own_lines.setdefault(symbol, []).append(line)
    return {symbol: _Body(owner, "\n".join(own_lines[symbol])) for symbol, owner in definitions.items()}


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _without_name(body: _Body) -> str:
    """Return the text without its name and spaces, which is the same after a rename."""
    text = body.text.replace(body.definition.name, "", 1) if body.definition else body.text
    return _without_spaces(text)


# @story plan-gate
def out_of_scope(records: Records, task: Task, changes: Changes) -> Iterator[Finding]:
    """Yield one warning for each story outside the task whose own code was changed."""
    own = set(stories_of(records, task))
    if not own:
        return
    reported: set[Story] = set()
    with_paths = [story for story in records.stories if story.paths]
    for change in changes.definitions:
        if change.definition is None:
            continue
        served = _marked_stories(records, changes.codebase, change)
        served |= {story for story in with_paths if story.applies_to(change.path)}
        if served & own:
            continue
        for story in sorted(served - reported, key=lambda story: story.full_id):
            reported.add(story)
            message = f"`{change.symbol}` serves story `{story.full_id}`, which is not part of task `{task.id}`"
            help = f"leave it for another task, or add the story to {task.document.path} and plan for it"
            yield finding("out-of-scope", (change.path, change.definition.line, 1), story.full_id, message, help)


def _marked_stories(records: Records, codebase: Codebase, change: Change) -> set[Story]:
    workspace = records.workspace_of(change.path)
    ids: list[str] = []
    for marker in codebase.files[change.path].markers:
        if marker.kind == "story" and change.symbol in marker.covers:
            ids += marker.ids
    stories = [records.find(Story, id, workspace) for id in ids]
    return {story for story in stories if story}
