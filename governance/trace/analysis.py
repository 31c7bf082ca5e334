"""A snapshot's code, joined to its records. Each part is worked out when a check first asks for it."""

from collections.abc import Collection
from functools import cached_property

from governance.code.codebase import Codebase
from governance.code.sources import Sources
from governance.code.surfaces.catalog import Catalog, load_catalog
from governance.detectors.detection import Detection
from governance.errors import UsageError
from governance.repo.listings import part_of_commit
from governance.repo.snapshot import YAML_ENDINGS, Snapshot
from governance.session.state import Session, State
from governance.trace.baseline import BASELINE_FILE, Baseline, load_baseline
from governance.trace.copies import Copies
from governance.trace.coverage import Coverage
from governance.trace.links import Links
from governance.trace.surfaces import Surfaces
from governance.util.progress import Progress


class Analysis:
    """A snapshot's code, links and coverage. Given `frameworks`, `baseline` or `sources` replace its own."""

    def __init__(
        self,
        state: State,
        tip: str | None = None,
        progress: Progress | None = None,
        *,
        frameworks: Catalog | None = None,
        baseline: Baseline | None = None,
        sources: Sources | None = None,
    ) -> None:
        self.state = state
        #: The newest commit behind the snapshot.
        self.tip = tip
        self._progress = progress
        self._given_sources = sources
        self._given_frameworks = sources.frameworks if sources else frameworks
        self._given_baseline = baseline

    @cached_property
    def frameworks(self) -> Catalog:
        if self._given_frameworks is not None:
            return self._given_frameworks
        return load_catalog(self.state.snapshot, self.state.cache)

    @cached_property
    def sources(self) -> Sources:
        state = self.state
        sources = self._given_sources
        if sources is None:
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
        if self._given_baseline is not None:
            return self._given_baseline
        return load_baseline(self.state.snapshot, self.state.cache)

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage(self.codebase, self.links, self.baseline, self.tip)

    def coverage_under(self, baseline: Baseline) -> Coverage:
        """Return the coverage that this snapshot would have with another baseline."""
        return Coverage(self.codebase, self.links, baseline, self.tip)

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
    """Return the analysis of an earlier commit.

    Settings or a baseline that cannot be read there are taken from `now`, so that their repair can be committed.
    The frameworks are always those of `now`, so that describing a framework makes none of its old surfaces new.
    """
    frameworks = now.frameworks
    state = State(snapshot, now.state.cache)
    try:
        _ = state.settings
    except UsageError:
        state.use_settings(now.state.settings)
    if _has_same_records(snapshot, now.state):
        state.records = now.state.records
    return Analysis(state, commit, frameworks=frameworks, baseline=_baseline_of_base(snapshot, now))


def _has_same_records(base: Snapshot, now: State) -> bool:
    """Return whether the index only edits files that loading the records does not read, as most commits do."""
    if base.unlike_index is None or any(path.endswith(YAML_ENDINGS) for path in base.symlinks):
        return False
    files = now.snapshot.files
    return all(path in files and path in base.files and not path.endswith(YAML_ENDINGS) for path in base.unlike_index)


def _baseline_of_base(snapshot: Snapshot, now: Analysis) -> Baseline:
    """Return a base's baseline. It is the very object `now.baseline` if the file is unchanged or unreadable."""
    if _digest(snapshot, BASELINE_FILE) == _digest(now.state.snapshot, BASELINE_FILE):
        return now.baseline
    try:
        return load_baseline(snapshot, now.state.cache)
    except UsageError:
        return now.baseline


def _digest(snapshot: Snapshot, path: str) -> str | None:
    if path not in snapshot.files:
        return None
    return snapshot.digests([path])[path]


def analyse(session: Session, progress: Progress | None = None) -> Analysis:
    """Return the analysis of the work tree."""
    return Analysis(session.work_tree(), session.repository.commit("HEAD"), progress)
