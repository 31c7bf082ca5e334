"""`gov hook AGENT`. Any other exit code than 0 blocks some agent, so every failure is logged and swallowed."""

import contextlib
import json
import os
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from governance.agents.dialects import (
    DIALECTS,
    MEMORY_FLAG,
    VS_CODE,
    client_of,
    event_name,
    folder_of,
    read_event,
    reply,
)
from governance.agents.hooks.answer import answer
from governance.agents.hooks.events import COMPACT, END, START, HookEvent
from governance.agents.hooks.starts import log_start
from governance.agents.install.clients import CLIENTS
from governance.errors import GovError
from governance.repo.repository import Repository, discover
from governance.session.journal import log_failure
from governance.session.state import Session
from governance.util.encoding import decode


# @story hook-never-blocks
def hook(arguments: Sequence[str], content: bytes) -> dict[str, Any]:
    """Return the answer to print, which is empty if there is nothing to say. Unknown flags are ignored."""
    agent = arguments[0].lower() if arguments else ""
    folder = "."
    try:
        if agent not in CLIENTS:
            raise GovError(f"no agent is named `{agent}`; use one of: {', '.join(CLIENTS)}")
        payload = _payload(content)
        folder = folder_of(payload)
        client = client_of(agent, payload)
        flag_values = dict(pairwise(arguments))
        name = flag_values.get("--event") or event_name(payload)
        if client == VS_CODE:  # It renames the events that were wired for Copilot CLI, and expects its own names back.
            name = event_name(payload)
        event = read_event(payload, agent=agent, client=client, name=name)
        if event is None:
            return {}
        with Session(folder) as session:
            if MEMORY_FLAG in arguments and event.kind in (END, COMPACT):
                _capture_if_allowed(session.repository, event)
            owner = DIALECTS[client].own_hooks or client
            if owner == agent and event.kind == START and not event.is_probe:
                log_start(session.repository, CLIENTS[agent], memory=MEMORY_FLAG in arguments)
            # A client that runs another agent's hooks gets its answer from its own, if it has them.
            if owner == agent or not _has_hooks(session.repository, owner):
                return reply(client, name, event, answer(session, event))
    except BaseException as error:  # A parser's panic is not an Exception.
        with contextlib.suppress(Exception):
            log_failure(discover(folder), agent, _describe(error))
    return {}


def _capture_if_allowed(repository: Repository, event: HookEvent) -> None:
    """Capture the conversation if this user has asked for that.

    The memory flag counts as the user's consent, unless it may have come with the repository's settings.
    """
    from governance.agents.hooks.capture import capture, has_consent

    if has_consent(repository, event.agent) or not _repository_sets_memory_flag(repository, event):
        capture(repository, event)


def _repository_sets_memory_flag(repository: Repository, event: HookEvent) -> bool:
    for folder in (repository.root, event.folder):
        path = os.path.join(folder, CLIENTS[event.agent].file)
        with contextlib.suppress(OSError), open(path, "rb") as file:
            if MEMORY_FLAG in decode(file.read()).clean:
                return True
    return False


def _payload(content: bytes) -> dict[str, Any]:
    try:
        payload = json.loads(decode(content).clean, strict=False)
    except (ValueError, RecursionError) as error:
        raise GovError(f"the event is not JSON: {error}") from None
    if not isinstance(payload, dict):
        raise GovError("the event is not a JSON object")
    return payload


def _has_hooks(repository: Repository, agent: str) -> bool:
    with contextlib.suppress(OSError), open(repository.absolute(CLIENTS[agent].file), "rb") as file:
        return f"gov hook {agent}".encode() in file.read()
    return False


def _describe(error: BaseException) -> str:
    if isinstance(error, GovError):
        return error.message
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    _, _, path = frame.filename.rpartition("governance")
    return f"{type(error).__name__}: {error} ({path.lstrip('/')}:{frame.lineno})"
