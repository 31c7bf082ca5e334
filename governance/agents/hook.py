"""`gov hook AGENT`. Any other exit code than 0 blocks some agent, so every failure is logged and swallowed."""

import contextlib
import json
import os
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from governance.agents.dialects import DIALECTS, MEMORY_FLAG, client_of, event_name, folder_of, read_event, reply
from governance.agents.hooks.answer import answer
from governance.agents.hooks.events import COMPACT, END, HookEvent
from governance.errors import GovError
from governance.repo.repository import Repository, discover
from governance.session.journal import log_failure
from governance.session.state import Session
from governance.util.encoding import decode


# @story hook-never-blocks
def hook(arguments: Sequence[str], content: bytes) -> dict[str, Any]:
    """The answer to print, if it is not empty. Flags that this gov does not know are passed over."""
    agent, folder = next(iter(arguments), "").lower(), "."
    try:
        if agent not in DIALECTS:
            raise GovError(f"no agent is named `{agent}`; use one of: {', '.join(DIALECTS)}")
        payload = _payload(content)
        folder, client = folder_of(payload), client_of(agent, payload)
        named = dict(pairwise(arguments)).get("--event")
        name = named or event_name(payload)
        if event := read_event(agent, client, name, payload):
            with Session(folder) as session:
                if MEMORY_FLAG in arguments and event.kind in (END, COMPACT):
                    _capture(session.repository, event)
                if client == agent or not _is_wired(session.repository, client):
                    return reply(client, name, event, answer(session, event))
    except BaseException as error:  # A parser's panic is no Exception.
        with contextlib.suppress(Exception):
            log_failure(discover(folder), agent, _described(error))
    return {}


def _capture(repository: Repository, event: HookEvent) -> None:
    """The flag is the user's own wish, unless it came with the repository's settings."""
    from governance.agents.hooks.capture import capture, has_consent
    from governance.agents.install.clients import CLIENTS

    for folder in () if has_consent(repository, event.agent) else (repository.root, event.folder):
        with contextlib.suppress(OSError), open(os.path.join(folder, CLIENTS[event.agent].file), "rb") as file:
            if MEMORY_FLAG in decode(file.read()).clean:
                return
    capture(repository, event)


def _payload(content: bytes) -> dict[str, Any]:
    try:
        payload = json.loads(decode(content).clean, strict=False)
    except (ValueError, RecursionError) as error:
        raise GovError(f"the event is not JSON: {error}") from None
    if not isinstance(payload, dict):
        raise GovError("the event is not a JSON object")
    return payload


def _is_wired(repository: Repository, client: str) -> bool:
    with contextlib.suppress(OSError), open(repository.absolute(DIALECTS[client].own_hooks), "rb") as file:
        return f"gov hook {client}".encode() in file.read()
    return False


def _described(error: BaseException) -> str:
    if isinstance(error, GovError):
        return error.message
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({frame.filename.rpartition('governance')[2].lstrip('/')}:{frame.lineno})"
