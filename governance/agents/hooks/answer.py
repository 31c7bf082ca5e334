"""`gov hook`: one event, one answer."""

import contextlib
import os
import time

from governance.agents.hooks import events
from governance.agents.hooks.briefing import Briefer, is_adopted
from governance.agents.hooks.conversation import (
    ConversationNote,
    clear_note,
    open_note,
    save_beginning,
    shows_compaction,
)
from governance.agents.hooks.events import Answer, HookEvent
from governance.agents.hooks.render import PLAN_KEPT, advice_text, denial_text, is_send_back, send_back_text
from governance.errors import UsageError
from governance.finding_codes import ERROR
from governance.memory.location import memory_file
from governance.records.kinds import FOLDERS
from governance.repo.repository import Repository
from governance.session.state import Session, State
from governance.settings import SETTINGS_FILE, STATE_FOLDER

#: Another client's hook within this many seconds is taken to be for the same event.
_SAME_EVENT_SECONDS = 10


# @story hook-briefings
def answer(session: Session, event: HookEvent) -> Answer:
    """Return the context to give the agent for this event, or the reason to refuse it."""
    repository = session.repository
    if event.kind == events.END or not _uses_gov(repository):
        return Answer()
    # Gemini and Copilot pass the stop hook's answer through the prompt hook.
    if event.kind == events.PROMPT and is_send_back(event.text):
        return Answer()
    if event.kind == events.PLAN:
        return _keep_plan(session, event)
    with open_note(repository, event) as note:
        if shows_compaction(note, event) or event.kind == events.COMPACT:
            note["told"] = {}
            note["owed"] = True
        if event.kind == events.COMPACT:
            return Answer()
        state = session.work_tree()
        if event.kind == events.STOP:
            return _at_stop(state, event, note)
        if event.kind == events.START and event.conversation == events.NAMELESS:
            clear_note(note)
        if not event.is_probe and event.kind != events.AFTER_EDIT:
            save_beginning(note, state.snapshot)
        if event.kind == events.START and event.again:
            _reset_told(note, event)
        briefer = Briefer(session, state, event, note)
        if event.kind in (events.START, events.SUBAGENT):
            result = Answer(context=briefer.base_briefing())
        elif event.kind == events.PROMPT:
            result = Answer(context=briefer.for_prompt(event.text))
        else:
            result = _at_edit(state, event, note, briefer)
    if briefer.index_incomplete and not event.is_probe:
        from governance.session.background import warm_indexes

        warm_indexes(repository)
    return result


def _uses_gov(repository: Repository) -> bool:
    paths = [repository.absolute(name) for name in (SETTINGS_FILE, STATE_FOLDER, *FOLDERS.values())]
    paths.append(memory_file(repository))
    return any(os.path.exists(path) for path in paths)


def _reset_told(note: ConversationNote, event: HookEvent) -> None:
    """Forget what the conversation was told, unless another client's hook has just done so for the same event."""
    if "forgot" in note:
        agent, reset_at = note["forgot"]
        if agent != event.agent and time.time() - reset_at <= _SAME_EVENT_SECONDS:
            return
    note["told"] = {}
    note["forgot"] = (event.agent, time.time())


def _at_edit(state: State, event: HookEvent, note: ConversationNote, briefer: Briefer) -> Answer:
    from governance.agents.hooks.edits import check_edits, edits_in_repository

    repository = state.snapshot.repository
    edits = edits_in_repository(repository, event)
    findings = []
    if edits and event.kind != events.AFTER_EDIT:
        with contextlib.suppress(UsageError):  # Bad settings must not stop the edit that fixes them.
            findings = check_edits(state, edits)
    errors = [finding for finding in findings if finding.severity == ERROR]
    if errors:
        return Answer(refusal=denial_text(errors))
    paths = [edit.path for edit in edits]
    note["root"] = repository.root
    note["edited"] = sorted({*note.get("edited", ()), *paths})
    if event.kind == events.BEFORE_EDIT or not paths:
        return Answer()
    texts = (advice_text(findings), briefer.for_edit(paths))
    return Answer(context="\n\n".join(text for text in texts if text))


def _at_stop(state: State, event: HookEvent, note: ConversationNote) -> Answer:
    from governance.agents.hooks.stop import introduced_errors

    if event.transcript:
        note["transcript"] = event.transcript
    if not is_adopted(state) or event.again:
        return Answer()
    errors = introduced_errors(state, event, note)
    if not errors:
        return Answer()
    return Answer(refusal=send_back_text(errors))


def _keep_plan(session: Session, event: HookEvent) -> Answer:
    from governance.tasks.kept_plan import keep_plan, kept_plan

    if not event.text.strip() or event.is_probe or event.text == kept_plan(session.repository):
        return Answer()
    keep_plan(session.repository, event.text)
    return Answer(context=PLAN_KEPT)
