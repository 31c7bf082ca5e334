"""What is remembered of one conversation between its events: what it was told, and the files that it found."""

import contextlib
import os
from collections.abc import Iterator
from typing import TypedDict, cast

from governance.agents.hooks.events import HookEvent
from governance.code.languages import language_of
from governance.repo import listings
from governance.repo.cache import key_of
from governance.repo.notes import edited_note, local_path, prune, read_note, recent_files, write_atomic
from governance.repo.patched import Patched
from governance.repo.repository import Repository
from governance.repo.snapshot import Snapshot, digest_of

_KEPT_SECONDS = 14 * 86400
_CONCURRENT_SECONDS = 86400
_MAX_FILES = 2000
_MAX_BYTES = 2 << 20
#: Besides source files, these can change what a check finds.
_CONFIG_ENDINGS = (".json", ".toml", ".mod", ".gitattributes")
#: Stored in place of a digest for a file that had been deleted.
_DELETED = ""

# The keys are a stored format. One of them has a space, which the class syntax cannot declare.
ConversationNote = TypedDict(
    "ConversationNote",
    {
        # The version of the file's format, which `edited_note` writes.
        "version": int,
        # For each subagent ("" is the main agent), the digest of each `kind/id` that it has been told.
        # The keys "notes" and "primer" are there once it has had a briefing's notes, and the primer.
        "told": dict[str, dict[str, str]],
        # The conversation was compacted, so its next event must repeat the base briefing.
        "owed": bool,
        # The agent whose hook last reset `told`, and when. JSON gives the pair back as a list.
        "forgot": tuple[str, float],
        # HEAD when the conversation began. None before the first commit.
        "head": str | None,
        # The digest of the saved copy of each file that was uncommitted then.
        "uncommitted": dict[str, str],
        # The files that were uncommitted then, but too large or too many to save.
        "unknown": list[str],
        # The work tree that the conversation edits, and the files that it has edited.
        "root": str,
        "edited": list[str],
        # The fingerprints of the errors that the agent has been sent back for.
        "sent back": list[str],
        # The transcript that a stop named, since Copilot names none at the end.
        "transcript": str,
        # How many bytes of the transcript have been searched for a compaction.
        "searched": int,
    },
    total=False,
)


@contextlib.contextmanager
def open_note(repository: Repository, event: HookEvent) -> Iterator[ConversationNote]:
    """Lock the conversation's note, yield it, and save any change.

    Because of the lock, two hooks that are run for one event answer once between them.
    """
    if event.is_probe:
        yield {}
        return
    with edited_note(_path(repository, event)) as note:
        yield cast(ConversationNote, note)


def clear_note(note: ConversationNote) -> None:
    """Remove every key. All are optional, but a TypedDict has no `clear`."""
    cast(dict[str, object], note).clear()


def transcript_of(repository: Repository, event: HookEvent) -> str:
    """Return the path of the conversation's transcript, as this event or an earlier one gave it."""
    named = event.transcript or read_note(_path(repository, event)).get("transcript", "")
    return os.path.join(event.folder, os.path.expanduser(named))


def shows_compaction(note: ConversationNote, event: HookEvent) -> bool:
    """Return whether the transcript has gained the mark of a compaction since the conversation's last event."""
    if not event.compaction_mark:
        return False
    with contextlib.suppress(OSError), open(event.transcript, "rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(min(note.get("searched", size), size))
        found = any(event.compaction_mark in line for line in file)
        note["searched"] = file.tell()
        return found
    return False


def save_beginning(note: ConversationNote, snapshot: Snapshot) -> None:
    """Save HEAD and the uncommitted files, once, so that the conversation is not blamed for their errors."""
    repository = snapshot.repository
    if "head" in note or not repository.git_folder:
        return
    for folder in ("conversations", "uncommitted"):
        prune(local_path(repository, folder), _KEPT_SECONDS)
    head = repository.commit("HEAD")
    changed = sorted(listings.paths_changed_since(snapshot, head))
    paths = [path for path in changed if language_of(path) or path.endswith(_CONFIG_ENDINGS)]
    digests = {path: _DELETED for path in paths if path not in snapshot.files}
    unsaved = []
    for path in paths:
        if path in digests:
            continue
        if len(digests) >= _MAX_FILES:
            unsaved.append(path)
            continue
        content = snapshot.read(path)
        if len(content) > _MAX_BYTES:
            unsaved.append(path)
            continue
        digests[path] = digest_of(content[:])
        write_atomic(local_path(repository, "uncommitted", digests[path]), content)
    note["head"] = head
    note["uncommitted"] = digests
    note["unknown"] = unsaved


def load_beginning(note: ConversationNote, repository: Repository, head: str | None) -> tuple[Snapshot, set[str]]:
    """Return the files as the conversation found them, and the paths whose content was not saved.

    The snapshot is the commit `head` with the saved uncommitted files on top.
    """
    contents: dict[str, bytes | None] = {}
    unknown = set(note.get("unknown", ()))
    for path, digest in note.get("uncommitted", {}).items():
        contents[path] = None
        if digest == _DELETED:
            continue
        try:
            with open(local_path(repository, "uncommitted", digest), "rb") as file:
                contents[path] = file.read()
        except OSError:
            unknown.add(path)
    committed = listings.commit(repository, head) if head else Snapshot(repository, {}, set())
    return Patched(committed, contents), unknown


def edited_by_others(repository: Repository, event: HookEvent) -> set[str]:
    """Return the files that other conversations have recently edited in this work tree."""
    own_path = _path(repository, event)
    edited: set[str] = set()
    for path in recent_files(local_path(repository, "conversations"), _CONCURRENT_SECONDS):
        if not path.endswith(".json") or path == own_path:
            continue
        note = cast(ConversationNote, read_note(path))
        if note.get("root") == repository.root:
            edited.update(note.get("edited", ()))
    return edited


def _path(repository: Repository, event: HookEvent) -> str:
    name = key_of(event.conversation, os.path.basename(repository.git_folder))[:24]
    return local_path(repository, "conversations", f"{name}.json")
