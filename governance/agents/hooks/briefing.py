"""The context for an event: a briefing, less whatever the conversation has been told."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from governance.agents.hooks.conversation import ConversationNote
from governance.agents.hooks.events import START, HookEvent
from governance.agents.hooks.render import PRIMER
from governance.code.languages import language_of
from governance.context import briefing as sources
from governance.context.items import NAMED, Item, decision_item
from governance.context.query import BriefingQuery, BriefingRequest
from governance.decisions.related import related
from governance.records.model import Lesson, Rule
from governance.repo.cache import key_of
from governance.session.journal import log_failure, log_reading
from governance.session.state import Session, State
from governance.settings import SETTINGS_FILE

#: The budget at a prompt or an edit, in tokens.
_EVENT_BUDGET = 1200
_MAX_PROMPT_CHARACTERS = 2000
_LONG_PROMPT = 200
_MAX_SENTENCES = 6
#: The key in `told` which shows that a briefing's notes have been given.
_NOTES_TOLD = "notes"
_PRIMER_TOLD = "primer"
#: Where a story's code lies, and a task's files and prompt. A change in these is no reason to repeat an item.
_VOLATILE_VALUES = ("code", "tests", "files", "prompt")


def is_adopted(state: State) -> bool:
    """Return whether the repository holds its code to stories, as opposed to having only some rules or decisions."""
    return bool(SETTINGS_FILE in state.snapshot.files or state.snapshot.state_files or state.records.stories)


class Briefer:
    """Writes the briefing for one event, and keeps track of what the conversation has been told."""

    def __init__(self, session: Session, state: State, event: HookEvent, note: ConversationNote) -> None:
        self._session = session
        self._state = state
        self._event = event
        self._note = note
        self._told = note.setdefault("told", {}).setdefault(event.subagent, {})
        #: Whether `gov task run` started the agent. Its prompt is then the task's briefing.
        self._is_driven = "GOV_TASK_STEP" in os.environ
        #: Whether a search had to do without an index that is not built yet.
        self.index_incomplete = False

    def base_briefing(self) -> str:
        """Return the briefing for the active task, or else the rules that bind everywhere, and the primer."""
        query = self._base_query()
        briefing = self._new_items_text(query, self._base_items(query), with_notes=True)
        self._note.pop("owed", None)
        if self._is_driven and self._event.kind == START and not self._event.again:
            briefing = ""
        return self._with_primer(briefing)

    def for_prompt(self, prompt: str) -> str:
        if self._is_driven:
            return ""
        text = prompt.strip()[:_MAX_PROMPT_CHARACTERS]
        query = self._event_query(BriefingRequest(task=text))
        prompt_sources = (
            sources.stories,
            sources.exact_decisions,
            sources.relevant_decisions,
            sources.relevant_symbols,
            _decisions_by_sentence,
            _guidance,
            sources.memories,
        )
        items = sources.items_of(query, prompt_sources) if text else []
        if query.memory_error:
            log_failure(self._session.repository, self._event.agent, query.memory_error)
        self.index_incomplete = query.engine.index_incomplete
        return self._tell(query, items)

    def for_edit(self, paths: Sequence[str]) -> str:
        task = self._state.tasks.active()
        query = self._event_query(BriefingRequest())
        paths_by_step: dict[str, list[str]] = {}
        for path in paths:
            step = task.step if task else _step_of(query, path)
            paths_by_step.setdefault(step, []).append(self._session.repository.absolute(path))
        items = []
        for step, step_paths in paths_by_step.items():
            known_step = step if step in self._state.steps else "implement"
            query = self._event_query(BriefingRequest(step=known_step, paths=step_paths))
            items += sources.items_of(query, (sources.exact_guidance, sources.stories, sources.exact_decisions))
        return self._tell(query, items)

    def _event_query(self, request: BriefingRequest) -> BriefingQuery:
        request = request._replace(budget=_EVENT_BUDGET, follows_task=False)
        return BriefingQuery(self._session, self._state, request, hurried=True)

    def _base_query(self) -> BriefingQuery:
        request = BriefingRequest(driven=self._is_driven, starts_conversation=True)
        return BriefingQuery(self._session, self._state, request, hurried=True)

    def _base_items(self, query: BriefingQuery) -> list[Item]:
        items = sources.items_of(query)
        # Without a task nothing is searched, and the engine is not worth opening.
        if query.task and query.engine.index_incomplete:
            self.index_incomplete = True
        return items

    def _tell(self, query: BriefingQuery, items: Iterable[Item]) -> str:
        """Return the briefing for a prompt or an edit."""
        # Some agents have no event after compaction, so the next one makes up for it.
        if self._note.pop("owed", False):
            items = [*self._base_items(self._base_query()), *items]
            return self._with_primer(self._new_items_text(query, items))
        return self._new_items_text(query, items)

    # @story primer
    def _with_primer(self, briefing: str) -> str:
        if _PRIMER_TOLD in self._told or not is_adopted(self._state):
            return briefing
        self._told[_PRIMER_TOLD] = ""
        return f"{briefing}\n\n{PRIMER}".lstrip()

    def _new_items_text(self, query: BriefingQuery, items: Iterable[Item], *, with_notes: bool = False) -> str:
        """Return a briefing of the items that are new to the conversation, and remember them as told."""
        untold = {item.key: item for item in items if self._told.get(_name(item)) != _digest(item)}
        notes_are_due = with_notes and _NOTES_TOLD not in self._told
        if not untold and not notes_are_due:
            return ""
        briefing = query.briefing(list(untold.values()), with_notes=with_notes)
        # If nothing fitted, the items are too long for any briefing. Naming them at every event would be noise.
        for item in briefing.items or briefing.omitted:
            self._told[_name(item)] = _digest(item)
        if with_notes:
            self._told[_NOTES_TOLD] = ""
        if not self._event.is_probe:
            carried, cut = ([item.key for item in items] for items in (briefing.items, briefing.omitted))
            log_reading(self._session.repository, carried, cut)
        return briefing.text


def _step_of(query: BriefingQuery, path: str) -> str:
    is_test = query.analysis.sources.roles.is_test(path, language_of(path))
    return "test" if is_test else "implement"


def _name(item: Item) -> str:
    return f"{item.kind}/{item.id}"


def _digest(item: Item) -> str:
    """Return a short hash of an item's content, so that a record that has changed is told again."""
    values = {key: value for key, value in item.values.items() if key not in _VOLATILE_VALUES}
    return key_of(values)[:8]


