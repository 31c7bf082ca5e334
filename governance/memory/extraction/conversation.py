"""Walks one transcript, and gives the slices that still hold at its end."""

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

_MAX_WAITING, _MAX_READ, _MAX_HITS = 32, 40, 20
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
        #: It read or edited a file that this repository lacks, or has otherwise.
        self._differs = False
        self._start_turn([], None)

    def _start_turn(self, prompt: list[str], scene: Scene | None) -> None:
        self._prompt, self._asked = prompt, scene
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
                self._prompted(scene, event.text)
            elif isinstance(event, Reply):
                self._replied(scene, event.text)
            elif isinstance(event, Call):
                self._reply = None
                self._waiting = [*self._waiting[-_MAX_WAITING:], (scene, event)]
            else:
                self._returned(scene.place, event)
        self._end_turn()
        drafts = list(self._drafts.by_key.values())
        if events and scene.checkout.presumed and self._differs and self._agreement <= 0:
            self.dropped["elsewhere"] += events
            return []
        slices = [slice for draft in drafts if (slice := self._finished(draft))]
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
            yield Scene(place, *located, self._asked.prompt if self._asked else ""), event

    def _prompted(self, scene: Scene, text: str) -> None:
        self._end_turn()
        prompt = own_sentences(_cleaned(scene, text))
        self._start_turn(prompt, scene._replace(prompt=clipped(" ".join(prompt), 200)))
        for kind, sentence in statements(prompt):
            self._drafts.add(DraftSlice(kind, sentence, scene._replace(prompt="")))

    def _replied(self, scene: Scene, text: str) -> None:
        self._reply = scene, text
        if replies.may_name_a_file(text):
            for sentence in islice(filter(replies.locates, sentences(_cleaned(scene, text))), 4):
                self._locate(scene, sentence)

    def _locate(self, scene: Scene, sentence: str, question: str = "") -> None:
        views = distinct(filter(None, (self._named(scene, path) for path in replies.paths_in(sentence))))
        if views:
            paths, names = tuple(view.path for view in views), tuple(replies.names_in(sentence))
            text = f"{question} {sentence}".strip()
            text += "".join(f" ({path})" for path in paths if path not in text)
            for path in paths:
                self._drafts.by_key.pop((LOCATION, path, self._defined.pop(path, "")), None)
            self._drafts.add(DraftSlice(LOCATION, text, scene, views, paths=paths, names=names))
            self._located = True

    def _named(self, scene: Scene, typed: str) -> View | None:
        for folder in (scene.folder, ""):
            path = scene.checkout.relative(folder, typed)
            if path and self._evidence.file(scene.checkout.root, path):
                return self._evidence.saw(scene.checkout.root, path, scene.place.time)
        alike = [view for path, view in self._read.items() if path.endswith(f"/{typed}")]
        return alike[0] if len(alike) == 1 else None

    def _end_turn(self) -> None:
        scene, said = self._reply or (self._asked, "")
        if scene is None or self._asked is None:
            return
        question = replies.question_in(self._prompt)
        if not question and not self._picker:
            return
        reply = sentences(_cleaned(scene, said))
        answer = replies.answer_in(reply) if question and not self._located else ""
        if answer and replies.asks_where(question):
            self._locate(scene, answer, question)
        if answer and not self._located:
            self._answer(scene, f"{question} {answer}")
        known = [draft.text for draft in islice(reversed(self._drafts.by_key.values()), 30)] if self._picker else []
        for kind, sentence in self._picker(self._prompt, reply) if self._picker else ():
            if any(sentence in text for text in known):
                continue
            known.append(sentence)
            if kind in STATED and stands_alone(sentence):
                self._drafts.add(DraftSlice(kind, sentence, self._asked._replace(prompt="")))
            elif kind == LOCATION and replies.is_sure(sentence):
                self._locate(scene, sentence)
            elif kind == ANSWER and replies.is_sure(sentence):
                self._answer(scene, sentence)

    def _answer(self, scene: Scene, text: str) -> None:
        # With no file behind it, nothing could ever show that it is out of date.
        views = tuple(view for view in self._read.values() if view.hash)
        if views and not self._edited and not any(is_private(view.path) for view in views):
            self._drafts.add(DraftSlice(ANSWER, text, scene, views, paths=tuple(view.path for view in views)))

    def _returned(self, place: FileRange, result: ToolResult) -> None:
        ids = [call.id for _, call in self._waiting]
        if not ids or (result.id and result.id not in ids and "" not in ids):
            return
        # Without IDs, results come in the order of the last message's calls.
        last = [scene.place.line for scene, _ in self._waiting].index(self._waiting[-1][0].place.line)
        scene, call = self._waiting.pop(ids.index(result.id) if result.id and result.id in ids else last)
        command = shell.parse(call.command) if call.command else None
        folder = scene.checkout.relative(scene.folder, call.folder)
        if command and folder is not None:
            folder = scene.checkout.relative(folder, command.cd)
        if folder is None:
            return
        scene = scene._replace(folder=folder, place=scene.place._replace(time=place.time))
        if command and not command.looking:
            text = scene.checkout.shortened(command.text) if not folder else command.text
            self._runs.ran(scene, command._replace(text=text), result, self._read.values())
        elif not result.failed and not result.unfinished:
            self._looked(scene, call, command.text if command else "", result.text)

    def _looked(self, scene: Scene, call: Call, command: str, output: str) -> None:
        if printed := _PRINTS_A_FILE.fullmatch(command):
            self._saw(scene, printed[2].strip("\"'"), output, whole=bool(printed[1] and not printed[3]))
        elif call.search or _SEARCHES.match(command):
            self._searched(scene, output)
        elif call.read:
            self._saw(scene, call.read, output, whole=not call.partial and not is_excerpt(output))
        else:
            for word in shell.words_in(command)[:_MAX_HITS] if command.startswith(("cat ", "sed ", "head ")) else ():
                if replies.paths_in(word):
                    self._saw(scene, word, "")
        for edit in call.edits:
            if path := scene.checkout.relative(scene.folder, edit.path):
                view = self._evidence.edited(scene.checkout.root, path, scene.place.time, edit)
                self._edited = True
                self._differs |= not view.holds
                self._runs.edited(view, edit)
                self._opened(scene, view)

    def _searched(self, scene: Scene, output: str) -> None:
        hits = [hit.groups() for hit in islice(replies.HIT.finditer(output), _MAX_HITS)]
        definitions = {}
        for typed, line in hits:
            path = scene.checkout.relative(scene.folder, typed)
            if path and not self._evidence.file(scene.checkout.root, path):
                self._differs |= bool(replies.paths_in(typed))
            elif path:
                self._remember(view := self._evidence.saw(scene.checkout.root, path, scene.place.time, line))
                self._differs |= not view.holds
                if definition := replies.DEFINITION.match(line):
                    definitions[definition[1]] = path
        if len(definitions) == 1:
            self._defined.update({path: name for name, path in definitions.items()})

    def _saw(self, scene: Scene, typed: str, output: str, whole: bool = False) -> None:
        if path := scene.checkout.relative(scene.folder, typed):
            view = self._evidence.saw(scene.checkout.root, path, scene.place.time, output, whole)
            self._agreement += (view.holds and view.shown) - (bool(output) and not view.hash)
            self._differs |= not view.holds
            self._opened(scene, view)

    def _opened(self, scene: Scene, view: View) -> None:
        """A definition that was searched for is worth keeping once its file is opened."""
        self._remember(view)
        if name := self._defined.get(view.path):
            text = f"`{name}` is defined in {view.path}."
            draft = DraftSlice(LOCATION, text, scene, (view,), paths=(view.path,), names=(name,))
            self._drafts.add(draft, (LOCATION, view.path, name))

    def _remember(self, view: View) -> None:
        self._read.pop(view.path, None)
        self._read[view.path] = view
        if len(self._read) > _MAX_READ:
            del self._read[next(iter(self._read))]

    def _finished(self, draft: DraftSlice) -> Slice | None:
        # An edit by the conversation itself leaves a thing where it was, but may outdate anything else.
        views = [view.latest() for view in draft.views] if draft.type == LOCATION else draft.views
        present = all(any(self._evidence.mentions(view, name) for view in views) for name in draft.names)
        if not present or not all(view.holds and not view.edited for view in views):
            return None
        scene = draft.scene
        return Slice(
            draft.type,
            _encodable(scrub(draft.text)),
            _encodable(scene.prompt),
            _encodable(scrub(draft.command)),
            draft.paths,
            SliceSource(os.path.abspath(self._transcript.path), scene.place.line, self._transcript.conversation),
            scene.place.time,
            # The caller, which knows the workspaces, narrows this folder to one.
            os.path.commonpath(draft.paths).replace(os.sep, "/") if draft.paths else scene.folder,
            {view.path: view.hash for view in views},
        )


def _cleaned(scene: Scene, text: str) -> str:
    return scrub(scene.checkout.shortened(unicodedata.normalize("NFC", opening(text))))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
