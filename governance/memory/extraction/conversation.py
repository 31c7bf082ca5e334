"""Walks one transcript, and returns what each of its turns stated, ran and opened."""

import os
import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from socket import gethostname
from typing import NamedTuple

from governance.memory.extraction import files, shell
from governance.memory.extraction.checkouts import Checkout, Checkouts
from governance.memory.extraction.sentences import opening, own_sentences
from governance.memory.extraction.statements import stands_alone, statements
from governance.memory.secrets import scrub
from governance.memory.slices import COMMAND, LOCATION, MAX_PROMPT_LENGTH, Slice, SliceSource, file_hash
from governance.memory.transcripts.events import Call, Position, Prompt, Reply, ToolResult, TranscriptEvent
from governance.memory.transcripts.reader import Transcript
from governance.repo.cache import key_of
from governance.util.words import clipped, composed

#: Picks statements from the user's sentences, each with its type.
Picker = Callable[[Sequence[str]], Iterable[tuple[str, str]]]

_MAX_WAITING_CALLS = 32
_MAX_SLICES = 20_000
#: A reply that names more files than this is a report of work, and points at none.
_MAX_NAMED_FILES = 3
#: So many matching files show that a folder was this repository's, however many only its branch had.
_CONVINCING_FILES = 5


class Scene(NamedTuple):
    """Where an event happened, in the transcript and in the repository."""

    place: Position
    checkout: Checkout
    #: The current folder, from the root.
    folder: str
    #: Whether the transcript records the time. If not, the file's stands in.
    is_timed: bool

    def cleaned(self, text: str) -> str:
        """Return the start of a text, with relative paths and without secrets."""
        text = _encodable(composed(opening(text)))
        return scrub(self.checkout.shortened(text))

    def folder_of(self, call: Call) -> str | None:
        """Return the folder in which a call ran, or None if it is outside the repository."""
        return self.checkout.relative(self.folder, posixpath.join(call.folder, shell.parse(call.command).cd))


