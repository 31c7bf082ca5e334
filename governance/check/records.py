"""`gov check`: the record checks alone."""

from collections.abc import Callable, Iterable

from governance.code.sources import Sources
from governance.code.surfaces.checks import framework_findings
from governance.context.checks import dead_paths, duplicate_rules, unknown_steps
from governance.decisions.checks import missing_wrong_patterns
from governance.detectors.detection import Detection
from governance.findings import Finding, in_order, with_severities
from governance.session.state import State
from governance.tasks.checks import task_records
from governance.trace.stamps import stale

#: The checks that need no code. `gov trace` runs them too.
RECORD_CHECKS: tuple[Callable[[State], Iterable[Finding]], ...] = (
    lambda state: state.records.findings,
    lambda state: missing_wrong_patterns(state.records),
    lambda state: duplicate_rules(state.records),
    lambda state: unknown_steps(state.records, state.steps),
    lambda state: stale(state.records),
    lambda state: dead_paths(state.records, state.snapshot, state.cache),
    task_records,
    lambda state: framework_findings(state.snapshot, state.cache),
)


def record_findings(state: State) -> list[Finding]:
    return [item for each in RECORD_CHECKS for item in each(state)]


def check(state: State) -> list[Finding]:
    # `gov trace` tries the detectors through its analysis, which goes on to run them.
    detection = Detection(state.records, Sources(state.snapshot, state.settings, state.cache))
    findings = [*record_findings(state), *detection.dead_detectors()]
    return in_order(with_severities(findings, state.settings.severity))
