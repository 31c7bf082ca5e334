"""`gov baseline`: prunes the baseline, or grows it."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.check.model import BaselineChange
from governance.check.table import Excused, new_surfaces
from governance.code.nodes import place_of
from governance.errors import Refused, UsageError
from governance.finding_codes import COPY, OFF
from governance.findings import nearest_or_all
from governance.repo import listings
from governance.repo.files import read_file, write_files, write_lock
from governance.repo.globs import globs
from governance.session.state import Session
from governance.settings import STATE_FOLDER
from governance.trace import unclaimed
from governance.trace.analysis import Analysis, analyse_base
from governance.trace.baseline import BASELINE_FILE, BaselineEntry, copy_entries, drift_entry, render
from governance.trace.shapes import shapes
from governance.util.progress import Progress

_EXCUSABLE = ("drift", unclaimed.CODE, "wrong-pattern", "rule-violation", COPY, "unknown-id", "bad-marker", "unparsed")
_ATTRIBUTES_FILE = f"{STATE_FOLDER}/.gitattributes"
_ATTRIBUTES = b"baseline.yaml merge=union linguist-generated\n"


class Selection(NamedTuple):
    """Which findings to excuse. An empty field allows any."""

    codes: Sequence[str] = ()
    #: What the finding is about: a decision's or a rule's ID, a symbol, or a surface's name.
    ids: Sequence[str] = ()
    #: Files, folders or globs, from the root.
    paths: Sequence[str] = ()

    @property
    def is_filtered(self) -> bool:
        return bool(self.codes or self.ids or self.paths)

    def selects(self, entry: BaselineEntry) -> bool:
        if self.codes and entry.code not in self.codes:
            return False
        if self.ids and entry.subject.casefold() not in map(str.casefold, self.ids):
            return False
        return not self.paths or globs(tuple(f"/{path}" for path in self.paths)).matches(entry.path)


def baseline(
    session: Session, add: Selection | None = None, since: str | None = None, progress: Progress | None = None
) -> BaselineChange:
    """Prune the baseline, and add the findings that `add` selects. Its paths are as typed."""
    repository = session.repository
    if add:
        codes = [_excusable(code) for code in add.codes]
        paths = [repository.relative(path) for path in add.paths]
        add = add._replace(codes=codes, paths=paths)
    with write_lock(repository):
        now = Analysis(session.work_tree(), repository.commit("HEAD"), progress)
        base = repository.merge_base(since) if since else now.tip
        entries, change = current_entries(now, add, base)
        if add and add.is_filtered and not change.added:
            raise Refused("no finding matches, so nothing was excused", "`gov trace` lists the findings")
        if entries or BASELINE_FILE in now.state.snapshot.files:
            write_files(repository, baseline_files(session, entries))
    return change


def _excusable(code: str) -> str:
    if code not in _EXCUSABLE:
        raise UsageError(f"the baseline cannot excuse `{code}`", nearest_or_all(code, _EXCUSABLE))
    return code


def baseline_files(session: Session, entries: list[BaselineEntry]) -> dict[str, bytes]:
    """Return the files to write: the baseline, and its git attributes if they are missing."""
    files = {}
    if read_file(session.repository, _ATTRIBUTES_FILE) is None:
        files[_ATTRIBUTES_FILE] = _ATTRIBUTES
    files[BASELINE_FILE] = render(entries)
    return files


def current_entries(
    now: Analysis, add: Selection | None, base: str | None
) -> tuple[list[BaselineEntry], BaselineChange]:
    """Return the entries that are in use or newly selected. Surfaces are new since the commit `base`."""
    unfetched = now.codebase.unfetched
    unread_code = unfetched.intersection(now.codebase.files)
    if add and not add.is_filtered and unread_code:
        message = f"this clone has not fetched {min(unread_code)}, so it cannot judge all the code"
        raise Refused(message, "run `git sparse-checkout disable`, or for Git LFS `git lfs pull`")
    coverage = now.coverage
    excused = Excused(now)
    added_drift: set[str] = set()
    added_others: list[BaselineEntry] = []
    if add is not None:
        added_drift = {name for name in _unexcused_nodes(now) if add.selects(drift_entry(name))}
        unexcused = [*excused.missing, *_unexcused_copies(now), *_unexcused_surfaces(now, base)]
        added_others = [entry for entry in unexcused if add.selects(entry) and entry.path not in unfetched]

    moved = {name for name, old_name in coverage.baselined.items() if name != old_name}
    # An entry that stays where it is keeps its sketch, so that edits to the code never touch this file.
    sketches = {name: now.baseline.drift[name] for name in coverage.baselined.keys() - moved}
    sketches |= shapes(now.sources, added_drift | moved)
    entries = [drift_entry(name, shape) for name, shape in sketches.items()]
    entries += [*excused.kept, *added_others, *copy_entries(now.copies.kept)]

    unused = [*excused.unused, *copy_entries({name: now.baseline.copies[name] for name in now.copies.unused})]
    if unfetched:
        # Its file, or the other half of a copy, may be among those that cannot be read.
        unjudged = {entry for entry in unused if entry.path in unfetched or entry.code == COPY}
        entries += unjudged
        unused = [entry for entry in unused if entry not in unjudged]

    added = len(added_drift) + len(added_others)
    removed = len(now.baseline.drift) - len(coverage.baselined) + len(unused)
    return entries, BaselineChange(len(entries), added=added, removed=removed, moved=len(moved))


def _unexcused_nodes(now: Analysis) -> set[str]:
    coverage = now.coverage
    if not now.baseline.drift:
        return coverage.drift | coverage.doubtful | coverage.behind_support | coverage.loose_modules()
    # Doubtful code is left to its users, except in unparsed files: fixing one must not uncover drift.
    unparsed = set()
    for name in coverage.doubtful:
        path, _ = place_of(name)
        if now.codebase.files[path].problem:
            unparsed.add(name)
    return coverage.drift | unparsed | coverage.loose_modules()


def _unexcused_copies(now: Analysis) -> list[BaselineEntry]:
    if now.state.settings.severity.get(COPY) == OFF:
        return []
    return copy_entries(now.copies.missing())


def _unexcused_surfaces(now: Analysis, commit: str | None) -> list[BaselineEntry]:
    if commit is None or now.state.settings.severity.get(unclaimed.CODE) == OFF:
        return []
    base = analyse_base(listings.commit(now.state.snapshot.repository, commit), commit, now)
    entrances = new_surfaces(now, base).reportable(now.baseline, base.baseline)
    return unclaimed.entries_for_surfaces(now.surfaces, entrances)