class Conversation:
    def __init__(self, transcript: Transcript, checkouts: Checkouts, picker: Picker | None = None) -> None:
        self._transcript, self._checkouts, self._picker = transcript, checkouts, picker
        #: What was left out: `elsewhere` counts events, and `changed` and `overflow` count slices.
        self.dropped: Counter[str] = Counter()
        self._slices: dict[tuple[str, int], Slice] = {}
        self._waiting: list[tuple[Scene, Call]] = []
        #: For each file that was read, whether this repository has it as the conversation saw it.
        self._is_same: dict[str, bool] = {}
        self._prompt, self._prompt_line = "", 0
        self._name = ""

    def slices(self) -> list[Slice]:
        """Return a slice for each turn in which something was stated, run or opened."""
        events = 0
        for scene, event in self.scenes():
            events += 1
            if isinstance(event, Prompt):
                self._on_prompt(scene, event.text)
            elif isinstance(event, Reply):
                self._on_reply(scene, event.text)
            elif isinstance(event, Call):
                self._waiting = [*self._waiting[-_MAX_WAITING_CALLS:], (scene, event)]
            elif answered := self._take_call(event):
                self._on_result(*answered, event)
        same = sum(self._is_same.values())
        different = len(self._is_same) - same
        matches = same > different or same >= _CONVINCING_FILES
        if self._is_same and not self._checkouts.confirm(scene.checkout, by_its_files=matches):
            self.dropped["elsewhere"] += events
            return []
        self.dropped["changed"] += different
        return list(self._slices.values())

    def scenes(self) -> Iterator[tuple[Scene, TranscriptEvent]]:
        """Yield the events that happened in this repository."""
        cwd, located = None, None
        current: Checkout | None = None
        for place, event in self._transcript:
            if place.cwd != cwd:
                cwd, located = place.cwd, self._checkouts.locate(place.cwd, current)
            if located is None:
                self.dropped["elsewhere"] += 1
                continue
            current = located[0] if cwd else None
            timed = place._replace(time=place.time or self._transcript.modified)
            yield Scene(timed, *located, is_timed=bool(place.time)), event

    def _on_prompt(self, scene: Scene, text: str) -> None:
        text = scene.cleaned(text)
        sentences = own_sentences(text)
        stated = list(statements(sentences))
        picks = self._picker(sentences) if self._picker else ()
        for type, sentence in picks:
            if stands_alone(sentence) and not any(sentence in known for _, known in stated):
                stated.append((type, sentence))
        if stated:
            # A statement is stored in one place, so that forgetting it leaves no copy.
            text = " ".join(part for part in sentences if not any(part in known for _, known in stated))
        self._prompt, self._prompt_line = clipped(text, MAX_PROMPT_LENGTH), scene.place.line
        for type, sentence in stated:
            self._add(scene, Slice(type, sentence, workspace=scene.folder))

    def _on_reply(self, scene: Scene, text: str) -> None:
        named = files.paths_in(scene.checkout.shortened(opening(text)))
        if len(named) > _MAX_NAMED_FILES:
            return
        for typed in named:
            path = scene.checkout.relative("", typed)
            if path and self._is_same.get(path, True):
                self._add_file(scene, path)

    def _take_call(self, result: ToolResult) -> tuple[Scene, Call] | None:
        """Return the call that a result answers, which then waits no longer."""
        ids = [call.id for _, call in self._waiting]
        if result.id and result.id in ids:
            return self._waiting.pop(ids.index(result.id))
        if not ids or (result.id and "" not in ids):
            return None
        # Without IDs, results come in the order of the last message's calls.
        lines = [scene.place.line for scene, _ in self._waiting]
        return self._waiting.pop(lines.index(lines[-1]))

    def _on_result(self, scene: Scene, call: Call, result: ToolResult) -> None:
        line, folder = shell.parse(call.command), scene.folder_of(call)
        if folder is None:
            return
        commands = shell.project_commands(line)
        if commands and shell.worked(line, result) and os.path.isdir(os.path.join(scene.checkout.root, folder)):
            for command, purpose in commands.items():
                self._add_command(scene, folder, command, purpose)
        if result.failed or result.unfinished:
            return
        opened = files.opened_by(call, line)
        shown = result.text if len(opened) == 1 and not call.edited and len(line.steps) <= 1 else ""
        for path in filter(None, (scene.checkout.relative(folder, typed) for typed in opened)):
            if not self._is_same.get(path):
                self._is_same[path] = files.is_same_file(scene.checkout.root, path, shown)
            if self._is_same[path]:
                self._add_file(scene, path)

    def _add_file(self, scene: Scene, path: str) -> None:
        hash = file_hash(scene.checkout.root, path)
        if hash and not files.is_private(path):
            self._add(scene, Slice(LOCATION, path, self._prompt, paths=(path,), workspace=path, files={path: hash}))

    def _add_command(self, scene: Scene, folder: str, command: str, purpose: str) -> None:
        root = scene.checkout.root
        typed = scrub(command) if folder else scene.cleaned(command)
        text = f"To {purpose}: `{typed}`" + (f" in {folder}/" if folder else "")
        slice = Slice(COMMAND, text, self._prompt, typed, workspace=folder)
        if definition := files.definition_of(root, folder, typed):
            path, task = definition
            slice = slice._replace(files={path: file_hash(root, path) or ""}, task=task)
        self._add(scene, slice)

    def _add(self, scene: Scene, slice: Slice) -> None:
        """Keep a slice, once for each turn. Its `workspace` is a path, which the caller narrows to a workspace."""
        if len(self._slices) >= _MAX_SLICES:
            self.dropped["overflow"] += 1
            return
        path = os.path.abspath(self._transcript.path)
        # A transcript without a name may be at the same path in every container, or be written over.
        self._name = self._name or self._transcript.conversation or key_of(gethostname(), path, self._prompt)
        source = SliceSource(path, self._prompt_line, _encodable(self._name))
        slice = slice._replace(source=source, time=scene.place.time, branch=scene.place.branch)
        slice = slice._replace(text=_encodable(slice.text))
        self._slices.setdefault((slice.id, source.line), slice)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
