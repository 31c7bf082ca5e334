"""Walks one transcript, and returns the slices that still hold at its end."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from governance.memory.extraction import replies, shell
from governance.memory.extraction.checkouts import Checkout, Checkouts
from governance.memory.extraction.drafts import Drafts, DraftSlice, Scene, distinct
from governance.memory.extraction.evidence import Evidence, View, is_excerpt
from governance.memory.extraction.runs import Runs, is_private
from governance.memory.extraction.sentences import opening, own_sentences, sentences
from governance.memory.extraction.statements import stands_alone, statements
from governance.memory.secrets import scrub
from governance.memory.slices import ANSWER, LOCATION, STATED, Slice, SliceSource
from governance.memory.transcripts.events import Call, FileRange, Prompt, Reply, ToolResult, TranscriptEvent
from governance.memory.transcripts.reader import Transcript
from governance.util.words import clipped

#: Picks sentences from the user's and the agent's, each with its type.
Picker = Callable[[Sequence[str], Sequence[str]], Iterable[tuple[str, str]]]

_MAX_WAITING_CALLS = 32
_MAX_FILES_READ = 40
_MAX_HITS = 20
_PRINTS_A_FILE = re.compile(
    r"""(?:(cat(?: -n)?|nl(?: -ba)?|Get-Content)|(?:head|tail)(?: -n)?(?: -?\d+)?|sed -n \S+) """
    r"""(\S+|"[^"]+"|'[^']+')( \| (?:head|tail|sed -n)[^|&]*)?"""
)
_SEARCHES = re.compile(r"(?:git )?(?:e?grep|rg|ag)\b")


