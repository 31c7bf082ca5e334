"""What each definition says about itself: its signature, its documentation and the words of its body."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from governance.code.facts import FUNCTION, METHOD, Definition, Facts
from governance.code.languages import Language
from governance.code.nodes import node
from governance.search.documents import SearchDocument
from governance.search.words import words
from governance.util.words import clipped

_SIGNATURE_WIDTH, _SUMMARY_WIDTH, _DOC_WIDTH = 200, 160, 600
_MAX_BYTES, _MAX_REPEATS, _MAX_LINES_ABOVE = 12_000, 3, 60
_PASSAGE_WORDS = 30

_PUNCTUATION = re.compile(r"""'[^'\n]{0,2}'|"[^"\n]*"|[(\[{)\]}\n]|(?<=\)):(?= (?:return|pass|\.\.\.|"))""")
_DOCSTRING = re.compile(r'''\s*(?:#.*\n\s*)*(?:@moduledoc\s+)?[rRuU]?("""|\'\'\'|"|')((?s:.*?))\1''')
_ELIXIR_DOC = re.compile(r'@doc\s+(?:~[sS])?("""|")((?:(?!\1)(?s:.))*)\1\s*(?:@.*\s*)*\Z')
_COMMENT_EDGES = re.compile(r"^\s*(?:/\*+!?|\*+(?!/)|//[/!]?|#+|--+)|\*+/\s*$|</?(?:summary|p)>")
_MARKER = re.compile(r"@(?:story|scenario|decision|untraced|allow)\b.*")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\s@\w")


class Symbol(NamedTuple):
    path: str
    symbol: str
    kind: str
    line: int
    #: The outermost definition around it, whose use is what is tracked.
    unit: str
    signature: str
    doc: str
    body: str

    @property
    def id(self) -> str:
        return f"{self.path}:{self.symbol}"

    @property
    def name(self) -> str:
        return self.symbol.rpartition(".")[2]

    @property
    def summary(self) -> str:
        return clipped(_SENTENCE_END.split(self.doc, maxsplit=1)[0], _SUMMARY_WIDTH)


def describe(language: Language, source: bytes, facts: Facts) -> list[tuple[Any, ...]]:
    """A Symbol's values after the path, for each definition that other code could use."""
    if facts.generated:
        return []
    proofs = {symbol for marker in facts.markers if marker.kind == "scenario" for symbol in marker.covers}
    functions = {d.symbol for d in facts.definitions if d.kind in (FUNCTION, METHOD)}
    members: dict[str, list[Definition]] = {}
    for d in facts.definitions:
        members.setdefault(d.symbol.rpartition(".")[0], []).append(d)
    lines = source.decode(errors="replace").split("\n")
    found: dict[str, Symbol] = {}
    for d in facts.definitions:
        if d.test or d.symbol in proofs or d.symbol.rpartition(".")[0] in functions:
            continue
        text = _own_text(source, d, () if d.symbol in functions else members.get(d.symbol, ()))
        *decorators, text = text.split("\n", d.line - d.first_line)
        signature, body = _parted(text)
        doc = _above(language, lines, d)
        if language.family in ("python", "elixir") and (docstring := _DOCSTRING.match(body)):
            doc, body = docstring[2], body[docstring.end() :]
        body = _body_words(_MARKER.sub("", "\n".join((body, *decorators))))
        if other := found.get(d.symbol):  # An overload, or a getter's setter.
            found[d.symbol] = other._replace(doc=other.doc or _tidy(doc), body=max(other.body, body, key=len))
        else:
            found[d.symbol] = Symbol("", d.symbol, d.kind, d.line, d.unit, signature, _tidy(doc), body)
    return [tuple(symbol[1:]) for symbol in found.values()]


def document(symbol: Symbol) -> SearchDocument:
    owner, place = symbol.symbol.rpartition(".")[0], symbol.path.rpartition(".")[0]
    fields = [(symbol.name, 4.0), (symbol.doc, 2.0), (owner, 2.0), (symbol.signature, 1.0), (place, 1.0)]
    name, context = (" ".join(words(text)) for text in (symbol.name, f"{owner} {place.rpartition('/')[2]}"))
    rest = list(dict.fromkeys(symbol.body.split()))[:_PASSAGE_WORDS]
    passage = f"{name} ({context}). {symbol.summary or symbol.signature} {' '.join(rest)}"
    return SearchDocument(node(symbol.path, symbol.symbol), [*fields, (symbol.body, 0.7)], [passage])


def _own_text(source: bytes, definition: Definition, members: Sequence[Definition]) -> str:
    """A class is known by its members' names, so that it does not outrank them with their own words."""
    pieces, start = [], definition.start
    for member in members:
        if start <= member.start and member.end <= definition.end:
            pieces += [source[start : member.start], member.name.encode(errors="replace")]
            start = member.end
    return b"".join((*pieces, source[start : definition.end]))[:_MAX_BYTES].decode(errors="replace")


def _parted(text: str) -> tuple[str, str]:
    """The signature and the body: they part at the first brace or line end outside brackets."""
    depth, end, rest = 0, len(text), len(text)
    for found in _PUNCTUATION.finditer(text):
        if depth <= 0 and found.group() in ("{", "\n", ":"):
            end, rest = found.span()
            break
        depth += (found.group() in ("(", "[", "{")) - (found.group() in (")", "]", "}"))
    return clipped(text[:end], _SIGNATURE_WIDTH).removesuffix(" do").rstrip(":; "), text[rest:]


def _above(language: Language, lines: Sequence[str], definition: Definition) -> str:
    top = max(0, definition.first_line - 1 - _MAX_LINES_ABOVE)
    if language.family == "elixir" and (attribute := _ELIXIR_DOC.search("\n".join(lines[top : definition.line - 1]))):
        return attribute[2]
    lines = lines[top : definition.first_line - 1]
    openers = ("//", "/*", "*") if language.comment == "//" else (language.comment,)
    start = len(lines)
    while start and lines[start - 1].lstrip().startswith(openers) and not lines[start - 1].startswith("#!"):
        start -= 1
    return "\n".join(_COMMENT_EDGES.sub("", line) for line in lines[start:])


def _tidy(doc: str) -> str:
    return clipped(_MARKER.sub("", doc), _DOC_WIDTH)


def _body_words(text: str) -> str:
    return " ".join(" ".join([word] * min(count, _MAX_REPEATS)) for word, count in Counter(words(text)).items())
