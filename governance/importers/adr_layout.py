"""Brings the layouts of decision records to one shape: a document for each decision, and a heading for each part."""

import re
from collections import Counter
from typing import NamedTuple

from governance.importers import adr_terms as terms
from governance.importers.adr_fields import labelled_values
from governance.importers.ids import free_id
from governance.importers.markdown import Section, blocks, joined, outline, plain, rejoined
from governance.importers.phrases import Phrases
from governance.util.words import one_line

_DASH = r"[.:：)|·\u2013\u2014-]"
_DAY = r"(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?)"
_DATED = (
    re.compile(rf"[\[(]?{_DAY}[\])]?(?: \(\w+\))?\s*{_DASH}*\s*(?P<title>.*)"),
    re.compile(rf"(?P<title>.*?)\s*(?:[\[(（]|{_DASH} ){_DAY}[\])）]?"),
)
#: The remark stays in the title, since it may hold a status.
_DATE_IN_REMARK = re.compile(r"[(（][^()（）]*?(?P<date>\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{4})[^()（）]*[)）]$")
#: What some site generators take for a heading's ID.
ANCHOR = re.compile(r"\s*\{#[\w-]+\}$")
_NUMBERED = re.compile(
    r"\W{0,3}(?P<prefix>(?:[A-Z]{1,5}(?:-[A-Z]{1,8})?[#_-]?)|(?i:adr|decision)[ #_-]*"
    r"|[^\W\d]+ (?=\d+ ?[:：\u2013\u2014]))?"
    rf"(?P<number>\d+(?:[.-]\d+)*[a-z]?)\b\]?\s*{_DASH}*\s*(?P<title>\S.*)"
)
_LOG_NAME = re.compile(
    r"(?:\w+[ _-])*(?:d[eé]cisions|decision[ _-]?log|adrs?|adr[ _-]log|\w*entscheidungen|decisiones"
    r"|decis[oõ]es|decisioni)",
    re.IGNORECASE,
)
_BOLD_OPENING = re.compile(r"\*\*(?P<title>.+?)\*\*[ :]*(?P<rest>.*)", re.DOTALL)
_LABEL = re.compile(
    r"(?P<bullet>[-*+] +)?(?P<mark>\*\*|__|\*|_|)(?P<label>[^\W\d_][^*_:：\n]{0,50}?)"
    r"(?:[:：.](?P=mark)(?<=[*_])|(?P=mark) ?[:：]|(?P=mark)(?<=[*_])$) *(?P<rest>.*)"
)
_PARTS = (
    terms.PROBLEM,
    terms.OUTCOMES[0],
    terms.OUTCOMES[1],
    terms.OPTIONS,
    terms.ALTERNATIVES,
    terms.REJECTED_OPTIONS,
    terms.AFTERMATH,
    terms.STATUS,
    terms.DATE,
)
_REASONS = Phrases(
    r"why|rationale|reasons?|reasoning|begründung|pourquoi|motivo|почему|обоснование|理由|原因|근거|이유"
)
_MAX_FORMAT_SECTIONS = 2


class Entry(NamedTuple):
    """One decision of a log."""

    #: Ends the record's `source`: the entry's number, or else its title as a slug.
    key: str
    title: str
    date: str
    document: Section
    #: The heading above it, such as `Deprecated decisions`.
    group: str
    #: Its own heading, as written.
    heading: str


def log_entries(document: Section, stem: str) -> list[Entry]:
    """Return the entries of a log of decisions, or nothing if the document is not a log."""
    is_named_log = bool(_LOG_NAME.fullmatch(stem))
    sections = _entry_sections(document, is_named_log)
    if is_named_log and len(sections) < 2:
        sections = _bold_entries(document) or _table_entries(document) or sections or _bullet_entries(document)
    if len(sections) < 2 and not is_named_log:
        return []
    entries: dict[str, Entry] = {}
    for group, section in sections:
        number, date, title = _split_title(plain(section.title))
        key = free_id(number or title, "entry", entries.__contains__)
        entry = Section(0, "", re.sub(r"\n+(?:-{3,}|\*{3,})$", "", section.body), section.children)
        _number, group_date, _title = _split_title(group.title)
        entries[key] = Entry(key, title or section.title, date or group_date, entry, group.title, section.title)
    return list(entries.values())


