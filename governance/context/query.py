"""A request for a briefing, resolved against the records: its workspaces, stories and scope."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from governance.context.budget import DEFAULT_BUDGET, fit
from governance.context.items import Briefing, Item
from governance.context.relevance import relevant_stories
from governance.context.scope import WorkScope
from governance.context.templates import Templates
from governance.errors import UsageError
from governance.records.model import ROOT, Decision, Record, Story
from governance.records.workflow import Workflow
from governance.repo.globs import Glob
from governance.search.engine import Engine
from governance.session.search_engine import open_engine
from governance.session.state import Session, State
from governance.settings import Settings
from governance.trace.analysis import Analysis
from governance.util.progress import Progress
from governance.util.terminal import escape_controls

_BROKEN_FILES_NAMED = 3


class BriefingRequest(NamedTuple):
    step: str | None = None
    stories: Sequence[str] = ()
    #: As typed: relative to the current folder, or absolute.
    paths: Sequence[str] = ()
    task: str = ""
    budget: int = DEFAULT_BUDGET
    workspace: str | None = None
    #: None follows the active task, if there is one.
    task_id: str | None = None
    follows_task: bool = True
    #: The reader is an agent that `gov task run` starts.
    driven: bool = False


class BriefingQuery:
    """Finds what applies to a request. Whatever is broken costs only its own part, and leaves a note."""

    def __init__(
        self, session: Session, state: State, request: BriefingRequest, progress: Progress | None = None
    ) -> None:
        self.session, self.state, self.request, self._progress = session, state, request, progress
        self.notes: list[str] = []
        self.memory_trouble = ""
        try:
            _ = state.settings
        except UsageError as error:
            state.use_settings(Settings())
            self.notes.append(f"the default settings were used, because of {error.message.splitlines()[0]}")
        self.records = records = state.records
        self.analysis = Analysis(state, None, progress)
        self.task = state.tasks.active() if request.follows_task else None
        self.task = self.task if request.task_id is None else state.tasks.pick(request.task_id)
        if task := self.task:
            known = [id for id in task.stories if records.find(Story, id)]
            request = request._replace(stories=request.stories or known, task=request.task or task.title)
            self.request = request
        self.step = task.step if task else None
        if request.step is not None:
            self.step = state.step_named(request.step)
        self.paths = [path for typed in request.paths if (path := self._path(typed))]
        if request.workspace is not None or not self.paths:
            self.workspaces = [session.workspace(records, request.workspace)]
        else:
            self.workspaces = sorted({records.workspace_of(path) for path in self.paths})
        self.named = [story for id in request.stories if (story := self._story(id))]
        self.workspaces = sorted({ROOT, *self.workspaces, *(story.workspace for story in self.named)})

    @cached_property
    def engine(self) -> Engine:
        return open_engine(self.state, self._progress)

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.state.snapshot, self.state.cache, escape_controls)

    @cached_property
    def workflow(self) -> Workflow | None:
        try:
            return self.state.workflows.get(self.task.workflow) if self.task else None
        except UsageError as error:
            self.notes.append(f"the task's workflow was left out, because of {error.message}")
            return None

    @cached_property
    def like(self) -> str | None:
        """The common step that this one resembles, or itself."""
        if self.workflow and (step := self.workflow.steps.get(self.step or "")):
            return step.like
        return self.step and self.state.workflows.like(self.step)

    def briefing(self, items: Sequence[Item], *, with_notes: bool = True) -> Briefing:
        notes = list(self.notes)
        if broken := sorted(p for p in self.records.broken_files if self.records.workspace_of(p) in self.workspaces):
            more = f" and {len(broken) - _BROKEN_FILES_NAMED} more" if len(broken) > _BROKEN_FILES_NAMED else ""
            named = ", ".join(broken[:_BROKEN_FILES_NAMED])
            notes.append(f"invalid records in {named}{more} were left out. `gov check` shows why.")
        if "damaged" in self.state.cache.trouble:
            notes.append(f"{self.state.cache.trouble}.")
        return fit(items, self.templates, self.request.budget, notes if with_notes else [], self._command())

    @cached_property
    def stories(self) -> dict[Story, str]:
        """Each story of the work, with the reason for it."""
        if self.request.stories:
            return dict.fromkeys(self.named, "named")
        task = self.request.task
        found = relevant_stories(self.engine, self.records, self.workspaces, task) if task.strip() else []
        return dict.fromkeys(found, "relevant to the task")

    @cached_property
    def query(self) -> str:
        text, wanted = self.request.task.strip(), " ".join(story.text("want") for story in self.named)
        return f"{text} {wanted}".strip() if self.task and text == self.task.title else text or wanted

    @cached_property
    def scope(self) -> WorkScope:
        implied = [link.path for story in self.stories for link in self.analysis.links.by_story.get(story.full_id, ())]
        for story in self.stories:
            # A planned story's `paths` may match nothing yet.
            prefixes = (Glob(glob).prefix for glob in story.paths if not glob.startswith("!"))
            base = f"{story.workspace.folder}/".lstrip("/")
            implied += [base + p for p in prefixes if p and not any(path.startswith(base + p) for path in implied)]
        return WorkScope(self.step, self.workspaces, self.paths, implied, self.state.snapshot.files.keys(), self.like)

    def marked_in(self, paths: Sequence[str], kind: type[Story | Decision]) -> Iterator[tuple[Record, str]]:
        """The records that markers in these files name."""
        for path in paths:
            workspace = self.records.workspace_of(path)
            for marker in self.analysis.sources.facts(path).markers:
                for id in marker.ids if marker.kind == kind.kind else ():
                    if (record := self.records.find(kind, id, workspace)) and record.workspace in self.workspaces:
                        yield record, path

    def _path(self, typed: str) -> str:
        repository = self.session.repository
        path = repository.relative(typed)
        is_folder = typed.endswith("/") or os.path.isdir(repository.absolute(path))
        return f"{path}/" if path and is_folder else path

    def _story(self, id: str) -> Story | None:
        records = self.records
        story = next(filter(None, (records.find(Story, id, workspace) for workspace in self.workspaces)), None)
        if story is None and not any(records.maybe_broken(Story, id, workspace) for workspace in self.workspaces):
            raise UsageError(*records.not_found(Story, id))
        return story

    def _command(self) -> list[str]:
        request = self.request
        flags = [("--step", self.step), ("--workspace", request.workspace), ("--task-id", request.task_id)]
        flags += [*(("--story", story.full_id) for story in self.named), *(("--path", path) for path in self.paths)]
        flags.append(("--task", request.task if len(request.task) < 200 else "THE TASK"))
        return ["gov", "context", *(word for flag, value in flags if value for word in (flag, value))]
