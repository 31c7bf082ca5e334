# @story import-lessons

"""A log of corrections as lessons: dated headings, dated bullets and tables, with labels or without."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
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
_NAME_WORDS = 8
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
        dates = Dates(source)
        has_entries = False
        left: list[range] = []
        _front_matter, body = split_front_matter(source.text)
        for part in _with_labels(parts_of(source.text, body)):
            for entry in _entries(part, dates, left):
                data = _fields(entry, dates)
                if not words_of(data["text"]):
                    left.append(entry.lines)
                    continue
                has_entries = True
                key = fingerprint(data["text"])
                name = " ".join(plain(entry.title or data["text"]).split()[:_NAME_WORDS])
                draft = drafts.setdefault(key, DraftRecord("lesson", f"{source.name}#{key}", name, data))
                draft.origins.append(Origin(source.name, entry.lines, data.get("date", "")))
        if not has_entries:
            batch.skipped.append(ImportNote(source.name, "no dated heading, bullet or table row"))
        elif left:
            batch.unmapped.append(ImportNote(source.name, f"no entry found in {line_numbers(left)}"))
    for draft in drafts.values():
        days = sorted({origin.date for origin in draft.origins if origin.date})
        if days:
            draft.data["date"] = days[0]
        if len(days) > 1:
            draft.data["repeats"] = days[1:]
    batch.drafts = list(drafts.values())
    return batch


def _field_of(label: str) -> str:
    return next((name for name, words in _LABELS.items() if re.fullmatch(words, words_of(label))), "")


def _labels(text: str) -> list[re.Match[str]]:
    """Return the labels outside code."""
    return list(_LABEL.finditer(_CODE.sub(lambda code: "x" * len(code[0]), text)))


def _with_labels(parts: list[HeadedSection]) -> list[HeadedSection]:
    """Merge each heading such as `Mistake` into the entry above it, as a label."""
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
    own_date, title = headings[-1]
    heads_an_entry = (date or labelled) and (part.level > 1 or own_date)
    if not heads_an_entry or _NOT_A_TITLE.fullmatch(words_of(title)):
        title = ""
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
            separator = "\n" if last.lines.stop == piece.lines.start else "\n\n"
            last.body += separator + piece.text
            last.lines = range(last.lines.start, piece.lines.stop)
        elif date or title or piece.kind in ("item", "step") or _labels(body):
            entries.append(_Entry(piece.lines, date, body, title))
        else:
            left.append(piece.lines)
    if title and own_date and not part.pieces:
        entries.append(_Entry(part.lines, date, "", title))
    yield from entries


def _dated(piece: Piece, day: str, body: str, dates: Dates) -> list[_Entry]:
    """Return the entries in a dated block.

    A dated bullet is one entry, but a bare date may head a list, and dated lines may lack bullets.
    """
    if body.startswith(("* ", "+ ")) or (re.match(r"[^\n]*\n\s*- ", piece.bare) and not _first_line(piece, dates)):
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
    """Return a block's first line without its date."""
    _date, rest = dates.split(piece.bare.partition("\n")[0], piece.lines.start)
    return rest


def _continues(entry: _Entry, piece: Piece) -> bool:
    """Return whether a block belongs to the entry before it."""
    entry_fields = [_field_of(label[1]) for label in _labels(entry.body)]
    piece_fields = [_field_of(label[1]) for label in _labels(piece.bare)]
    if piece_fields:
        if _restarts(entry_fields, piece_fields):
            return False
        return bool(entry_fields or entry.title) or piece_fields[0] == "text" or piece.kind == "paragraph"
    if piece.kind not in ("item", "step", "paragraph") or entry.title or entry.body.rstrip("*_\n").endswith(":"):
        return True
    if not entry_fields:
        return False
    ends_in_list = re.search(r"\n(?:[-*+]|\d+\.) [^\n:]*$", entry.body)
    return piece.kind == "paragraph" or bool(ends_in_list)


def _restarts(entry_fields: list[str], piece_fields: list[str]) -> bool:
    """Return whether a block's first label starts a new entry, by repeating one of an entry that has its rule."""
    first = piece_fields[0]
    if first not in entry_fields or first == "context" or "text" not in entry_fields:
        return False
    is_another_rule_for_same_mistake = first == "text" and "mistake" in entry_fields and "mistake" not in piece_fields
    return not is_another_rule_for_same_mistake


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in cells]


def _column_field(name: str) -> str:
    """Return the field that a column's name, or else one of its words, stands for."""
    for label in (name, *name.split()):
        if field := _field_of(label):
            return field
    return ""


def _rows(table: Piece, date: str, dates: Dates) -> list[_Entry]:
    """Return an entry for each row, or none if the table is not a log."""
    header, _divider, *rows = map(_cells, table.text.split("\n"))
    fields = [_column_field(name) for name in header]
    numbered_rows = list(enumerate(rows, table.lines.start + 2))
    is_dated = any(dates.split(row[0], line)[0] for line, row in numbered_rows)
    if not is_dated and not {"text", "date"} & set(fields):
        return []
    entries = []
    for line, row in numbered_rows:
        if row != header and words_of("".join(row)):
            own_date, body = _read_row(row, line, header, dates)
            entries.append(_Entry(range(line, line + 1), own_date or date, body))
    return entries


def _read_row(row: list[str], line: int, header: list[str], dates: Dates) -> tuple[str, str]:
    """Return a row's date, which is empty if it has none, and its other cells as labelled lines."""
    has_rule_column = "text" in map(_column_field, header)
    date = ""
    unlabelled = []
    labelled = []
    # A row may have more cells than the header.
    for name, written in zip_longest(header, row, fillvalue=""):
        field = _column_field(name)
        cell = re.sub(r"<br ?/?>", "\n", written)
        if not cell:
            continue
        if field in ("date", ""):
            own_date, rest = dates.split(cell, line)
            if own_date and not rest:
                date = own_date
                continue
        if field == "text":
            labelled.append(f"Rule: {cell}")
        elif field == "mistake":
            labelled.append(f"Mistake: {cell}")
        elif name != "#":
            unlabelled.append(f"{name}: {cell}" if name and has_rule_column else cell)
    return date, "\n".join([*unlabelled, *labelled])


def _fields(entry: _Entry, dates: Dates) -> dict[str, Any]:
    """Return a lesson's fields. What is labelled as the rule is the text, and the rest is the mistake."""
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
    data = {}
    if date:
        data["date"] = date
    if mistake:
        data["mistake"] = mistake
    data["text"] = text
    return data
