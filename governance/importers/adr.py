# @story import-adr

"""Architecture decision records, in the formats of Nygard, MADR, log4brains and archgate, and logs, as decisions."""

import posixpath
import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from governance.importers import adr_terms as terms
from governance.importers.adr_fields import labelled_values, take_field
from governance.importers.adr_layout import ANCHOR, Entry, labels_as_headings, log_entries, sections_left_out
from governance.importers.adr_options import take_wrong_patterns
from governance.importers.adr_status import StatusClaim, claims, is_only_status, number_of, status_of
from governance.importers.adr_supersession import supersede
from governance.importers.front_matter import Field, split_front_matter
from governance.importers.markdown import Section, blocks, joined, outline, plain
from governance.importers.model import Batch, DraftRecord, ImportNote, SourceText
from governance.importers.phrases import unaccented
from governance.importers.rule_files import anchored_globs
from governance.records.imported import file_of
from governance.util.dates import iso_date
from governance.util.words import one_line, words_of

_INDEX = re.compile(r"_?(?:readme|index|toc|summary|contents)")
_TEMPLATE = re.compile(
    r"(?:m?adr )?(?:\d+ |x+ |n+ )?(?:m?adr |decision |record |short |bare |minimal )*"
    r"template(?: bare| minimal| full| [a-z]{2})*"
)
_PLACEHOLDER = re.compile(r"(?:\S*(?:XX|NN|\{)\S* )?(?:\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>|(?i:(?:number\. )?title))")
_CRAMPED_TITLE = re.compile(r"\A\s*#(?=\w)")
_NUMBER = re.compile(
    r"^(?:\[?adr[ #_-]*\d+\]?(?:\s*[.:：)\u2013\u2014-]\s+|：|\s+)|(?:\d+\s*[.:)\u2013\u2014-]|0\d+)\s+)", re.I
)
#: How many blocks, or sections, may hold a status that has no known label.
_NEAR_THE_TOP = 2
#: What may be a status at the end or the start of a title: `Use Redis (rejected)`.
_TITLE_TAGS = (
    re.compile(r"(?P<title>.+?)\s*[(\[（【](?P<tag>[^()\[\]（）【】]+)[)\]）】]"),
    re.compile(r"(?P<title>.+) [·|\u2013\u2014-] (?P<tag>.+)"),
    re.compile(r"[(\[（【](?P<tag>[^()\[\]（）【】]+)[)\]）】]\s*(?P<title>.+)"),
)


class _Record(NamedTuple):
    """One decision as it was written: a file, or an entry of a log."""

    source: str
    title: str
    document: Section
    fields: dict[str, Field]
    #: The whole text, which stays as it is while the document is taken apart.
    text: str
    entry: Entry | None = None


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    batch = Batch()
    records = [record for source in sources for record in _records_in(source, batch)]
    names = {*known, *(source.name for source in sources), *(record.source for record in records)}
    claims_by_source: dict[str, list[StatusClaim]] = {}
    for record in records:
        notes: list[str] = []
        data, status = _decision(record, notes)
        claims_by_source[record.source] = claims(status, _without_options(record.text), record.source, names)
        batch.drafts.append(DraftRecord("decision", record.source, data["question"], data))
        batch.unmapped += [ImportNote(record.source, note) for note in notes]
        if record.entry and record.source.rpartition("#")[0] in known:
            message = "an earlier import made one record of this whole log: deprecate or delete that record"
            batch.unmapped.append(ImportNote(record.source, message))
            known = set(known) - {record.source.rpartition("#")[0]}
    supersede(batch, claims_by_source, known)
    return batch


def _without_options(text: str) -> str:
    """Return a record's text without the subsections of its options and its decision.

    A `Superseded by` in one of those is about that part, and not about the record.
    """
    document = outline(text)
    about_parts = (terms.OPTIONS, terms.OPTION_DETAILS, terms.ALTERNATIVES, terms.REJECTED_OPTIONS, *terms.OUTCOMES)
    for section in list(document.walk()):
        if section.level > 1 and terms.is_heading(section.title, *about_parts):
            section.children = [child for child in section.children if terms.is_heading(child.title, terms.STATUS)]
    return document.content


