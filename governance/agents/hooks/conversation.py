"""What is remembered of one conversation between its events: what it was told, and the files that it found."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

from governance.agents.hooks.events import HookEvent
from governance.code.languages import language_of
from governance.repo import snapshot as snapshots
from governance.repo.cache import key_of
from governance.repo.notes import edited_note, local_path, prune, read_note, recent_files, write_atomic
from governance.repo.patched import Patched
from governance.repo.repository import Repository
from governance.repo.snapshot import Snapshot, digest_of

_KEPT_SECONDS, _CONCURRENT_SECONDS = 14 * 86400, 86400
_MAX_FILES, _MAX_BYTES = 2000, 2 << 20

ConversationNote = dict[str, Any]


@contextlib.contextmanager
def remembered(repository: Repository, event: HookEvent) -> Iterator[ConversationNote]:
    """Hooks of one conversation take turns, so two that are run for one event answer once between them."""
    if event.is_probe:
        yield {}
        return
    with edited_note(_path(repository, event)) as note:
        yield note


def note_beginning(note: ConversationNote, snapshot: Snapshot) -> None:
    """Keep HEAD and the uncommitted files, so that their errors are never laid at this conversation's door."""
    repository = snapshot.repository
    if "head" in note or not repository.git_folder:
        return
    for folder in ("conversations", "uncommitted"):
        prune(local_path(repository, folder), _KEPT_SECONDS)
    note["head"] = head = repository.commit("HEAD")
    paths = sorted(snapshots.paths_changed_since(snapshot, head))
    paths = [p for p in paths if language_of(p) or p.endswith((".json", ".toml", ".mod", ".gitattributes"))]
    note["uncommitted"] = found = {path: "" for path in paths if path not in snapshot.files}
    note["unknown"] = []
    for path in paths:
        if path not in found:
            content = snapshot.read(path) if len(found) < _MAX_FILES else None
            if content is None or len(content) > _MAX_BYTES:
                note["unknown"].append(path)
            else:
                found[path] = digest_of(content[:])
                write_atomic(local_path(repository, "uncommitted", found[path]), content)


def beginning(note: ConversationNote, repository: Repository, head: str | None) -> tuple[Snapshot, set[str]]:
    """The files at `head`, with the uncommitted ones that the conversation found, and those that were not kept."""
    contents: dict[str, bytes | None] = {}
    unknown = set(note.get("unknown", ()))
    for path, digest in note.get("uncommitted", {}).items():
        try:
            contents[path] = None
            if digest:
                with open(local_path(repository, "uncommitted", digest), "rb") as file:
                    contents[path] = file.read()
        except OSError:
            unknown.add(path)
    under = snapshots.commit(repository, head) if head else Snapshot(repository, {}, set())
    return Patched(under, contents), unknown


def edited_by_others(repository: Repository, event: HookEvent) -> set[str]:
    """What other conversations have lately edited in this same work tree."""
    paths = recent_files(local_path(repository, "conversations"), _CONCURRENT_SECONDS)
    notes = (read_note(path) for path in paths if path.endswith(".json") and path != _path(repository, event))
    return {path for note in notes if note.get("root") == repository.root for path in note.get("edited", ())}


def _path(repository: Repository, event: HookEvent) -> str:
    name = key_of(event.conversation, os.path.basename(repository.git_folder))[:24]
    return local_path(repository, "conversations", f"{name}.json")
