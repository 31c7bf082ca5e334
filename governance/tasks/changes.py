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
from governance.repo import snapshot as snapshots
from governance.tasks.plan import stories_of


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


class Changes:
    """From the commit `start`, or from nothing, to the codebase's snapshot."""

    def __init__(self, codebase: Codebase, start: str | None, uncommitted: Collection[str] = ()) -> None:
        self.codebase, self._uncommitted = codebase, set(uncommitted)
        now = codebase.sources
        repository = now.snapshot.repository
        #: Every file that was added, changed or removed.
        self.paths = snapshots.paths_changed_since(now.snapshot, start)
        old = snapshots.Snapshot(repository, {}, set())
        if start and self.paths:
            few = len(self.paths) < 200
            old = (
                snapshots.part_of_commit(repository, start, self.paths) if few else snapshots.commit(repository, start)
            )
        #: Holds the changed files as they were, and perhaps others.
        self.before = now.of(old)

    def predates(self, change: Change) -> bool:
        """It is in no commit from before the task, yet was there when the task started."""
        return bool(change.definition and f"{change.path}:{change.definition.unit}" in self._uncommitted)

    @cached_property
    def definitions(self) -> list[Change]:
        """Product code only. A definition that was moved or renamed is neither new nor changed."""
        roles, now = self.codebase.roles, self.codebase.sources
        paths = sorted(self.paths)
        old = {path: _texts(self.before, path) for path in paths if roles.get(path, SOURCE) == SOURCE}
        new = {path: _texts(now, path) for path in paths if roles.get(path) == SOURCE}
        gone = [
            pair for path, texts in old.items() for symbol, pair in texts.items() if symbol not in new.get(path, ())
        ]
        gone_names = {definition.symbol for definition, _ in gone if definition}
        gone_texts = {_nameless(*pair) for pair in gone}
        changes = []
        for path, texts in new.items():
            for symbol, (definition, text) in texts.items():
                if symbol in old[path]:
                    if _bare(text) != _bare(old[path][symbol][1]):
                        changes.append(Change(path, definition, text, False))
                elif _nameless(definition, text) not in gone_texts:
                    changes.append(Change(path, definition, text, symbol not in gone_names))
        return changes


def _texts(sources: Sources, path: str) -> dict[str, tuple[Definition | None, str]]:
    facts = sources.facts(path)
    if not (facts.definitions or facts.uses or facts.variables) or facts.generated:
        return {}
    ((_, source),) = sources.sources([path])
    lines = source.decode(errors="replace").split("\n")
    owners: list[Definition | None] = [None] * len(lines)
    for definition in sorted(facts.definitions, key=lambda d: (d.start, -d.end)):
        span = range(definition.first_line - 1, min(definition.last_line, len(lines)))
        owners[span.start : span.stop] = [definition] * len(span)
    marker_lines = {marker.line - 1 for marker in facts.markers if lines[marker.line - 1].lstrip()[:1] in "#/-*"}
    proofs = {symbol for marker in facts.markers if marker.kind == "scenario" for symbol in marker.covers}
    found: dict[str, tuple[Definition | None, list[str]]] = {}
    for number, (owner, line) in enumerate(zip(owners, lines, strict=True)):
        if number not in marker_lines and not (owner and (owner.test or owner.symbol in proofs)):
            found.setdefault(owner.symbol if owner else MODULE, (owner, []))[1].append(line)
    return {symbol: (owner, "\n".join(own)) for symbol, (owner, own) in found.items()}


def _bare(text: str) -> str:
    return "".join(text.split())


def _nameless(definition: Definition | None, text: str) -> str:
    return _bare(text.replace(definition.name, "", 1) if definition else text)


# @story plan-gate
def out_of_scope(records: Records, task: Task, changes: Changes) -> Iterator[Finding]:
    """One warning for each story outside the task whose own code was changed."""
    own, reported = set(stories_of(records, task)), set[Story]()
    with_paths = [story for story in records.stories if story.paths]
    for path, definition, _, _ in changes.definitions if own else ():
        if definition is None:
            continue
        workspace, markers = records.workspace_of(path), changes.codebase.files[path].markers
        ids = [id for m in markers if m.kind == "story" and definition.symbol in m.covers for id in m.ids]
        served = {story for id in ids if (story := records.find(Story, id, workspace))}
        served |= {story for story in with_paths if story.applies_to(path)}
        for story in () if served & own else sorted(served - reported, key=lambda story: story.full_id):
            reported.add(story)
            message = f"`{definition.symbol}` serves story `{story.full_id}`, which is no part of task `{task.id}`"
            help = f"leave it for another task, or add the story to {task.document.path} and plan for it"
            yield finding("out-of-scope", (path, definition.line, 1), story.full_id, message, help)