def sections_left_out(document: Section, entries: list[Entry]) -> list[str]:
    """Return the titles of the sections that stand beside a log's entries, and have text but give no entry."""
    headings = {entry.heading for entry in entries}
    groups = {entry.group for entry in entries}
    titles = []
    for parent in (document, *document.walk()):
        if any(child.title in headings for child in parent.children):
            others = [child for child in parent.children if child.title not in headings | groups]
            titles += [plain(child.title) for child in others if child.content]
    return titles


def _split_title(title: str) -> tuple[str, str, str]:
    """Return the number, the date and the rest of an entry's title."""
    number = date = ""
    title = ANCHOR.sub("", title)
    if not _DATED[0].fullmatch(title) and (numbered := _NUMBERED.fullmatch(title)):
        number, title = f"{numbered['prefix'] or ''} {numbered['number']}", numbered["title"]
    for pattern in _DATED:
        if dated := pattern.fullmatch(title):
            return number, dated["date"], dated["title"]
    if remark := _DATE_IN_REMARK.search(title):
        date = remark["date"]
    return number, date, title


def _states_decision(section: Section) -> bool:
    """Return whether a section has a part or a label of its own for a decision."""
    labels = [each.label for each in labelled_values(section.body)] + [child.title for child in section.children]
    return any(terms.is_heading(label, terms.OUTCOMES[0]) for label in labels)


def _entry_sections(document: Section, is_named_log: bool) -> list[tuple[Section, Section]]:
    """Return the sections that are decisions, each after its parent."""
    found: list[tuple[Section, Section]] = []
    if _has_own_parts(document) and not (is_named_log and any(map(_has_prefix, document.walk()))):
        return found

    def visit(parent: Section) -> None:
        for section in parent.children:
            number, date, title = _split_title(plain(section.title))
            is_marked = bool(title) and (number.lower().startswith("adr") or (is_named_log and bool(number or date)))
            holds_entries = sum(map(_looks_like_entry, section.children)) > 1 and not _states_decision(section)
            is_entry = (is_marked and not (holds_entries and not _has_prefix(section))) or _states_decision(section)
            is_title = parent is document and len(document.children) == 1
            if is_entry and section.content and not is_title and not terms.is_heading(section.title, *_PARTS):
                found.append((parent, section))
            else:
                visit(section)

    visit(document)
    # Among entries with a number or a date, one with neither is the log's description of its own format.
    marked = [(parent, section) for parent, section in found if _is_numbered_or_dated(section)]
    unmarked = len(found) - len(marked)
    return marked if unmarked < len(marked) and unmarked <= _MAX_FORMAT_SECTIONS else found


def _has_own_parts(document: Section) -> bool:
    """Return whether the document is one record, by a context or a decision directly below its only title."""
    parts = document.children
    if len(parts) == 1:
        parts = parts[0].children
    main_terms = (terms.PROBLEM, terms.OUTCOMES[0])
    counts = Counter(term for part in parts for term in main_terms if terms.is_heading(part.title, term))
    return 1 in counts.values()


def _has_prefix(section: Section) -> bool:
    """Return whether a heading opens with a number such as `ADR-3` or `D-3`, and not a bare one."""
    number, _date, _title = _split_title(plain(section.title))
    return number[:1].isalpha()


def _is_numbered_or_dated(section: Section) -> bool:
    number, date, _title = _split_title(plain(section.title))
    return bool(number or date)


def _looks_like_entry(section: Section) -> bool:
    return _is_numbered_or_dated(section) or _states_decision(section)


