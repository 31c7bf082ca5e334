"""Every detector's hits in a snapshot. A checkpoint in the cache means that only changes cost time."""

from collections.abc import Iterable, Mapping, Sequence
from posixpath import basename
from typing import Any

from governance.code.normalise import source_or_nothing
from governance.code.sources import Sources
from governance.detectors.languages import extension_of
from governance.detectors.model import Detector, DetectorPlan
from governance.detectors.scope import BINARY, ScanScope
from governance.repo.cache import key_of
from governance.repo.globs import Glob
from governance.repo.snapshot import WorkTree
from governance.util.regexes import MAX_TIMEOUTS

# Up to this many changed files, looking each one up by content is cheaper than saving a checkpoint.
_WORTH_SAVING = 12
_WORTH_REMEMBERING = 200
_MAX_IDLE = 100

#: For each path with a match, the fields of its hits, or None if the detector ran out of time there.
HitsByFile = dict[str, list[Any] | None]


def timeouts(hits: HitsByFile) -> list[str]:
    """Return the paths on which a detector ran out of time."""
    return sorted(path for path, rows in hits.items() if rows is None)


class Scan:
    """Finds the detectors' hits, starting from the last checkpoint.

    A checkpoint holds each file's digest and an entry for each detector. An entry holds the detector's hits, and
    the files that changed while it was not in use.
    """

    def __init__(
        self, detectors: Iterable[Detector], plans: Mapping[str, DetectorPlan], sources: Sources, scope: ScanScope
    ) -> None:
        self._detectors = {detector.scan_key: detector for detector in detectors}
        self._plans = plans
        self._sources = sources
        self._scope = scope
        #: Whether a file changed while it was being read, so that no checkpoint may be saved.
        self._saw_concurrent_edit = False

        own_slot, other_slot = _checkpoint_slots(sources)
        own_checkpoint = sources.cache.get("detected", own_slot)
        checkpoint: Any = own_checkpoint or sources.cache.get("detected", other_slot) or ({}, {})
        old_digests, entries = checkpoint
        self._digests = self._watched()
        changed = _changed_paths(old_digests, self._digests)

        #: By each detector's `scan_key`.
        self.found: dict[str, HitsByFile] = {}
        everywhere, stale = self._carry_over(entries, changed)
        self._search(everywhere, stale)

        was_behind = any(pending for key, (_, pending) in entries.items() if key in self._detectors)
        is_worth_saving = everywhere or was_behind or not own_checkpoint or len(changed) >= _WORTH_SAVING
        if is_worth_saving and not self._saw_concurrent_edit:
            sources.cache.put("detected", own_slot, (self._digests, self._entries_to_save(entries, changed)))

    def _entries_to_save(self, old_entries: Mapping[str, Any], changed: set[str]) -> dict[str, Any]:
        """Return the entries of the detectors in use, after those of the latest idle ones.

        The detectors of another branch, or of the commit before, may soon be wanted again.
        """
        idle = []
        for key, (hits, pending) in old_entries.items():
            if key in self.found:
                continue
            all_pending = changed | pending
            if len(all_pending) <= _WORTH_REMEMBERING:
                idle.append((key, (hits, all_pending)))
        entries = dict(idle[-_MAX_IDLE:])
        for key, hits in self.found.items():
            entries[key] = (hits, set())
        return entries

    def _watched(self) -> dict[str, str]:
        """Return the digests of the files to scan.

        Git has a digest for every file already. On disk each takes work, so only likely files get one.
        """
        snapshot = self._sources.snapshot
        if not isinstance(snapshot, WorkTree):
            return snapshot.files
        detectors = self._detectors.values()
        prefixes = tuple(set().union(*map(_prefixes, detectors)))
        paths = [path for path in snapshot.files if path.startswith(prefixes) and not path.endswith(BINARY)]
        if all(detector.extensions for detector in detectors):
            extensions: set[str] = set().union(*(detector.extensions for detector in detectors))
            paths = [path for path in paths if extension_of(path) in extensions]
        return snapshot.digests(paths)

    def _carry_over(self, entries: Mapping[str, Any], changed: set[str]) -> tuple[list[str], dict[str, set[str]]]:
        """Keep the hits that still hold. Return the detectors that must see every file, and the others' files."""
        everywhere = []
        stale = {}
        for key in self._detectors:
            old_hits, pending = entries.get(key, ({}, ()))
            # Most detectors share the one set `changed`, which `_work` then reads only once.
            paths = changed | pending if pending else changed
            kept = {path: rows for path, rows in old_hits.items() if path not in paths}
            self.found[key] = kept
            if len(timeouts(kept)) >= MAX_TIMEOUTS:
                continue
            if key not in entries or len(timeouts(old_hits)) >= MAX_TIMEOUTS:
                self.found[key] = dict.fromkeys(timeouts(kept))
                everywhere.append(key)
            else:
                stale[key] = paths
        return everywhere, stale

    def _work(self, everywhere: Sequence[str], stale: Mapping[str, set[str]]) -> dict[str, list[str]]:
        """Return, for each file, the keys of the detectors that have to see it."""
        paths: Iterable[str] = self._digests
        if not everywhere:
            distinct_sets = {id(stale_paths): stale_paths for stale_paths in stale.values()}
            paths = [path for path in set().union(*distinct_sets.values()) if path in self._digests]
        work = {}
        for path in paths:
            extension = extension_of(path)
            due = [*everywhere, *(key for key, stale_paths in stale.items() if path in stale_paths)]
            keys = [
                key for key in due if self._detectors[key].applies_to(path, extension) and path not in self.found[key]
            ]
            if keys and path not in self._sources.snapshot.symlinks and self._scope.is_checked(path):
                work[path] = keys
        return work

    def _search(self, everywhere: Sequence[str], stale: Mapping[str, set[str]]) -> None:
        """Add the missing hits to `found`: from the cache if a file's content is known, or else by matching."""
        cache = self._sources.cache
        work = self._work(everywhere, stale)
        cache_keys = {path: f"{self._digests[path]} {basename(path)}" for path in work}
        known = cache.get_all("hits", cache_keys.values())
        for path, cache_key in cache_keys.items():
            results = known.setdefault(cache_key, {})
            unknown = []
            for key in work[path]:
                detector = self._detectors[key]
                if detector.key not in results:
                    unknown.append(key)
                elif results[detector.key] != []:
                    self.found[key][path] = results[detector.key]
            work[path] = unknown

        work = {path: keys for path, keys in sorted(work.items()) if keys}
        if work:
            fresh = self._match(work, remember_all=len(cache_keys) <= _WORTH_REMEMBERING)
            updated = {cache_keys[path]: known[cache_keys[path]] | results for path, results in fresh.items()}
            cache.put_all("hits", updated)

    def _match(self, work: Mapping[str, list[str]], *, remember_all: bool) -> dict[str, HitsByFile]:
        """Run the detectors and add their hits to `found`. Return the results that the cache should keep, by file.

        Those of a file with a hit are always kept, since it took a parse.
        """
        from governance.detectors.hits import FileScanner
        from governance.detectors.matching import DetectorMatcher

        snapshot = self._sources.snapshot
        matchers = {
            key: DetectorMatcher(detector, self._plans[detector.key]) for key, detector in self._detectors.items()
        }
        stopped: set[str] = set()
        fresh: dict[str, HitsByFile] = {}
        for (path, keys), content in zip(work.items(), snapshot.read_all(list(work)), strict=True):
            scanner = FileScanner(path, source_or_nothing(content).decode())
            results = {}
            for key in keys:
                if key in stopped:
                    continue
                hits = scanner.hits(matchers[key])
                rows = None if hits is None else [tuple(hit) for hit in hits]
                results[matchers[key].detector.key] = rows
                if rows != []:
                    self.found[key][path] = rows
                if rows is None and len(timeouts(self.found[key])) >= MAX_TIMEOUTS:
                    stopped.add(key)
            if not snapshot.is_as_listed(path, self._digests[path], content):
                self._saw_concurrent_edit = True
            elif remember_all or any(results.values()):
                fresh[path] = dict(results)
        return fresh


def _checkpoint_slots(sources: Sources) -> tuple[str, str]:
    """Return the cache key of the checkpoint for this kind of snapshot, and that for the other kind."""
    attribute_digests = list(sources.snapshot.digests(sources.attribute_files).items())
    settings_key = key_of(sources.settings.exclude, attribute_digests)
    on_disk = f"{settings_key} disk"
    in_git = f"{settings_key} git"
    if isinstance(sources.snapshot, WorkTree):
        return on_disk, in_git
    return in_git, on_disk


def _changed_paths(old: dict[str, str], new: dict[str, str]) -> set[str]:
    """Return the paths that were added, edited or deleted, given each file's digest."""
    changed = {path for path, digest in new.items() if old.get(path) != digest}
    added_count = sum(path not in old for path in changed)
    # The counts show whether any file was deleted, which saves comparing all the paths again.
    if len(old) + added_count != len(new):
        changed |= old.keys() - new.keys()
    return changed


def _prefixes(detector: Detector) -> list[str]:
    record = detector.record
    base = f"{record.workspace.folder}/" if record.workspace.folder else ""
    return [base + Glob(pattern).prefix for pattern in record.paths] or [base]
