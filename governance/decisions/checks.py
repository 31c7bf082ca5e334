"""Checks that keep the decisions worth searching."""

import shlex
from collections.abc import Iterator

from governance.findings import Finding, finding
from governance.records.model import ROOT, Decision
from governance.records.records import Records
from governance.repo.cache import Cache
from governance.util.words import words_of

#: The `detail` of a warning that two decisions may answer one question.
RIVALS = "rivals"


def missing_wrong_patterns(records: Records) -> Iterator[Finding]:
    for decision in records.decisions:
        data = decision.data
        if not data.get("source") and decision.status != "deprecated" and not any(map(any, decision.wrong_patterns)):
            message = f"decision `{decision.full_id}` does not say what to avoid"
            help = "add a `wrong_pattern`: the approach that looks right, and why it is not"
            yield finding("no-wrong-pattern", decision.place(), decision.full_id, message, help)


def unsearched_decisions(now: Records, base: Records, cache: Cache) -> Iterator[Finding]:
    added = [d for d in now.decisions if not base.find(Decision, d.full_id) and not d.data.get("source")]
    questions = {words_of(decision.text("question")) for decision in base.decisions} if added else set()
    kept = {words_of(d.text("question")) for d in now.decisions if base.find(Decision, d.full_id)} if added else set()
    for decision in added:
        renamed = words_of(decision.text("question")) in questions - kept
        if renamed or decision.status == "deprecated" or base.maybe_broken(Decision, decision.id, decision.workspace):
            continue
        cure = f"run `gov decide --file {shlex.quote(decision.path)}`"
        if "searched" not in decision.data and any(d.workspace in (ROOT, decision.workspace) for d in base.decisions):
            message = f"decision `{decision.full_id}` was added without a search of the others"
            yield finding("unsearched-decision", decision.place(), decision.full_id, message, cure)
        elif rivals := _unread_rivals(decision, now, cache):
            message = f"decision `{decision.full_id}` may answer the same question as {', '.join(rivals)}"
            help = f"two branches may have decided it apart: {cure}"
            place = decision.place("searched")
            yield finding("unsearched-decision", place, decision.full_id, message, help, doubtful=True, detail=RIVALS)


def _unread_rivals(decision: Decision, records: Records, cache: Cache) -> list[str]:
    from governance.decisions.related import queries_for, related
    from governance.search.engine import Engine

    def has_read(reader: Decision, other: Decision) -> bool:
        return any(records.find(Decision, id, reader.workspace) is other for id in reader.texts("searched"))

    queries = queries_for(decision.text("question"), decision.text("recommendation"))
    results = related(Engine(cache), records, decision.workspace, queries, 5, decision).results
    close = (result.decision for result in results if result.close)
    return [f"`{other.full_id}`" for other in close if not has_read(decision, other) and not has_read(other, decision)]