def _bold_entries(document: Section) -> list[tuple[Section, Section]]:
    """Return the entries that open with a date or a number in a paragraph or a bullet, and not in a heading."""
    found = []
    for parent in (document, *document.walk()):
        entry = None
        for block in blocks(parent.body):
            title, rest = _opening(block.bare, is_item=block.kind == "item")
            number, date, name = _split_title(plain(title))
            if block.kind in ("item", "paragraph") and (date or number[:1].isalpha()):
                if not name:
                    name, rest = _opening(rest.lstrip(" :\u2013\u2014-"), is_item=True)
                    title = f"{title} {name}"
                entry = Section(parent.level + 1, title.rstrip("."), rest.strip() or name)
                found.append((parent, entry))
            elif entry:
                entry.body = joined([entry.body, block.text])
    return found


def _bullet_entries(document: Section) -> list[tuple[Section, Section]]:
    """Return an entry for each bullet that opens with a sentence in bold, if most of the document's bullets do."""
    if _has_own_parts(document):
        return []
    bullets = [(parent, block) for parent in (document, *document.walk()) for block in blocks(parent.body)]
    bullets = [(parent, block) for parent, block in bullets if block.kind == "item"]
    found = []
    for parent, block in bullets:
        bold = _BOLD_OPENING.match(block.bare)
        if bold and len(bold["title"].split()) > 2:
            found.append((parent, Section(parent.level + 1, one_line(bold["title"]).rstrip(".:"), block.bare)))
    return found if 2 * len(found) > len(bullets) else []


def _opening(text: str, is_item: bool) -> tuple[str, str]:
    """Split a block after its bold opening or, in a list, after its first line."""
    if bold := _BOLD_OPENING.match(text):
        return bold["title"], bold["rest"]
    if not is_item:
        return "", text
    first_line, _, rest = text.partition("\n")
    return first_line, rest


def _table_entries(document: Section) -> list[tuple[Section, Section]]:
    """Return an entry for each row of a table that has a column of decisions. Its other cells become labelled lines."""
    found = []
    for parent in (document, *document.walk()):
        for block in blocks(parent.body):
            for row in block.rows:
                decision = next((cell for label, cell in row.items() if terms.OUTCOMES[0].spell(label)), "")
                if not decision:
                    continue
                first_cell = plain(next(iter(row.values())))
                number = first_cell if re.fullmatch(r"[A-Za-z#-]*\d+", first_cell) else ""
                lines = [f"**{label}:** {cell}" for label, cell in row.items() if cell and plain(cell) != number]
                found.append((parent, Section(parent.level + 1, f"{number} {decision}".strip(), joined(lines))))
    return found


def labels_as_headings(document: Section) -> None:
    """Make a section of each part that has a label, such as `**Decision:**`, in place of a heading."""
    if not any(terms.is_heading(section.title, *terms.OUTCOMES) for section in document.walk()):
        labelled = outline(_with_headings(document.body))
        document.body = labelled.body
        document.children[:0] = labelled.children
    for section in list(document.walk()):
        if not terms.is_heading(section.title, terms.OPTIONS, terms.ALTERNATIVES, terms.REJECTED_OPTIONS):
            _lift_alternatives(document, section)


def _with_headings(text: str) -> str:
    lines = []
    fenced = False
    for line in text.split("\n"):
        if line.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
        match = None if fenced else _LABEL.fullmatch(line)
        if match and terms.is_heading(match["label"], *_PARTS, _REASONS):
            line = f"\n## {match['label']}\n\n{match['rest']}"
        lines.append(line)
    return "\n".join(lines)


def _lift_alternatives(document: Section, section: Section) -> None:
    """Move a list that a label such as `**Alternatives considered:**` introduces into a section of its own."""
    found = blocks(section.body)
    for start, block in enumerate(found):
        match = _LABEL.fullmatch(block.text)
        if not match or match["rest"] or match["bullet"]:
            continue
        if not terms.is_heading(match["label"], terms.ALTERNATIVES, terms.REJECTED_OPTIONS):
            continue
        end = start + 1
        while end < len(found) and (found[end].kind == "item" or found[end].rows):
            end += 1
        if end > start + 1:
            document.children.append(Section(2, match["label"], rejoined(found[start + 1 : end])))
            section.body = rejoined(found[:start] + found[end:])
            return
