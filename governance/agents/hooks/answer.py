"""`gov hook`: one event, one answer."""

import os
import time

from governance.agents.hooks import events
from governance.agents.hooks.briefing import Briefer
from governance.agents.hooks.conversation import ConversationNote, note_beginning, remembered
from governance.agents.hooks.events import Answer, HookEvent
from governance.agents.hooks.render import PLAN_KEPT, advice_text, denial_text, send_back_text
from governance.errors import UsageError
from governance.finding_codes import ERROR
from governance.memory.location import memory_file
from governance.records.kinds import FOLDERS
from governance.session.state import Session, State
from governance.settings import SETTINGS_FILE, STATE_FOLDER

#: Another client's hook within this many seconds is taken to be for the same event.
_SAME_EVENT = 10


# @story hook-briefings
def answer(session: Session, event: HookEvent) -> Answer:
    repository = session.repository
    signs = [*map(repository.absolute, (SETTINGS_FILE, STATE_FOLDER, *FOLDERS.values())), memory_file(repository)]
    if event.kind == events.END or not any(map(os.path.exists, signs)):
        return Answer()
    if event.kind == events.PLAN:
        return _keep_plan(session, event)
    with remembered(repository, event) as note:
        if event.kind == events.COMPACT:
            note.update(told={}, owed=True)
            return Answer()
        state = session.work_tree()
        if event.kind == events.STOP:
            return _at_stop(state, event, note)
        if event.kind == events.START and event.conversation == events.NAMELESS:
            note.clear()
        if not event.is_probe and event.kind != events.AFTER_EDIT:
            note_beginning(note, state.snapshot)
        if event.kind == events.START and event.again:
            _forget(note, event)
        briefer = Briefer(session, state, event, note)
        if event.kind in (events.START, events.SUBAGENT):
            result = Answer(briefer.standing())
        elif event.kind == events.PROMPT:
            result = Answer(briefer.for_prompt(event.text))
        else:
            result = _at_edit(state, event, note, briefer)
    if briefer.index_incomplete and not event.is_probe:
        from governance.session.background import warm_indexes

        warm_indexes(repository)
    return result


def _forget(note: ConversationNote, event: HookEvent) -> None:
    agent, at = note.get("forgot", (event.agent, 0))
    if agent == event.agent or time.time() - at > _SAME_EVENT:
        note.update(told={}, forgot=(event.agent, time.time()))


def _at_edit(state: State, event: HookEvent, note: ConversationNote, briefer: Briefer) -> Answer:
    from governance.agents.hooks.edits import inside, objections

    repository = state.snapshot.repository
    edits, found = inside(repository, event), []
    if edits and event.kind != events.AFTER_EDIT:
        try:
            found = objections(state, edits)
        except UsageError:  # Bad settings must not stop the edit that mends them.
            found = []
    if errors := [item for item in found if item.severity == ERROR]:
        return Answer(refusal=denial_text(errors))
    paths = [edit.path for edit in edits]
    note.update(root=repository.root, edited=sorted({*note.get("edited", ()), *paths}))
    if event.kind == events.BEFORE_EDIT or not paths:
        return Answer()
    return Answer("\n\n".join(filter(None, (advice_text(found), briefer.for_edit(paths)))))


def _at_stop(state: State, event: HookEvent, note: ConversationNote) -> Answer:
    from governance.agents.hooks.stop import introduced

    is_adopted = SETTINGS_FILE in state.snapshot.files or state.snapshot.state_files or state.records.stories
    errors = introduced(state, event, note) if is_adopted and not event.again else []
    return Answer(refusal=send_back_text(errors) if errors else "")


def _keep_plan(session: Session, event: HookEvent) -> Answer:
    from governance.tasks.kept_plan import keep_plan, kept_plan

    if not event.text.strip() or event.is_probe or event.text == kept_plan(session.repository):
        return Answer()
    keep_plan(session.repository, event.text)
    return Answer(PLAN_KEPT)
