"""The `exemption-added` check: every way out of a block leaves a record."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator

from governance.code.codebase import Codebase
from governance.code.facts import Marker
from governance.code.languages import language_of
from governance.code.sources import Sources
from governance.code.surfaces.catalog import OWN_FOLDER, Catalog, load_catalog
from governance.finding_codes import CODES, ERROR, OFF, WARNING
from governance.findings import Finding, finding
from governance.records.model import Story
from governance.records.records import Records
from governance.repo.cache import Cache
from governance.repo.globs import globs
from governance.repo.snapshot import Snapshot
from governance.settings import SETTINGS_FILE, Settings
from governance.trace.baseline import BASELINE_FILE, Baseline, copy_entries, drift_entry, pair_entries
from governance.trace.moves import find_moves

_HELP = "nothing to do if it is meant: this warning is its record, and ends once the change is committed"
_STRICTNESS = (OFF, WARNING, ERROR)


def _added(place: tuple[str, int, int], subject: str, message: str, detail: str = "") -> Finding:
    return finding("exemption-added", place, subject, message, _HELP, detail=detail)


def added_markers(
    codebase: Codebase, base: Sources, unread: Collection[str], allows_in: Callable[[Sources, str], list[Marker]]
) -> Iterator[Finding]:
    """`unread` are files outside the codebase that hold exemptions, which `allows_in` reads."""
    files, before = codebase.files, base.snapshot.files
    changed = sorted(path for path, linked in files.items() if before.get(path) != linked.digest)
    current = [(path, m) for path in changed for m in files[path].markers if _exempts(m)]
    others = sorted(path for path, digest in codebase.sources.digests(unread).items() if before.get(path) != digest)
    current += [(path, m) for path in others for m in allows_in(codebase.sources, path)]
    if not current:
        return
    gone = before.keys() - codebase.sources.snapshot.files.keys()
    earlier = (*changed, *(path for path in gone if language_of(path)))
    old = [(path, m) for path in earlier for m in base.facts(path).markers if _exempts(m)]
    if others:
        old += [(path, m) for path in (*others, *gone) if not language_of(path) for m in allows_in(base, path)]
    # Those that stayed in place are set aside first. Of the rest, one that only moved is not new.
    in_place = Counter((path, m.symbol, m.kind, m.ids) for path, m in old)
    anywhere = Counter((m.kind, m.ids, m.reason) for _, m in old)
    displaced = []
    for path, marker in current:
        if in_place[key := (path, marker.symbol, marker.kind, marker.ids)] > 0:
            in_place[key] -= 1
            anywhere[marker.kind, marker.ids, marker.reason] -= 1
        else:
            displaced.append((path, marker))
    for path, marker in displaced:
        anywhere[marker.kind, marker.ids, marker.reason] -= 1
        if anywhere[marker.kind, marker.ids, marker.reason] < 0:
            written = " ".join((f"@{marker.kind}", *marker.ids))
            subject = marker.ids[0] if marker.ids else marker.symbol or path
            yield _added((path, marker.line, marker.column), subject, f"`{written}` was added: {marker.reason}")


def _exempts(marker: Marker) -> bool:
    return marker.kind in ("untraced", "allow") and not marker.fault


def added_entries(now: Baseline, base: Baseline, snapshot: Snapshot, moved: set[str]) -> Iterator[Finding]:
    """`moved` are the nodes that the base's baseline excuses under another name."""
    fresh = now.drift.keys() - base.drift.keys() - moved
    gone = {name: base.drift[name] for name in base.drift.keys() - now.drift.keys()}
    fresh -= find_moves(gone, fresh, lambda names: {name: now.drift[name] for name in names}).keys()
    entries = [drift_entry(name, "") for name in sorted(fresh)]
    old, new = ([*side.others, *copy_entries(side.copies)] for side in (base, now))
    paired = pair_entries(old, new, snapshot.files)
    entries += [entry for position, entry in enumerate(new) if position not in paired]
    for entry in entries:
        message = f"the baseline now excuses {entry.code} `{entry.subject}` in {entry.path}"
        yield _added((BASELINE_FILE, 1, 1), entry.subject, message, f"{entry.path} {entry.detail}")


def wider_paths(now: Records, base: Records, snapshot: Snapshot) -> Iterator[Finding]:
    for story in now.stories:
        old = base.find(Story, story.full_id) if story.paths else None
        if old and old.paths != story.paths:
            was = globs(old.paths, old.workspace.folder)
            matched = globs(story.paths, story.workspace.folder).select(snapshot.sorted_paths)
            if example := next((path for path in matched if not was.matches(path)), None):
                message = f"the `paths` of story `{story.full_id}` grew, and now cover {example}"
                yield _added(story.place("paths"), story.full_id, message)


def changed_frameworks(now: Catalog, base: Snapshot, cache: Cache) -> Iterator[Finding]:
    """Yield a record of each change to the repository's own frameworks that could let code through."""
    before = load_catalog(base, cache).own
    for name in sorted(before.keys() | now.own.keys()):
        was, is_now = before.get(name, {}), now.own.get(name, {})
        if any(rule not in is_now.get("surfaces", ()) for rule in was.get("surfaces", ())):
            change = "lost or changed a rule for surfaces"
        elif any(rule not in was.get("support", ()) for rule in is_now.get("support", ())):
            change = "gained or changed a rule for support code"
        elif not was and now.replaces_built_in(name):
            change = "replaces the built-in one"
        else:
            continue
        yield _added((f"{OWN_FOLDER}/{name}.yaml", 1, 1), name, f"framework `{name}` {change}")


def looser_settings(now: Settings, base: Settings) -> Iterator[Finding]:
    changes = []
    for key in ("exclude", "tests", "markers"):
        new, old = set(getattr(now, key) or ()), set(getattr(base, key) or ())
        gained = [f"gained `{item}`" for item in sorted(new - old) if not item.startswith("!")]
        gained += [f"lost `{item}`" for item in sorted(old - new) if item.startswith("!")]
        if gained:
            changes.append((key, f"`{key}` {', '.join(gained)}"))
    if now.inherit and not base.inherit:
        changes.append(("inherit", "`inherit` was switched on"))
    for code in sorted(now.severity.keys() | base.severity.keys()):
        was, level = (settings.severity.get(code, CODES[code].level) for settings in (base, now))
        if _STRICTNESS.index(level) < _STRICTNESS.index(was):
            changes.append(("severity", f"the severity of `{code}` fell from {was} to {level}"))
    for key, change in changes:
        yield _added((SETTINGS_FILE, now.lines.get(key, 1), 1), key, f"gov.yaml is looser: {change}", change)
