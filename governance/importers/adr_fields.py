"""Finds an ADR's status, date and tags: in front matter, a labelled line, a table or a section."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from governance.importers import adr_terms as terms
from governance.importers.front_matter import Field
from governance.importers.markdown import Section, blocks, cells_of, joined, plain
from governance.importers.phrases import Phrases

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_LABELLED = re.compile(r"[^\w|]*(?P<label>\w[^:：|]{0,40}?)[*_ ]*[:：](?:[*_]+(?=\s|$)|\*\*(?=\w))?(?P<value>.*)")
_BOLD_LABEL = re.compile(r"[^\w|]*\*\*(?P<label>[^*]{1,40})\*\*(?P<value>.*)")
#: Between two labelled values on one line.
_NEXT_LABEL = re.compile(r"(?:\s[|·•/—]\s|[｜　]|\s{2,}|\s(?=\*\*))\s*(?=[*_]*[^\W\d][\w ]{0,20}[*_]*[:：])")


class Labelled(NamedTuple):
    label: str
    value: str
    #: The line, if it says nothing else.
    line: int | None = None


def labelled_values(text: str) -> Iterator[Labelled]:
    """Yield each `Label: value` in a text, and each value of a table with the cell beside it or above it."""
    code = {line for block in blocks(text) if block.kind == "fence" for line in block.text.split("\n")}
    lines = [_COMMENT.sub("", line).strip() if line not in code else "" for line in text.split("\n")]
    for number, line in enumerate(lines):
        if line.startswith("|"):
            yield from _in_table(lines[number : number + 3])
            continue
        parts = _NEXT_LABEL.split(re.sub(r"</?(?:b|strong)>", "**", line))
        for part in parts:
            if match := _LABELLED.match(part) or _BOLD_LABEL.match(part):
                yield Labelled(match["label"], match["value"].strip(), number if len(parts) == 1 else None)


def _in_table(lines: list[str]) -> list[Labelled]:
    """Return what the first of some lines says, as a table's row."""
    first, *below = (cells_of(line) for line in lines)
    is_header = len(below) == 2 and all(re.fullmatch(r":?-+:?", cell) for cell in below[0])
    by_column = []
    if is_header:
        by_column = [Labelled(label, value) for label, value in zip(first, below[1], strict=False)]
    if len(first) == 2 and not terms.is_heading(first[1], terms.STATUS, terms.DATE):
        return [Labelled(first[0], first[1]), *by_column[:1]]
    return by_column


def take_field(
    document: Section, fields: dict[str, Field], term: Phrases, is_fully_captured: Callable[[str], bool]
) -> str | None:
    """Return a field's value as written, or None if the document has no such field.

    It is removed from the document only if the record's field captures all of it.
    """
    for key, field in fields.items():
        if term.spell(key) and field.value:
            value = re.sub(r"\s+#.*", "", field.value)
            if is_fully_captured(value):
                del fields[key]
            return value
    if value := _take_line(document, term, is_fully_captured):
        return value
    for section in _sections_about(document):
        if terms.is_heading(section.title, term):
            in_title = "".join(re.split("[:：]", plain(section.title), maxsplit=1)[1:])
            value = joined([in_title.strip(), section.body]) or "\n".join(child.title for child in section.children)
            if is_fully_captured(value) and not section.children:
                document.remove(section)
            return _COMMENT.sub("", value).strip()
    for section in document.children:
        if terms.is_heading(section.title, terms.METADATA, terms.STATUS):
            value = _take_line(section, term, is_fully_captured)
        if value:
            return value
    return None


def _sections_about(document: Section) -> Iterator[Section]:
    for section in document.children:
        yield section
        if terms.is_heading(section.title, terms.METADATA):
            yield from section.children


def _take_line(section: Section, term: Phrases, is_fully_captured: Callable[[str], bool]) -> str:
    lines = section.body.split("\n")
    for label, value, number in labelled_values(section.body):
        if not terms.is_heading(label, term):
            continue
        if not value and number is not None:
            # The value stands below its label.
            below = blocks("\n".join(lines[number + 1 :]))
            if below and not any(labelled_values(below[0].text.split("\n")[0])):
                return below[0].text
        elif value:
            if number is not None and is_fully_captured(value):
                section.body = "\n".join(lines[:number] + lines[number + 1 :]).strip("\n")
            return value
    return ""
