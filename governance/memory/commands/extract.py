"""`gov memory extract`."""

from collections import Counter
from collections.abc import Sequence

from governance.errors import UsageError
from governance.memory.briefing import index_records
from governance.memory.captures import log_capture
from governance.memory.commands.sync import sync_if_shared
from governance.memory.extraction.checkouts import Checkouts
from governance.memory.extraction.conversation import Conversation
from governance.memory.extraction.llm import Model
from governance.memory.homes import offer
from governance.memory.index import update_index
from governance.memory.results import Extracted
from governance.memory.slices import Slice
from governance.memory.store import open_store
from governance.memory.transcripts.reader import Transcript
from governance.memory.user_settings import load_endpoint
from governance.records.records import Records
from governance.session.state import Session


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
        extracted = []
        for slice in conversation.slices():
            workspace = self._records.workspace_of(slice.workspace)
            extracted.append(slice._replace(workspace=workspace.folder))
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
    return Extracted(
        files=len(files) - len(errors),
        counts=extractor.counts,
        slices=list(kept.values()),
        model=usage,
        notes=notes,
        errors=errors,
    )
