# @story import-adr

"""Architecture decision records, in the formats of Nygard, MADR and log4brains, as decisions."""

import posixpath
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from governance.importers.adr_options import take_wrong_patterns
from governance.importers.adr_status import StatusClaim, claims, number_of, status_of
from governance.importers.front_matter import Field, split_front_matter
from governance.importers.markdown import Section, joined, outline, plain
from governance.importers.model import Batch, DraftRecord, ImportNote, SourceText
from governance.util.dates import iso_date
from governance.util.words import one_line, words_of

_INDEX = re.compile(r"_?(?:readme|index|toc|summary|contents)")
_TEMPLATE = re.compile(
    r"(?:\d+ |x+ |n+ )?(?:m?adr |decision |record |short |bare |minimal )*template(?: bare| minimal)*"
)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>|(?:number\. )?title", re.I)
_CRAMPED_TITLE = re.compile(r"\A\s*#(?=\w)")
_NUMBER = re.compile(r"^(?:\[?adr[ #_-]*\d+\]?\s*[.:)\u2013\u2014-]?|\d+\s*[.:)\u2013\u2014-]|0\d+)\s+", re.I)
_LABELLED = re.compile(r"(?:[-*+] +)?[*_]*(status|date|tags)[*_]*:[*_]*(.*)", re.I)
_OUTCOMES = (
    r"decision outcome|decisions?|the decision|outcome",
    r"(?:final |our )decision|decision (?:made|taken|and \w+)|chosen (?:option|solution)|resolution",
    r"proposal|(?:proposed )?solution|recommendation|conclusion",
)
_PROBLEM = re.compile(r"context(?: (?:and )?problem statement)?|problem(?: statement)?")
_AFTERMATH = re.compile(r"(?:positive |negative )?consequences|confirmation|validation|more information|links")


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    batch = Batch()
    names = {*known, *(source.name for source in sources)}
    claims_by_source: dict[str, list[StatusClaim]] = {}
    for source in sources:
        fields, body = split_front_matter(source.text)
        document = outline(_CRAMPED_TITLE.sub("# ", body))
        title = _take_title(document, fields)
        if reason := _reason_to_skip(source, title, document, fields):
            batch.skipped.append(ImportNote(source.name, reason))
            continue
        notes: list[str] = []
        data, status = _decision(source, title, document, fields=fields, notes=notes)
        claims_by_source[source.name] = claims(status, body, source.name, names)
        batch.drafts.append(DraftRecord("decision", source.name, data["question"], data))
        batch.unmapped += [ImportNote(source.name, note) for note in notes]
    _supersede(batch, claims_by_source, known)
    return batch


def _take_title(document: Section, fields: dict[str, Field]) -> str:
    """Remove the title's heading, and move what is under it up."""
    first = document.children[0] if document.children else None
    if first is None or _is_part(first) or (first.level > 1 and "title" in fields):
        title = fields.pop("title").value if "title" in fields else ""
    else:
        title = first.title
        document.body = joined([document.body, first.body])
        document.children = [*first.children, *document.children[1:]]
    return _NUMBER.sub("", one_line(title))


def _is_part(section: Section) -> bool:
    return any(re.fullmatch(title, section.key) for title in ("status", _PROBLEM.pattern, _OUTCOMES[0]))


def _stem(source: SourceText) -> str:
    return posixpath.splitext(posixpath.basename(source.name))[0]


def _reason_to_skip(source: SourceText, title: str, document: Section, fields: dict[str, Field]) -> str | None:
    stem = words_of(_stem(source).replace("_", " "))
    if _TEMPLATE.fullmatch(stem) or _PLACEHOLDER.fullmatch(title):
        return "a template"
    if not document.content:
        return "it has no text below its title"
    if _INDEX.fullmatch(stem) and not (_outcome(document) and number_of(posixpath.dirname(source.name))):
        return "an index"
    labelled = "status" in fields or any(map(_LABELLED.match, document.body.split("\n")))
    if not (labelled or number_of(source.name) or any(map(_is_part, document.walk()))):
        return "not a decision record: it has no number, status, context or decision"
    return None


def _decision(
    source: SourceText, title: str, document: Section, fields: dict[str, Field], notes: list[str]
) -> tuple[dict[str, Any], str]:
    """Return the record's data, and its status as written."""
    if not title:
        title = re.sub(r"^\d+ ", "", one_line(re.sub("[-_]", " ", _stem(source)))) or source.name
        notes.append("no title: the file's name is the `question`")
    written = _take(document, fields, "status", lambda text: len(text.split()) == 1 and bool(status_of(text)))
    status = status_of(written)
    if status is None:
        notes.append(f"unknown status `{one_line(written)[:60]}`: imported as proposed")
    for relation in ("superseded by", "supersedes"):
        for key, field in fields.items():
            if re.sub("[-_]", " ", key) == relation and field.items():
                written = joined([written, f"{relation} {field.value}"])
    dated = _take(document, fields, "date", lambda text: bool(iso_date(text)))
    if dated and not iso_date(dated):
        notes.append(f"unclear date `{one_line(dated)[:60]}`: it is in `context`")
    tags = Field(_take(document, fields, "tags", lambda text: True), "").items()

    outcome = _outcome(document)
    patterns: list[dict[str, str]] = []
    # What a rejected proposal was weighed against may well be what the project does.
    if outcome and status != "rejected":
        patterns, doubts = take_wrong_patterns(document, outcome.content)
        notes += doubts
    recommendation = _take_outcome(document, outcome) if outcome else ""
    if not recommendation:
        notes.append("no decision section: the title stands as the `recommendation`")
    data = {
        "question": title,
        "recommendation": recommendation or title,
        "wrong_pattern": patterns,
        "status": status or "proposed",
        "context": _context(document, fields),
        "date": iso_date(dated) or iso_date(number_of(source.name)),
        "tags": list(dict.fromkeys(tags)),
    }
    if status == "deprecated":
        data["reason"] = one_line(written)
    return {key: value for key, value in data.items() if value}, written


