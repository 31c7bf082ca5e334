"""The baseline file: findings that were there before gov was, and that do not block."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from governance.code.facts import MODULE
from governance.code.nodes import node, place_of
from governance.errors import UsageError
from governance.finding_codes import COPY
from governance.findings import Finding, finding
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot
from governance.settings import STATE_FOLDER
from governance.util.encoding import NotText, decode

BASELINE_FILE = f"{STATE_FOLDER}/baseline.yaml"
FORMAT = 1
#: The subject of a file whose top-level statements are baselined.
TOP_LEVEL = "<module>"

_HEADER = f"""\
# Findings that were here before gov was. `gov baseline` prunes this file, and `gov baseline --add` grows it.
# Each entry is one whole line, so that git can merge by keeping the lines of both sides.
version: {FORMAT}
entries:
"""
_TEXT = r'"([^"\\]*(?:\\.[^"\\]*)*)"'
_ENTRY = re.compile(rf"- \{{code: ([a-z-]+), path: {_TEXT}, subject: {_TEXT}(?:, detail: {_TEXT})?\}}")
_CONFLICT = re.compile(r"(?:<{7}|={7}|>{7}|\|{7})(?: .*)?")
_RESTORE = f"restore it with `git checkout -- {BASELINE_FILE}`, or mend that line"


class BaselineEntry(NamedTuple):
    code: str
    path: str
    subject: str
    #: For drift, the sketch of the definition's words. Otherwise what tells it from its neighbours.
    detail: str = ""


class Baseline(NamedTuple):
    #: Each baselined node of the graph, with its sketch.
    drift: Mapping[str, str]
    #: Each node that is excused as a copy, with its print.
    copies: Mapping[str, str]
    others: Sequence[BaselineEntry]
    #: The line of a merge-conflict marker, if it has one. Both sides are read.
    conflict: int = 0

    def findings(self) -> Iterator[Finding]:
        if self.conflict:
            message, help = (
                "the baseline has merge-conflict markers",
                "run `gov baseline`, which merges both sides",
            )
            yield finding("invalid", (BASELINE_FILE, self.conflict, 1), "baseline", message, help)


def drift_entry(name: str, shape: str) -> BaselineEntry:
    path, symbol = place_of(name)
    return BaselineEntry("drift", path, symbol or TOP_LEVEL, shape)


def copy_entries(copies: Mapping[str, str]) -> list[BaselineEntry]:
    return [BaselineEntry(COPY, *place_of(name), mark) for name, mark in copies.items()]


def entries_for(findings: Iterable[Finding]) -> list[BaselineEntry]:
    """One entry for each finding. Equal ones are numbered, because repeated lines count once."""
    seen: Counter[BaselineEntry] = Counter()
    entries = []
    for item in findings:
        entry = BaselineEntry(item.code, item.path, item.subject, item.detail)
        seen[entry] += 1
        entries.append(entry if seen[entry] == 1 else entry._replace(detail=f"{entry.detail}#{seen[entry]}"))
    return entries


def pair_entries(
    old: Sequence[BaselineEntry], new: Sequence[BaselineEntry], paths: Mapping[str, str]
) -> dict[int, int]:
    """For each position in `new`, the one in `old` that it is, allowing for edits, moves and renames."""

    def plain(entry: BaselineEntry) -> str:
        return re.sub(r"#\d+$", "", entry.detail)

    keys: tuple[Callable[[BaselineEntry], Hashable], ...] = (
        lambda entry: entry,
        lambda entry: (entry.code, entry.subject, entry.path, plain(entry)),
        lambda entry: (entry.code, entry.subject, plain(entry)),
        lambda entry: (entry.code, entry.subject, entry.path),
        lambda entry: (entry.code, plain(entry) or entry.subject),
    )
    pairs: dict[int, int] = {}
    for key in keys:
        free = defaultdict(list)
        for position in sorted(set(range(len(old))) - set(pairs.values()), reverse=True):
            free[key(old[position])].append(position)
        for position, entry in enumerate(new):
            if position not in pairs and (matches := free.get(key(entry))):
                pairs[position] = matches.pop()
    # What is left of a file that is gone may have been both moved and edited.
    orphans = defaultdict(list)
    for position in sorted(set(range(len(old))) - set(pairs.values())):
        if old[position].path not in paths:
            orphans[old[position].code, old[position].subject].append(position)
    for position, entry in enumerate(new):
        if position not in pairs and (matches := orphans.get((entry.code, entry.subject))):
            pairs[position] = matches.pop()
    return pairs


def render(entries: Iterable[BaselineEntry]) -> bytes:
    lines = []
    for entry in sorted(set(entries), key=lambda e: (e.path, e.code, e.subject, e.detail)):
        detail = f", detail: {_quoted(entry.detail)}" if entry.detail else ""
        lines.append(
            f"- {{code: {entry.code}, path: {_quoted(entry.path)}, subject: {_quoted(entry.subject)}{detail}}}\n"
        )
    return (_HEADER + "".join(lines)).encode()


def _quoted(text: str) -> str:
    import json

    return json.dumps(text, ensure_ascii=not text.isprintable())


def _unquoted(text: str) -> str:
    if "\\" not in text:
        return text
    import json

    return str(json.loads(f'"{text}"'))


def load_baseline(snapshot: Snapshot, cache: Cache) -> Baseline:
    if BASELINE_FILE not in snapshot.files:
        return Baseline({}, {}, ())
    digest = snapshot.digests([BASELINE_FILE])[BASELINE_FILE]
    known = cache.get("baseline", digest)
    if known is None:
        rows, conflict = _parse(snapshot.read(BASELINE_FILE))
        drift = {
            node(path, MODULE if subject == TOP_LEVEL else subject): detail
            for code, path, subject, detail in rows
            if code == "drift"
        }
        copies = {node(path, subject): detail for code, path, subject, detail in rows if code == COPY}
        known = (drift, copies, sorted({row for row in rows if row[0] not in ("drift", COPY)}), conflict)
        cache.put("baseline", digest, known)
    return Baseline(known[0], known[1], list(map(BaselineEntry._make, known[2])), known[3])


def _parse(content: bytes) -> tuple[list[tuple[str, ...]], int]:
    """Lines as gov writes them are read directly: a YAML parser would take seconds over a large baseline."""
    try:
        lines = decode(content).clean.split("\n")
    except NotText as error:
        raise UsageError(f"{BASELINE_FILE}: {error}", _RESTORE) from None
    rows, conflict = [], 0
    for number, line in enumerate(lines, 1):
        if found := _ENTRY.fullmatch(line):
            try:
                rows.append(tuple(map(_unquoted, found.groups(""))))
            except ValueError:
                return _parse_yaml(content), 0
        elif _CONFLICT.fullmatch(line):
            conflict = conflict or number
        elif line.strip() not in ("", "entries:", f"version: {FORMAT}") and not line.startswith("#"):
            return _parse_yaml(content), 0
    return rows, conflict


def _parse_yaml(content: bytes) -> list[tuple[str, ...]]:
    """A baseline that a formatter or a person has laid out differently."""
    from governance.yamlio.reading import YamlError, parse

    try:
        documents = parse(content)
    except YamlError as error:
        raise UsageError(error.located(BASELINE_FILE), _RESTORE) from None
    data = documents[0] if len(documents) == 1 and isinstance(documents[0], dict) else {"entries": [None]}
    if data.get("version", str(FORMAT)) != str(FORMAT):
        raise UsageError(f"{BASELINE_FILE} has format version {data['version']}, not {FORMAT}", "upgrade gov")
    rows: list[tuple[Any, ...]] = []
    for number, entry in enumerate(data.get("entries") or (), 1):
        fields = {"detail": "", **entry} if isinstance(entry, dict) else {}
        if fields.keys() != set(BaselineEntry._fields) or not all(isinstance(v, str) for v in fields.values()):
            raise UsageError(f"{BASELINE_FILE}: entry {number} needs a code, a path and a subject", _RESTORE)
        rows.append(tuple(fields[key] for key in BaselineEntry._fields))
    return rows
