"""Builds the command that records what the user stated, and finds the slices that a record covers."""

import re
import shlex
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from governance.memory.slices import CORRECTION, DECISION, STATED, Slice
from governance.memory.wording import Terms, refused_in, terms_of
from governance.search.words import words

#: The share of a slice's terms that a record must have.
_MIN_SHARED = 0.85
_OPENING = re.compile(
    r"\W*(?:(?:no|ok|okay|actually|decision|correction|remember)[,:.!]\s*|from now on,?\s+|let['’]?s\s+|"
    r"(?:we|i)(?:['’]ve| have)? decided\s+|we(?:['’]ll| will)\s+)*",
    re.IGNORECASE,
)


def offer(slice: Slice, *, name_workspace: bool = False) -> str:
    """Return the POSIX shell command that records a decision or correction. It is empty for other slices."""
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
    if subject.startswith("-"):
        return shlex.join([*command, *flags, "--", subject])
    return shlex.join([*command, subject, *flags])


def statement(text: str) -> str:
    """Return a text as one line, without control characters."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


class RecordedText(NamedTuple):
    """What one record says."""

    #: The workspace's folder.
    workspace: str
    text: str
    #: The question that the text answers.
    about: str = ""


class RecordIndex:
    """Finds the slices that a record covers. An uncertain match keeps the slice, since deletion is final."""

    def __init__(self, records: Sequence[RecordedText]) -> None:
        self._records = records

    def lacks(self, slice: Slice) -> bool:
        return bool(self.unrecorded([slice]))

    def unrecorded(self, slices: Sequence[Slice]) -> list[Slice]:
        """Return the slices that no record covers. One call for many is far cheaper than a call for each."""
        stated = [slice for slice in slices if slice.type in STATED and self._records]
        cores = [_OPENING.sub("", slice.text, count=1) for slice in stated]
        worded = zip(stated, cores, terms_of(cores), terms_of(map(refused_in, cores)), strict=True)
        covered = {slice.id for slice, core, own, refused in worded if self._covers(slice, core, own, refused)}
        return [slice for slice in slices if slice.id not in covered]

    def _covers(self, slice: Slice, core: str, own: Terms, refused: Terms) -> bool:
        plain = statement(slice.text).casefold()
        for record, plain_there, terms, said, refused_there in self._worded:
            if record.workspace not in ("", slice.workspace):
                continue
            if plain == plain_there:
                return True
            if len(own) > 1 and len(own & terms) >= _MIN_SHARED * len(own):
                # What one refuses the other must not ask for, and the answer must be in the text, not the question.
                agree = refused & said == refused_there & own and bool(refused) <= bool(refused_there)
                if agree and own & said - refused and _same_order(core, record.text):
                    return True
        return False

    @cached_property
    def _worded(self) -> list[tuple[RecordedText, str, Terms, Terms, Terms]]:
        """Each record with its plain text, all of its terms, those of its text alone, and those that it refuses."""
        texts = [statement(record.text) for record in self._records]
        whole = terms_of(f"{record.text} {record.about}" for record in self._records)
        said, refused = terms_of(texts), terms_of(map(refused_in, texts))
        return list(zip(self._records, map(str.casefold, texts), whole, said, refused, strict=True))


def _same_order(one: str, other: str) -> bool:
    """Return whether shared words come in the same order. `lint before tests` is not `tests before lint`."""
    first, second = (list(dict.fromkeys(words(text))) for text in (one, other))
    return [word for word in first if word in second] == [word for word in second if word in first]
