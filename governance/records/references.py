"""Checks what records say of each other."""

from collections.abc import Iterable, Iterator

from governance.findings import Finding, did_you_mean, finding
from governance.records.model import ROOT, Decision, Record, Story
from governance.records.records import Records

#: Looking for a near name reads every ID, so a flood of dangling references goes without.
_MAX_HINTS = 25

#: A record, its field, the name written there, and the kind that it should name.
_Dangling = tuple[Record, str, str, type[Record]]


def broken_references(records: Records) -> list[Finding]:
    dangling = [d for d in _dangling(records) if not records.maybe_broken(d[3], d[2], d[0].workspace)]
    found = [_report(records, each, hint=n < _MAX_HINTS) for n, each in enumerate(dangling)]
    return [*found, *_loops(records)]


def _dangling(records: Records) -> Iterator[_Dangling]:
    for scenario in records.scenarios:
        if scenario.story is None:
            yield scenario, "story", scenario.text("story"), Story
    for decision in records.decisions:
        for number, name in enumerate(decision.data.get("stories", ())):
            if not records.find(Story, name, decision.workspace):
                yield decision, f"stories/{number}", name, Story
        name = decision.data.get("superseded_by")
        if name and not records.successor(decision, name):
            yield decision, "superseded_by", name, Decision


def _report(records: Records, dangling: _Dangling, *, hint: bool) -> Finding:
    record, field, name, kind = dangling
    others: Iterable[Record] = records.stories if kind is Story else records.decisions
    help = ""
    if hint:
        near = {o.id if o.workspace in (record.workspace, ROOT) else o.full_id for o in others if o is not record}
        elsewhere = [full for full in sorted(near) if full.casefold().endswith(f":{name.casefold()}")]
        help = f"did you mean `{elsewhere[0]}`?" if elsewhere else did_you_mean(name, sorted(near))
    help = help or f"write that {kind.kind}, or name one that `gov list {kind.kind}` shows"
    message = f"no {kind.kind} is named `{name}`"
    return finding("broken-ref", record.place(field), record.full_id, message, help, detail=name)


def _loops(records: Records) -> Iterator[Finding]:
    """One finding for each loop of successors, at the member whose ID sorts first."""
    seen: set[Decision] = set()
    for start in records.decisions:
        if "superseded_by" not in start.data:
            continue
        trail: list[Decision] = []
        current: Decision | None = start
        while current and current not in seen:
            seen.add(current)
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
