"""A request for a briefing, resolved against the records: its workspaces, stories and scope."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from governance.context.budget import DEFAULT_BUDGET, fit
from governance.context.index import by_relevance, other_decisions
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

_MAX_BROKEN_FILES = 3
_STEPS_WITH_INDEX = ("inventory", "plan")
#: A task's text of this length or more is not quoted in the command that shows everything.
_LONG_TASK = 200
#: The most passages that a hurried query waits to have embedded: about a third of a second.
_MAX_HURRIED_EMBEDDINGS = 100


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
    #: The reader starts a conversation, and so gets the index of decisions at any step.
    starts_conversation: bool = False


class BriefingQuery:
    """Finds what applies to a request. A part that is broken is left out, with a note, and the rest still works.

    A `hurried` query, such as a hook's, does without any index that would take long to build.
    """

    def __init__(
        self,
        session: Session,
        state: State,
        request: BriefingRequest,
        progress: Progress | None = None,
        *,
        hurried: bool = False,
    ) -> None:
        self.session = session
        self.state = state
        self.hurried = hurried
        self._progress = progress
        self.notes: list[str] = []
        #: Why memory could not be read, if it could not.
        self.memory_error: str | None = None
        try:
            _ = state.settings
        except UsageError as error:
            state.use_settings(Settings())
            self.notes.append(f"the default settings were used, because of {error.message.splitlines()[0]}")
        self.records = state.records
        self.analysis = Analysis(state, progress=progress)

        self.task = state.tasks.active() if request.follows_task else None
        if request.task_id is not None:
            self.task = state.tasks.pick(request.task_id)
        self.step: str | None = None
        if self.task:
            known_stories = [id for id in self.task.stories if self.records.find(Story, id)]
            request = request._replace(stories=request.stories or known_stories, task=request.task or self.task.title)
            self.step = self.task.step
        self.request = request
        if request.step is not None:
            self.step = state.step_named(request.step)

        paths = [self._resolve_path(typed) for typed in request.paths]
        self.paths = [path for path in paths if path]
        if request.workspace is not None or not self.paths:
            self.workspaces = [session.workspace(self.records, request.workspace)]
        else:
            self.workspaces = sorted({self.records.workspace_of(path) for path in self.paths})
        stories = [self._find_story(id) for id in request.stories]
        self.named_stories = [story for story in stories if story]
        story_workspaces = [story.workspace for story in self.named_stories]
        task_workspaces = map(self.records.workspace_of, self._task_paths)
        self.workspaces = sorted({ROOT, *self.workspaces, *story_workspaces, *task_workspaces})

    @cached_property
    def _plan(self) -> Mapping[str, Any]:
        """The task's plan. It is empty if there is none yet, or if it is invalid."""
        plan = self.state.tasks.plan(self.task) if self.task else None
        return plan.data if plan else {}

    @cached_property
    def _task_paths(self) -> list[str]:
        """The paths that the task has planned or changed. A request that gives paths is about those alone."""
        if not self.task or self.request.paths:
            return []
        from governance.context.task_work import task_paths

        return task_paths(self.analysis, self.task, self._plan)

    @cached_property
    def planned_steps(self) -> list[str]:
        """What the task's plan says will be done and is needed."""
        if not self._plan:
            return []
        from governance.context.task_work import planned_steps

        return planned_steps(self._plan)

    @cached_property
    def engine(self) -> Engine:
        engine = open_engine(self.state, self._progress)
        if self.hurried:
            engine.max_embeddings = _MAX_HURRIED_EMBEDDINGS
        return engine

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.state.snapshot, self.state.cache, escape_controls)

    @cached_property
    def workflow(self) -> Workflow | None:
        if not self.task:
            return None
        try:
            return self.state.workflows.get(self.task.workflow)
        except UsageError as error:
            self.notes.append(f"the task's workflow was left out, because of {error.message}")
            return None

    @cached_property
    def like(self) -> str | None:
        """The common step that this one resembles, or itself."""
        if self.workflow and self.step in self.workflow.steps:
            return self.workflow.steps[self.step].like
        if not self.step:
            return None
        return self.state.workflows.like(self.step)

    def briefing(self, items: Sequence[Item], *, with_notes: bool = True) -> Briefing:
        """Fit the items into the request's budget."""
        notes = self._all_notes() if with_notes else []
        budget = self.request.budget
        return fit(items, self.templates, budget=budget, notes=notes, command=self._command(), index=self._index(items))

    # @story decision-index
    def _index(self, items: Sequence[Item]) -> list[Decision]:
        """Return the decisions for the index, in order, if the reader has yet to choose a design."""
        if not self.request.starts_conversation and self.like not in _STEPS_WITH_INDEX:
            return []
        given = {item.id for item in items if item.kind == Decision.kind}
        decisions = other_decisions(self.records, self.scope, given)
        if not decisions or not self.search_text:
            return decisions
        return by_relevance(self.engine, self.records, self.scope, self.search_text, decisions)

    @cached_property
    def stories(self) -> dict[Story, str]:
        """Each story of the work, with the reason for it."""
        if self.request.stories:
            return dict.fromkeys(self.named_stories, "named")
        if not self.request.task.strip():
            return {}
        stories = relevant_stories(self.engine, self.records, self.workspaces, self.request.task)
        return dict.fromkeys(stories, "relevant to the task")

    @cached_property
    def search_text(self) -> str:
        """The text to search by: the task's, or else what the named stories want. A task's title gets both."""
        text = self.request.task.strip()
        wants = " ".join(story.text("want") for story in self.named_stories)
        if self.task and text == self.task.title:
            return f"{text} {wants}".strip()
        return text or wants

    @cached_property
    def scope(self) -> WorkScope:
        return WorkScope(
            step=self.step,
            like=self.like,
            workspaces=self.workspaces,
            named=self.paths,
            implied=self._story_paths(),
            touched=self._task_paths,
            files=self.state.snapshot.files.keys(),
        )

    def marked_in(self, paths: Sequence[str], kind: type[Story | Decision]) -> Iterator[tuple[Record, str]]:
        """Yield each record that a marker in these files names, with the file."""
        for path in paths:
            workspace = self.records.workspace_of(path)
            for marker in self.analysis.sources.facts(path).markers:
                if marker.kind != kind.kind:
                    continue
                for id in marker.ids:
                    record = self.records.find(kind, id, workspace)
                    if record and record.workspace in self.workspaces:
                        yield record, path

    def _all_notes(self) -> list[str]:
        notes = list(self.notes)
        records = self.records
        broken = sorted(path for path in records.broken_files if records.workspace_of(path) in self.workspaces)
        if broken:
            listed = ", ".join(broken[:_MAX_BROKEN_FILES])
            if len(broken) > _MAX_BROKEN_FILES:
                listed += f" and {len(broken) - _MAX_BROKEN_FILES} more"
            notes.append(f"invalid records in {listed} were left out. `gov check` shows why.")
        if self.state.cache.was_damaged:
            notes.append(f"{self.state.cache.trouble}.")
        return notes

    def _story_paths(self) -> list[str]:
        """Return the files that the stories are linked to, and the literal start of each of their globs."""
        paths: list[str] = []
        for story in self.stories:
            paths += [link.path for link in self.analysis.links.by_story.get(story.full_id, ())]
        # A planned story's `paths` may match nothing yet.
        for story in self.stories:
            base = f"{story.workspace.folder}/".lstrip("/")
            prefixes = [Glob(glob).prefix for glob in story.paths if not glob.startswith("!")]
            starts = [base + prefix for prefix in prefixes if prefix]
            unmatched = [start for start in starts if not any(path.startswith(start) for path in paths)]
            paths += unmatched
        return paths

    def _resolve_path(self, typed: str) -> str:
        """Return the path from the root. A folder ends in a slash, and the root itself is empty."""
        repository = self.session.repository
        path = repository.relative(typed)
        is_folder = typed.endswith("/") or os.path.isdir(repository.absolute(path))
        return f"{path}/" if path and is_folder else path

    def _find_story(self, id: str) -> Story | None:
        """Return the story, or None if it may be in a file that is invalid. Any other unknown ID is an error."""
        for workspace in self.workspaces:
            if story := self.records.find(Story, id, workspace):
                return story
        if any(self.records.maybe_broken(Story, id, workspace) for workspace in self.workspaces):
            return None
        raise UsageError(*self.records.not_found(Story, id))

    def _command(self) -> list[str]:
        """Return the `gov context` command that makes this request."""
        request = self.request
        flags = [("--step", self.step), ("--workspace", request.workspace), ("--task-id", request.task_id)]
        flags += [("--story", story.full_id) for story in self.named_stories]
        flags += [("--path", path) for path in self.paths]
        flags.append(("--task", request.task if len(request.task) < _LONG_TASK else "THE TASK"))
        command = ["gov", "context"]
        for flag, value in flags:
            if value:
                command += [flag, value]
        return command