class Conversation:
    def __init__(self, transcript: Transcript, checkouts: Checkouts, picker: Picker | None = None) -> None:
        self._transcript, self._checkouts, self._picker = transcript, checkouts, picker
        #: What was left out: `elsewhere` counts events, and `changed` and `overflow` count slices.
        self.dropped: Counter[str] = Counter()
        self._evidence, self._drafts = Evidence(), Drafts()
        self._runs = Runs(self._evidence, self._drafts)
        self._waiting: list[tuple[Scene, Call]] = []
        #: How many of the files that were read are as in this repository, less how many are not.
        self._agreement = 0
        #: It read or edited a file that is missing or different in this repository.
        self._differs = False
        self._start_turn([], None)

    def _start_turn(self, prompt: list[str], scene: Scene | None) -> None:
        self._prompt, self._prompt_scene = prompt, scene
        self._reply: tuple[Scene, str] | None = None
        self._read: dict[str, View] = {}
        self._defined: dict[str, str] = {}
        self._edited = self._located = False
        self._runs.next_turn()

    def slices(self) -> list[Slice]:
        events = 0
        for scene, event in self._scenes():
            events += 1
            if isinstance(event, Prompt):
                self._on_prompt(scene, event.text)
            elif isinstance(event, Reply):
                self._on_reply(scene, event.text)
            elif isinstance(event, Call):
                self._reply = None
                self._waiting = [*self._waiting[-_MAX_WAITING_CALLS:], (scene, event)]
            else:
                self._on_result(scene.place, event)
        self._end_turn()
        drafts = list(self._drafts.by_key.values())
        if events and scene.checkout.presumed and self._differs and self._agreement <= 0:
            self.dropped["elsewhere"] += events
            return []
        slices = [slice for draft in drafts if (slice := self._to_slice(draft))]
        self.dropped.update(changed=len(drafts) - len(slices), overflow=self._drafts.overflow)
        return slices

    def _scenes(self) -> Iterator[tuple[Scene, TranscriptEvent]]:
        cwd, located = None, None
        current: Checkout | None = None
        for place, event in self._transcript:
            if place.cwd != cwd:
                cwd, located = place.cwd, self._checkouts.locate(place.cwd, current)
            if located is None:
                self.dropped["elsewhere"] += 1
                continue
            current = located[0] if cwd else None
            place = place if place.time else place._replace(time=self._transcript.modified)
            yield Scene(place, *located, self._prompt_scene.prompt if self._prompt_scene else ""), event

    def _on_prompt(self, scene: Scene, text: str) -> None:
        self._end_turn()
        prompt = own_sentences(_cleaned(scene, text))
        self._start_turn(prompt, scene._replace(prompt=clipped(" ".join(prompt), 200)))
        for kind, sentence in statements(prompt):
            self._drafts.add(DraftSlice(kind, sentence, scene._replace(prompt="")))

    def _on_reply(self, scene: Scene, text: str) -> None:
        self._reply = scene, text
        if replies.may_name_a_file(text):
            for sentence in islice(filter(replies.locates, sentences(_cleaned(scene, text))), 4):
                self._add_location(scene, sentence)

    def _add_location(self, scene: Scene, sentence: str, question: str = "") -> None:
        views = distinct(filter(None, (self._view_of(scene, path) for path in replies.paths_in(sentence))))
        if views:
            paths, names = tuple(view.path for view in views), tuple(replies.names_in(sentence))
            text = f"{question} {sentence}".strip()
            text += "".join(f" ({path})" for path in paths if path not in text)
            for path in paths:
                self._drafts.by_key.pop((LOCATION, path, self._defined.pop(path, "")), None)
            self._drafts.add(DraftSlice(LOCATION, text, scene, views, paths=paths, names=names))
            self._located = True

    def _view_of(self, scene: Scene, typed: str) -> View | None:
        """Return the file that a reply names: by its path, or by the end of a path read in this turn."""
        for folder in (scene.folder, ""):
            path = scene.checkout.relative(folder, typed)
            if path and self._evidence.file(scene.checkout.root, path):
                return self._evidence.saw(scene.checkout.root, path, scene.place.time)
        alike = [view for path, view in self._read.items() if path.endswith(f"/{typed}")]
        return alike[0] if len(alike) == 1 else None

    def _end_turn(self) -> None:
        scene, said = self._reply or (self._prompt_scene, "")
        if scene is None or self._prompt_scene is None:
            return
        question = replies.question_in(self._prompt)
        if not question and not self._picker:
            return
        reply = sentences(_cleaned(scene, said))
        answer = replies.answer_in(reply) if question and not self._located else ""
        if answer and replies.asks_where(question):
            self._add_location(scene, answer, question)
        if answer and not self._located:
            self._add_answer(scene, f"{question} {answer}")
        if self._picker:
            self._add_picks(scene, self._prompt_scene, self._picker(self._prompt, reply))

    def _add_picks(self, scene: Scene, prompt_scene: Scene, picks: Iterable[tuple[str, str]]) -> None:
        """Add the sentences that the model picked, unless a recent draft holds them."""
        known = [draft.text for draft in islice(reversed(self._drafts.by_key.values()), 30)]
        for kind, sentence in picks:
            if any(sentence in text for text in known):
                continue
            known.append(sentence)
            if kind in STATED and stands_alone(sentence):
                self._drafts.add(DraftSlice(kind, sentence, prompt_scene._replace(prompt="")))
            elif kind == LOCATION and replies.is_sure(sentence):
                self._add_location(scene, sentence)
            elif kind == ANSWER and replies.is_sure(sentence):
                self._add_answer(scene, sentence)

    def _add_answer(self, scene: Scene, text: str) -> None:
        # With no file behind it, nothing could ever show that it is out of date.
        views = tuple(view for view in self._read.values() if view.hash)
        if views and not self._edited and not any(is_private(view.path) for view in views):
            self._drafts.add(DraftSlice(ANSWER, text, scene, views, paths=tuple(view.path for view in views)))

    def _on_result(self, place: FileRange, result: ToolResult) -> None:
        ids = [call.id for _, call in self._waiting]
        if not ids or (result.id and result.id not in ids and "" not in ids):
            return
        if result.id and result.id in ids:
            position = ids.index(result.id)
        else:
            # Without IDs, results come in the order of the last message's calls.
            lines = [scene.place.line for scene, _ in self._waiting]
            position = lines.index(lines[-1])
        scene, call = self._waiting.pop(position)
        command = shell.parse(call.command) if call.command else None
        folder = scene.checkout.relative(scene.folder, call.folder)
        if command and folder is not None:
            folder = scene.checkout.relative(folder, command.cd)
        if folder is None:
            return
        scene = scene._replace(folder=folder, place=scene.place._replace(time=place.time))
        if command and not command.read_only:
            text = scene.checkout.shortened(command.text) if not folder else command.text
            self._runs.ran(scene, command._replace(text=text), result, self._read.values())
        elif not result.failed and not result.unfinished:
            self._on_file_access(scene, call, command.text if command else "", result.text)

    def _on_file_access(self, scene: Scene, call: Call, command: str, output: str) -> None:
        if printed := _PRINTS_A_FILE.fullmatch(command):
            self._on_read(scene, printed[2].strip("\"'"), output, whole=bool(printed[1] and not printed[3]))
        elif call.search or _SEARCHES.match(command):
            self._on_search(scene, output)
        elif call.read:
            self._on_read(scene, call.read, output, whole=not call.partial and not is_excerpt(output))
        elif command.startswith(("cat ", "sed ", "head ")):
            for word in shell.words_in(command)[:_MAX_HITS]:
                if replies.paths_in(word):
                    self._on_read(scene, word, "")
        for edit in call.edits:
            if path := scene.checkout.relative(scene.folder, edit.path):
                view = self._evidence.edited(scene.checkout.root, path, scene.place.time, edit)
                self._edited = True
                self._differs |= not view.holds
                self._runs.edited(view, edit)
                self._on_open(scene, view)

    def _on_search(self, scene: Scene, output: str) -> None:
        hits = [hit.groups() for hit in islice(replies.HIT.finditer(output), _MAX_HITS)]
        definitions = {}
        for typed, line in hits:
            path = scene.checkout.relative(scene.folder, typed)
            if path and not self._evidence.file(scene.checkout.root, path):
                self._differs |= bool(replies.paths_in(typed))
            elif path:
                view = self._evidence.saw(scene.checkout.root, path, scene.place.time, line)
                self._remember(view)
                self._differs |= not view.holds
                if definition := replies.DEFINITION.match(line):
                    definitions[definition[1]] = path
        if len(definitions) == 1:
            self._defined.update({path: name for name, path in definitions.items()})

    def _on_read(self, scene: Scene, typed: str, output: str, whole: bool = False) -> None:
        if path := scene.checkout.relative(scene.folder, typed):
            view = self._evidence.saw(scene.checkout.root, path, scene.place.time, output, whole)
            if view.holds and view.shown:
                self._agreement += 1
            elif output and not view.hash:
                self._agreement -= 1
            self._differs |= not view.holds
            self._on_open(scene, view)

    def _on_open(self, scene: Scene, view: View) -> None:
        """Note an opened file, and draft the location of a definition that a search found in it."""
        self._remember(view)
        if name := self._defined.get(view.path):
            text = f"`{name}` is defined in {view.path}."
            draft = DraftSlice(LOCATION, text, scene, (view,), paths=(view.path,), names=(name,))
            self._drafts.add(draft, (LOCATION, view.path, name))

    def _remember(self, view: View) -> None:
        self._read.pop(view.path, None)
        self._read[view.path] = view
        if len(self._read) > _MAX_FILES_READ:
            del self._read[next(iter(self._read))]

    def _to_slice(self, draft: DraftSlice) -> Slice | None:
        """Return a draft as a slice, or None if its files no longer support it."""
        # An edit by the conversation itself leaves a thing where it was, but may outdate anything else.
        views = [view.latest() for view in draft.views] if draft.type == LOCATION else draft.views
        present = all(any(self._evidence.mentions(view, name) for view in views) for name in draft.names)
        if not present or not all(view.holds and not view.edited for view in views):
            return None
        scene = draft.scene
        return Slice(
            type=draft.type,
            text=_encodable(scrub(draft.text)),
            prompt=_encodable(scene.prompt),
            command=_encodable(scrub(draft.command)),
            paths=draft.paths,
            source=SliceSource(os.path.abspath(self._transcript.path), scene.place.line, self._transcript.conversation),
            time=scene.place.time,
            # The caller, which knows the workspaces, narrows this folder to one.
            workspace=os.path.commonpath(draft.paths).replace(os.sep, "/") if draft.paths else scene.folder,
            files={view.path: view.hash for view in views},
        )


def _cleaned(scene: Scene, text: str) -> str:
    return scrub(scene.checkout.shortened(unicodedata.normalize("NFC", opening(text))))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
