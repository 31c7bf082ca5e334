"""Cuts an instruction file into units that can each stand alone."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from governance.importers import rule_wording as wording
from governance.importers.pieces import HeadedSection, Piece, parts_of

_EXAMPLE = re.compile(
    r"\W*(?:(?:good|bad|correct|incorrect|wrong|right|examples?|for example|usage|why|reason|rationale|exceptions?)"
    r"(?: examples?)?\W*(?::|$)|(?:this|that|these|otherwise|instead)\b)",
    re.IGNORECASE,
)
_INCLUDES = re.compile(r"(?:\s*@\S+)+\s*")
_ABSOLUTE = re.compile(r"(?i)\b(?:always|never|must|do not|don't)\b")
_NOT_PROSE = ("fence", "code_block", "table")
_MAX_LABEL_WORDS = 8


class Unit(NamedTuple):
    """A bullet or a paragraph, with the code, examples and steps that belong to it."""

    section: HeadedSection
    pieces: list[Piece]
    #: The line that introduces the unit's list.
    lead: Piece | None = None

    @property
    def prose(self) -> list[str]:
        """The text of each piece that is not code or a table."""
        return [piece.bare for piece in self.pieces if piece.kind not in _NOT_PROSE]

    @property
    def opening(self) -> str:
        """The text of the first piece, or nothing if that is code or a table."""
        return "" if self.pieces[0].kind in _NOT_PROSE else self.pieces[0].bare

    @property
    def is_listed(self) -> bool:
        return self.pieces[0].kind in ("item", "step")


def units_of(text: str, body: str) -> Iterator[Unit]:
    """Yield the units of `body`, which is `text` after its front matter."""
    for section in _with_examples(parts_of(text, body)):
        for unit in _grouped(section):
            if _is_list_of_rules(unit):
                yield from (Unit(section, [piece]) for piece in unit.pieces)
            else:
                yield unit


def only_includes(text: str) -> bool:
    """Return whether a text only names other files to read, as `@AGENTS.md` does."""
    return bool(_INCLUDES.fullmatch(text))


def _with_examples(sections: list[HeadedSection]) -> list[HeadedSection]:
    """Merge each heading such as `Good` or `Example` into the section above it."""
    kept = sections[:1]
    for section in sections[1:]:
        above = kept[-1]
        if above.pieces and section.level > above.level > 0 and _EXAMPLE.fullmatch(section.title):
            label = Piece("paragraph", section.lines, f"{section.title.rstrip(':')}:")
            above.pieces += [label, *section.pieces]
        else:
            kept.append(section)
    return kept


def _grouped(section: HeadedSection) -> list[Unit]:
    units: list[Unit] = []
    lead: Piece | None = None
    for position, piece in enumerate(section.pieces):
        if piece.kind != "item":
            lead = None
        if units and _is_label(units[-1], section.pieces[position:]):
            lead = units.pop().pieces[0]
        elif units and lead is None and _continues(units[-1], piece):
            units[-1].pieces.append(piece)
            continue
        units.append(Unit(section, [piece], lead))
    return units


def _continues(unit: Unit, piece: Piece) -> bool:
    """Return whether a piece belongs to the unit above it.

    Code stays with its instruction, numbered steps stay together, and so does a list that ends a sentence.
    """
    first, last = unit.pieces[0], unit.pieces[-1]
    if only_includes(piece.text) or only_includes(last.text):
        return False
    if _introduces(last):
        return True
    if piece.kind == "item":
        return last.kind == "item" and first.kind != "item"
    if piece.kind == "step":
        return any(each.kind == "step" for each in unit.pieces)
    return piece.kind in _NOT_PROSE or bool(_EXAMPLE.match(piece.text))


def _introduces(piece: Piece) -> bool:
    return piece.kind == "paragraph" and bool(re.search(r"[:：][*_]*$|^\*\*[^*.!]+\*\*$", piece.text))


def _is_label(unit: Unit, following: list[Piece]) -> bool:
    """Return whether a unit is no more than a heading for the list that follows, whose items each stand alone."""
    line, *more = unit.pieces
    if more or not _introduces(line) or len(line.text.split()) > _MAX_LABEL_WORDS:
        return False
    items = list(takewhile(lambda piece: piece.kind == "item", following))
    return bool(items) and all(wording.instructs(item.bare) for item in items)


def _is_list_of_rules(unit: Unit) -> bool:
    """Return whether numbered items each say `always` or `never`, and so are not the steps of a procedure."""
    return all(piece.kind == "step" and _ABSOLUTE.search(piece.text) for piece in unit.pieces)
