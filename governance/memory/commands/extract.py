"""`gov memory extract`, and the same for a conversation that a program hands over."""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from governance.errors import UsageError
from governance.memory.briefing import index_records
from governance.memory.captures import log_capture
from governance.memory.commands.sync import sync, sync_if_shared
from governance.memory.extraction.checkouts import Checkouts
from governance.memory.extraction.conversation import Conversation
from governance.memory.extraction.llm import Model
from governance.memory.homes import offer
from governance.memory.index import update_index
from governance.memory.slices import Slice
from governance.memory.store import open_store
from governance.memory.transcripts.reader import Transcript
from governance.memory.user_settings import load_endpoint, load_shared_store
from governance.records.records import Records
from governance.session.background import in_background
from governance.session.state import Session


class Extracted(NamedTuple):
    files: int
    counts: Counter[str]
    #: Each with the command that would record it, if there is one.
    slices: Sequence[tuple[Slice, str]]
    model: Mapping[str, int] | None
    notes: Sequence[str]
    errors: Sequence[UsageError]


class Extractor:
    def __init__(self, session: Session, records: Records, roots: Sequence[str] = (), *, use_model: bool) -> None:
        self._records = records
        self._record_index = index_records(records)
        self.checkouts = Checkouts(session.repository, roots)
        self.counts: Counter[str] = Counter()
        self.model: Model | None = None
        self._notes: list[str] = []
        try:
            endpoint = load_endpoint() if use_model else None
            self.model = Model(endpoint) if endpoint else None
        except UsageError as error:
            self._notes.append(f"the rules served alone: {error.message}; {error.help}")

    def slices(self, transcript: Transcript) -> list[Slice]:
        conversation = Conversation(transcript, self.checkouts, self.model.pick if self.model else None)
        workspace_of = self._records.workspace_of
        extracted = [slice._replace(workspace=workspace_of(slice.workspace).folder) for slice in conversation.slices()]
        slices = self._record_index.unrecorded(extracted)
        self.counts.update(transcript.counts + conversation.dropped, recorded=len(extracted) - len(slices))
        return slices

    def notes(self) -> list[str]:
        notes = list(self._notes)
        if self.model and self.model.failure:
            notes.append(f"the model's server {self.model.failure}, so the rules served alone")
        return notes


# @story memory-extract
def extract(
    session: Session, files: Sequence[str], roots: Sequence[str] = (), *, use_model: bool = True, share: bool = True
) -> Extracted:
    """Store the slices of each transcript. A file that cannot be read does not stop the others."""
    state = session.work_tree()
    records = state.records
    extractor = Extractor(session, records, roots, use_model=use_model)
    kept: dict[str, tuple[Slice, str]] = {}
    errors = []
    with open_store(session.repository) as store:
        for file in files:
            try:
                slices = extractor.slices(Transcript(file))
            except UsageError as error:
                errors.append(error)
                continue
            extractor.counts.update(store.add(slices)._asdict())
            # What was forgotten on purpose is not shown again.
            stored = store.with_ids(slice.id for slice in slices)
            for slice in slices:
                if slice.id in stored:
                    kept[slice.id] = slice, offer(slice, name_workspace=bool(records.workspaces))
        notes = [*store.notes, *extractor.notes(), *(sync_if_shared(store, state) if share else ())]
        update_index(store, session.cache)
    if kept:
        log_capture(session.repository)
    model = extractor.model
    usage = {"requests": model.requests, "quoted": model.quoted, "dropped": model.dropped} if model else None
    return Extracted(len(files) - len(errors), extractor.counts, list(kept.values()), usage, notes, errors)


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
        in_background(session.repository, "memory", "sync", failing_as="memory")
    return [slice.id for slice, _ in extracted.slices]
