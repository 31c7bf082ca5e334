"""Hands a conversation's transcript to `gov memory extract`, and stores this clone's consent to that."""

import os

from governance.agents.hooks.conversation import transcript_of
from governance.agents.hooks.events import HookEvent
from governance.repo.notes import edited_note, local_path, read_note
from governance.repo.repository import Repository
from governance.session.background import in_background

_CONSENT = "capture.json"


# @story memory-capture
def capture(repository: Repository, event: HookEvent) -> None:
    transcript = transcript_of(repository, event)
    # A conversation in which nothing was said has no transcript.
    if repository.git_folder and os.path.isfile(transcript) and not event.is_probe:
        in_background(repository, "memory", "extract", "--", transcript, failing_as=event.agent)


def has_consent(repository: Repository, agent: str) -> bool:
    return agent in read_note(local_path(repository, _CONSENT)).get("agents", ())


def set_consent(repository: Repository, agent: str, given: bool) -> None:
    """Store whether this clone's user wants an agent's conversations captured.

    The file is under the git folder, so no commit can give consent for somebody else.
    """
    if has_consent(repository, agent) == given:
        return
    with edited_note(local_path(repository, _CONSENT)) as note:
        agents = set(note.get("agents", ()))
        if given:
            agents.add(agent)
        else:
            agents.discard(agent)
        note["agents"] = sorted(agents)
