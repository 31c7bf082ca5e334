"""Hands a conversation's transcript to `gov memory extract`, and whether this clone's user has asked for that."""

import os

from governance.agents.hooks.events import PROBE, HookEvent
from governance.repo.notes import edited_note, local_path, read_note
from governance.repo.repository import Repository
from governance.session.background import in_background

_CONSENT = "capture.json"


# @story memory-capture
def capture(repository: Repository, event: HookEvent) -> None:
    transcript = os.path.join(event.folder, os.path.expanduser(event.transcript))
    # A conversation in which nothing was said has no transcript.
    if repository.git_folder and os.path.isfile(transcript) and not event.conversation.startswith(PROBE):
        in_background(repository, "memory", "extract", "--", transcript, failing_as=event.agent)


def has_consent(repository: Repository, agent: str) -> bool:
    return agent in read_note(local_path(repository, _CONSENT)).get("agents", ())


def set_consent(repository: Repository, agent: str, given: bool) -> None:
    """It lies under the git folder, so no commit can give it for somebody else."""
    if has_consent(repository, agent) != given:
        with edited_note(local_path(repository, _CONSENT)) as note:
            others = set(note.get("agents", ())) - {agent}
            note["agents"] = sorted(others | {agent} if given else others)
