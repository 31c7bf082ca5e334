"""Checks what records say of each other."""

from collections.abc import Iterator
from typing import NamedTuple

from governance.findings import Finding, did_you_mean, finding
from governance.records.model import ROOT, Decision, Record, Story
from governance.records.records import Records

#: Looking for a near name reads every ID, so a flood of dangling references goes without.
_MAX_HINTS = 25


class _Reference(NamedTuple):
    record: Record
    field: str
    name: str
    #: The kind of record that it should name.
    kind: type[Record]


def broken_references(records: Records) -> list[Finding]:
    findings: list[Finding] = []
    for reference in _dangling(records):
        if not records.maybe_broken(reference.kind, reference.name, reference.record.workspace):
            findings.append(_report(records, reference, hint=len(findings) < _MAX_HINTS))
    return [*findings, *_loops(records)]


def _dangling(records: Records) -> Iterator[_Reference]:
    for scenario in records.scenarios:
        if scenario.story is None:
            yield _Reference(scenario, field="story", name=scenario.text("story"), kind=Story)
    for decision in records.decisions:
        for number, name in enumerate(decision.data.get("stories", ())):
            if not records.find(Story, name, decision.workspace):
                yield _Reference(decision, field=f"stories/{number}", name=name, kind=Story)
        name = decision.data.get("superseded_by")
        if name and not records.successor(decision, name):
            yield _Reference(decision, field="superseded_by", name=name, kind=Decision)


def _report(records: Records, reference: _Reference, *, hint: bool) -> Finding:
    record, name, kind = reference.record, reference.name, reference.kind.kind
    help = f"write that {kind}, or name one that `gov list {kind}` shows"
    if hint:
        help = _hint(records, reference) or help
    message = f"no {kind} is named `{name}`"
    return finding("broken-ref", record.place(reference.field), record.full_id, message, help, detail=name)


def _hint(records: Records, reference: _Reference) -> str:
    """Suggest the same ID in another workspace, or else a similar one."""
    record = reference.record
    names = set()
    for other in records.of_kind(reference.kind):
        if other is not record:
            names.add(other.id if other.workspace in (record.workspace, ROOT) else other.full_id)
    candidates = sorted(names)
    for candidate in candidates:
        if candidate.casefold().endswith(f":{reference.name.casefold()}"):
            return f"did you mean `{candidate}`?"
    return did_you_mean(reference.name, candidates)


def _loops(records: Records) -> Iterator[Finding]:
    """Yield one finding for each loop of successors, at the member whose ID sorts first."""
    visited: set[Decision] = set()
    for start in records.decisions:
        if "superseded_by" not in start.data:
            continue
        trail: list[Decision] = []
        current: Decision | None = start
        while current and current not in visited:
            visited.add(current)
            trail.append(current)
            name = current.text("superseded_by")
            current = records.successor(current, name) if name else None
        if current and current in trail:
            loop = trail[trail.index(current) :]
            first = min(loop, key=lambda decision: decision.full_id)
            turn = loop.index(first)
            names = " -> ".join(decision.full_id for decision in (*loop[turn:], *loop[:turn], first))
            help = "remove `superseded_by` from the decision that stands, and make it active"
            message = f"`superseded_by` goes round in a loop: {names}"
            yield finding("broken-ref", first.place("superseded_by"), first.full_id, message, help)
