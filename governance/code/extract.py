"""From a file's bytes to its facts."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from governance.code.binding import bound_markers, covering_file
from governance.code.bodies import fingerprints
from governance.code.comments import file_markers
from governance.code.components import names_in, split_component
from governance.code.definitions import read_definitions
from governance.code.dialect import Dialect
from governance.code.facts import MODULE, Facts
from governance.code.generated import GENERATED_HEADER, HEADER_LENGTH
from governance.code.languages import Language, dialect_of
from governance.code.markers import MARKER_WORD
from governance.code.normalise import Unparsable, source_of
from governance.code.surfaces.framework import Framework
from governance.code.surfaces.markers import with_claims
from governance.code.surfaces.reading import read_wiring
from governance.code.surfaces.source_file import SourceFile
from governance.code.syntax import Syntax
from governance.code.uses import read_uses

_GENERATED = re.compile(GENERATED_HEADER.encode())
#: A blank line after a notice, or words that are said only of whole files. It is seldom needed, so not compiled.
_ABOUT_THE_FILE = rb"(?i)\n\n|do not edit|@generated|<auto-?generated"
_MAX_DEPTH = 100


class _Options(NamedTuple):
    foreign: Sequence[str]
    markers_only: bool
    frameworks: Sequence[Framework] = ()


def extract(
    language: Language, content: bytes, foreign: Sequence[str], markers_only: bool, frameworks: Sequence[Framework] = ()
) -> Facts:
    """Return a file's facts. With `markers_only`, a file that has no marker is not even parsed."""
    options = _Options(foreign=foreign, markers_only=markers_only, frameworks=frameworks)
    try:
        return _facts(language, source_of(content), options)
    except Unparsable as error:
        cause = str(error)
    except RecursionError:
        cause = "it is nested too deeply"
    if markers_only or not language.grammar:
        return Facts()
    return Facts(problem=(1, cause))


def _facts(language: Language, source: bytes, options: _Options) -> Facts:
    if options.markers_only and not options.foreign and not MARKER_WORD.search(source):
        return Facts()
    if language.is_page:
        from governance.code.pages import read_page

        parse_script = partial(_parsed, options=_Options(options.foreign, markers_only=True))
        return read_page(language, source, options.foreign, parse_script)
    if not language.grammar:
        return Facts(markers=file_markers(language.name, source, options.foreign))
    if language.in_markup:
        scripts, markup = split_component(source)
        return _component(language, scripts, markup, options)
    return _parsed(language, source, options)


def _component(language: Language, scripts: bytes, markup: bytes, options: _Options) -> Facts:
    """Return a Vue or Svelte file's facts. What its template names counts as used by its top level."""
    facts = _parsed(language, scripts, options)
    known = {definition.symbol for definition in facts.definitions} | {item.name for item in facts.imports}
    named = {dotted for dotted in names_in(markup) if dotted.partition(".")[0] in known}
    outside = [covering_file(marker, facts.definitions) for marker in file_markers("html", markup, options.foreign)]
    return facts._replace(
        uses={**facts.uses, MODULE: sorted({*facts.uses.get(MODULE, ()), *named})},
        markers=sorted([*facts.markers, *outside], key=lambda marker: marker.line),
        runs=True,
    )


def _parsed(language: Language, source: bytes, options: _Options) -> Facts:
    dialect = dialect_of(language.family)
    syntax = Syntax(language, source, dialect)
    _refuse_deep_definitions(syntax)
    header = dialect.header(syntax)
    found = read_definitions(syntax, dialect, header)
    file = SourceFile(syntax, header, found)
    wiring = [] if options.markers_only else read_wiring(file, options.frameworks)
    parts = list(file.parts.values())
    facts = read_uses(syntax, dialect, header, found, parts)
    markers = bound_markers(syntax, dialect, facts.definitions, options.foreign)
    if parts and markers:
        markers = with_claims(syntax, markers, parts, facts.definitions)
    facts = facts._replace(
        markers=markers,
        wiring=[item.pack() for item in wiring],
        parts=list(map(tuple, parts)),
        generated=_is_generated(syntax, dialect, facts),
    )
    if options.markers_only:
        return facts
    if syntax.broken:
        return facts._replace(problem=(syntax.first_error_line(), "its syntax is wrong, or too new for the grammar"))
    return facts._replace(fingerprints=fingerprints(syntax, dialect, found))


def _refuse_deep_definitions(syntax: Syntax) -> None:
    """Raise `Unparsable` if definitions nest too deeply.

    Each is read again with every one around it, so the work grows with the square of the depth.
    """
    nodes = [*syntax.captures.get("function", ()), *syntax.captures.get("class", ())]
    if len(nodes) <= _MAX_DEPTH:
        return
    open_ends: list[int] = []
    for start, end in sorted({node.byte_range for node in nodes}):
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        open_ends.append(end)
        if len(open_ends) > _MAX_DEPTH:
            raise Unparsable(f"its definitions are nested deeper than {_MAX_DEPTH} levels")


def _is_generated(syntax: Syntax, dialect: Dialect, facts: Facts) -> bool:
    """Return whether a comment above the code says that the file is generated.

    A comment that documents the first definition counts only if its words leave no doubt.
    """
    end = _end_of_header(syntax, dialect)
    notice = _GENERATED.search(syntax.source, 0, end)
    if not notice:
        return False
    first_code_line = syntax.source.count(b"\n", 0, end) + 1
    if facts.definitions and facts.definitions[0].first_line == first_code_line:
        return re.search(_ABOUT_THE_FILE, syntax.source[notice.start() : end]) is not None
    return True


def _end_of_header(syntax: Syntax, dialect: Dialect) -> int:
    for node in syntax.root.named_children:
        if not node.is_extra and node.type not in dialect.preamble:
            return min(node.start_byte, HEADER_LENGTH)
    return HEADER_LENGTH