def _records_in(source: SourceText, batch: Batch) -> list[_Record]:
    """Return the decisions that a file holds. If it holds none, note why in the batch."""
    fields, body = split_front_matter(source.text)
    document = outline(_CRAMPED_TITLE.sub("# ", body))
    stem = _stem(source.name)
    is_template = _is_template(stem)
    is_index = bool(_INDEX.fullmatch(words_of(stem)))
    entries = [] if is_template else log_entries(document, stem)
    if entries and not (is_index and not any(_outcome(entry.document) for entry in entries)):
        if left_out := sections_left_out(document, entries):
            message = f"no number, date or decision under {', '.join(f'`{title}`' for title in left_out)}: not imported"
            batch.unmapped.append(ImportNote(source.name, message))
        return [
            _Record(f"{source.name}#{entry.key}", entry.title, entry.document, {}, entry.document.content, entry)
            for entry in entries
            if not _PLACEHOLDER.fullmatch(entry.title)
        ]
    title = _take_title(document, fields)
    if is_template or _PLACEHOLDER.fullmatch(title):
        reason = "a template"
    elif not document.content:
        reason = "it has no text below its title"
    elif is_index and not (_outcome(document) and number_of(posixpath.dirname(source.name))):
        reason = "an index"
    elif not (number_of(source.name) or _has_parts(document, fields)):
        reason = "not a decision record: it has no number, status, context or decision"
    elif sum(terms.is_heading(section.title, terms.STATUS) for section in document.children) > 1:
        reason = "it has several statuses, and no heading for each decision"
    else:
        return [_Record(source.name, title, document, fields, body)]
    batch.skipped.append(ImportNote(source.name, reason))
    if is_template or document.content:
        batch.unwatched.add(source.name)
    return []


def _is_template(stem: str) -> bool:
    words = words_of(stem.replace("_", " "))
    return bool(_TEMPLATE.fullmatch(words)) or terms.TEMPLATE.spell(re.sub(r"\b(?:adr|\d+|x+)\b", "", words))


def _has_parts(document: Section, fields: dict[str, Field]) -> bool:
    labels = [*fields, *(each.label for each in labelled_values(document.body))]
    return any(terms.is_heading(label, terms.STATUS) for label in labels) or any(map(_is_part, document.walk()))


def _take_title(document: Section, fields: dict[str, Field]) -> str:
    """Remove the title's heading, and move what is under it up."""
    first = document.children[0] if document.children else None
    if first is None or _is_part(first) or (first.level > 1 and "title" in fields):
        title = fields.pop("title").value if "title" in fields else ""
    else:
        title = first.title
        document.body = joined([document.body, first.body])
        document.children = [*first.children, *document.children[1:]]
    return _NUMBER.sub("", ANCHOR.sub("", one_line(title)))


def _is_part(section: Section) -> bool:
    if section.level == 1 and re.search(r"[:：(]\s*\S", section.title):
        return False  # A title such as "Decision: use Redis".
    return terms.is_heading(section.title, terms.STATUS, terms.PROBLEM, terms.OUTCOMES[0])


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _decision(record: _Record, notes: list[str]) -> tuple[dict[str, Any], str]:
    """Return the record's data, and its status as written."""
    document, fields = record.document, record.fields
    title, tag = _split_status(record.title)
    if not title:
        title = re.sub(r"^\d+ ", "", one_line(re.sub("[-_]", " ", _stem(record.source)))) or record.source
        notes.append("no title: the file's name is the `question`")
    written = take_field(document, fields, terms.STATUS, is_only_status)
    date = _take_date(record, notes)
    tags = Field(take_field(document, fields, terms.TAGS, lambda text: True) or "", "").items()
    paths = anchored_globs(fields.pop("files").items()) if "files" in fields else []
    labels_as_headings(document)
    outcome = _outcome(document)
    if record.entry and not outcome and document.body:
        outcome = Section(2, "", document.body)
        document.body = ""
    if written == "":
        notes.append("its status is empty: imported as active")
    written = written or tag or _stray_status(record)
    place = _status_of_place(record)
    if written and status_of(written) == "active" and status_of(place) in ("rejected", "deprecated"):
        notes.append(f"its status is `{one_line(written)[:60]}`, but it is filed under `{place}`: imported as such")
        written = ""
    written = written or place
    status = status_of(written)
    if status is None:
        notes.append(f"unknown status `{one_line(written)[:60]}`: imported as proposed")
    elif not (written or outcome or record.entry or any(map(_is_part, document.walk()))) and document.children:
        status = None
        notes.append("no status, context or decision under a known heading: imported as proposed")
    written = joined([written, *_relations(fields)])

    patterns: list[dict[str, str]] = []
    # What a rejected proposal was weighed against may well be what the project does.
    if (outcome or record.entry) and status != "rejected":
        patterns, doubts = take_wrong_patterns(document, outcome.content if outcome else title)
        notes += doubts
    recommendation = _take_outcome(document, outcome) if outcome else ""
    if not recommendation and not record.entry:
        notes.append("no decision section: the title stands as the `recommendation`")
    data = {
        "question": title,
        "recommendation": recommendation or title,
        "wrong_pattern": patterns,
        "status": status or "proposed",
        "context": _context(document, fields),
        "paths": paths,
        "date": date,
        "tags": list(dict.fromkeys(tags)),
    }
    if status == "deprecated":
        data["reason"] = one_line(written)
    return {key: value for key, value in data.items() if value}, written


