"""What is compared of each function: its fingerprint, its vocabulary and its structure."""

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
_RUN_LENGTH = 3
_MAX_CONSTANT_LENGTH = 12


class Profile(NamedTuple):
    path: str
    symbol: str
    line: int
    #: The tokens in its body.
    size: int
    #: Equal for exact and renamed copies, and for nothing else.
    fingerprint: str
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

    @property
    def location(self) -> tuple[str, str, int]:
        return self.path, self.symbol, self.line


def profiles(sources: Sources, paths: Iterable[str], progress: Progress | None = None) -> list[Profile]:
    known = derived(sources, sorted(paths), _profile_file, progress)
    return [Profile(path, *row) for path in sorted(known) for row in known[path]]


def _profile_file(language: Language, source: bytes, facts: Facts) -> list[tuple[Any, ...]]:
    """Return a Profile's fields, except the path, for each function that is worth comparing."""
    if facts.generated or not facts.definitions:
        return []
    allowed = [marker for marker in facts.markers if marker.kind == "allow" and COPY in marker.ids and not marker.fault]
    functions = []
    for function in read_functions(language, source):
        is_allowed = any(marker.first_line <= function.definition.line <= marker.last_line for marker in allowed)
        if not is_allowed and not _is_boilerplate(function):
            functions.append(function)
    if not functions:
        return []
    vocabularies = [_vocabulary(function) for function in functions]
    stem = stems({word for outer, own in vocabularies for word in outer | own})
    rows = []
    for function, (outer, own) in zip(functions, vocabularies, strict=True):
        definition, body = function.definition, function.body
        fingerprint = key_of(language.family, renamed(body), [token.depth for token in body])
        outer_words = _term_list(stem[word] for word in outer)
        own_words = _term_list(stem[word] for word in own)
        runs = _term_list(_runs(body))
        names = _term_list(token.text for token in body if token.kind != LOCAL and _is_name(token))
        rows.append((definition.symbol, definition.line, len(body), fingerprint, outer_words, own_words, runs, names))
    return rows


def _term_list(terms: Iterable[str]) -> str:
    return " ".join(sorted(set(terms)))


def _is_boilerplate(function: Function) -> bool:
    """Return whether a function is short and also trivial.

    Trivial means one line, two tiny ones, or something that the language requires, such as a constructor.
    """
    body = function.body
    if len(body) >= COPY_TOKENS:
        return False
    lines = {token.line for token in body if token.text not in ("{", "}", "do", "end")}
    min_lines = 3 if len(body) < _FEW_TOKENS else 2
    return len(lines) < min_lines or function.definition.required


def _vocabulary(function: Function) -> tuple[set[str], set[str]]:
    """Return the function's outer words and its own words, as Profile defines them."""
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
    return ("\1".join(texts[start : start + _RUN_LENGTH]) for start in range(len(texts) - _RUN_LENGTH + 1))


def _outline(token: Token) -> str:
    """Return a token's text, with locals and messages blanked. A short string is a constant, such as a separator."""
    if token.kind == LOCAL:
        return "$"
    if _is_text(token) and len(token.text) > _MAX_CONSTANT_LENGTH:
        return '"'
    return token.text


def _is_name(token: Token) -> bool:
    """Return whether a token is an identifier. The kind of a keyword or of punctuation equals its text."""
    return token.kind != token.text and token.text.isidentifier() and not _is_text(token)


def _is_text(token: Token) -> bool:
    return "string" in token.kind and token.kind != token.text
