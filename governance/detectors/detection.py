"""The checks that detectors make: of themselves, of a snapshot, and of an edit."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from governance.code.facts import Marker
from governance.code.languages import language_of
from governance.code.normalise import source_or_nothing
from governance.code.sources import Sources
from governance.detectors.languages import extension_of
from governance.detectors.model import Detector, DetectorPlan, Hit, detectors_of
from governance.detectors.scan import HitsByFile, Scan, timeouts
from governance.detectors.scope import BINARY, ScanScope
from governance.detectors.wording import BACKTRACKING_HELP, FindingText, dead
from governance.findings import Finding, in_order, with_severities
from governance.records.model import Decision, Record, Rule
from governance.records.records import Records
from governance.util.regexes import MAX_TIMEOUTS
from governance.util.words import one_line


class Detection:
    """The detectors of some records, or `only` those of one, and what they find in a snapshot."""

    def __init__(self, records: Records, sources: Sources, only: Decision | Rule | None = None) -> None:
        self._records, self._sources = records, sources
        self._detectors = [detector for detector in detectors_of(records) if only in (None, detector.record)]
        self._scope = ScanScope(records, sources)

    def dead_detectors(self) -> Iterator[Finding]:
        """Yield a finding for each detector that fails its examples or cannot run. No code is read."""
        for detector in self._detectors:
            if fault := self._plans[detector.key].fault:
                field, cause, help = fault
                yield dead(detector, field, cause, f"{help}\nuntil then it checks no code")

    # @story detector-time-limit
    def slow_detectors(self) -> Iterator[Finding]:
        """Yield a warning for each detector that ran out of time. A quicker machine might have finished."""
        for detector in self._working:
            if paths := timeouts(self._found[detector.scan_key]):
                effect = "checks no code" if len(paths) >= MAX_TIMEOUTS else "checks only other files"
                cause = f"ran out of time on {', '.join(paths[:MAX_TIMEOUTS])}, so it {effect}"
                yield dead(detector, None, cause, BACKTRACKING_HELP, doubtful=True)

    # @story detectors
    def violations(self) -> list[Finding]:
        """Return the matches that no `@allow` excuses, of each detector that was not stopped."""
        results = []
        for detector in self._working:
            hits = self._found[detector.scan_key]
            if len(timeouts(hits)) < MAX_TIMEOUTS:
                results.append((detector, hits))
        return self._findings(results)

    def excusing_files(self) -> set[str]:
        """Return the files that the trace does not read, in which an `@allow` covers a match."""
        if not self._working:
            return set()
        paths = set()
        for hits in self._found.values():
            for path, rows in hits.items():
                if rows and any(Hit._make(row).allowed for row in rows) and not language_of(path):
                    paths.add(path)
        return paths

    # @story detect-before-edit
    def added_by_edit(self, path: str, old: str, new: str) -> list[Finding]:
        """Return the findings that a file's new text has and its old text lacks. The file need not exist."""
        extension = extension_of(path)
        detectors = [detector for detector in self._working if detector.applies_to(path, extension)]
        if not detectors or not self._scope.is_checked(path):
            return []
        from governance.detectors.hits import FileScanner
        from governance.detectors.matching import DetectorMatcher

        old_text = source_or_nothing(old.encode(errors="replace")).decode()
        new_text = source_or_nothing(new.encode(errors="replace")).decode()
        old_file = FileScanner(path, old_text)
        new_file = FileScanner(path, new_text)
        before: list[tuple[Detector, HitsByFile]] = []
        after: list[tuple[Detector, HitsByFile]] = []
        for detector in detectors:
            matcher = DetectorMatcher(detector, self._plans[detector.key])
            new_hits = new_file.hits(matcher)
            if not new_hits:
                continue
            old_hits = old_file.hits(matcher)
            if old_hits is not None:
                before.append((detector, {path: old_hits}))
                after.append((detector, {path: new_hits}))
        added = _added(self._findings(before), self._findings(after), old_text=old_text, new_text=new_text)
        return with_severities(added, self._sources.settings.severity)

    @cached_property
    def _plans(self) -> dict[str, DetectorPlan]:
        cache = self._sources.cache
        detectors = {detector.key: detector for detector in self._detectors}
        rows = cache.get_all("detector", detectors)
        if missing := detectors.keys() - rows.keys():
            from governance.detectors.examples import plan_for

            fresh = {key: tuple(plan_for(detectors[key])) for key in missing}
            cache.put_all("detector", fresh)
            rows |= fresh
        return {key: DetectorPlan._make(row) for key, row in rows.items()}

    @cached_property
    def _working(self) -> list[Detector]:
        return [detector for detector in self._detectors if detector.living and not self._plans[detector.key].fault]

    @cached_property
    def _found(self) -> dict[str, HitsByFile]:
        return Scan(self._working, self._plans, self._sources, self._scope).found

    def _findings(self, results: Iterable[tuple[Detector, HitsByFile]]) -> list[Finding]:
        """Return one finding for each record and place, however many of its detectors match there."""
        findings: dict[tuple[Record, str, int, int], Finding] = {}
        for detector, hits in results:
            if not hits:
                continue
            record = detector.record
            wording = FindingText(record)
            for path, rows in hits.items():
                # The document that a record was imported from quotes the mistake too.
                if not rows or self._scope.is_record(path) or path == record.text("source"):
                    continue
                prose = detector.strays_into_prose(path)
                for hit in map(Hit._make, rows):
                    if not any(self._refers_to(id, record, path) for id in hit.allowed):
                        findings.setdefault((record, path, hit.line, hit.column), wording.of(path, hit, prose))
        return list(findings.values())

    def _refers_to(self, id: str, record: Decision | Rule, path: str) -> bool:
        prefix, _, rest = id.partition("/")
        name = rest if prefix.lower() == record.kind else id
        return self._records.find(type(record), name, self._records.workspace_of(path)) is record


def allows_in(sources: Sources, path: str) -> list[Marker]:
    """Return the `@allow` markers of a file in any language. A file that the snapshot lacks has none."""
    if path not in sources.snapshot.files or path.endswith(BINARY):
        return []
    from governance.detectors.hits import FileScanner

    return FileScanner(path, source_or_nothing(sources.snapshot.read(path)).decode()).allows


def _added(before: list[Finding], after: list[Finding], *, old_text: str, new_text: str) -> list[Finding]:
    """Return the findings of `after` that have no equal in `before`.

    Those on unchanged lines are paired first, so that what is left is on a line that is new.
    """
    old_lines = old_text.split("\n")
    new_lines = new_text.split("\n")
    removed = in_order(before)
    added = in_order(after)
    for with_line in (True, False):
        old_keys = [_pairing_key(item, old_lines, with_line=with_line) for item in removed]
        new_keys = [_pairing_key(item, new_lines, with_line=with_line) for item in added]
        removed = _unpaired(removed, old_keys, Counter(new_keys))
        added = _unpaired(added, new_keys, Counter(old_keys))
    return added


def _pairing_key(item: Finding, lines: list[str], *, with_line: bool) -> object:
    line_text = one_line(lines[item.line - 1]) if with_line else None
    return item.code, item.subject, item.detail, line_text


def _unpaired(findings: list[Finding], keys: Iterable[object], others: Counter[object]) -> list[Finding]:
    left = []
    for item, key in zip(findings, keys, strict=True):
        others[key] -= 1
        if others[key] < 0:
            left.append(item)
    return left