def _take(document: Section, fields: dict[str, Field], key: str, is_fully_captured: Callable[[str], bool]) -> str:
    """Return a value from the front matter, a labelled line or a section.

    It is removed from there only if the record's field captures all of it.
    """
    if key in fields and fields[key].value:
        value = fields[key].value
        if is_fully_captured(value):
            del fields[key]
        return value
    lines = document.body.split("\n")
    for number, line in enumerate(lines):
        match = _LABELLED.match(line)
        if not match or match[1].lower() != key:
            continue
        value = re.sub("<!--.*?-->", "", match[2]).strip()
        if value:
            if is_fully_captured(value):
                document.body = "\n".join(lines[:number] + lines[number + 1 :]).strip("\n")
            return value
    for section in document.children:
        label, _, rest = plain(section.title).partition(":")
        if words_of(label) == key:
            value = joined([rest.strip(), section.body])
            if is_fully_captured(value) and not section.children:
                document.remove(section)
            return re.sub(r"(?s)<!--.*?-->", "", value).strip()
    return ""


def _outcome(document: Section) -> Section | None:
    sections = sorted((section for section in document.walk() if section.content), key=lambda each: each.level)
    for title in _OUTCOMES:
        for section in sections:
            if re.fullmatch(title, section.key):
                return section
    return None


def _take_outcome(document: Section, outcome: Section) -> str:
    """Remove and return the decision with its own subsections. Its consequences stay in the document."""
    after = [child for child in outcome.children if _AFTERMATH.fullmatch(child.key)]
    text = joined([outcome.body, *(child.text for child in outcome.children if child not in after)])
    for parent in (document, *document.walk()):
        if outcome in parent.children:
            at = parent.children.index(outcome)
            parent.children[at : at + 1] = after
    return text.strip()


def _context(document: Section, fields: dict[str, Field]) -> str:
    """Return what is left of the document: the problem first, and what is said about the record itself last."""
    sections = sorted(document.children, key=lambda each: (not _PROBLEM.fullmatch(each.key), each.key == "status"))
    about = joined([document.body, "\n".join(field.raw for field in fields.values())])
    texts = [section.text for section in sections]
    if about:
        texts.append(f"## About this record\n\n{about}")
    return joined(texts)


def _supersede(batch: Batch, claims_by_source: dict[str, list[StatusClaim]], known: Collection[str]) -> None:
    """Link each record to its successor. A record's own claim comes before another's claim to replace it."""
    drafts = {draft.source: draft for draft in batch.drafts}
    all_claims = [(source, claim) for source, own in claims_by_source.items() for claim in own]
    passive = [(source, claim) for source, claim in all_claims if claim.passive]
    active = [(source, claim) for source, claim in all_claims if not claim.passive]
    for source, claim in passive + active:
        other = claim.target if claim.target in drafts or claim.target in known else None
        old, new = (source, other) if claim.passive else (other, source)
        if not claim.passive and drafts[source].data["status"] in ("proposed", "rejected"):
            continue
        if old and new and old in drafts:
            _link(batch, drafts, drafts[old], new)
        elif not claim.passive:
            problem = "deprecate that decision by hand" if other else "that record is not among those imported"
            batch.unmapped.append(ImportNote(source, f"`{plain(claim.text)}`: {problem}"))
        elif drafts[source].data["status"] != "rejected" and not drafts[source].links:
            drafts[source].data.update(status="deprecated", reason=claim.text)
    for draft in batch.drafts:
        named = [claim.target for claim in claims_by_source[draft.source] if claim.passive]
        if "reason" in draft.data and any(target not in drafts for target in named):
            batch.unmapped.append(ImportNote(draft.source, "its successor is not among those imported: see `reason`"))


def _link(batch: Batch, drafts: dict[str, DraftRecord], old: DraftRecord, new: str) -> None:
    end = new
    while end != old.source and end in drafts and drafts[end].links:
        end = drafts[end].links["superseded_by"]
    problem = ""
    if old.links.get("superseded_by", new) != new:
        problem = "a decision has one successor"
    elif end == old.source:
        problem = "that would make a loop"
    elif old.data["status"] != "rejected":
        old.links["superseded_by"] = new
        old.data["status"] = "deprecated"
        old.data.pop("reason", None)
    note = ImportNote(old.source, f"not linked to its successor {new}: {problem}")
    if problem and note not in batch.unmapped:
        batch.unmapped.append(note)
