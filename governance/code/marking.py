"""Writes a marker into a source file, in the language's comment style."""

import re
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
_MUST_LEAD = re.compile(
    r"#!(?!\[)|#.*coding[:=]|<\?(?:php|xml)|# *(?:syntax|escape)=|# *frozen_string|(?i:<!doctype)|@charset"
)


def find_definition(facts: Facts, path: str, symbol: str) -> Definition:
    """By its dotted symbol, by the end of one if that is unambiguous, or by a line inside it."""
    definitions = facts.definitions
    if symbol.isdigit():
        found = [d for d in definitions if d.first_line <= int(symbol) <= d.last_line][-1:]
    else:
        found = [d for d in definitions if d.symbol == symbol] or [
            d for d in definitions if d.symbol.endswith(f".{symbol}")
        ]
    symbols = list(dict.fromkeys(d.symbol for d in found))
    if len(symbols) > 1:
        raise Refused(f"`{symbol}` names several definitions in {path}", f"choose from {', '.join(symbols)}")
    if not found:
        names = list(dict.fromkeys(d.symbol for d in definitions))
        listed = f"it defines {', '.join(names[:12])}" if names else "give the path alone to mean the whole file"
        raise Refused(f"{path} defines nothing at `{symbol}`", did_you_mean(symbol, names) or listed)
    return found[0]


class MarkerTarget(NamedTuple):
    """What a marker is put on: a definition or a constant, a registration, or with neither the file."""

    symbol: str | None = None
    part: str | None = None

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
    if facts.problem and (any(target) or not facts.definitions):
        raise Refused(f"{path}:{facts.problem[0]}: {facts.problem[1]}", "mend the file, or write the marker by hand")
    text = decode(content)
    comment = f"{language.comment} {marker}{language.comment_end}"
    if any(target):
        attempts = _beside_line(text.lines(), _first_line(content, facts, target), comment, marker, text.newline)
    else:
        attempts = [
            _at_top(language, text.lines(), f"<!-- {marker} -->" if language.in_markup else comment, text.newline)
        ]
    for row, lines in attempts:
        marked = text.encode("".join(lines))
        markers = extract(language, marked, (), markers_only=False, frameworks=frameworks).markers
        if [target.has(item) for item in markers if item.line == row + 1] == [True]:
            return marked
    what = f"`{target.symbol}` in {path}" if target.symbol else path
    help = f"give it a line of its own, or write `{comment}` by hand"
    raise Refused(f"a comment above {what} would cover something else", help)


def _first_line(content: bytes, facts: Facts, target: MarkerTarget) -> int:
    if target.part:
        return next(part.lines[0][0] for part in map(Part._make, facts.parts) if part.name == target.part)
    if definition := next((item for item in facts.definitions if item.symbol == target.symbol), None):
        return definition.first_line
    declared = (
        rf"(?m)^(?:(?:export|const|let|var|val|pub|static|final) +)*(?:exports\.)?{re.escape(target.symbol or '')}\b"
    )
    source = source_or_nothing(content).decode()
    found = re.search(declared, source)
    return source.count("\n", 0, found.start()) + 1 if found else 1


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
        attempts.append((row, [*lines[:row], f"{code}  {comment}{lines[row][len(code) :]}", *lines[row + 1 :]]))
    return attempts


def _at_top(language: Language, lines: list[str], comment: str, newline: str) -> tuple[int, list[str]]:
    row = max((number + 1 for number, line in enumerate(lines[:2]) if _MUST_LEAD.match(line)), default=0)
    if language.lenient and (front_matter := _FRONT_MATTER.match("".join(lines))):
        row = front_matter.group().count("\n") + 1
    before, after = lines[:row], lines[row:]
    if before and not before[-1].endswith(("\n", "\r")):
        before[-1] += newline
    gap = newline if after and after[0].strip() else ""
    return row, [*before, comment + newline + gap, *after]
