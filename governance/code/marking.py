"""Writes a marker into a source file, in the language's comment style."""

import re

from governance.code.extract import extract
from governance.code.facts import Definition, Facts
from governance.code.languages import Language
from governance.errors import Refused
from governance.findings import did_you_mean
from governance.repo.text import decode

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


def with_marker(language: Language, path: str, content: bytes, symbol: str | None, marker: str) -> bytes:
    """The file with `marker` above a definition, or at its top. Its encoding and line endings are kept."""
    facts = extract(language, content, (), markers_only=False)
    if facts.problem and (symbol or not facts.definitions):
        raise Refused(f"{path}:{facts.problem[0]}: {facts.problem[1]}", "mend the file, or write the marker by hand")
    text = decode(content)
    lines = text.lines()
    comment = f"{language.comment} {marker}{language.comment_end}{text.newline}"
    if language.in_markup and not symbol:
        comment = f"<!-- {marker} -->{text.newline}"
    definition = find_definition(facts, path, symbol) if symbol else None
    if definition:
        row = definition.first_line - 1
        indent = lines[row][: len(lines[row]) - len(lines[row].lstrip())]
        while row and _DIRECTIVE.match(lines[row - 1]):
            row -= 1
        lines.insert(row, indent + comment)
    else:
        row = max((number + 1 for number, line in enumerate(lines[:2]) if _MUST_LEAD.match(line)), default=0)
        if language.lenient and (front_matter := _FRONT_MATTER.match("".join(lines))):
            row = front_matter.group().count("\n") + 1
        if row and not lines[row - 1].endswith(("\n", "\r")):
            lines[row - 1] += text.newline
        lines.insert(row, comment + (text.newline if "".join(lines[row : row + 1]).strip() else ""))
    marked = text.encode("".join(lines))
    written = [m for m in extract(language, marked, (), markers_only=False).markers if m.line == row + 1]
    if [m.symbol for m in written] != [definition.symbol if definition else None]:
        help = f"give it a line of its own, or write `{comment.strip()}` by hand"
        raise Refused(f"a comment above {f'`{symbol}` in ' if symbol else ''}{path} would cover something else", help)
    return marked
