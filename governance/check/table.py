"""The tables of checks. A new check is a module in its feature's package and an entry here."""

from collections.abc import Callable, Iterable, Iterator

from governance.check.records import record_findings
from governance.check.ways_out import ways_out
from governance.code.facts import MODULE
from governance.code.nodes import place_of
from governance.decisions import checks as decision_checks
from governance.detectors.detection import allows_in
from governance.finding_codes import CODES, LEVELS, OFF
from governance.findings import Finding, finding, in_order, with_severities
from governance.settings import STATE_FOLDER, Settings
from governance.tasks import checks as task_checks
from governance.trace import drift, exemptions, history, stories, unclaimed
from governance.trace.analysis import Analysis
from governance.trace.baseline import BASELINE_FILE, BaselineEntry, entries_for, pair_entries
from governance.trace.hollow_tests import hollow_tests
from governance.trace.required_changes import required_changes
from governance.trace.unparsed import unparsed
from governance.util.words import plural

_WRITTEN_BY_INIT = f"{STATE_FOLDER}/schemas/settings.json"
_WAYS_OUT = ("exemption-added", "decision-rewritten", "story-removed", "story-restamped", "test-changed")

Check = Callable[[Analysis], Iterable[Finding]]
BaseCheck = Callable[[Analysis, Analysis], Iterable[Finding]]


def _added_entries(now: Analysis, base: Analysis) -> Iterable[Finding]:
    """Return a warning for each new baseline entry, except in the commit that adopts gov."""
    old_files = base.state.snapshot.files
    snapshot = now.state.snapshot
    ran_init = _WRITTEN_BY_INIT in snapshot.files and _WRITTEN_BY_INIT not in old_files
    is_adopting = ran_init and BASELINE_FILE not in old_files
    if is_adopting or now.baseline is base.baseline:
        return ()
    already_excused = set(now.coverage_under(base.baseline).baselined)
    return exemptions.added_entries(now.baseline, base.baseline, snapshot, moved=already_excused)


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
    hollow_tests,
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
    ways_out,
    required_changes,
    lambda now, base: exemptions.added_markers(now.codebase, base.sources, now.detection.excusing_files(), allows_in),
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
        findings = in_order(_run_checks(CODE_CHECKS, now))
        entries = entries_for(findings)
        old_entries = [entry for entry in now.baseline.others if entry.code != unclaimed.CODE]
        pairs = pair_entries(old_entries, entries, now.state.snapshot.files)
        switched_off = {code for code, level in now.state.settings.severity.items() if level == OFF}

        #: The findings that no entry excuses.
        self.findings: list[Finding] = []
        #: The entries that would excuse those findings.
        self.missing: list[BaselineEntry] = []
        for position, entry in enumerate(entries):
            if position in pairs:
                continue
            self.findings.append(findings[position])
            if entry.code not in switched_off:
                self.missing.append(entry)

        #: The entries that are in use, as they would be written today.
        self.kept = [entries[position] for position in pairs]
        used_positions = set(pairs.values())
        #: The entries that excuse nothing any more.
        self.unused = [entry for position, entry in enumerate(old_entries) if position not in used_positions]

        surface_entries = [entry for entry in now.baseline.others if entry.code == unclaimed.CODE]
        in_use = set(unclaimed.entries_in_use(now.surfaces, surface_entries))
        self.kept += in_use
        self.unused += [entry for entry in surface_entries if entry not in in_use]


def snapshot_findings(now: Analysis) -> list[Finding]:
    """Return the findings that need no base, without those that the baseline excuses."""
    excused = Excused(now)
    return [*_run_checks(CHECKS, now), *excused.findings, *_unused_entries(now, excused)]


def _run_checks(checks: Iterable[Check], now: Analysis) -> Iterator[Finding]:
    for check in checks:
        yield from check(now)


def base_findings(now: Analysis, base: Analysis) -> list[Finding]:
    """Return the findings about what changed since the base, with their severities."""
    findings: list[Finding] = []
    for check in BASE_CHECKS:
        findings += check(now, base)
    return with_severities(findings, _severities(now.state.settings, base.state.settings))


def _severities(now: Settings, base: Settings) -> dict[str, str]:
    """Return today's severities. A way out keeps the base's if that is stricter, so no change silences its record."""
    severities = dict(now.severity)
    for code in _WAYS_OUT:
        levels = (settings.severity.get(code, CODES[code].level) for settings in (now, base))
        severities[code] = max(levels, key=LEVELS.index)
    return severities


def _unused_entries(now: Analysis, excused: Excused) -> Iterator[Finding]:
    """Yield one warning for all the baseline entries that are no longer needed.

    One is enough, because a single marker can free hundreds and a single command prunes them.
    """
    # An entry for support code is pruned silently: an upgrade that learns a framework should draw no warning.
    support = set(now.codebase.surfaces.support.values())
    unused_drift = now.baseline.drift.keys() - now.coverage.baselined.values() - support
    places = []
    for name in (*unused_drift, *now.copies.unused):
        path, symbol = place_of(name)
        if symbol != MODULE:
            places.append((path, symbol))
    places += [(entry.path, entry.subject) for entry in excused.unused]
    if not places:
        return
    path, subject = min(places)
    count = plural(len(places), "baseline entry is", "baseline entries are")
    lead_in = ", such as" if len(places) > 1 else ":"
    message = f"{count} no longer needed{lead_in} `{subject}` in {path}"
    yield finding("baseline-unused", (BASELINE_FILE, 1, 1), subject, message, "run `gov baseline` to prune it")
