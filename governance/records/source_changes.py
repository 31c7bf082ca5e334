# @story import-update

"""The `source-changed` check: files that were imported, and no longer say what their records do."""

from collections.abc import Iterator
from typing import NamedTuple

from governance.findings import Finding, finding
from governance.records.imported import (
    CLASH,
    UNWATCHED,
    digest_of_source,
    file_of,
    read_receipt,
    receipt_path,
    receipt_paths,
)
from governance.records.model import Record
from governance.records.records import Records
from governance.repo.cache import Cache
from governance.repo.globs import Globs
from governance.repo.snapshot import Snapshot
from governance.util.encoding import NotText, decode

_UPDATE = "run `gov import --update`"
#: For each state of a source: the message, and the help.
_WORDING = {
    "changed": ("{source} has changed since it was imported", _UPDATE),
    "new": ("{source} has not been imported, as the files beside it were", _UPDATE),
    "gone": (
        "{source} was imported, and is gone",
        _UPDATE + " to withdraw its records, or to follow it if it moved\nor delete {receipt} to keep them as they are",
    ),
    "clash": (
        "{source} and its records were both changed, and disagree",
        _UPDATE + " to see where, and add `--prefer source` or `--prefer record` to settle it",
    ),
    "unreadable": ("{receipt} cannot be read, so a change to {source} would go unnoticed", _UPDATE),
}


class _Verdict(NamedTuple):
    #: Git's names for the receipt and the source, for which the rest holds.
    blobs: tuple[str, str]
    #: A key of `_WORDING`, or empty.
    state: str
    siblings: list[str]


def source_changes(records: Records, snapshot: Snapshot, cache: Cache) -> Iterator[Finding]:
    """Yield one finding for each source that its records do not follow. Only files that changed are read."""
    receipts = receipt_paths(snapshot.state_files)
    if not receipts:
        return
    verdicts = _verdicts(receipts, snapshot, cache)
    states = {source: verdict.state for source, verdict in verdicts.items() if verdict.state}
    siblings = {glob for verdict in verdicts.values() for glob in verdict.siblings}
    if siblings:
        beside = Globs(sorted(siblings)).select(snapshot.sorted_paths)
        states |= {path: "new" for path in beside if path not in receipts and path not in snapshot.symlinks}
    if not states:
        return
    first_records: dict[str, Record] = {}
    for record in (*records.goals, *records.stories, *records.decisions, *records.rules):
        first_records.setdefault(file_of(record.text("source")), record)
    for source, state in states.items():
        first = first_records.get(source)
        # A record without a receipt was imported by a release that kept none.
        if (state == "new" and first) or (state == "gone" and not first):
            continue
        place = first.place("source") if first else (source, 1, 1)
        message, help = (text.format(source=source, receipt=receipt_path(source)) for text in _WORDING[state])
        yield finding("source-changed", place, source, message, help)


def _verdicts(receipts: dict[str, str], snapshot: Snapshot, cache: Cache) -> dict[str, _Verdict]:
    blobs = snapshot.digests([*receipts.values(), *(source for source in receipts if source in snapshot.files)])
    saved = cache.get("imports", "verdicts") or {}
    verdicts = {source: _Verdict(*saved[source]) for source in receipts if source in saved}
    current = {source: (blobs[path], blobs.get(source, "")) for source, path in receipts.items()}
    outdated = [source for source in receipts if source not in verdicts or verdicts[source].blobs != current[source]]
    if not outdated:
        return verdicts
    paths = [path for source in outdated for path in (receipts[source], source) if path in blobs]
    contents = dict(zip(paths, snapshot.read_all(paths), strict=True))
    for source in outdated:
        verdicts[source] = _Verdict(current[source], *_compare(contents[receipts[source]], contents.get(source)))
    if all(snapshot.is_as_listed(path, blobs[path], content) for path, content in contents.items()):
        cache.put("imports", "verdicts", {source: tuple(verdict) for source, verdict in verdicts.items()})
    return verdicts


def _compare(receipt_content: bytes, source_content: bytes | None) -> tuple[str, list[str]]:
    """Return the state of a source, and the globs of its siblings."""
    receipt = read_receipt(receipt_content)
    if receipt is None:
        return "unreadable", []
    if receipt.digest == UNWATCHED:
        return "", receipt.siblings
    if source_content is None:
        return "gone", receipt.siblings
    if receipt.digest == CLASH:
        return "clash", receipt.siblings
    try:
        is_same = digest_of_source(decode(source_content).clean) == receipt.digest
    except NotText:
        is_same = False
    return "" if is_same else "changed", receipt.siblings
