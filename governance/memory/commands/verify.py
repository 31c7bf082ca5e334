"""`gov memory verify`: what memory would have handed to past conversations, tried on a scratch store."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from governance.errors import UsageError
from governance.memory.commands.extract import Extractor
from governance.memory.extraction import shell
from governance.memory.extraction.checkouts import Checkout
from governance.memory.extraction.llm import search_query
from governance.memory.extraction.sentences import opening
from governance.memory.labels import Key, read_labels
from governance.memory.recall import recall, shown
from governance.memory.render.verify import cell
from governance.memory.results import Verified, VerifiedRow
from governance.memory.secrets import scrub
from governance.memory.slices import Slice
from governance.memory.store import Store
from governance.memory.transcripts.events import Call, FileRange, Prompt
from governance.memory.transcripts.reader import Transcript
from governance.records.records import Records
from governance.session.state import Session
from governance.util.tokens import tokens_in
from governance.util.words import plural

_MAX_QUERY_LENGTH = 2000


# @story memory-verify
def verify(
    session: Session, folder: str, labels: str | None = None, roots: Sequence[str] = (), *, use_model: bool = True
) -> Verified:
    verdicts = read_labels(labels) if labels else {}
    files = sorted(str(path) for path in Path(folder).rglob("*") if path.suffix.lower() == ".jsonl" and path.is_file())
    if not files:
        raise UsageError(f"`{folder}` is not a folder with .jsonl files", "give the folder that holds the transcripts")
    records = session.work_tree().records
    extractor = Extractor(session, records, roots, use_model=use_model)
    notes, starts = [], {}
    for file in files:
        try:
            starts[file] = Transcript(file).started()
        except UsageError as error:
            notes.append(f"passed over: {error.message}")
    with tempfile.TemporaryDirectory() as scratch, Store(os.path.join(scratch, "memory.sqlite")) as store:
        trial = _Trial(store, extractor, records)
        for file in sorted(starts, key=starts.__getitem__):
            trial.run(Transcript(file), Path(file).relative_to(folder).as_posix())
            store.add(extractor.slices(Transcript(file)))
    rows, unmatched = _labelled(trial.rows, verdicts)
    if unmatched:
        notes.append(f"{labels}: nothing is injected for {plural(unmatched, 'label')}")
    return Verified(len(starts), rows, extractor.counts, [*notes, *extractor.notes()])


class _Trial:
    def __init__(self, store: Store, extractor: Extractor, records: Records) -> None:
        self._store, self._extractor, self._records = store, extractor, records
        self.rows: list[VerifiedRow] = []
        #: A forked or resumed conversation repeats its parent's prompts.
        self._seen_prompts: set[tuple[float, str]] = set()

    def run(self, transcript: Transcript, name: str) -> None:
        awaited: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        cwd, located, current = None, None, None
        for place, event in transcript:
            if place.cwd != cwd:
                cwd, located = place.cwd, self._extractor.checkouts.locate(place.cwd, current)
            if located is None:
                continue
            current = located[0] if cwd else None
            if isinstance(event, Call) and awaited:
                for use in _uses(event, *located):
                    for number in awaited.pop(use, ()):
                        self.rows[number] = self.rows[number]._replace(used=True)
            elif isinstance(event, Prompt):
                for row, slice in self._recall_rows(name, place, event.text, *located):
                    if slice:
                        for use in _offered(slice):
                            awaited[use].append(len(self.rows))
                    self.rows.append(row)

    def _recall_rows(
        self, name: str, place: FileRange, prompt: str, checkout: Checkout, folder: str
    ) -> list[tuple[VerifiedRow, Slice | None]]:
        """Return a row for each slice that a prompt would have been given, or one row for the prompt alone."""
        prompt = scrub(opening(prompt))[:_MAX_QUERY_LENGTH]
        if place.time and (place.time, prompt) in self._seen_prompts:
            return []
        self._seen_prompts.add((place.time, prompt))
        query = search_query(prompt) if self._extractor.model and not self._extractor.model.failure else prompt
        workspace = self._records.workspace_of(folder).folder
        # An earlier conversation may have gone on after this prompt.
        known = recall(self._store, query, checkout.root, [workspace], keep=lambda s: not 0 < place.time < s.time)
        rows: list[tuple[VerifiedRow, Slice | None]] = []
        for match in known:
            slice = match.slice
            text = shown(slice)
            row = VerifiedRow(
                transcript=name,
                line=place.line,
                query=query,
                slice=slice.id,
                type=slice.type,
                injected=text,
                tokens=tokens_in(text),
                used=False if _offered(slice) else None,
            )
            rows.append((row, slice))
        return rows or [(VerifiedRow(name, place.line, query), None)]


def _offered(slice: Slice) -> list[tuple[str, str]]:
    return [("file", path) for path in slice.paths] + ([("command", slice.command)] if slice.command else [])


def _uses(call: Call, checkout: Checkout, folder: str) -> list[tuple[str, str]]:
    """Return the files that a call names, and its command with and without its last arguments."""
    command = shell.parse(call.command)
    folder = checkout.relative(checkout.relative(folder, call.folder) or "", command.cd) or ""
    typed = [call.read, *(edit.path for edit in call.edits), *shell.words_in(command.text)]
    words = scrub(checkout.shortened(command.text)).split(" ")
    files = [("file", path) for word in typed if word and (path := checkout.relative(folder, word))]
    return files + [("command", " ".join(words[:end])) for end in range(1, len(words) + 1)]


def _labelled(rows: Sequence[VerifiedRow], verdicts: dict[Key, bool]) -> tuple[list[VerifiedRow], int]:
    """Return the rows with their labels, and how many labels fit no row. The most exact label wins."""
    labelled, unmatched = [], set(verdicts)
    for row in rows:
        keys = [Key(cell(row.transcript), line, id) for id in (row.slice, "") for line in (str(row.line), "")]
        fitting = [key for key in keys if row.slice and key in verdicts]
        unmatched.difference_update(fitting)
        labelled.append(row._replace(relevant=verdicts[fitting[0]]) if fitting else row)
    return labelled, len(unmatched)
