"""What the user stated belongs in a record. This words the command for it, and sees when a record says it."""

import re
import shlex
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from governance.memory.slices import CORRECTION, DECISION, STATED, Slice
from governance.memory.wording import Terms, refused_in, terms_of
from governance.search.words import words

#: The share of a slice's terms that a record must have.
_SAME = 0.85
_OPENING = re.compile(
    r"\W*(?:(?:no|ok|okay|actually|decision|correction|remember)[,:.!]\s*|from now on,?\s+|let['’]?s\s+|"
    r"(?:we|i)(?:['’]ve| have)? decided\s+|we(?:['’]ll| will)\s+)*",
    re.IGNORECASE,
)


def offer(slice: Slice, *, name_workspace: bool = False) -> str:
    """The command that records a stated decision or correction, for a POSIX shell. Empty for any other slice."""
    text = statement(slice.text)
    flags = ["--workspace", slice.workspace or "."] if name_workspace or slice.workspace else []
    if slice.type == DECISION:
        prompt = statement(slice.prompt.partition("\n")[0])
        command, subject = ["gov", "decide"], prompt if prompt.endswith("?") else text
        flags = ["--recommend", text, *flags]
    elif slice.type == CORRECTION:
        command, subject = ["gov", "lesson", "add"], text
    else:
        return ""
    return shlex.join([*command, *([*flags, "--", subject] if subject.startswith("-") else [subject, *flags])])


def statement(text: str) -> str:
    """One line with nothing that a terminal would act on."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


class RecordedText(NamedTuple):
    """What one record says."""

    #: The workspace's folder.
    workspace: str
    text: str
    #: The question that the text answers.
    about: str = ""


class RecordIndex:
    """A slice that goes is lost, so doubt keeps it."""

    def __init__(self, sayings: Sequence[RecordedText]) -> None:
        self._sayings = sayings

    def has(self, slice: Slice) -> bool:
        return not self.unrecorded([slice])

    def unrecorded(self, slices: Sequence[Slice]) -> list[Slice]:
        """Those that no record says. Many at once cost far less than each by itself."""
        stated = [n for n, slice in enumerate(slices) if slice.type in STATED] if self._sayings else []
        cores = [_OPENING.sub("", slices[n].text, count=1) for n in stated]
        worded = zip(stated, cores, terms_of(cores), terms_of([refused_in(core) for core in cores]), strict=True)
        housed = {n for n, core, own, refused in worded if self._says(slices[n], core, own, refused)}
        return [slice for n, slice in enumerate(slices) if n not in housed]

    def _says(self, slice: Slice, core: str, own: Terms, refused: Terms) -> bool:
        near, plain = ("", slice.workspace), statement(slice.text).casefold()
        if any((workspace, plain) in self._plain for workspace in near):
            return True
        if len(own) < 2:
            return False
        # A record may lack only a few of the terms, so it has one of the rarest few.
        rarest = sorted((self._having.get(term, []) for term in own), key=len)[: int((1 - _SAME) * len(own)) + 1]
        for n in set().union(*rarest):
            saying = self._sayings[n]
            if saying.workspace in near and len(own & self._terms[n]) >= _SAME * len(own):
                said, refused_there = self._said[n]
                # What one refuses the other must not ask for, and the answer must be in the text, not the question.
                agree = refused & said == refused_there & own and bool(refused) <= bool(refused_there)
                if agree and own & said - refused and _same_order(core, saying.text):
                    return True
        return False

    @cached_property
    def _plain(self) -> set[tuple[str, str]]:
        return {(saying.workspace, statement(saying.text).casefold()) for saying in self._sayings}

    @cached_property
    def _terms(self) -> list[Terms]:
        return terms_of([f"{saying.text} {saying.about}" for saying in self._sayings])

    @cached_property
    def _said(self) -> list[tuple[Terms, Terms]]:
        texts = [saying.text for saying in self._sayings]
        return list(zip(terms_of(texts), terms_of([refused_in(text) for text in texts]), strict=True))

    @cached_property
    def _having(self) -> dict[str, list[int]]:
        having: dict[str, list[int]] = {}
        for n, terms in enumerate(self._terms):
            for term in terms:
                having.setdefault(term, []).append(n)
        return having


def _same_order(one: str, other: str) -> bool:
    """`lint before tests` is not `tests before lint`."""
    first, second = (list(dict.fromkeys(words(text))) for text in (one, other))
    return [word for word in first if word in second] == [word for word in second if word in first]
