"""Findings as plain data for the page's scripts, each joined to the record that it is about."""

from collections.abc import Sequence

from governance.findings import Finding
from governance.page.records import Data
from governance.records.model import Decision, Record, Rule, Scenario, Story
from governance.records.records import Records
from governance.trace.render.findings import finding_json

#: The kinds of record that a finding's subject may name, where the finding is not in that record's file.
_SUBJECTS: dict[str, tuple[type[Record], ...]] = {
    "failing": (Scenario, Story),
    "hollow-test": (Scenario,),
    "test-changed": (Scenario, Story),
    "wrong-pattern": (Decision,),
    "rule-violation": (Rule,),
    "out-of-scope": (Story,),
}


def findings_data(findings: Sequence[Finding], records: Records) -> list[Data]:
    """Return the findings, each with the kind and ID of the record that it is about, if there is one."""
    every = (*records.stories, *records.scenarios, *records.decisions, *records.rules, *records.lessons)
    by_path_and_id = {(record.path, id): record for record in every for id in (record.id, record.full_id)}

    def about(finding: Finding) -> Data:
        candidates = [records.find(kind, finding.subject) for kind in _SUBJECTS.get(finding.code, ())]
        candidates.append(by_path_and_id.get((finding.path, finding.subject)))
        record = next(filter(None, candidates), None)
        return {"about": [record.kind, record.full_id]} if record else {}

    return [finding_json(finding) | about(finding) for finding in findings]
