"""Extracts memory from a conversation that a program hands over."""

import json
import os
import tempfile
from collections.abc import Iterable, Mapping

from governance.memory.commands.extract import extract
from governance.memory.commands.sync import sync, sync_in_background
from governance.memory.user_settings import load_shared_store
from governance.session.state import Session


def remember(session: Session, messages: Iterable[Mapping[str, object]], conversation: str, *, wait: bool) -> list[str]:
    """Store what the messages learned, share it, and return the slices' IDs."""
    place = {"sessionId": conversation, "cwd": session.repository.cwd}
    with tempfile.TemporaryDirectory() as folder:
        transcript = os.path.join(folder, "messages.jsonl")
        with open(transcript, "w", encoding="ascii") as file:
            file.writelines(json.dumps({**place, **message}, default=str) + "\n" for message in messages)
        extracted = extract(session, [transcript], share=False)
    if extracted.errors:
        raise extracted.errors[0]
    is_shared = load_shared_store(session.repository) is not None
    if is_shared and wait:
        sync(session)
    elif is_shared:
        sync_in_background(session.repository)
    return [slice.id for slice, _ in extracted.slices]
