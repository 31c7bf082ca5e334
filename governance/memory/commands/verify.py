"""`gov memory verify`: what memory would have handed to past conversations, tried on a scratch store."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from governance.errors import UsageError
from governance.memory.commands.extract import Extractor
from governance.memory.extraction import shell
from governance.memory.extraction.conversation import Conversation, Scene
from governance.memory.extraction.llm import search_queries
from governance.memory.labels import Key, cell, read_labels
from governance.memory.recall import MAX_SLICES, Recall, shown
from governance.memory.secrets import scrub
from governance.memory.slices import Slice
from governance.memory.store import Store
from governance.memory.transcripts.events import Call, Prompt
from governance.memory.transcripts.reader import Transcript
from governance.repo.cache import Cache
from governance.session.search_engine import open_engine
from governance.session.state import Session, State
from governance.util.tokens import tokens_in
from governance.util.words import plural

_MAX_QUERY_LENGTH = 2000


class VerifiedRow(NamedTuple):
    """One slice that a prompt would have been handed, or the prompt alone if there is none."""

    transcript: str
    line: int
    query: str
    slice: str = ""
    type: str = ""
    injected: str = ""
    tokens: int = 0
    #: None for a slice that names no file or command, and for one without a label.
    used: bool | None = None
    relevant: bool | None = None


class Verified(NamedTuple):
    transcripts: int
    rows: Sequence[VerifiedRow]
    counts: Counter[str]
    notes: Sequence[str]


class _Past:
    """One past conversation: when it asked, what it went on to use, and what it learned."""

    def __init__(self, name: str, transcript: Transcript, extractor: Extractor) -> None:
        self.name = name
        self.slices = extractor.slices(transcript)
        #: Its start and its prompts, each with the number of its event. A start that is no prompt has no text.
        self.asks: list[tuple[int, Scene, str]] = []
        #: The number of the last call that names each file or runs each command.
        self.last_use: dict[tuple[str, str], int] = {}
        self.told: set[str] = set()
        self.end = 0.0
        for number, (scene, event) in enumerate(Conversation(transcript, extractor.checkouts).scenes()):
            self.end = max(self.end, scene.place.time)
            if isinstance(event, Prompt):
                self.asks.append((number, scene, scene.cleaned(event.text)[:_MAX_QUERY_LENGTH]))
            elif not self.asks:
                self.asks.append((-1, scene, ""))
            if isinstance(event, Call):
                self.last_use.update(dict.fromkeys(_uses(event, scene), number))

    def times(self) -> list[float]:
        """Return when each ask was made, and then when it ended."""
        return [*(scene.place.time for _, scene, _ in self.asks), self.end]

    def used(self, slice: Slice, after: int) -> bool | None:
        """Return whether a later call named the slice's file or ran its command, or None if it has neither."""
        offered = [("file", path) for path in slice.paths] + ([("command", slice.command)] if slice.command else [])
        return any(self.last_use.get(use, after) > after for use in offered) if offered else None


# @story memory-verify
def verify(
    session: Session, folder: str, labels: str | None = None, roots: Sequence[str] = (), *, use_model: bool = True
) -> Verified:
    verdicts = read_labels(labels) if labels else {}
    files = sorted(path for path in Path(folder).rglob("*") if path.suffix.lower() == ".jsonl" and path.is_file())
    if not files:
        raise UsageError(f"`{folder}` is not a folder with .jsonl files", "give the folder that holds the transcripts")
    state = session.work_tree()
    extractor = Extractor(session, state.records, roots, use_model=use_model)
    notes, pasts = [], []
    for file in files:
        try:
            pasts.append(_Past(file.relative_to(folder).as_posix(), Transcript(str(file)), extractor))
        except UsageError as error:
            notes.append(f"passed over: {error.message}")
    pasts.sort(key=lambda past: past.times()[0])
    with tempfile.TemporaryDirectory() as scratch, Store(os.path.join(scratch, "memory.sqlite")) as store:
        asks_model = bool(extractor.model and not extractor.model.failure)
        rows = list(_replay(pasts, store, state, asks_model=asks_model))
    order = {past.name: number for number, past in enumerate(pasts)}
    rows, unmatched = _labelled(sorted(rows, key=lambda row: (order[row.transcript], row.line)), verdicts)
    if unmatched:
        notes.append(f"{labels}: nothing is injected for {plural(unmatched, 'label')}")
    return Verified(len(pasts), rows, extractor.counts, [*notes, *extractor.notes()])


def _replay(pasts: Sequence[_Past], store: Store, state: State, *, asks_model: bool) -> Iterator[VerifiedRow]:
    """Yield the rows of all prompts in order of time. As with the hooks, a conversation is stored when it ends."""
    moments = [(time, position, ask) for position, past in enumerate(pasts) for ask, time in enumerate(past.times())]
    scratch = State(state.snapshot, Cache(None))
    engine = open_engine(scratch)
    most = state.settings.memory.get("limit") or MAX_SLICES
    # A forked or resumed conversation repeats its parent's prompts.
    asked: set[tuple[float, str]] = set()
    for time, position, ask in sorted(moments):
        past = pasts[position]
        if ask == len(past.asks):
            store.add(past.slices)
            continue
        number, scene, prompt = past.asks[ask]
        if scene.is_timed and (time, prompt) in asked:
            continue
        asked.add((time, prompt))
        queries = search_queries(prompt) if asks_model else [prompt]
        recall = Recall(store, lambda: engine, [state.records.workspace_of(scene.folder).folder])
        slices = [] if ask else recall.for_start(scene.checkout.root, scene.place.branch, time, most)
        slices += recall.for_prompt(queries, scene.checkout.root, most, keep=bool) if prompt else []
        untold = {slice.id: slice for slice in slices if slice.id not in past.told}
        past.told.update(untold)
        row = VerifiedRow(past.name, scene.place.line, "\n".join(queries))
        for id, slice in untold.items():
            text, used = shown(slice), past.used(slice, after=number)
            yield row._replace(slice=id, type=slice.type, injected=text, tokens=tokens_in(text), used=used)
        if prompt and not untold:
            yield row
    scratch.cache.close()


def _uses(call: Call, scene: Scene) -> list[tuple[str, str]]:
    """Return the files that a call names, and its command with and without its last arguments."""
    line, checkout, folder = shell.parse(call.command), scene.checkout, scene.folder_of(call) or ""
    command = " && ".join(line.working_steps or line.steps)
    typed = [call.read, call.searched, *call.edited, *shell.words_in(command)]
    words = scrub(checkout.shortened(command)).split(" ")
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
