"""The result of `gov check`."""

from collections.abc import Sequence
from typing import Any

from governance.finding_codes import ERROR
from governance.findings import Finding
from governance.records.records import Records
from governance.trace.render.findings import finding_json, findings_text, tally
from governance.util.words import plural


def check_json(records: Records, findings: Sequence[Finding]) -> dict[str, Any]:
    errors = sum(finding.severity == ERROR for finding in findings)
    summary = {many: count for count, _, many in _counts(records)}
    summary |= {"errors": errors, "warnings": len(findings) - errors}
    return {"summary": summary, "findings": [finding_json(finding) for finding in findings]}


def check_text(records: Records, findings: Sequence[Finding], *, everything: bool = False) -> list[str]:
    counted = ", ".join(plural(count, one, many) for count, one, many in _counts(records) if count) or "no records"
    return [*findings_text(findings, everything=everything), f"{counted}: {tally(findings)}"]


def _counts(records: Records) -> list[tuple[int, str, str]]:
    return [
        (len(records.goals), "goal", "goals"),
        (len(records.stories), "story", "stories"),
        (len(records.scenarios), "scenario", "scenarios"),
        (len(records.decisions), "decision", "decisions"),
        (len(records.rules), "rule", "rules"),
        (len(records.lessons), "lesson", "lessons"),
    ]
