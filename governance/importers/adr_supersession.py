"""Links each imported decision to the one that supersedes it."""

from collections.abc import Collection

from governance.importers.adr_status import StatusClaim, number_of
from governance.importers.markdown import plain
from governance.importers.model import Batch, DraftRecord, ImportNote


def supersede(batch: Batch, claims_by_source: dict[str, list[StatusClaim]], known: Collection[str]) -> None:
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
        if not claim.passive and old in drafts and _is_later(drafts[old], drafts[source]):
            batch.unmapped.append(ImportNote(source, f"`{plain(claim.text)}`: {old} is the later record, so it stays"))
        elif old and new and old in drafts:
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


def _is_later(record: DraftRecord, other: DraftRecord) -> bool:
    """Return whether a record in force has both a higher number and a later date, as after a renumbering."""
    numbers = number_of(record.source), number_of(other.source)
    dates = record.data.get("date", ""), other.data.get("date", "")
    if record.data["status"] != "active" or not all(numbers + dates):
        return False
    return int(numbers[0]) > int(numbers[1]) and bool(dates[0] > dates[1])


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
