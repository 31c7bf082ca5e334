"""`gov check`: the record checks alone."""

from collections.abc import Callable, Iterable

from governance.code.sources import Sources
from governance.code.surfaces.checks import framework_findings
from governance.context.checks import dead_paths, duplicate_rules, unknown_steps
from governance.decisions.checks import missing_wrong_patterns
from governance.detectors.detection import Detection
from governance.finding_codes import REPAIRED_YAML
from governance.findings import Finding, in_order, with_severities
from governance.records.source_changes import source_changes
from governance.session.state import Session, State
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
    lambda state: source_changes(state.records, state.snapshot, state.cache),
    task_records,
    lambda state: framework_findings(state.snapshot, state.cache),
)


def record_findings(state: State) -> list[Finding]:
    findings: list[Finding] = []
    for record_check in RECORD_CHECKS:
        findings += record_check(state)
    return findings


def fix_syntax(session: Session) -> list[str]:
    """Rewrite the files that draw `repaired-yaml` as valid YAML, all of them or none, and return their paths."""
    from governance.repo.files import read_file, write_files, write_lock
    from governance.yamlio.edit import with_valid_syntax

    with write_lock(session.repository):
        state = session.work_tree()
        findings = with_severities(state.records.findings, state.settings.severity)
        paths = [finding.path for finding in findings if finding.code == REPAIRED_YAML]
        contents = {}
        for path in paths:
            content = read_file(session.repository, path)
            # A sparse checkout may have left the file out.
            if content is not None:
                contents[path] = with_valid_syntax(path, content)
        write_files(session.repository, contents)
    return list(contents)


def check(state: State) -> list[Finding]:
    # `gov trace` tries the detectors through its analysis, which goes on to run them.
    detection = Detection(state.records, Sources(state.snapshot, state.settings, state.cache))
    findings = [*record_findings(state), *detection.dead_detectors()]
    return in_order(with_severities(findings, state.settings.severity))
