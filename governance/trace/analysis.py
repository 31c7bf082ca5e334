"""A snapshot's code, joined to its records. Each part is worked out when a check first asks for it."""

from collections.abc import Collection
from functools import cached_property

from governance.code.codebase import Codebase
from governance.code.sources import Sources
from governance.code.surfaces.catalog import Catalog, load_catalog
from governance.detectors.detection import Detection
from governance.errors import UsageError
from governance.repo.snapshot import Snapshot, part_of_commit
from governance.session.state import Session, State
from governance.settings import Settings
from governance.trace.baseline import BASELINE_FILE, Baseline, load_baseline
from governance.trace.copies import Copies
from governance.trace.coverage import Coverage
from governance.trace.links import Links
from governance.trace.surfaces import Surfaces
from governance.util.progress import Progress


class Analysis:
    def __init__(self, state: State, tip: str | None = None, progress: Progress | None = None) -> None:
        self.state = state
        #: The newest commit behind the snapshot.
        self.tip = tip
        self._progress = progress

    @cached_property
    def frameworks(self) -> Catalog:
        return load_catalog(self.state.snapshot, self.state.cache)

    @cached_property
    def sources(self) -> Sources:
        state = self.state
        sources = Sources(state.snapshot, state.settings, state.cache, self._progress, self.frameworks)
        sources.store.on_idle = lambda: (self.state.records, self.baseline)
        return sources

    @cached_property
    def codebase(self) -> Codebase:
        return Codebase(self.sources)

    @cached_property
    def links(self) -> Links:
        codebase = self.codebase  # First, so that the records load while it is parsed.
        return Links(self.state.records, codebase)

    @cached_property
    def detection(self) -> Detection:
        return Detection(self.state.records, self.sources)

    @cached_property
    def baseline(self) -> Baseline:
        return load_baseline(self.state.snapshot, self.state.cache)

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage(self.codebase, self.links, self.baseline, self.tip)

    @cached_property
    def surfaces(self) -> Surfaces:
        return Surfaces(self.codebase, self.links, self.coverage)

    @cached_property
    def copies(self) -> Copies:
        return Copies(self.codebase, self.baseline.copies, self.links.allows_copy, self._at_tip)

    def _at_tip(self, paths: Collection[str]) -> Sources | None:
        if not self.tip:
            return None
        return self.sources.of(part_of_commit(self.state.snapshot.repository, self.tip, paths))


def analyse_base(snapshot: Snapshot, commit: str, now: Analysis) -> Analysis:
    """An earlier commit. What cannot be read in it is taken from today, so that a repair can be committed."""
    base = Analysis(State(snapshot, now.state.cache), commit)
    # Describing a framework makes none of its old surfaces new.
    base.frameworks = now.frameworks
    try:
        _: Settings = base.state.settings
    except UsageError:
        base.state.settings = now.state.settings
    if not same_file(base, now, BASELINE_FILE):
        try:
            base.baseline = load_baseline(snapshot, now.state.cache)
            return base
        except UsageError:
            pass
    base.baseline = now.baseline
    return base


def same_file(one: Analysis, other: Analysis, path: str) -> bool:
    snapshots = (one.state.snapshot, other.state.snapshot)
    first, second = (s.digests([path]) if path in s.files else None for s in snapshots)
    return first == second


def analyse(session: Session, progress: Progress | None = None) -> Analysis:
    """The work tree's code and records."""
    return Analysis(session.work_tree(), session.repository.commit("HEAD"), progress)
