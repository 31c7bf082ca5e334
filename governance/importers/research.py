"""Spec Kit's `research.md`: each decision that lists its alternatives."""

import re

from governance.importers.ids import free_id, short
from governance.importers.markdown import Section, blocks, joined, plain
from governance.importers.model import Batch, DraftRecord, ImportNote, SourceText
from governance.importers.prose import CODE, ProseSection, document_of, filled, labelled, title_of, unwrapped
from governance.importers.specs import folder_name
from governance.util.words import clipped, plural, words_of

_FIELDS = {
    "decision": re.compile(r"(?:final )?decision(?: made| revised.*)?|chosen(?: approach)?|recommendation"),
    "rationale": re.compile(r"rationale|why"),
    "alternatives": re.compile(r"(?:rejected )?alternatives?(?: (?:considered|rejected|and|evaluated))*"),
}
_LABELS = re.compile("|".join(each.pattern for each in _FIELDS.values()))
_NUMBER = re.compile(
    r"(?i)^(?:(?:decision|research(?: task| question| area)?|topic|question) ?|[A-Z]{1,2}-?)?\d[\d.]*\b"
)
_NONE = re.compile(r"\W*(?:none|n/a|no alternatives?)\b", re.I)
#: Where an alternative's name ends and its faults begin, the surest first.
_SEPARATORS = [
    re.compile(f"{CODE}|({separator})")
    for separator in (
        r"(?<=\*\*):\s|:(?=\*\*)|\s[–—→-]\s|:\s",
        r"[\s(]+(?=[Rr]ejected\b)|,?\s(?=but\b|because\b)",
        r"\s\(",
    )
]


def add_decisions(batch: Batch, source: SourceText) -> None:
    feature = folder_name(source.name)
    keys: set[str] = set()
    incomplete = []
    for section in document_of(source.text).walk():
        for title, parts in _decisions(section):
            texts = {key: joined(p.text for p in parts if field.fullmatch(p.key)) for key, field in _FIELDS.items()}
            patterns = _patterns(texts["alternatives"])
            if not patterns or not filled(texts["decision"]):
                if patterns or filled(texts["decision"]):
                    incomplete.append(title)
                continue
            key = free_id(title, "decision", keys.__contains__)
            keys.add(key)
            others = [joined([p.label and f"{p.label}:", p.text]) for p in parts if not _LABELS.fullmatch(p.key)]
            data = {
                "question": f"{title} ({feature})" if feature else title,
                "recommendation": unwrapped(texts["decision"]),
                "wrong_pattern": patterns,
                "context": joined([texts["rationale"], *others]),
            }
            name = f"{feature} {title}" if len(title.split()) < 3 else title
            data = {field: value for field, value in data.items() if value}
            batch.drafts.append(DraftRecord("decision", f"{source.name}#{key}", short(name, 60), data))
    if not keys:
        batch.skipped.append(ImportNote(source.name, "no section holds both a decision and its alternatives"))
    elif incomplete:
        message = (
            f"{plural(len(incomplete), 'section')} without both a decision and alternatives: {'; '.join(incomplete)}"
        )
        batch.unmapped.append(ImportNote(source.name, message))


def _decisions(section: Section) -> list[tuple[str, list[ProseSection]]]:
    """Return a section's title and parts, once for each decision in it. Parts have bold labels, or headings."""
    if _LABELS.fullmatch(section.key) or _stated(section):
        return []
    parts = labelled(section.body, _LABELS)
    for child in section.children:
        first, *more = labelled(child.content, _LABELS)
        if stated := _stated(child):
            parts += [ProseSection("Decision", joined([stated, first.text])), *more]
        elif _FIELDS["decision"].fullmatch(child.key):
            parts += [ProseSection("Decision", first.text), *more]
        elif _LABELS.fullmatch(child.key):
            parts.append(ProseSection(child.key, child.content))
    groups: list[list[ProseSection]] = [[]]
    for part in parts:
        if _FIELDS["decision"].fullmatch(part.key) and _has_field(groups[-1], "decision"):
            groups.append([])
        groups[-1].append(part)
    title = re.sub(r"(?i)^decision\s*:", "", _NUMBER.sub("", title_of(section))).lstrip(" :.)–—-") or title_of(section)
    if len(groups) == 1 and not _has_field(parts, "decision") and re.match(r"(?i)decision\b|D-?\d", title_of(section)):
        groups = [[ProseSection("Decision", joined([title, parts[0].text])), *parts[1:]]]
    return [(title or "Decision", group) for group in groups] + _tabled(section)


