"""Checks that decisions say what to avoid, and were compared with the earlier ones."""

import shlex
from collections.abc import Iterator

from governance.findings import Finding, finding
from governance.records.model import ROOT, Decision, Workspace
from governance.records.records import Records
from governance.repo.cache import Cache
from governance.util.words import words_of

#: The `detail` of a warning that two decisions may answer one question.
RIVALS = "rivals"


def missing_wrong_patterns(records: Records) -> Iterator[Finding]:
    """Yield a finding for each decision that does not say what to avoid. Imported and deprecated ones are exempt."""
    for decision in records.decisions:
        if _is_imported(decision) or decision.status == "deprecated":
            continue
        if any(any(pattern) for pattern in decision.wrong_patterns):
            continue
        yield finding(
            "no-wrong-pattern",
            place=decision.place(),
            subject=decision.full_id,
            message=f"decision `{decision.full_id}` does not say what to avoid",
            help="add a `wrong_pattern`: the approach that looks right, and why it is not",
        )


def unsearched_decisions(now: Records, base: Records, cache: Cache) -> Iterator[Finding]:
    """Yield a finding for each new decision that was not compared with the others, or that missed a close one."""
    new_decisions = list(_new_decisions(now, base))
    if not new_decisions:
        return
    # Imported here, since most commits add no decision and must not pay for the search engine.
    from governance.decisions.rivals import RivalFinder
    from governance.search.engine import Engine

    engine = Engine(cache)
    finders: dict[Workspace, RivalFinder] = {}
    for decision in new_decisions:
        remedy = f"run `gov decide --file {shlex.quote(decision.path)}`"
        had_others = any(other.workspace in (ROOT, decision.workspace) for other in base.decisions)
        if had_others and "searched" not in decision.data:
            yield finding(
                "unsearched-decision",
                place=decision.place(),
                subject=decision.full_id,
                message=f"decision `{decision.full_id}` was added without a search of the others",
                help=remedy,
            )
            continue
        if decision.workspace not in finders:
            finders[decision.workspace] = RivalFinder(engine, now, decision.workspace, base)
        matches = [match for match in finders[decision.workspace].rivals(decision) if match.close]
        rivals = [match.decision for match in matches if not _were_compared(decision, match.decision, now)]
        if rivals:
            names = ", ".join(f"`{rival.full_id}`" for rival in rivals)
            yield finding(
                "unsearched-decision",
                place=decision.place("searched"),
                subject=decision.full_id,
                message=f"decision `{decision.full_id}` may answer the same question as {names}",
                help=f"two branches may have decided it apart: {remedy}",
                doubtful=True,
                detail=RIVALS,
            )


def _is_imported(decision: Decision) -> bool:
    return bool(decision.data.get("source"))


def _new_decisions(now: Records, base: Records) -> Iterator[Decision]:
    """Yield the decisions made since the base. One that was imported, renamed, repaired or deprecated is not new."""
    added = []
    kept = []
    for decision in now.decisions:
        if base.find(Decision, decision.full_id):
            kept.append(decision)
        elif not _is_imported(decision):
            added.append(decision)
    if not added:
        return
    old_questions = {words_of(decision.text("question")) for decision in base.decisions}
    kept_questions = {words_of(decision.text("question")) for decision in kept}
    removed_questions = old_questions - kept_questions
    for decision in added:
        was_renamed = words_of(decision.text("question")) in removed_questions
        if was_renamed or decision.status == "deprecated":
            continue
        if not base.maybe_broken(Decision, decision.id, decision.workspace):
            yield decision


def _were_compared(one: Decision, other: Decision, records: Records) -> bool:
    """Return whether either of two decisions lists the other under `searched`."""

    def has_read(reader: Decision, read: Decision) -> bool:
        return any(records.find(Decision, id, reader.workspace) is read for id in reader.texts("searched"))

    return has_read(one, other) or has_read(other, one)
