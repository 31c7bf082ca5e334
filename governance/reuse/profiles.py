"""What is compared of each function: its exact print, its vocabulary and its structure."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from governance.code.bodies import COPY_TOKENS
from governance.code.derived import derived
from governance.code.facts import Facts
from governance.code.languages import Language
from governance.code.sources import Sources
from governance.code.tokens import LOCAL, Function, Token, read_functions, renamed
from governance.finding_codes import COPY
from governance.repo.cache import key_of
from governance.search.words import stems, words
from governance.util.progress import Progress

_FEW_TOKENS = 16
_RUN = 3


class Profile(NamedTuple):
    path: str
    symbol: str
    line: int
    #: The tokens in its body.
    size: int
    #: Equal for exact and renamed copies, and for nothing else.
    mark: str
    #: These four are terms with spaces between them: the words of its name, of what it calls and of its constants;
    outer_words: str
    #: the words of its parameters, locals and messages, which each author picks anew;
    own_words: str
    #: each run of tokens, with locals and strings blanked;
    runs: str
    #: and the whole names that it uses.
    names: str

    @property
    def name(self) -> str:
        return self.symbol.rpartition(".")[2]


def profiles(sources: Sources, paths: Iterable[str], progress: Progress | None = None) -> list[Profile]:
    known = derived(sources, sorted(paths), _profile_file, progress)
    return [Profile(path, *row) for path in sorted(known) for row in known[path]]


def _profile_file(language: Language, source: bytes, facts: Facts) -> list[tuple[Any, ...]]:
    if facts.generated or not facts.definitions:
        return []
    allowed = [m for m in facts.markers if m.kind == "allow" and COPY in m.ids and not m.fault]
    functions = [
        function
        for function in read_functions(language, source)
        if not _is_boilerplate(function)
        and not any(m.first_line <= function.definition.line <= m.last_line for m in allowed)
    ]
    vocabularies = list(map(_vocabulary, functions))
    stem = stems({word for outer, own in vocabularies for word in outer | own}) if functions else {}
    rows = []
    for (definition, _, body), vocabulary in zip(functions, vocabularies, strict=True):
        mark = key_of(language.family, renamed(body), [token.depth for token in body])
        outer, own = (" ".join(sorted({stem[word] for word in group})) for group in vocabulary)
        names = " ".join(sorted({t.text for t in body if t.kind != LOCAL and _is_name(t)}))
        runs = " ".join(sorted(set(_runs(body))))
        rows.append((definition.symbol, definition.line, len(body), mark, outer, own, runs, names))
    return rows


def _is_boilerplate(function: Function) -> bool:
    """Short, and one line, two tiny ones, or something that the language asks for, such as a constructor."""
    body = function.body
    if len(body) >= COPY_TOKENS:
        return False
    lines = {token.line for token in body if token.text not in ("{", "}", "do", "end")}
    return len(lines) < (3 if len(body) < _FEW_TOKENS else 2) or function.definition.required


def _vocabulary(function: Function) -> tuple[set[str], set[str]]:
    outer = set(words(function.definition.name))
    own = {word for token in function.signature if token.kind == LOCAL for word in words(token.text)}
    for token in function.body:
        if token.kind == LOCAL or (_is_text(token) and " " in token.text.strip()):
            own.update(words(token.text))
        elif _is_name(token) or _is_text(token) or token.text[0].isdigit():
            outer.update(words(token.text))
    return outer, own


def _runs(body: list[Token]) -> Iterator[str]:
    texts = ["".join(_outline(token).split()) for token in body if token.text not in ("'", '"')]
    return ("\1".join(texts[start : start + _RUN]) for start in range(len(texts) - _RUN + 1))


def _outline(token: Token) -> str:
    """A short string is a constant, such as a separator. A long one is a message."""
    return "$" if token.kind == LOCAL else '"' if _is_text(token) and len(token.text) > 12 else token.text


def _is_name(token: Token) -> bool:
    """Keywords and punctuation are their own kind."""
    return token.kind != token.text and token.text.isidentifier() and not _is_text(token)


def _is_text(token: Token) -> bool:
    return "string" in token.kind and token.kind != token.text
