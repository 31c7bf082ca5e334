"""When each agent last started a conversation through its hooks. Only that shows that the agent runs them."""

import time

from governance.agents.install.clients import Client
from governance.repo.cache import key_of
from governance.repo.notes import edited_note, local_path, read_note
from governance.repo.repository import Repository

_STARTS = "starts.json"
_MAX_KEPT = 200


# @story doctor
def log_start(repository: Repository, client: Client, *, memory: bool) -> None:
    key = _key(repository, client, memory)
    if key is None:  # The hook is in the user's own settings, and runs in every repository.
        return
    with edited_note(local_path(repository, _STARTS)) as note:
        earlier = [(other, at) for other, at in note.get("starts", {}).items() if other != key]
        note["starts"] = dict([*earlier[-_MAX_KEPT:], (key, time.time())])


def last_start(repository: Repository, client: Client) -> float | None:
    """Return when the agent last started a conversation in this work tree, with its settings file as it is now."""
    starts: dict[str, float] = read_note(local_path(repository, _STARTS)).get("starts", {})
    key = _key(repository, client, client.memory)
    return starts.get(key) if key else None


def _key(repository: Repository, client: Client, memory: bool) -> str | None:
    """Return a key for what an agent's trust is given to: a folder, and its settings file. None without that file."""
    try:
        with open(repository.absolute(client.file), "rb") as file:
            settings = file.read()
    except OSError:
        return None
    return key_of(client.name, repository.root, settings.hex(), memory)[:16]
