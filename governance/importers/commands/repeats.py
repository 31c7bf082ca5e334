# @story import-rules import-lessons

"""Finds imported rules and lessons that a record says already, so that none is recorded twice."""

from collections.abc import Sequence

from governance.importers.commands.plan import Plan
from governance.importers.model import DraftRecord
from governance.importers.pieces import fingerprint
from governance.records.model import ROOT, Record, Rule, Workspace
from governance.records.records import Records


class Twins:
    """The records that a workspace sees, by what they say and by what they said when they were imported."""

    def __init__(self, records: Records, workspace: Workspace) -> None:
        visible = [record for record in (*records.lessons, *records.rules) if record.workspace in (workspace, ROOT)]
        self._by_key = {record.text("source").rpartition("#")[2]: record for record in visible}
        self._by_key |= {fingerprint(record.text("text")): record for record in visible}

    def of(self, draft: DraftRecord) -> Record | None:
        if not draft.origins:
            return None
        return self._by_key.get(fingerprint(draft.data["text"])) or self._by_key.get(draft.source.rpartition("#")[2])


def shortfall(record: Record, draft: DraftRecord, workspace: Workspace) -> str | None:
    """Return the change that a record needs to stand for a rule.

    Return None if it needs none, or if it was imported from exactly that place.
    """
    if record.text("source") == draft.source and len(draft.origins) == 1:
        return None
    if not isinstance(record, Rule):
        return f"run `gov lesson promote {record.full_id}`"
    wanted = draft.data.get("paths", [])
    missing = [path for path in wanted if record.workspace != workspace or path not in record.paths]
    if record.paths and (missing or not wanted):
        return f"add {', '.join(missing)} to its `paths`" if wanted else "remove its `paths`"
    if record.texts("steps"):
        return "remove its `steps`"
    if draft.data["kind"] == "rule" and record.strength != "rule":
        return "give it `kind: rule`"
    return None


def add_repeats(plan: Plan, record: Record, days: Sequence[str]) -> list[str]:
    """Give a record the days that it lacks, and return those."""
    new = sorted(set(days) - {"", record.text("date"), *record.texts("repeats")})
    if new:
        plan.append(record, "repeats", list(new))
    return new


def rebase(draft: DraftRecord, workspace: Workspace) -> None:
    """Make a rule's globs, which start at the repository, start at its workspace."""
    if not workspace.folder or draft.kind != "rule" or "paths" not in draft.data:
        return
    paths = []
    for path in draft.data.pop("paths"):
        sign = "!" if path.startswith("!") else ""
        inner = path.removeprefix(sign).removeprefix(f"{workspace.folder}/")
        if "/" not in inner.rstrip("/") and inner != "**":
            inner = f"/{inner}"
        paths.append(sign + inner)
    if paths != ["**"]:
        draft.data["paths"] = paths
