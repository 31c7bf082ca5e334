"""The `exemption-added` check: warns of each new way around a blocking check, so that it leaves a record."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator

from governance.code.codebase import Codebase
from governance.code.facts import Marker
from governance.code.languages import language_of
from governance.code.sources import Sources
from governance.code.surfaces.catalog import OWN_FOLDER, Catalog, load_catalog
from governance.finding_codes import CODES, LEVELS
from governance.findings import Finding, finding
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot
from governance.settings import SETTINGS_FILE, Settings
from governance.trace.baseline import BASELINE_FILE, Baseline, copy_entries, drift_entry, pair_entries
from governance.trace.moves import find_moves

RECORD_HELP = "nothing to do if it is meant: this warning is its record, and ends once the change is committed"

#: Markers, each with the path of its file.
_Markers = list[tuple[str, Marker]]


def exemption(place: tuple[str, int, int], subject: str, message: str, detail: str = "") -> Finding:
    return finding("exemption-added", place, subject, message, RECORD_HELP, detail=detail)


def added_markers(
    codebase: Codebase, base: Sources, unread: Collection[str], allows_in: Callable[[Sources, str], list[Marker]]
) -> Iterator[Finding]:
    """Yield a warning for each `@untraced` or `@allow` marker that is new since the base.

    `unread` are files outside the codebase that hold exemptions, which `allows_in` reads.
    """
    old_digests = base.snapshot.files
    changed = codebase.changed_since(base.snapshot)
    unread_digests = codebase.sources.digests(unread)
    changed_unread = sorted(path for path, digest in unread_digests.items() if old_digests.get(path) != digest)
    current: _Markers = []
    for path in changed:
        current += _exemptions(path, codebase.files[path].markers)
    for path in changed_unread:
        current += _exemptions(path, allows_in(codebase.sources, path))
    if not current:
        return

    deleted = codebase.deleted_since(base.snapshot)
    old: _Markers = []
    for path in (*changed, *filter(language_of, deleted)):
        old += _exemptions(path, base.facts(path).markers)
    if changed_unread:
        for path in (*changed_unread, *deleted):
            if not language_of(path):
                old += _exemptions(path, allows_in(base, path))

    for path, marker in _new_markers(current, old):
        written = " ".join((f"@{marker.kind}", *marker.ids))
        subject = marker.symbol or path
        if marker.ids:
            subject = marker.ids[0]
        yield exemption((path, marker.line, marker.column), subject, f"`{written}` was added: {marker.reason}")


def _exemptions(path: str, markers: Iterable[Marker]) -> _Markers:
    return [(path, marker) for marker in markers if marker.kind in ("untraced", "allow") and not marker.fault]


def _new_markers(current: _Markers, old: _Markers) -> _Markers:
    """Return the current markers that neither stayed in place nor only moved."""

    def position(path: str, marker: Marker) -> Hashable:
        return path, marker.symbol, marker.kind, marker.ids

    def wording(marker: Marker) -> Hashable:
        return marker.kind, marker.ids, marker.reason

    old_positions = Counter(position(path, marker) for path, marker in old)
    old_wordings = Counter(wording(marker) for _, marker in old)
    # Those that stayed in place are set aside first, so that a copy of one is not taken for a move.
    displaced = []
    for path, marker in current:
        if old_positions[position(path, marker)] > 0:
            old_positions[position(path, marker)] -= 1
            old_wordings[wording(marker)] -= 1
        else:
            displaced.append((path, marker))
    new = []
    for path, marker in displaced:
        if old_wordings[wording(marker)] > 0:
            old_wordings[wording(marker)] -= 1
        else:
            new.append((path, marker))
    return new


def added_entries(now: Baseline, base: Baseline, snapshot: Snapshot, moved: set[str]) -> Iterator[Finding]:
    """Yield a warning for each baseline entry that is new since the base.

    `moved` are the nodes that the base's baseline excuses under another name.
    """

    def sketches_of(names: list[str]) -> dict[str, str]:
        return {name: now.drift[name] for name in names}

    new_drift = now.drift.keys() - base.drift.keys() - moved
    gone = {name: base.drift[name] for name in base.drift.keys() - now.drift.keys()}
    new_drift -= find_moves(gone, new_drift, sketches_of).keys()
    entries = [drift_entry(name) for name in sorted(new_drift)]

    old_entries = [*base.others, *copy_entries(base.copies)]
    new_entries = [*now.others, *copy_entries(now.copies)]
    paired = pair_entries(old_entries, new_entries, snapshot.files)
    entries += [entry for position, entry in enumerate(new_entries) if position not in paired]
    for entry in entries:
        message = f"the baseline now excuses {entry.code} `{entry.subject}` in {entry.path}"
        yield exemption((BASELINE_FILE, 1, 1), entry.subject, message, detail=f"{entry.path} {entry.detail}")


def changed_frameworks(now: Catalog, base: Snapshot, cache: Cache) -> Iterator[Finding]:
    """Yield a record of each change to the repository's own frameworks that could let code through."""
    before = load_catalog(base, cache).own
    for name in sorted(before.keys() | now.own.keys()):
        old = before.get(name, {})
        new = now.own.get(name, {})
        if any(rule not in new.get("surfaces", ()) for rule in old.get("surfaces", ())):
            change = "lost or changed a rule for surfaces"
        elif any(rule not in old.get("support", ()) for rule in new.get("support", ())):
            change = "gained or changed a rule for support code"
        elif not old and now.replaces_built_in(name):
            change = "replaces the built-in one"
        else:
            continue
        yield exemption((f"{OWN_FOLDER}/{name}.yaml", 1, 1), name, f"framework `{name}` {change}")


def looser_settings(now: Settings, base: Settings) -> Iterator[Finding]:
    """Yield a warning for each change to gov.yaml that checks less."""
    changes = []
    for key in ("exclude", "tests", "markers"):
        new = set(getattr(now, key) or ())
        old = set(getattr(base, key) or ())
        widenings = [f"gained `{item}`" for item in sorted(new - old) if not item.startswith("!")]
        widenings += [f"lost `{item}`" for item in sorted(old - new) if item.startswith("!")]
        if widenings:
            changes.append((key, f"`{key}` {', '.join(widenings)}"))
    if now.inherit and not base.inherit:
        changes.append(("inherit", "`inherit` was switched on"))
    for code in sorted(now.severity.keys() | base.severity.keys()):
        old_level = base.severity.get(code, CODES[code].level)
        new_level = now.severity.get(code, CODES[code].level)
        if LEVELS.index(new_level) < LEVELS.index(old_level):
            changes.append(("severity", f"the severity of `{code}` fell from {old_level} to {new_level}"))
    for key, change in changes:
        place = (SETTINGS_FILE, now.lines.get(key, 1), 1)
        yield exemption(place, key, f"gov.yaml is looser: {change}", detail=change)
