"""Where two functions differ, once the names of their parameters and locals are set aside."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from governance.code.languages import language_of
from governance.code.sources import Sources
from governance.code.tokens import LOCAL, Token, read_functions, renamed
from governance.reuse.profiles import Profile

#: Past this many tokens, matching skips the commonest ones, or its time would be cubic.
_MATCHED_IN_FULL = 600
_TIGHT = re.compile(r"\0(?=[.,:;()\[\]])|(?<=[.(\[])\0")


class Passage(NamedTuple):
    line: int
    #: Empty where only the other function has something.
    text: str


class Difference(NamedTuple):
    a: Passage
    b: Passage


def bodies(sources: Sources, functions: Sequence[Profile]) -> dict[Profile, list[Token]]:
    """Return the tokens of each function's body. One whose file changed since it was profiled may be missing."""
    wanted = {function.location: function for function in functions}
    symbols = {function.symbol for function in functions}
    tokens = {}
    for path, source in sources.sources(sorted({function.path for function in functions})):
        language = language_of(path)
        assert language
        for definition, _, body in read_functions(language, source, symbols):
            if function := wanted.get((path, definition.symbol, definition.line)):
                tokens[function] = body
    return tokens


def differences(one: list[Token], other: list[Token]) -> list[Difference]:
    """Return the differences in the coarsest view that shows any.

    The views are: without locals, with locals numbered in order, and with nesting too.
    """
    for view in (_without_locals, renamed, _with_depth):
        matcher = SequenceMatcher(None, view(one), view(other), autojunk=len(other) > _MATCHED_IN_FULL)
        changes = []
        for operation, start, end, other_start, other_end in matcher.get_opcodes():
            if operation != "equal":
                changes.append(Difference(_passage(one, start, end), _passage(other, other_start, other_end)))
        if changes:
            return changes
    return []


def _without_locals(tokens: list[Token]) -> list[str]:
    return ["" if token.kind == LOCAL else token.text.replace("'", '"') for token in tokens]


def _with_depth(tokens: list[Token]) -> list[str]:
    return [f"{token.depth} {text}" for token, text in zip(tokens, renamed(tokens), strict=True)]


def _passage(tokens: list[Token], start: int, end: int) -> Passage:
    text = _TIGHT.sub("", "\0".join(token.text for token in tokens[start:end])).replace("\0", " ")
    return Passage(tokens[min(start, len(tokens) - 1)].line, text)
