# @story import-rules

"""Agents' instruction files as rules: one for each instruction that stands alone."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from governance.importers import rule_wording as wording
from governance.importers.front_matter import split_front_matter
from governance.importers.markdown import plain
from governance.importers.model import Batch, DraftRecord, ImportNote, Origin, SourceText
from governance.importers.pieces import HeadedSection, Piece, fingerprint, line_numbers, parts_of, text_of
from governance.importers.rule_files import Reach, reach_of
from governance.util.words import words_of

_EXAMPLE = re.compile(
    r"\W*(?:(?:good|bad|correct|incorrect|wrong|right|examples?|for example|usage|why|reason|rationale|exceptions?)"
    r"(?: examples?)?\W*(?::|$)|(?:this|that|these|otherwise|instead)\b)",
    re.IGNORECASE,
)
_EMPTY_TITLE = re.compile(
    r"(?:(?:claude|agents?|gemini|md|copilot|cursor|project|repository|repo|general|rules?|guidelines?|instructions"
    r"|important|context|notes|for|and)\b ?)*"
)
_INCLUDES = re.compile(r"(?:\s*@\S+)+\s*")
_CODE = ("fence", "code_block")
_LISTED = ("item", "step")


class _Unit(NamedTuple):
    pieces: list[Piece]
    #: The line that introduces the unit's list.
    lead: Piece | None = None


class _Instruction(NamedTuple):
    topic: str
    body: str
    binding: bool
    paths: tuple[str, ...]
    origin: Origin


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    batch = Batch()
    same: dict[str, list[_Instruction]] = {}
    for source in sources:
        fields, body = split_front_matter(source.text)
        # Editors sometimes put a second, empty front matter above the real one.
        while (more := split_front_matter(body))[0].keys() & {"globs", "alwaysapply"}:
            fields, body = fields | {key: field for key, field in more[0].items() if field.value}, more[1]
        reach, found = reach_of(source, fields), False
        left: list[range] = []
        for part in _with_examples(parts_of(source.text, body)):
            for unit in _units(part.pieces):
                if not _instructs(part, unit):
                    left += [piece.lines for piece in (unit.lead, *unit.pieces) if piece and piece.lines not in left]
                    continue
                each, found = _instruction(source, reach, part, unit), True
                key = f"{each.topic} {each.body}" if wording.turns_meaning(each.topic) else each.body
                same.setdefault(fingerprint(key), []).append(each)
        if not found:
            includes = _INCLUDES.fullmatch(body)
            batch.skipped.append(ImportNote(source.name, "only includes other files" if includes else "no instruction"))
        elif left:
            batch.unmapped.append(ImportNote(source.name, f"no instruction found in {line_numbers(left)}"))
    # A heading and a bullet in one file may read the same as a single line in another.
    keys: dict[str, str] = {}
    for key in list(same):
        first = keys.setdefault(words_of(_draft(key, same[key]).data["text"]), key)
        if first != key:
            like = same[first][0]
            same[first] += [each._replace(topic=like.topic, body=like.body) for each in same.pop(key)]
    batch.drafts = [_draft(key, copies) for key, copies in same.items()]
    return batch


def _with_examples(parts: list[HeadedSection]) -> list[HeadedSection]:
    """A heading such as `Good` or `Example` belongs to what stands above it."""
    kept: list[HeadedSection] = []
    for part in parts:
        if kept and kept[-1].pieces and part.level > kept[-1].level > 0 and _EXAMPLE.fullmatch(part.title):
            kept[-1].pieces += [Piece("paragraph", part.lines, f"{part.title.rstrip(':')}:"), *part.pieces]
        else:
            kept.append(part)
    return kept


def _units(pieces: list[Piece]) -> Iterator[_Unit]:
    """Code stays with its instruction, numbered steps stay together, and so does a list that ends a sentence."""
    units: list[_Unit] = []
    lead: Piece | None = None
    for position, piece in enumerate(pieces):
        last = units[-1].pieces[-1] if units else None
        if last is None or _INCLUDES.fullmatch(piece.text) or _INCLUDES.fullmatch(last.text):
            joins = False
        elif piece.kind == "item" and last.kind == "paragraph" and _introduces(last):
            joins = len(units[-1].pieces) > 1 or not _is_label(last, pieces[position:])
            lead = None if joins else units.pop().pieces[0]
        elif piece.kind == "item":
            joins = lead is None and units[-1].pieces[0].kind != "item" and last.kind == "item"
        elif piece.kind == "step":
            joins = any(each.kind == "step" for each in units[-1].pieces) or _introduces(last)
        else:
            joins = piece.kind in (*_CODE, "table") or _introduces(last) or bool(_EXAMPLE.match(piece.text))
        if joins:
            units[-1].pieces.append(piece)
        else:
            lead = lead if piece.kind == "item" else None
            units.append(_Unit([piece], lead))
    for unit in units:
        # Numbered orders that each say `always` or `never` are a list of rules and no procedure.
        if all(p.kind == "step" and re.search(r"(?i)\b(?:always|never|must|do not|don't)\b", p.text) for p in unit[0]):
            yield from (_Unit([piece]) for piece in unit.pieces)
        else:
            yield unit


def _introduces(piece: Piece) -> bool:
    return piece.kind == "paragraph" and bool(re.search(r":[*_]*$|^\*\*[^*.!]+\*\*$", piece.text))


def _is_label(lead: Piece, following: list[Piece]) -> bool:
    """Whether a list's items stand alone, with the line above them as no more than a heading."""
    end = next((at for at, piece in enumerate(following) if piece.kind != "item"), len(following))
    return len(lead.text.split()) <= 8 and all(wording.instructs(piece.bare) for piece in following[:end])


