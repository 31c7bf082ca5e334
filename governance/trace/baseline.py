"""The baseline file: findings that were there before gov was, and that do not block."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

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
_RESTORE = f"restore it with `git checkout -- {BASELINE_FILE}`, or fix that line"

#: The fields of a `BaselineEntry` as a plain tuple, which the cache can store.
_Row = tuple[str, ...]


class BaselineEntry(NamedTuple):
    code: str
    path: str
    subject: str
    #: For drift, the sketch of the definition's words. Otherwise what tells it from its neighbours.
    detail: str = ""


class Baseline(NamedTuple):
    #: Each baselined node of the graph, with its sketch.
    drift: Mapping[str, str]
    #: Each node that is excused as a copy, with its fingerprint.
    copies: Mapping[str, str]
    others: Sequence[BaselineEntry]
    #: The line of a merge-conflict marker, if it has one. Both sides are read.
    conflict: int | None = None

    def findings(self) -> Iterator[Finding]:
        if self.conflict:
            message = "the baseline has merge-conflict markers"
            help = "run `gov baseline`, which merges both sides"
            yield finding("invalid", (BASELINE_FILE, self.conflict, 1), "baseline", message, help)


def drift_entry(name: str, shape: str = "") -> BaselineEntry:
    path, symbol = place_of(name)
    return BaselineEntry("drift", path, symbol or TOP_LEVEL, shape)


def copy_entries(copies: Mapping[str, str]) -> list[BaselineEntry]:
    entries = []
    for name, fingerprint in copies.items():
        path, symbol = place_of(name)
        entries.append(BaselineEntry(COPY, path, symbol, fingerprint))
    return entries


def entries_for(findings: Iterable[Finding]) -> list[BaselineEntry]:
    """Return one entry for each finding. Equal ones are numbered, because repeated lines count once."""
    counts: Counter[BaselineEntry] = Counter()
    entries = []
    for item in findings:
        entry = BaselineEntry(item.code, item.path, item.subject, item.detail)
        counts[entry] += 1
        if counts[entry] > 1:
            entry = entry._replace(detail=f"{entry.detail}#{counts[entry]}")
        entries.append(entry)
    return entries


def _unnumbered_detail(entry: BaselineEntry) -> str:
    return re.sub(r"#\d+$", "", entry.detail)


#: What two entries must share to be paired, from the strictest to the loosest.
_PAIRING_KEYS: tuple[Callable[[BaselineEntry], Hashable], ...] = (
    lambda entry: entry,
    lambda entry: (entry.code, entry.subject, entry.path, _unnumbered_detail(entry)),
    lambda entry: (entry.code, entry.subject, _unnumbered_detail(entry)),
    lambda entry: (entry.code, entry.subject, entry.path),
    lambda entry: (entry.code, _unnumbered_detail(entry) or entry.subject),
)


def pair_entries(
    old: Sequence[BaselineEntry], new: Sequence[BaselineEntry], paths: Mapping[str, str]
) -> dict[int, int]:
    """Map positions in `new` to those of the same entries in `old`, allowing for edits, moves and renames."""
    pairs: dict[int, int] = {}

    def unpaired_old() -> list[int]:
        return sorted(set(range(len(old))) - set(pairs.values()))

    def pair_by(key: Callable[[BaselineEntry], Hashable], old_positions: Iterable[int]) -> None:
        """Pair each new entry with the last of these old ones that is still free and has its key."""
        free = defaultdict(list)
        for position in old_positions:
            free[key(old[position])].append(position)
        for position, entry in enumerate(new):
            if position in pairs:
                continue
            matches = free.get(key(entry))
            if matches:
                pairs[position] = matches.pop()

    for key in _PAIRING_KEYS:
        pair_by(key, reversed(unpaired_old()))
    # What is left of a file that is gone may have been both moved and edited.
    orphans = [position for position in unpaired_old() if old[position].path not in paths]
    pair_by(lambda entry: (entry.code, entry.subject), orphans)
    return pairs


def render(entries: Iterable[BaselineEntry]) -> bytes:
    """Return the content of a baseline file with these entries."""
    lines = []
    for entry in sorted(set(entries), key=lambda entry: (entry.path, entry.code, entry.subject, entry.detail)):
        fields = f"code: {entry.code}, path: {_quoted(entry.path)}, subject: {_quoted(entry.subject)}"
        if entry.detail:
            fields += f", detail: {_quoted(entry.detail)}"
        lines.append(f"- {{{fields}}}\n")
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
    """Return a snapshot's baseline, which is empty if it has no such file."""
    if BASELINE_FILE not in snapshot.files:
        return Baseline(drift={}, copies={}, others=())
    digest = snapshot.digests([BASELINE_FILE])[BASELINE_FILE]
    cached = cache.get("baseline", digest)
    if cached is None:
        rows, conflict = _parse(snapshot.read(BASELINE_FILE))
        cached = (*_split_by_code(rows), conflict)
        cache.put("baseline", digest, cached)
    drift, copies, other_rows, conflict = cached
    others = list(map(BaselineEntry._make, other_rows))
    return Baseline(drift=drift, copies=copies, others=others, conflict=conflict)