def _tabled(section: Section) -> list[tuple[str, list[ProseSection]]]:
    """Return the decisions in the section's tables, one for each row."""
    found = []
    for block in blocks(section.body):
        if not block.text.startswith("|"):
            continue
        header, *rows = _cells(block.text)
        for row in rows[1:]:
            parts = [ProseSection(title, cell) for title, cell in zip(header, row, strict=False) if words_of(title)]
            if _has_field(parts, "decision") and _has_field(parts, "alternatives"):
                found.append((clipped(plain(parts[0].text), 120), parts))
    return found


def _stated(section: Section) -> str | None:
    """Return what a heading such as `### Decision: Use Redis` decides for the section above it."""
    match = re.fullmatch(r"(?i)decision\s*:\s*(.+)", title_of(section))
    if not match or section.level <= 2 or _has_field(labelled(section.body, _LABELS), "decision"):
        return None
    return match[1]


def _has_field(parts: list[ProseSection], field: str) -> bool:
    return any(_FIELDS[field].fullmatch(part.key) and part.text for part in parts)


def _patterns(text: str) -> list[dict[str, str]]:
    found = blocks(text)
    has_items = any(block.kind == "item" for block in found)
    patterns = []
    for block in found:
        if block.text.startswith("|"):
            patterns += _rows(block.text)
        elif block.kind == "item":
            patterns.append(_pattern(unwrapped(block.bare)))
        elif patterns and (has_items or block.kind != "paragraph"):
            patterns[-1]["why_wrong"] = joined([patterns[-1].get("why_wrong", ""), block.text])
        elif block.kind != "hr" and not (block.text.endswith(":") or _NONE.match(block.text)):
            patterns += map(_pattern, _listed(unwrapped(block.text)))
    return [each for each in patterns if words_of(filled(each["approach"])) and not _NONE.match(each["approach"])]


def _listed(text: str) -> list[str]:
    """Split a sentence such as `A (too slow), B (no types)` into its alternatives."""
    if text.startswith("(a) "):
        return [piece.rstrip(";, ") for piece in re.split(r"(?:^|(?<=[;.,] ))\([a-h]\) ", text)[1:]]
    pieces, depth, start = [], 0, 0
    for found in re.finditer(rf"{CODE}|\(|\)[,;.] |\)", text):
        token = found.group()
        if token == "(":
            depth += 1
        elif token.startswith(")"):
            depth -= 1
        if depth == 0 and token.startswith(")") and token != ")":
            pieces.append(text[start : found.start() + 1])
            start = found.end()
    pieces.append(text[start:])
    return pieces if all(piece.rstrip(".").endswith(")") for piece in pieces) else [text]


def _pattern(text: str) -> dict[str, str]:
    first = text.split("\n")[0]
    for separator in _SEPARATORS:
        for found in separator.finditer(first):
            name, why = text[: found.start()], text[found.end() :].removeprefix("**").strip()
            if found[1] and name.count("(") == name.count(")") and words_of(name) and why:
                if "(" in found[1]:
                    why = _after_open_bracket(why)
                return {"approach": _name(name), "why_wrong": why}
    name, _, why = text.partition("\n")
    if why.strip():
        return {"approach": _name(name), "why_wrong": why}
    return {"approach": _name(name)}


def _after_open_bracket(text: str) -> str:
    """Balance a text whose opening bracket was cut off: drop a closing one at its end, or else put it back."""
    trimmed = text.rstrip(".")
    if text.count(")") == 1 and trimmed.endswith(")"):
        return trimmed.removesuffix(")")
    return f"({text}"


def _name(text: str) -> str:
    return re.sub(r"^\*([^*]+)\*$", r"\1", text.replace("**", "").strip().rstrip(":"))


def _cells(table: str) -> list[list[str]]:
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip("| "))] for line in table.split("\n")]


def _rows(table: str) -> list[dict[str, str]]:
    header, *rows = _cells(table)
    patterns = []
    for row in rows[1:]:
        cells = [(words_of(title), cell) for title, cell in zip(header, row, strict=False) if title != "#" and cell]
        is_chosen = re.search(r"(?i)✅|\((?:chosen|selected)\)|\| \W*(?:chosen|selected)\W*(?:\||$)", " | ".join(row))
        if not cells or is_chosen:
            continue
        (_, name), *details = cells
        pros = [cell for title, cell in details if title in ("pros", "benefits", "advantages")]
        cons = [cell for _, cell in details if cell not in pros]
        pattern = {"approach": _name(name)}
        if pros:
            pattern["seemed_right"] = "; ".join(pros)
        if cons:
            pattern["why_wrong"] = "; ".join(cons)
        patterns.append(pattern)
    return patterns
