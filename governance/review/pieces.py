"""Splits a source file into the pieces that a review names: definitions, registrations, tests and the rest."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tree_sitter import Node

from governance.code.components import split_component
from governance.code.facts import FUNCTION, METHOD, MODULE, Facts, Marker
from governance.code.languages import language_of
from governance.code.nodes import node
from governance.code.roles import GENERATED, SKIPPED, TEST
from governance.code.sources import Sources
from governance.code.spans import Spans
from governance.code.surfaces.linked import Entrance
from governance.code.surfaces.model import Part
from governance.trace.analysis import Analysis
from governance.trace.normal_form import END, Word, syntax_tree, words_in, words_in_text
from governance.trace.testcode.blocks import Outline

_IMPORT = re.compile(r"import|using_directive|use_declaration|^package_|preproc_include|php_tag")
_REQUIRE = re.compile(rb"(?:(?:const|let|var) [\w\s{},:]+= )?require(?:_relative)?\b")


@dataclass(eq=False)
class Piece:
    path: str
    #: A definition's symbol, a test's or a surface's name, or `MODULE` for all that is in none of them.
    name: str
    line: int
    spans: Sequence[tuple[int, int]] = ()
    is_test: bool = False
    #: The unit that holds a definition.
    unit: str = MODULE
    #: What a registration registers.
    entrance: Entrance | None = None
    #: The markers that are on a test, or anywhere in the file for the rest of a test file.
    markers: list[Marker] = field(default_factory=list)
    #: Its words, by line, without those of the pieces inside it.
    lines: dict[int, list[str]] = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return [word for words in self.lines.values() for word in words]


def is_reviewed(sources: Sources, path: str) -> bool:
    """Return whether a path is a source file that people here write."""
    language = language_of(path)
    if not language or path not in sources.snapshot.files or path in sources.snapshot.symlinks:
        return False
    role = sources.roles.of(path, language)
    if role == SKIPPED or (role == GENERATED and not language.is_page):
        return False
    return not sources.facts(path).generated


def pieces_of(analysis: Analysis, path: str, source: bytes) -> list[Piece]:
    """Return the pieces of a source file that hold any code. Imports belong to none."""
    language = language_of(path)
    assert language
    facts = analysis.sources.facts(path)
    is_test_file = analysis.sources.roles.of(path, language) == TEST
    # The helpers and fixtures of a test file bear on all of its tests.
    pieces = [Piece(path, MODULE, 1, is_test=is_test_file, markers=list(facts.markers))]
    if not language.grammar:
        return _filled(pieces, source, words_in_text(source))

    if not is_test_file:
        pieces += _definitions(path, facts)
        pieces += _registrations(analysis, path, facts)
    if is_test_file or _has_inline_tests(facts):
        outline = Outline(language, source)
        root = outline.root
        pieces += _tests(path, outline, facts)
    else:
        root = syntax_tree(language, source)
    words = _without_imports(root, source)
    if language.in_markup:
        _, markup = split_component(source)
        words += words_in_text(markup)
    return _filled(pieces, source, words)


def _has_inline_tests(facts: Facts) -> bool:
    return any(item.test for item in facts.definitions) or any(item.kind == "scenario" for item in facts.markers)


def _without_imports(root: Node, source: bytes) -> list[Word]:
    words = []
    for statement in root.named_children:
        if not _IMPORT.search(statement.type) and not _REQUIRE.match(source, statement.start_byte):
            words += words_in(statement, source)
    return words


def _definitions(path: str, facts: Facts) -> Iterator[Piece]:
    """Yield a piece for each definition. A local one is part of its function, unless it has a marker."""
    functions = {item.symbol for item in facts.definitions if item.kind in (FUNCTION, METHOD)}
    marked = {marker.symbol for marker in facts.markers}
    for item in facts.definitions:
        is_local = any(item.symbol.startswith(f"{outer}.") for outer in functions)
        if not is_local or item.symbol in marked:
            yield Piece(path, item.symbol, item.line, [(item.start, item.end)], is_test=item.test, unit=item.unit)


def _registrations(analysis: Analysis, path: str, facts: Facts) -> Iterator[Piece]:
    """Yield a piece for each registration, except for one that is part of its handler, as a decorator is."""
    if not facts.parts:
        return
    entrances = {entrance.part: entrance for entrance in analysis.surfaces.entrances if entrance.file == path}
    handlers = [(item.symbol, item.start, item.end) for item in facts.definitions]
    for part in map(Part._make, facts.parts):
        entrance = entrances.get(node(path, part.name))
        if not entrance:
            continue
        if any(symbol == entrance.handler and start <= entrance.start < end for symbol, start, end in handlers):
            continue
        name = analysis.surfaces.namer.names(entrance)[0]
        yield Piece(path, name, entrance.line, [(entrance.start, entrance.end), *part.spans], entrance=entrance)


def _tests(path: str, outline: Outline, facts: Facts) -> Iterator[Piece]:
    markers = {test: list[Marker]() for test in outline.tests()}
    for marker in facts.markers:
        if marker.kind in ("story", "scenario"):
            for test in outline.marked(marker):
                if test in markers or marker.kind == "scenario":
                    markers.setdefault(test, []).append(marker)
    for test, on_test in markers.items():
        yield Piece(path, test.full_name, test.first_line, [(test.start, test.end)], is_test=True, markers=on_test)


def _filled(pieces: list[Piece], source: bytes, words: list[Word]) -> list[Piece]:
    """Give each word to the innermost piece that holds it. Return those that got any, one for each name."""
    by_name = {piece.name: piece for piece in pieces}
    owners = Spans((start, end, piece.name) for piece in pieces for start, end in piece.spans)
    line_ends = [found.start() for found in re.finditer(b"\n", source)]
    last_owner = None
    line = 1
    for word in words:
        owner = by_name[owners.at(word.start) or MODULE]
        if word.text != END:
            last_owner = owner
            line = bisect_right(line_ends, word.start) + 1
        # The end of a node that holds several pieces is no part of any.
        if owner is last_owner:
            owner.lines.setdefault(line, []).append(word.text)
    return [piece for piece in by_name.values() if piece.lines]
