"""Describes each definition for search: its signature, its documentation and the words of its body."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from governance.code.documentation import split_definition
from governance.code.facts import FUNCTION, METHOD, Definition, Facts
from governance.code.languages import Language
from governance.code.nodes import node
from governance.search.documents import SearchDocument
from governance.search.words import words
from governance.util.words import clipped

_SUMMARY_WIDTH = 160
_DOC_WIDTH = 600
_MAX_BYTES = 12_000
_MAX_REPEATS = 3
_PASSAGE_WORDS = 30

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
    """Return a row for each definition that other code could use.

    A row holds a Symbol's fields except the path, since rows are cached by the file's content.
    """
    if facts.generated:
        return []
    scenario_tests: set[str] = set()
    for marker in facts.markers:
        if marker.kind == "scenario":
            scenario_tests.update(marker.covers)
    functions = {definition.symbol for definition in facts.definitions if definition.kind in (FUNCTION, METHOD)}
    members: dict[str, list[Definition]] = {}
    for definition in facts.definitions:
        members.setdefault(_owner(definition.symbol), []).append(definition)

    lines = source.decode(errors="replace").split("\n")
    symbols: dict[str, Symbol] = {}
    for definition in facts.definitions:
        name = definition.symbol
        if definition.test or name in scenario_tests or _owner(name) in functions:
            continue
        own_members = [] if name in functions else members.get(name, [])
        parts = split_definition(language, definition, _own_text(source, definition, own_members), lines)
        doc = clipped(_MARKER.sub("", parts.documentation), _DOC_WIDTH)
        code = "\n".join((parts.body, *parts.decorators))
        body = _body_words(_MARKER.sub("", code))
        earlier = symbols.get(name)
        if earlier:  # An overload, or a getter's setter.
            symbols[name] = earlier._replace(doc=earlier.doc or doc, body=max(earlier.body, body, key=len))
        else:
            symbols[name] = Symbol(
                path="",
                symbol=name,
                kind=definition.kind,
                line=definition.line,
                unit=definition.unit,
                signature=parts.signature,
                doc=doc,
                body=body,
            )
    return [tuple(row) for _path, *row in symbols.values()]


def document(symbol: Symbol) -> SearchDocument:
    """Return the symbol as weighted fields for search by words, and a passage for the embedding model."""
    owner = _owner(symbol.symbol)
    module_path = symbol.path.rpartition(".")[0]
    fields = [
        (symbol.name, 4.0),
        (symbol.doc, 2.0),
        (owner, 2.0),
        (symbol.signature, 1.0),
        (module_path, 1.0),
        (symbol.body, 0.7),
    ]
    module_name = module_path.rpartition("/")[2]
    name = " ".join(words(symbol.name))
    context = " ".join(words(f"{owner} {module_name}"))
    distinct_words = list(dict.fromkeys(symbol.body.split()))
    body = " ".join(distinct_words[:_PASSAGE_WORDS])
    passage = f"{name} ({context}). {symbol.summary or symbol.signature} {body}"
    return SearchDocument(node(symbol.path, symbol.symbol), fields, [passage])


def _owner(symbol: str) -> str:
    return symbol.rpartition(".")[0]


def _own_text(source: bytes, definition: Definition, members: Sequence[Definition]) -> str:
    """Return a definition's text with each member reduced to its name.

    Otherwise a class would outrank its members with their own words.
    """
    pieces, start = [], definition.start
    for member in members:
        if start <= member.start and member.end <= definition.end:
            pieces += [source[start : member.start], member.name.encode(errors="replace")]
            start = member.end
    return b"".join((*pieces, source[start : definition.end]))[:_MAX_BYTES].decode(errors="replace")


def _body_words(text: str) -> str:
    kept = []
    for word, count in Counter(words(text)).items():
        kept += [word] * min(count, _MAX_REPEATS)
    return " ".join(kept)
