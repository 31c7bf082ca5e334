"""The findings that a branch introduced."""

from collections import Counter
from collections.abc import Hashable

from governance.check.table import base_findings, snapshot_findings
from governance.check.unfetched import against_unfetched_base
from governance.finding_codes import ERROR
from governance.findings import Finding, in_order, with_severities
from governance.trace.analysis import Analysis
from governance.trace.changed_files import ChangedFiles

#: It follows from claiming or deleting old code, and asks nothing of a reviewer.
_HOUSEKEEPING = "baseline-unused"


def introduced(now: Analysis, base: Analysis, files: ChangedFiles) -> list[Finding]:
    """Return the findings about the change, and those of today that the base does not have. Errors come first."""
    old = Counter(_identity(item, item.path) for item in _graded(base))
    findings = against_unfetched_base(base_findings(now, base), now, base)
    for item in _graded(now):
        identity = _identity(item, files.origin(item.path))
        if old[identity]:
            old[identity] -= 1
        elif item.code != _HOUSEKEEPING:
            findings.append(item)
    return sorted(in_order(findings), key=lambda item: item.severity != ERROR)


def _graded(analysis: Analysis) -> list[Finding]:
    return in_order(with_severities(snapshot_findings(analysis), analysis.state.settings.severity))


def _identity(item: Finding, old_path: str | None) -> Hashable:
    """Return what a finding keeps when its lines or its file move."""
    return item.code, item.severity, old_path, item.subject, item.message if item.code == "invalid" else item.detail