def _split_by_code(rows: Iterable[_Row]) -> tuple[dict[str, str], dict[str, str], list[_Row]]:
    """Return the sketches of drift by node, the fingerprints of copies by node, and the other rows."""
    drift = {}
    copies = {}
    others = set()
    for row in rows:
        code, path, subject, detail = row
        if code == "drift":
            symbol = MODULE if subject == TOP_LEVEL else subject
            drift[node(path, symbol)] = detail
        elif code == COPY:
            copies[node(path, subject)] = detail
        else:
            others.add(row)
    return drift, copies, sorted(others)


def _parse(content: bytes) -> tuple[list[_Row], int | None]:
    """Return a baseline's rows, and the line of its first merge-conflict marker.

    Lines as gov writes them are read directly, because a YAML parser would take seconds over a large baseline.
    """
    try:
        lines = decode(content).clean.split("\n")
    except NotText as error:
        raise UsageError(f"{BASELINE_FILE}: {error}", _RESTORE) from None
    rows = []
    conflict = None
    for number, line in enumerate(lines, 1):
        match = _ENTRY.fullmatch(line)
        if match:
            try:
                rows.append(tuple(map(_unquoted, match.groups(default=""))))
            except ValueError:
                return _parse_yaml(content), None
        elif _CONFLICT.fullmatch(line):
            conflict = conflict or number
        elif line.strip() not in ("", "entries:", f"version: {FORMAT}") and not line.startswith("#"):
            return _parse_yaml(content), None
    return rows, conflict


def _parse_yaml(content: bytes) -> list[_Row]:
    """Return the rows of a baseline that a formatter or a person has laid out differently."""
    from governance.yamlio.reading import YamlError, parse

    try:
        documents = parse(content)
    except YamlError as error:
        raise UsageError(error.located(BASELINE_FILE), _RESTORE) from None
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise _bad_entry(1)
    data = documents[0]
    if data.get("version", str(FORMAT)) != str(FORMAT):
        raise UsageError(f"{BASELINE_FILE} has format version {data['version']}, not {FORMAT}", "upgrade gov")
    rows = []
    for number, entry in enumerate(data.get("entries") or (), 1):
        if not isinstance(entry, dict):
            raise _bad_entry(number)
        fields = {"detail": "", **entry}
        has_all_fields = fields.keys() == set(BaselineEntry._fields)
        if not has_all_fields or not all(isinstance(value, str) for value in fields.values()):
            raise _bad_entry(number)
        rows.append(tuple(fields[key] for key in BaselineEntry._fields))
    return rows


def _bad_entry(number: int) -> UsageError:
    return UsageError(f"{BASELINE_FILE}: entry {number} needs a code, a path and a subject", _RESTORE)