def _instructs(part: HeadedSection, unit: _Unit) -> bool:
    prose = [piece for piece in unit.pieces if piece.kind not in (*_CODE, "table")]
    if _INCLUDES.fullmatch(unit.pieces[0].text) or not words_of(text_of(unit.pieces)):
        return False
    if any(wording.instructs(piece.bare) or wording.is_foreign(piece.bare) for piece in prose):
        return True
    if wording.announces_description(part.title):
        return False
    if unit.pieces[0].kind in _LISTED:
        return wording.announces_rules(part.title) or any(
            piece.kind in _LISTED and wording.is_order(piece.bare) for piece in part.pieces
        )
    return part.level > 1 and (wording.announces_rules(part.title) or wording.instructs(part.title))


def _instruction(source: SourceText, reach: Reach, part: HeadedSection, unit: _Unit) -> _Instruction:
    titles = [each.title for each in (*part.above, part) if each.level > 1 or each is part or not reach.automatic]
    titles += [unit.lead.text] if unit.lead else []
    titles = [re.sub(r"^(?:\d+[.)])+\s+", "", plain(title)).rstrip(":") for title in titles]
    titles = [title for title in titles if not _EMPTY_TITLE.fullmatch(words_of(title))]
    topic = " > ".join(title for title in titles if title in titles[-2:] or wording.turns_meaning(title))
    first = unit.pieces[0]
    ordered = first.kind not in (*_CODE, "table") and wording.is_order(first.bare)
    softened = re.search(r"(?i)\b(?:optional|tips|suggestions|recommend\w*|preferences|avoid)\b", topic)
    binding = reach.automatic and ordered and not softened
    origin = Origin(source.name, range(first.lines.start, unit.pieces[-1].lines.stop))
    origin = origin._replace(taken=tuple(piece.lines for piece in unit.pieces))
    return _Instruction(topic, text_of(unit.pieces), binding, reach.paths, origin)


def _draft(key: str, copies: list[_Instruction]) -> DraftRecord:
    """One rule for all copies of an instruction. It applies wherever one of the strongest copies does."""
    first = copies[0]
    strongest = [each for each in copies if each.binding] or copies
    topic = " / ".join(dict.fromkeys(each.topic for each in strongest)) if all(e.topic for e in strongest) else ""
    gap = "\n" if re.match(r"```|~~~|[|>]|[-*+] |\d+[.)] ", first.body) else " "
    data: dict[str, Any] = {
        "kind": "rule" if strongest[0].binding else "guideline",
        "text": f"{topic}:{gap}{first.body}" if topic else first.body,
    }
    if all(each.paths for each in strongest):
        data["paths"] = list(dict.fromkeys(path for each in strongest for path in each.paths))
    name = " ".join(plain(f"{topic} {first.body}" if gap == "\n" else first.body).split()[:8])
    return DraftRecord("rule", f"{first.origin.source}#{key}", name, data, origins=[each.origin for each in copies])
