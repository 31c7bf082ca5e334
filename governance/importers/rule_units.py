"""Cuts an instruction file into units that can each stand alone."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from governance.importers import rule_headings as headings
from governance.importers import rule_languages as languages
from governance.importers import rule_wording as wording
from governance.importers.pieces import HeadedSection, Piece, parts_of
from governance.util.tokens import tokens_in

_EXAMPLE = re.compile(
    r"\W*(?:(?:good|bad|correct|incorrect|wrong|right|examples?|for example|usage|why|reason|rationale|exceptions?)"
    r"(?: examples?| \d)?\W*(?::|$)|(?:otherwise|instead|then|however|but|except)\b)",
    re.IGNORECASE,
)
_REFERS_BACK = re.compile(r"(?i)\W*(?:this|that|these|it|they)\b")
_NAMES_LIST = re.compile(r"(?i)\b(?:following|below|these)\b|\b(?:to|not|never|avoid)\W*$")
_INCLUDES = re.compile(r"(?:\s*@\S+)+\s*")
_ABSOLUTE = re.compile(r"(?i)\b(?:always|never|must|do not|don't)\b")
_NOT_PROSE = ("fence", "code_block", "table")
_MAX_LABEL_WORDS = 8
_MAX_FRAGMENT_TOKENS = 12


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

    @property
    def label(self) -> str:
        """The nearest heading, or the line that stands for one."""
        return self.lead.text if self.lead else self.section.title

    @property
    def headings(self) -> list[str]:
        """Every heading above the unit, from the outermost to its label."""
        titles = [each.title for each in (*self.section.above, self.section)]
        return [*titles, self.lead.text] if self.lead else titles


def units_of(text: str, body: str) -> Iterator[Unit]:
    """Yield the units of `body`, which is `text` after its front matter."""
    for section in _with_examples(parts_of(text, body)):
        for unit in _with_fragments_joined(_grouped(section)):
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
    for position, piece in enumerate(section.pieces):
        if not units:
            units.append(Unit(section, [piece]))
        elif _is_label(units[-1], section.pieces[position:]):
            label = units.pop().pieces[0]
            units.append(Unit(section, [piece], label))
        elif _continues(units[-1], piece):
            units[-1].pieces.append(piece)
        else:
            lead = units[-1].lead if piece.kind == "item" else None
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
    if piece.kind in ("item", "step") and last.kind == "paragraph" and _governs_list(last):
        return True
    if piece.kind == "item":
        is_same_list = first.kind != "item" and any(each.kind == "item" for each in unit.pieces)
        is_interrupted = last.kind not in ("item", *_NOT_PROSE)
        return (is_same_list and not is_interrupted) or (last.kind == "item" and _is_aside(piece.bare))
    if piece.kind == "step":
        return any(each.kind == "step" for each in unit.pieces)
    return piece.kind in _NOT_PROSE or _is_aside(piece.text) or bool(_REFERS_BACK.match(piece.text))


def _is_aside(text: str) -> bool:
    """Return whether a text opens as an example, a reason or an exception does."""
    prose = wording.prose_of(text)
    label = re.match(r"(\D{1,20}?) ?\d?[:：]", prose)
    if label and languages.ASIDE_LABEL.spell(label[1]):
        return True
    return bool(_EXAMPLE.match(text)) or languages.HOWEVER.open(prose)


def _introduces(piece: Piece) -> bool:
    """Return whether a piece ends in a colon, or is a line that stands for a heading."""
    if piece.kind != "paragraph":
        return False
    if re.search(r"[:：][*_]*$|^\*\*[^*.!]+\*\*$", piece.text):
        return True
    is_short = len(piece.text.split()) <= _MAX_LABEL_WORDS
    return wording.is_title(piece.text) or (is_short and headings.announces_prohibitions(piece.text))


def _governs_list(paragraph: Piece) -> bool:
    """Return whether a paragraph's last sentence negates the list below it, as `Never do any of these.` does."""
    sentence = re.split(r"(?<=[.。!])\s+", paragraph.text)[-1]
    is_negative = wording.forbids(sentence) or headings.turns_meaning(sentence)
    return is_negative and (bool(_NAMES_LIST.search(sentence)) or languages.FOLLOWING.occur_in(sentence))


def _is_label(unit: Unit, following: list[Piece]) -> bool:
    """Return whether a unit is no more than a heading for the list that follows, whose items stand alone."""
    line, *more = unit.pieces
    if more or not _introduces(line) or len(line.text.split()) > _MAX_LABEL_WORDS:
        return False
    items = list(takewhile(lambda piece: piece.kind == "item", following))
    if wording.is_title(line.text) and not wording.instructs(line.text) and not line.text.rstrip("*_").endswith(":"):
        return bool(items)
    return bool(items) and all(wording.instructs(item.bare) for item in items)


def _with_fragments_joined(units: list[Unit]) -> list[Unit]:
    """Join the items of a list that say too little alone: the lines of a checklist, or a few words without a verb."""
    kept: list[Unit] = []
    fragments: Unit | None = None
    for unit in units:
        if fragments and (unit.pieces[0].kind != "item" or unit.lead != fragments.lead):
            fragments = None
        if not _is_fragment(unit):
            kept.append(unit)
        elif fragments:
            fragments.pieces.extend(unit.pieces)
        else:
            fragments = unit
            kept.append(unit)
    return kept


def _is_fragment(unit: Unit) -> bool:
    item, *more = unit.pieces
    if more or item.kind != "item" or wording.is_absolute(item.bare):
        return False
    if item.has_box:
        return True
    is_short = tokens_in(wording.prose_of(item.bare)) <= _MAX_FRAGMENT_TOKENS
    return is_short and not (wording.instructs(item.bare) or wording.hints(item.bare) or wording.is_foreign(item.bare))


def _is_list_of_rules(unit: Unit) -> bool:
    """Return whether numbered items each say `always` or `never`, and so are not the steps of a procedure."""
    return all(piece.kind == "step" and _ABSOLUTE.search(piece.text) for piece in unit.pieces)
