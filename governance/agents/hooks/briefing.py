"""The context for an event: a briefing, less whatever the conversation has been told."""

import re
from collections.abc import Iterable, Iterator, Sequence

from governance.agents.hooks.conversation import ConversationNote
from governance.agents.hooks.events import HookEvent
from governance.code.languages import language_of
from governance.context import briefing as sources
from governance.context import items as parts
from governance.context.items import NAMED, Item
from governance.context.query import BriefingQuery, BriefingRequest
from governance.decisions.related import related
from governance.records.model import Lesson, Rule
from governance.repo.cache import key_of
from governance.session.journal import log_failure, log_reading
from governance.session.state import Session, State

#: The most passages that a hook waits to have embedded: about a third of a second.
_MAX_EMBEDDINGS = 100
_BUDGET_IN_PASSING = 1200
_PROMPT_CHARACTERS, _LONG_PROMPT, _MAX_SENTENCES = 2000, 200, 6


class Briefer:
    def __init__(self, session: Session, state: State, event: HookEvent, note: ConversationNote) -> None:
        self._session, self._state, self._event = session, state, event
        self._note = note
        self._told: dict[str, str] = note.setdefault("told", {}).setdefault(event.subagent, {})
        #: Whether a search had to do without an index that is not built yet.
        self.index_incomplete = False

    def standing(self) -> str:
        """The briefing for the active task, or else the rules that bind everywhere."""
        return self._new(*self._standing(), with_notes=True)

    def for_prompt(self, prompt: str) -> str:
        text = prompt.strip()[:_PROMPT_CHARACTERS]
        found = self._gathering(BriefingRequest(task=text))
        found.engine.max_embeddings = _MAX_EMBEDDINGS
        wanted = (sources.stories, sources.exact_decisions, sources.relevant_decisions, sources.relevant_symbols)
        items = sources.items_of(found, (*wanted, _debates_in_passing, _guidance, sources.memories)) if text else []
        if found.memory_trouble:
            log_failure(self._session.repository, self._event.agent, found.memory_trouble)
        self.index_incomplete = found.engine.index_incomplete
        return self._new(found, items)

    def for_edit(self, paths: Sequence[str]) -> str:
        task, items = self._state.tasks.active(), []
        found = self._gathering(BriefingRequest())
        by_step: dict[str, list[str]] = {}
        for path in paths:
            by_step.setdefault(task.step if task else self._step_of(found, path), []).append(path)
        for step, own in by_step.items():
            step = step if step in self._state.steps else "implement"
            found = self._gathering(BriefingRequest(step, paths=list(map(self._session.repository.absolute, own))))
            items += sources.items_of(found, (sources.exact_guidance, sources.stories, sources.exact_decisions))
        return self._new(found, items)

    def _gathering(self, request: BriefingRequest) -> BriefingQuery:
        return BriefingQuery(
            self._session, self._state, request._replace(budget=_BUDGET_IN_PASSING, follows_task=False)
        )

    def _standing(self) -> tuple[BriefingQuery, list[Item]]:
        found = BriefingQuery(self._session, self._state, BriefingRequest())
        if found.task:
            found.engine.max_embeddings = _MAX_EMBEDDINGS
        items = sources.items_of(found)
        self.index_incomplete |= bool(found.task and found.engine.index_incomplete)
        return found, items

    def _step_of(self, found: BriefingQuery, path: str) -> str:
        return "test" if found.analysis.sources.roles.is_test(path, language_of(path)) else "implement"

    def _new(self, found: BriefingQuery, items: Iterable[Item], *, with_notes: bool = False) -> str:
        # Some agents have no event after compaction, so the next one makes up for it.
        if self._note.pop("owed", False) and not with_notes:
            items = [*self._standing()[1], *items]
        fresh = {item[:2]: item for item in items if self._told.get(_name(item)) != _digest(item)}
        if not fresh and (not with_notes or "notes" in self._told):
            return ""
        briefing = found.briefing(list(fresh.values()), with_notes=with_notes)
        self._told |= {_name(item): _digest(item) for item in briefing.items} | ({"notes": ""} if with_notes else {})
        # One that is too long for any briefing has been named, and naming it at every event would be noise.
        self._told |= {_name(item): _digest(item) for item in briefing.omitted if not briefing.items}
        if not self._event.is_probe:
            log_reading(self._session.repository, (item[:2] for item in briefing.items))
        return briefing.text


def _name(item: Item) -> str:
    return f"{item.kind}/{item.id}"


def _digest(item: Item) -> str:
    """A record that has changed is news again. Where a story's code lies, or a task's files, is not."""
    return key_of(
        {key: value for key, value in item.values.items() if key not in ("code", "tests", "files", "prompt")}
    )[:8]


def _guidance(found: BriefingQuery) -> Iterator[Item]:
    """No step is known at a prompt. What has paths comes at an edit, and what binds everywhere came at the start."""

    def competes(record: Rule | Lesson) -> bool:
        stands = sources.is_binding(record) and not record.texts("steps")
        return isinstance(record, Lesson) or not (stands or record.paths)

    return sources.relevant_guidance(found, competes, "relevant to the prompt")


def _debates_in_passing(found: BriefingQuery) -> Iterator[Item]:
    """A long prompt dilutes the one sentence in it that proposes something."""
    if len(found.query) < _LONG_PROMPT or not found.records.decisions:
        return
    sentences = [part for part in re.split(r"(?<=[.!?])\s+|\n+", found.query) if len(part.split()) > 3]
    half = _MAX_SENTENCES // 2
    for sentence in dict.fromkeys([*sentences[:half], *sentences[-half:]]):
        for result in related(found.engine, found.records, found.workspaces[-1], [sentence], 1).results:
            if result.close and result.decision.living:
                yield parts.decision_item(result.decision, "relevant to the prompt", NAMED)