def _split_status(title: str) -> tuple[str, str]:
    """Return a title without the status that it carries, and that status."""
    if struck := re.fullmatch(r"~~(.+)~~.*", title):
        return struck[1], "deprecated"
    for pattern in _TITLE_TAGS:
        match = pattern.fullmatch(title)
        if match and _opens_with_status(match["tag"]):
            return match["title"], match["tag"]
    return title, ""


def _opens_with_status(text: str) -> bool:
    """Return whether a text is a status, with at most a date, a successor or a remark in brackets after it."""
    return is_only_status(re.split(r"(?i)[(（,;:]|\bby\b|\d", plain(text))[0])


def _stray_status(record: _Record) -> str:
    """Return a status other than `active` that stands under no known label, or the empty string.

    It may be a banner, or the value of a label in an unknown language.
    """
    document = record.document
    candidates = [block.bare.lstrip("> ").split("\n")[0] for block in blocks(document.body)[:_NEAR_THE_TOP]]
    candidates += [each.value for each in labelled_values(document.body) if len(each.label.split()) == 1]
    candidates += [section.body for section in document.children[:_NEAR_THE_TOP] if "\n" not in section.body]
    for section in document.children:
        if terms.is_heading(section.title, terms.PROBLEM, *terms.OUTCOMES):
            values = labelled_values(section.body)
            candidates += [each.value for each in values if terms.is_heading(each.label, terms.STATUS)]
    stated = (text for text in candidates if _opens_with_status(text) and not re.match(r"[^:]{1,20}:", text))
    return next((text for text in stated if status_of(text) != "active"), "")


def _status_of_place(record: _Record) -> str:
    """Return a status other than `active` that names the record's folder or its group in a log, or the empty string."""
    names = [record.entry.group] if record.entry else []
    names.append(posixpath.basename(posixpath.dirname(file_of(record.source))))
    for name in names:
        adjective = re.sub(terms.DECISIONS.source, "", unaccented(plain(name)), flags=re.IGNORECASE).strip(" _-")
        # The last letter may be the ending of a plural.
        for word in (adjective, adjective[:-1]):
            if _opens_with_status(word) and status_of(word) != "active":
                return word
    return ""


def _take_date(record: _Record, notes: list[str]) -> str | None:
    written = take_field(record.document, record.fields, terms.DATE, lambda text: bool(iso_date(text))) or ""
    # A remark may follow the date.
    date = iso_date(written) or iso_date(re.split(r"\s[(（|·]|（", written)[0])
    if written and not date:
        notes.append(f"unclear date `{one_line(written)[:60]}`: it is in `context`")
    return date or iso_date(record.entry.date if record.entry else number_of(record.source))


def _relations(fields: dict[str, Field]) -> list[str]:
    """Return the front matter's `superseded_by` and `supersedes` as sentences."""
    relations = {"supersededby": "superseded by", "supersedes": "supersedes"}
    sentences = []
    for key, field in fields.items():
        relation = relations.get(re.sub("[-_ ]", "", key))
        value = re.sub(r"(?:^|\s)#\s.*", "", field.value)
        if relation and words_of(value) not in ("", "null", "none", "n a"):
            sentences.append(f"{relation} {value}")
    return sentences


def _outcome(document: Section) -> Section | None:
    sections = sorted((section for section in document.walk() if section.content), key=lambda each: each.level)
    for term in terms.OUTCOMES:
        for section in sections:
            if terms.is_heading(section.title, term):
                return section
    return None


def _take_outcome(document: Section, outcome: Section) -> str:
    """Remove and return the decision with its own subsections. Its consequences stay in the document."""
    after = [child for child in outcome.children if terms.is_heading(child.title, terms.AFTERMATH)]
    in_title = re.split("[:：]", outcome.title, maxsplit=1)[1:]
    text = joined([*in_title, outcome.body, *(child.text for child in outcome.children if child not in after)])
    for parent in (document, *document.walk()):
        if outcome in parent.children:
            at = parent.children.index(outcome)
            parent.children[at : at + 1] = after
    return text.strip()


def _context(document: Section, fields: dict[str, Field]) -> str:
    """Return what is left of the document: the problem first, and what is said about the record itself last."""

    def rank(section: Section) -> tuple[bool, bool]:
        return not terms.is_heading(section.title, terms.PROBLEM), terms.is_heading(section.title, terms.STATUS)

    sections = sorted(document.children, key=rank)
    about = joined([document.body, "\n".join(field.raw for field in fields.values())])
    texts = [section.text for section in sections]
    if about:
        texts.append(f"## About this record\n\n{about}")
    return joined(texts)
