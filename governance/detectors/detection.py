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
from governance.detectors.scan import MAX_TIMEOUTS, HitsByFile, Scan, timeouts
from governance.detectors.scope import BINARY, ScanScope
from governance.detectors.wording import BACKTRACKING_HELP, FindingText, dead
from governance.findings import Finding, in_order, with_severities
from governance.records.model import Decision, Record, Rule
from governance.records.records import Records
from governance.util.words import one_line


class Detection:
    def __init__(self, records: Records, sources: Sources) -> None:
        self._records, self._sources = records, sources
        self._detectors = detectors_of(records)
        self._scope = ScanScope(records, sources)

    def dead_detectors(self) -> Iterator[Finding]:
        """Those that fail their examples or cannot run. No code is read."""
        for detector in self._detectors:
            if fault := self._plans[detector.key].fault:
                field, cause, help = fault
                yield dead(detector, field, cause, f"{help}\nuntil then it checks no code")

    # @story detector-time-limit
    def slow_detectors(self) -> Iterator[Finding]:
        """Only a warning, because a quicker machine might have finished."""
        for detector in self._working:
            if paths := timeouts(self._found[detector.scan_key]):
                effect = "checks no code" if len(paths) >= MAX_TIMEOUTS else "checks only other files"
                cause = f"ran out of time on {', '.join(paths[:MAX_TIMEOUTS])}, so it {effect}"
                yield dead(detector, "", cause, BACKTRACKING_HELP, doubtful=True)

    # @story detectors
    def violations(self) -> list[Finding]:
        results = ((detector, self._found[detector.scan_key]) for detector in self._working)
        return self._findings((d, found) for d, found in results if len(timeouts(found)) < MAX_TIMEOUTS)

    def excusing_files(self) -> set[str]:
        """Files that the trace does not read, in which an `@allow` covers a match."""
        results = (item for found in self._found.values() for item in found.items()) if self._working else ()
        return {p for p, rows in results if rows and any(Hit._make(r).allowed for r in rows) and not language_of(p)}

    # @story detect-before-edit
    def added_by_edit(self, path: str, old: str, new: str) -> list[Finding]:
        """The findings that a file's new text has and its old text lacks. The file need not exist."""
        extension = extension_of(path)
        detectors = [detector for detector in self._working if detector.applies_to(path, extension)]
        if not detectors or not self._scope.is_checked(path):
            return []
        from governance.detectors.hits import FileScanner
        from governance.detectors.matching import DetectorMatcher

        texts = [source_or_nothing(text.encode(errors="replace")).decode() for text in (old, new)]
        old_file, new_file = (FileScanner(path, text) for text in texts)
        before: list[tuple[Detector, HitsByFile]] = []
        after: list[tuple[Detector, HitsByFile]] = []
        for detector in detectors:
            matcher = DetectorMatcher(detector, self._plans[detector.key])
            if (hits := new_file.hits(matcher)) and (earlier := old_file.hits(matcher)) is not None:
                before.append((detector, {path: earlier}))
                after.append((detector, {path: hits}))
        added = _added(self._findings(before), self._findings(after), *(text.split("\n") for text in texts))
        return with_severities(added, self._sources.settings.severity)

    @cached_property
    def _plans(self) -> dict[str, DetectorPlan]:
        cache, detectors = self._sources.cache, {detector.key: detector for detector in self._detectors}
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
        """One for each record and place, however many of its detectors match there."""
        findings: dict[tuple[Record, str, int, int], Finding] = {}
        for detector, found in results:
            if not found:
                continue
            record, wording = detector.record, FindingText(detector.record)
            for path, rows in found.items():
                # The document that a record was imported from quotes the mistake too.
                if self._scope.is_record(path) or path == record.text("source"):
                    continue
                prose = detector.strays_into_prose(path)
                for hit in map(Hit._make, rows or ()):
                    if not any(self._names(id, record, path) for id in hit.allowed):
                        key, item = (record, path, hit.line, hit.column), wording.of(path, hit, prose)
                        findings.setdefault(key, item)
        return list(findings.values())

    def _names(self, id: str, record: Decision | Rule, path: str) -> bool:
        prefix, _, rest = id.partition("/")
        name = rest if prefix.lower() == record.kind else id
        return self._records.find(type(record), name, self._records.workspace_of(path)) is record


def allows_in(sources: Sources, path: str) -> list[Marker]:
    """The `@allow` markers of a file in any language. None if the snapshot lacks it."""
    if path not in sources.snapshot.files or path.endswith(BINARY):
        return []
    from governance.detectors.hits import FileScanner

    return FileScanner(path, source_or_nothing(sources.snapshot.read(path)).decode()).allows


def _added(before: list[Finding], after: list[Finding], old: list[str], new: list[str]) -> list[Finding]:
    """Equal matches pair off, those on unchanged lines first, so that what is left is on a line that is new."""
    left, added = in_order(before), in_order(after)
    for by_line in (True, False):
        was, now = (
            [(f.code, f.subject, f.detail, by_line and one_line(lines[f.line - 1])) for f in findings]
            for findings, lines in ((left, old), (added, new))
        )
        left, added = _unpaired(left, was, Counter(now)), _unpaired(added, now, Counter(was))
    return added


def _unpaired(findings: list[Finding], keys: Iterable[object], others: Counter[object]) -> list[Finding]:
    left = []
    for item, key in zip(findings, keys, strict=True):
        others[key] -= 1
        if others[key] < 0:
            left.append(item)
    return left
