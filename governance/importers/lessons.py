# @story import-lessons

"""A log of corrections as lessons: dated headings, dated bullets and tables, with labels or without."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from governance.importers.front_matter import split_front_matter
from governance.importers.log_dates import Dates
from governance.importers.markdown import joined, plain
from governance.importers.model import Batch, DraftRecord, ImportNote, Origin, SourceText
from governance.importers.pieces import HeadedSection, Piece, fingerprint, line_numbers, parts_of
from governance.util.words import words_of

_LABELS = {
    "mistake": "mistake|what went wrong|what happened|problem|issue|error|symptom|failure|wrong",
    "text": "rule|lessons? learn(?:ed|t)|lesson|learning|correction|fix|solution|prevention|takeaway|do instead"
    "|what to do instead|what to do|instead|next time",
    "context": "context|root cause|cause|impact",
    "date": "date",
}
_ANY = "|".join(_LABELS.values())
_LABEL = re.compile(
    rf"(?:^[ \t]*(?:[-*+] +)?|(?<=[.;|!\u2192\u2014]) +| +(?=\*\*))[*_]*({_ANY})(?:[*_]* ?:[*_]*(?=\s|$)|\.\*\*)\s*",
    re.IGNORECASE | re.MULTILINE,
)
_CODE = re.compile(r"(?s)```.*?```|~~~.*?~~~|`[^`\n]*`")
_NOT_A_TITLE = re.compile(r"(?:(?:lessons?|learned|learnt|corrections?|log|session|entry|notes|\d+)\b ?)*")


@dataclass
class _Entry:
    lines: range
    date: str
    body: str
    title: str = ""


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    batch = Batch()
    drafts: dict[str, DraftRecord] = {}
    for source in sources:
        dates, found = Dates(source), False
        left: list[range] = []
        for part in _with_labels(parts_of(source.text, split_front_matter(source.text)[1])):
            for entry in _entries(part, dates, left):
                data = _fields(entry, dates)
                if not words_of(data["text"]):
                    left.append(entry.lines)
                    continue
                key, found = fingerprint(data["text"]), True
                name = " ".join(plain(entry.title or data["text"]).split()[:8])
                draft = drafts.setdefault(key, DraftRecord("lesson", f"{source.name}#{key}", name, data))
                draft.origins.append(Origin(source.name, entry.lines, data.get("date", "")))
        if not found:
            batch.skipped.append(ImportNote(source.name, "no dated heading, bullet or table row"))
        elif left:
            batch.unmapped.append(ImportNote(source.name, f"no entry found in {line_numbers(left)}"))
    for draft in drafts.values():
        if days := sorted({origin.date for origin in draft.origins if origin.date}):
            draft.data |= {"date": days[0], **({"repeats": days[1:]} if days[1:] else {})}
    batch.drafts = list(drafts.values())
    return batch


def _field_of(label: str) -> str:
    return next((name for name, words in _LABELS.items() if re.fullmatch(words, words_of(label))), "")


def _labels(text: str) -> list[re.Match[str]]:
    """The labels outside code."""
    return list(_LABEL.finditer(_CODE.sub(lambda code: "x" * len(code[0]), text)))


def _with_labels(parts: list[HeadedSection]) -> list[HeadedSection]:
    """A heading such as `Mistake` is a label in the entry above it."""
    kept: list[HeadedSection] = []
    for part in parts:
        if kept and part.level > kept[-1].level > 0 and _field_of(part.title):
            label = Piece("paragraph", part.lines, f"{words_of(part.title).capitalize()}:")
            kept[-1].pieces += [label, *part.pieces]
        else:
            kept.append(part)
    return kept


def _entries(part: HeadedSection, dates: Dates, left: list[range]) -> Iterator[_Entry]:
    headings = [dates.split(each.title, each.lines.start, anywhere=True) for each in (*part.above, part)]
    date = next((day for day, _ in reversed(headings) if day), "")
    labelled = any(_labels(piece.bare) for piece in part.pieces if piece.kind != "table")
    title = headings[-1][1] if (date or labelled) and (part.level > 1 or headings[-1][0]) else ""
    title = "" if _NOT_A_TITLE.fullmatch(words_of(title)) else title
    entries: list[_Entry] = []
    for piece in part.pieces:
        if piece.kind == "table" and (rows := _rows(piece, date, dates)):
            yield from rows
            continue
        day, body = dates.split(piece.bare, piece.lines.start)
        if day and not body and piece.kind == "paragraph":
            date = day
        elif day:
            entries += _dated(piece, day, body, dates)
        elif entries and _continues(entries[-1], piece):
            last = entries[-1]
            last.body += f"\n{piece.text}" if last.lines.stop == piece.lines.start else f"\n\n{piece.text}"
            last.lines = range(last.lines.start, piece.lines.stop)
        elif date or title or piece.kind in ("item", "step") or _labels(body):
            entries.append(_Entry(piece.lines, date, body, title))
        else:
            left.append(piece.lines)
    if title and headings[-1][0] and not part.pieces:
        entries.append(_Entry(part.lines, date, "", title))
    yield from entries


def _dated(piece: Piece, day: str, body: str, dates: Dates) -> list[_Entry]:
    """A dated bullet is one entry, but a bare date may head a list, and dated lines may lack bullets."""
    if body[:2] in ("* ", "+ ") or (re.match(r"[^\n]*\n\s*- ", piece.bare) and not _first_line(piece, dates)):
        inner = piece.bare.partition("\n")[2]
        found = list(_entries(parts_of(inner, inner)[0], dates, []))
        return [_Entry(piece.lines, entry.date or day, entry.body) for entry in found]
    entries = [_Entry(piece.lines, day, "")]
    for number, line in enumerate(body.split("\n")):
        opens = number and piece.kind == "paragraph" and re.match(r"\W*\d", line)
        other, rest = dates.split(line, piece.lines.start + number) if opens else ("", line)
        if other:
            entries.append(_Entry(piece.lines[number:], other, ""))
        entries[-1].body += f"{rest}\n"
    return entries


def _first_line(piece: Piece, dates: Dates) -> str:
    return dates.split(piece.bare.partition("\n")[0], piece.lines.start)[1]


def _continues(entry: _Entry, piece: Piece) -> bool:
    had, has = ([_field_of(label[1]) for label in _labels(text)] for text in (entry.body, piece.bare))
    if has:
        again = has[0] in had and has[0] != "context" and "text" in had
        return not (again and (has[0] != "text" or "mistake" not in had or "mistake" in has)) and bool(
            had or entry.title or has[0] == "text" or piece.kind == "paragraph"
        )
    if piece.kind not in ("item", "step", "paragraph") or entry.title or entry.body.rstrip("*_\n").endswith(":"):
        return True
    return bool(had) and (piece.kind == "paragraph" or bool(re.search(r"\n(?:[-*+]|\d+\.) [^\n:]*$", entry.body)))


def _rows(table: Piece, date: str, dates: Dates) -> list[_Entry]:
    """Nothing for a table that is no log."""
    header, _, *rows = (
        [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))]
        for line in table.text.split("\n")
    )
    fields = [_field_of(name) or next(filter(None, map(_field_of, name.split())), "") for name in header]
    dated = any(dates.split(row[0], table.lines.start + 2 + at)[0] for at, row in enumerate(rows))
    if not dated and not {"text", "date"} & set(fields):
        return []
    entries = []
    for line, row in enumerate(rows, table.lines.start + 2):
        if row == header or not words_of("".join(row)):
            continue
        day, bare, labelled = date, [], []
        for name, field, cell in zip([*header, *[""] * len(row)], [*fields, *[""] * len(row)], row, strict=False):
            cell = re.sub(r"<br ?/?>", "\n", cell)
            own, rest = dates.split(cell, line) if field in ("date", "") else ("", cell)
            if own and not rest:
                day = own
            elif cell and field in ("text", "mistake"):
                labelled.append(f"{'Rule' if field == 'text' else 'Mistake'}: {cell}")
            elif cell and name != "#":
                bare.append(f"{name}: {cell}" if name and "text" in fields else cell)
        entries.append(_Entry(range(line, line + 1), day, "\n".join([*bare, *labelled])))
    return entries


def _fields(entry: _Entry, dates: Dates) -> dict[str, Any]:
    """What is labelled as the rule is the text. All the rest tells of the mistake."""
    labels = _labels(entry.body)
    ends = [*(label.start() for label in labels), len(entry.body)]
    opening = [entry.title, entry.body[: ends[0]].strip()]
    date, texts, mistakes = entry.date, [], []
    for label, end in zip(labels, ends[1:], strict=True):
        field, value = _field_of(label[1]), entry.body[label.end() : end].strip().rstrip("|\u2192\u2014 ")
        day, rest = dates.split(value, entry.lines.start) if field == "date" else ("", value)
        date = day or date
        if field == "text":
            texts.append(rest)
        else:
            mistakes.append(rest if day or field == "mistake" else f"{label[1]}: {rest}")
    if any(texts):
        text, mistake = joined(texts), joined([*opening, *mistakes])
    elif any(opening):
        text, mistake = joined(opening), joined(mistakes)
    else:
        text, mistake = joined(mistakes), ""
    return {key: value for key, value in (("date", date), ("mistake", mistake)) if value} | {"text": text}