def _guidance(query: BriefingQuery) -> Iterator[Item]:
    """Return the rules and lessons that are relevant to a prompt, whatever their steps, since no step is known."""

    def is_candidate(record: Rule | Lesson) -> bool:
        if isinstance(record, Lesson):
            return True
        if record.paths:  # It comes at an edit.
            return False
        came_at_start = sources.is_binding(record) and not record.texts("steps")
        return not came_at_start

    return sources.relevant_guidance(query, is_candidate, "relevant to the prompt")


def _decisions_by_sentence(query: BriefingQuery) -> Iterator[Item]:
    """Yield the decisions that closely match one of the first or last sentences of a long prompt.

    Searched as a whole, a long prompt dilutes the one sentence in it that proposes something.
    """
    if len(query.search_text) < _LONG_PROMPT or not query.records.decisions:
        return
    parts = re.split(r"(?<=[.!?])\s+|\n+", query.search_text)
    sentences = [part for part in parts if len(part.split()) > 3]
    half = _MAX_SENTENCES // 2
    for sentence in dict.fromkeys([*sentences[:half], *sentences[-half:]]):
        search = related(query.engine, query.records, query.workspaces[-1], [sentence], limit=1)
        for result in search.results:
            if result.close and result.decision.living:
                yield decision_item(result.decision, "relevant to the prompt", NAMED)
