"""Writes a marker into a source file, in the language's comment style."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from governance.code.extract import extract
from governance.code.facts import Definition, Facts, Marker
from governance.code.languages import Language
from governance.code.normalise import source_or_nothing
from governance.code.surfaces.framework import Framework
from governance.code.surfaces.model import Part
from governance.errors import Refused
from governance.findings import did_you_mean
from governance.util.encoding import decode

# These comments act on the very next line, so the marker goes above them.
_DIRECTIVE = re.compile(
    r"\s*(?://|#|/\*)\s*(?:go:|export |nolint|eslint-disable-next|@ts-|\S+-ignore|pylint: disable-next|istanbul|c8 )"
)
_FRONT_MATTER = re.compile(r"\s*---.*?\n---", re.DOTALL)
# A shebang may be followed by an encoding line.
_MAX_LEADING_LINES = 2
_MAX_LISTED_NAMES = 12
_MUST_LEAD = re.compile(
    r"#!(?!\[)|#.*coding[:=]|<\?(?:php|xml)|# *(?:syntax|escape)=|# *frozen_string|(?i:<!doctype)|@charset"
)


def find_definition(facts: Facts, path: str, symbol: str) -> Definition:
    """Return the definition with a dotted symbol, with the end of one if that is unambiguous, or around a line."""
    found = _matching(facts.definitions, symbol)
    symbols = list(dict.fromkeys(definition.symbol for definition in found))
    if len(symbols) > 1:
        raise Refused(f"`{symbol}` names several definitions in {path}", f"choose from {', '.join(symbols)}")
    if not found:
        names = list(dict.fromkeys(definition.symbol for definition in facts.definitions))
        if names:
            hint = f"it defines {', '.join(names[:_MAX_LISTED_NAMES])}"
        else:
            hint = "give the path alone to mean the whole file"
        raise Refused(f"{path} defines nothing at `{symbol}`", did_you_mean(symbol, names) or hint)
    return found[0]


def _matching(definitions: Sequence[Definition], symbol: str) -> list[Definition]:
    if symbol.isdigit():
        # The last definition around a line is the innermost.
        for definition in reversed(definitions):
            if definition.first_line <= int(symbol) <= definition.last_line:
                return [definition]
        return []
    exact = [definition for definition in definitions if definition.symbol == symbol]
    if exact:
        return exact
    return [definition for definition in definitions if definition.symbol.endswith(f".{symbol}")]


class MarkerTarget(NamedTuple):
    """What a marker is put on: a definition or a constant, a registration, or with neither the file."""

    symbol: str | None = None
    part: str | None = None

    @property
    def is_file(self) -> bool:
        return not self.symbol and not self.part

    def has(self, marker: Marker) -> bool:
        if self.part:
            return self.part in marker.parts
        return marker.symbol == self.symbol and (self.symbol is not None or marker.covers_file)


def with_marker(
    language: Language,
    path: str,
    content: bytes,
    target: MarkerTarget,
    marker: str,
    frameworks: Sequence[Framework] = (),
) -> bytes:
    """Return the file with `marker` on a target. Its encoding and line endings are kept."""
    facts = extract(language, content, (), markers_only=False, frameworks=frameworks)
    if facts.problem and (not target.is_file or not facts.definitions):
        raise Refused(f"{path}:{facts.problem[0]}: {facts.problem[1]}", "fix the file, or write the marker by hand")
    text = decode(content)
    comment = f"{language.comment} {marker}{language.comment_end}"
    if target.is_file:
        file_comment = f"<!-- {marker} -->" if language.in_markup else comment
        attempts = [_at_top(language, text.lines(), file_comment, text.newline)]
    else:
        line = _first_line(content, facts, target)
        attempts = _beside_line(text.lines(), line, comment=comment, marker=marker, newline=text.newline)
    for row, lines in attempts:
        marked = text.encode("".join(lines))
        markers = extract(language, marked, (), markers_only=False, frameworks=frameworks).markers
        on_row = [item for item in markers if item.line == row + 1]
        if len(on_row) == 1 and target.has(on_row[0]):
            return marked
    what = f"`{target.symbol}` in {path}" if target.symbol else path
    help = f"give it a line of its own, or write `{comment}` by hand"
    raise Refused(f"a comment above {what} would cover something else", help)


def with_markers(
    language: Language, content: bytes, marks: Sequence[tuple[MarkerTarget, str]], frameworks: Sequence[Framework] = ()
) -> bytes | None:
    """Return the file with each marker above its target, or None if any of them needs the care of `with_marker`.

    This parses the file twice in all, and `with_marker` twice for each marker.
    """
    facts = extract(language, content, (), markers_only=False, frameworks=frameworks)
    if facts.problem or any(target.is_file for target, _ in marks):
        return None
    lines = [(_first_line(content, facts, target), marker) for target, marker in marks]
    marked = with_markers_above(language, content, lines)
    after = extract(language, marked, (), markers_only=False, frameworks=frameworks).markers
    for target, count in Counter(target for target, _ in marks).items():
        if sum(map(target.has, after)) != sum(map(target.has, facts.markers)) + count:
            return None
    return marked


def with_markers_above(language: Language, content: bytes, marks: Sequence[tuple[int, str]]) -> bytes:
    """Return the file with each marker above its line. The caller checks what they cover."""
    text = decode(content)
    lines = text.lines()
    for line, marker in sorted(marks, reverse=True):
        comment = f"{language.comment} {marker}{language.comment_end}"
        (_row, lines), *_others = _beside_line(lines, line, comment=comment, marker=marker, newline=text.newline)
    return text.encode("".join(lines))


def _first_line(content: bytes, facts: Facts, target: MarkerTarget) -> int:
    if target.part:
        part = next(part for part in map(Part._make, facts.parts) if part.name == target.part)
        first_line, _ = part.lines[0]
        return first_line
    for definition in facts.definitions:
        if definition.symbol == target.symbol:
            return definition.first_line
    declared = (
        rf"(?m)^(?:(?:export|const|let|var|val|pub|static|final) +)*(?:exports\.)?{re.escape(target.symbol or '')}\b"
    )
    source = source_or_nothing(content).decode()
    found = re.search(declared, source)
    if not found:
        return 1
    return source.count("\n", 0, found.start()) + 1


def _beside_line(lines: list[str], line: int, comment: str, marker: str, newline: str) -> list[tuple[int, list[str]]]:
    """Return the ways to put a comment on a line's code, the usual one first: each with its row and the new lines."""
    row = above = line - 1
    code = lines[row].rstrip("\r\n")
    indent = code[: len(code) - len(code.lstrip())]
    while above and _DIRECTIVE.match(lines[above - 1]):
        above -= 1
    attempts = [(above, [*lines[:above], f"{indent}{comment}{newline}", *lines[above:]])]
    if code.lstrip().startswith("<"):
        # Among the children of a JSX element.
        attempts.append((row, [*lines[:row], f"{indent}{{/* {marker} */}}{newline}", *lines[row:]]))
    elif not any(map(str.strip, lines[:row])):
        # Above a file's first statement, a marker would be the file's.
        line_ending = lines[row].removeprefix(code)
        attempts.append((row, [*lines[:row], f"{code}  {comment}{line_ending}", *lines[row + 1 :]]))
    return attempts


def _at_top(language: Language, lines: list[str], comment: str, newline: str) -> tuple[int, list[str]]:
    """Return the row for a comment on the whole file, and the new lines."""
    row = 0
    for number, line in enumerate(lines[:_MAX_LEADING_LINES], start=1):
        if _MUST_LEAD.match(line):
            row = number
    if language.lenient:
        front_matter = _FRONT_MATTER.match("".join(lines))
        if front_matter:
            row = front_matter.group().count("\n") + 1
    before, after = lines[:row], lines[row:]
    if before and not before[-1].endswith(("\n", "\r")):
        before[-1] += newline
    gap = newline if after and after[0].strip() else ""
    return row, [*before, comment + newline + gap, *after]
