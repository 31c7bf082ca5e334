"""Every detector's hits in a snapshot. A checkpoint in the cache means that only changes cost time."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from governance.code.normalise import source_or_nothing
from governance.code.sources import Sources
from governance.detectors.languages import extension_of
from governance.detectors.model import Detector, DetectorPlan
from governance.detectors.scope import BINARY, ScanScope
from governance.repo.cache import key_of
from governance.repo.globs import Glob
from governance.repo.snapshot import WorkTree

#: A detector that runs out of time on this many files is stopped.
MAX_TIMEOUTS = 3
# Up to this many changed files, looking each one up by content is cheaper than saving a checkpoint.
_WORTH_SAVING = 12
_WORTH_REMEMBERING = 200
_MAX_IDLE = 100

#: For each path with a match, the fields of its hits, or None if the detector ran out of time there.
HitsByFile = dict[str, list[Any] | None]


def timeouts(found: HitsByFile) -> list[str]:
    return sorted(path for path, rows in found.items() if rows is None)


class Scan:
    def __init__(
        self, detectors: Iterable[Detector], plans: Mapping[str, DetectorPlan], sources: Sources, scope: ScanScope
    ):
        self._detectors = {detector.scan_key: detector for detector in detectors}
        self._plans, self._sources, self._scope = plans, sources, scope
        self._unsettled = False
        snapshot, cache = sources.snapshot, sources.cache
        settings_key = key_of(sources.settings.exclude, list(snapshot.digests(sources.attribute_files).items()))
        slots = [f"{settings_key} disk", f"{settings_key} git"][:: 1 if isinstance(snapshot, WorkTree) else -1]
        own = cache.get("detected", slots[0])
        # Each detector's entry holds what it found, and the files that changed while it was not in use.
        saved: Any = own or cache.get("detected", slots[1]) or ({}, {})
        before, entries = saved
        self._digests = digests = self._watched()
        changed = {path for path, digest in digests.items() if before.get(path) != digest}
        if len(before) != len(digests) - sum(path not in before for path in changed):
            changed |= before.keys() - digests.keys()

        #: By each detector's `scan_key`.
        self.found: dict[str, HitsByFile] = {}
        everywhere, stale = self._carry_over(entries, changed)
        self._search(everywhere, stale)
        behind = any(pending for key, (_, pending) in entries.items() if key in self._detectors)
        if (everywhere or behind or not own or len(changed) >= _WORTH_SAVING) and not self._unsettled:
            # Those of another branch, or of the commit before, may soon be wanted again.
            idle = [(k, (found, changed | late)) for k, (found, late) in entries.items() if k not in self.found]
            kept = dict([item for item in idle if len(item[1][1]) <= _WORTH_REMEMBERING][-_MAX_IDLE:])
            cache.put("detected", slots[0], (digests, kept | {k: (found, set()) for k, found in self.found.items()}))

    def _watched(self) -> dict[str, str]:
        """Git has named every content already. On disk that takes work, so only likely files are named."""
        snapshot, detectors = self._sources.snapshot, self._detectors.values()
        if not isinstance(snapshot, WorkTree):
            return snapshot.files
        prefixes = tuple({prefix for detector in detectors for prefix in _prefixes(detector)})
        paths = [path for path in snapshot.files if path.startswith(prefixes) and not path.endswith(BINARY)]
        if all(detector.extensions for detector in detectors):
            extensions = {extension for detector in detectors for extension in detector.extensions}
            paths = [path for path in paths if extension_of(path) in extensions]
        return snapshot.digests(paths)

    def _carry_over(self, entries: Mapping[str, Any], changed: set[str]) -> tuple[list[str], dict[str, set[str]]]:
        """Keep what still holds. Returns the detectors that must see every file, and the files for each other."""
        everywhere, stale = [], {}
        for key in self._detectors:
            found, pending = entries.get(key, ({}, ()))
            paths = changed | pending if pending else changed
            self.found[key] = kept = {path: rows for path, rows in found.items() if path not in paths}
            if len(timeouts(kept)) >= MAX_TIMEOUTS:
                continue
            if key not in entries or len(timeouts(found)) >= MAX_TIMEOUTS:
                self.found[key] = dict.fromkeys(timeouts(kept))
                everywhere.append(key)
            else:
                stale[key] = paths
        return everywhere, stale

    def _search(self, everywhere: Sequence[str], stale: Mapping[str, set[str]]) -> None:
        snapshot, cache, digests = self._sources.snapshot, self._sources.cache, self._digests
        distinct = {id(paths): paths for paths in stale.values()}.values()
        work: dict[str, list[str]] = {}
        for path in digests if everywhere else {path for paths in distinct for path in paths if path in digests}:
            extension = extension_of(path)
            keys = (*everywhere, *(key for key, paths in stale.items() if path in paths))
            keys_here = [
                k for k in keys if self._detectors[k].applies_to(path, extension) and path not in self.found[k]
            ]
            if keys_here and path not in snapshot.symlinks and self._scope.is_checked(path):
                work[path] = keys_here
        names = {p: f"{digests[p]} {p.rpartition('/')[2]}" for p in work} if len(work) <= _WORTH_REMEMBERING else {}
        known = cache.get_all("hits", names.values())
        for path, name in names.items():
            results = known.setdefault(name, {})
            for key in work[path]:
                if (rows := results.get(self._detectors[key].key, [])) != []:
                    self.found[key][path] = rows
            work[path] = [key for key in work[path] if self._detectors[key].key not in results]
        if work := {path: keys for path, keys in sorted(work.items()) if keys}:
            fresh = self._match(work, remember=bool(names))
            cache.put_all("hits", {names[path]: known[names[path]] | results for path, results in fresh.items()})

    def _match(self, work: Mapping[str, list[str]], remember: bool) -> dict[str, HitsByFile]:
        from governance.detectors.hits import FileScanner
        from governance.detectors.matching import DetectorMatcher

        snapshot = self._sources.snapshot
        matchers = {
            key: DetectorMatcher(detector, self._plans[detector.key]) for key, detector in self._detectors.items()
        }
        stopped: set[str] = set()
        fresh: dict[str, HitsByFile] = {}
        for (path, keys), content in zip(work.items(), snapshot.read_all(list(work)), strict=True):
            file, results = FileScanner(path, source_or_nothing(content).decode()), {}
            for key in keys:
                if key not in stopped:
                    hits = file.hits(matchers[key])
                    rows = None if hits is None else [tuple(hit) for hit in hits]
                    results[matchers[key].detector.key] = rows
                    if rows != []:
                        self.found[key][path] = rows
                    if rows is None and len(timeouts(self.found[key])) >= MAX_TIMEOUTS:
                        stopped.add(key)
            if not snapshot.is_as_listed(path, self._digests[path], content):
                self._unsettled = True
            elif remember:
                fresh[path] = dict(results)
        return fresh


def _prefixes(detector: Detector) -> list[str]:
    record = detector.record
    base = f"{record.workspace.folder}/" if record.workspace.folder else ""
    return [base + Glob(pattern).prefix for pattern in record.paths] or [base]
