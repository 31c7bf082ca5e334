"""The table of checks. A new check is one module in its job and one entry here."""

from collections.abc import Callable, Iterable, Iterator

from governance.check.records import record_findings
from governance.code.facts import MODULE
from governance.code.nodes import place_of
from governance.decisions import checks as decision_checks
from governance.detectors.detection import allows_in
from governance.finding_codes import OFF
from governance.findings import Finding, finding, in_order
from governance.settings import STATE_FOLDER
from governance.tasks import checks as task_checks
from governance.trace import drift, exemptions, history, stories, unclaimed
from governance.trace.analysis import Analysis
from governance.trace.baseline import BASELINE_FILE, BaselineEntry, entries_for, pair_entries
from governance.trace.unparsed import unparsed
from governance.util.words import plural

_WRITTEN_BY_INIT = f"{STATE_FOLDER}/schemas/settings.json"

Check = Callable[[Analysis], Iterable[Finding]]
BaseCheck = Callable[[Analysis, Analysis], Iterable[Finding]]


def _added_entries(now: Analysis, base: Analysis) -> Iterable[Finding]:
    was, snapshot = base.state.snapshot.files, now.state.snapshot
    adopting = _WRITTEN_BY_INIT in snapshot.files and _WRITTEN_BY_INIT not in was and BASELINE_FILE not in was
    if adopting or now.baseline is base.baseline:
        return ()
    under_old_entries = Analysis(now.state, now.tip)
    under_old_entries.codebase, under_old_entries.links = now.codebase, now.links
    under_old_entries.baseline = base.baseline
    return exemptions.added_entries(now.baseline, base.baseline, snapshot, set(under_old_entries.coverage.baselined))


def new_surfaces(now: Analysis, base: Analysis) -> unclaimed.NewSurfaces:
    return unclaimed.NewSurfaces(now.surfaces, base.sources, lambda: base.codebase)


def _new_code(now: Analysis, base: Analysis) -> Iterator[Finding]:
    new = new_surfaces(now, base)
    yield from unclaimed.unclaimed(now.surfaces, new.reportable(now.baseline, base.baseline))
    yield from drift.new_doubts(now.codebase, now.links, now.coverage, base.sources, new.entrances)


#: Checks of one snapshot. Drift and copies consult the baseline themselves: it changes what they must work out.
CHECKS: tuple[Check, ...] = (
    lambda now: record_findings(now.state),
    lambda now: now.baseline.findings(),
    lambda now: now.detection.dead_detectors(),
    lambda now: now.detection.slow_detectors(),
    lambda now: stories.gaps(now.state.records, now.links, task_checks.awaiting_code(now.state), now.sources),
    lambda now: stories.untested(now.state.records, now.links),
    lambda now: drift.drift(now.codebase, now.links, now.surfaces),
    lambda now: drift.retired_in_use(now.codebase, now.links, now.surfaces),
    lambda now: now.copies.findings(),
    task_checks.locks,
)

#: Checks of one snapshot's code, whose findings the baseline may excuse.
CODE_CHECKS: tuple[Check, ...] = (
    lambda now: now.links.findings,
    lambda now: unparsed(now.codebase),
    lambda now: now.detection.violations(),
)

#: Checks of what changed since the base.
BASE_CHECKS: tuple[BaseCheck, ...] = (
    _new_code,
    lambda now, base: history.deleted_decisions(now.state.records, base.state.records),
    lambda now, base: history.lifecycle(now.state.records, base.state.records),
    lambda now, base: history.rewritten_decisions(now.state.records, base.state.records),
    lambda now, base: exemptions.added_markers(now.codebase, base.sources, now.detection.excusing_files(), allows_in),
    lambda now, base: exemptions.wider_paths(now.state.records, base.state.records, now.state.snapshot),
    lambda now, base: exemptions.looser_settings(now.state.settings, base.state.settings),
    lambda now, base: exemptions.changed_frameworks(now.frameworks, base.state.snapshot, base.state.cache),
    _added_entries,
    task_checks.lock_edits,
    lambda now, _: task_checks.scope(now),
    lambda now, base: decision_checks.unsearched_decisions(now.state.records, base.state.records, now.state.cache),
)


class Excused:
    """The code findings, split by whether the baseline has an entry for them."""

    def __init__(self, now: Analysis) -> None:
        findings = in_order(item for check in CODE_CHECKS for item in check(now))
        entries = entries_for(findings)
        old = [entry for entry in now.baseline.others if entry.code != unclaimed.CODE]
        pairs = pair_entries(old, entries, now.state.snapshot.files)
        self.findings = [item for position, item in enumerate(findings) if position not in pairs]
        #: The entries that are in use, as they would be written today, and those that the findings lack.
        self.kept = [entries[position] for position in pairs]
        off = {code for code, level in now.state.settings.severity.items() if level == OFF}
        self.missing = [e for position, e in enumerate(entries) if position not in pairs and e.code not in off]
        self.unused: list[BaselineEntry] = [old[p] for p in sorted(set(range(len(old))) - set(pairs.values()))]
        surfaces = [entry for entry in now.baseline.others if entry.code == unclaimed.CODE]
        in_use = unclaimed.entries_in_use(now.surfaces, surfaces)
        self.kept += in_use
        self.unused += [entry for entry in surfaces if entry not in in_use]


def snapshot_findings(now: Analysis) -> list[Finding]:
    excused = Excused(now)
    return [
        *(item for check in CHECKS for item in check(now)),
        *excused.findings,
        *_unused_entries(now, excused),
    ]


def base_findings(now: Analysis, base: Analysis) -> list[Finding]:
    return [item for check in BASE_CHECKS for item in check(now, base)]


def _unused_entries(now: Analysis, excused: Excused) -> Iterator[Finding]:
    """One warning for all of them: a single marker can free hundreds, and a single command prunes them."""
    # An entry for support code is pruned without a word: an upgrade that learns a framework should draw no warning.
    idle = now.baseline.drift.keys() - now.coverage.baselined.values() - set(now.codebase.surfaces.support.values())
    places = [place for place in map(place_of, (*idle, *now.copies.unused)) if place[1] != MODULE]
    if places := places + [(entry.path, entry.subject) for entry in excused.unused]:
        path, subject = min(places)
        count = plural(len(places), "baseline entry is", "baseline entries are")
        message = f"{count} no longer needed{', such as' if len(places) > 1 else ':'} `{subject}` in {path}"
        yield finding("baseline-unused", (BASELINE_FILE, 1, 1), subject, message, "run `gov baseline` to prune it")
