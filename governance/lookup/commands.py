"""`gov show`, `gov list` and `gov schema`."""

from collections.abc import Iterable, Sequence

from governance.errors import Refused, UsageError
from governance.findings import did_you_mean, nearest_or_all
from governance.lookup.model import Listing, Shown, status_of
from governance.records.kinds import SCHEMA_KINDS, file_kind, schema_of
from governance.records.model import ROOT, Decision, Goal, Lesson, Record, Rule, Scenario, Story, Workspace
from governance.records.records import Records
from governance.session.state import Session
from governance.yamlio.schema import Schema

_PLURALS: dict[str, type[Record]] = {
    "goals": Goal,
    "stories": Story,
    "scenarios": Scenario,
    "decisions": Decision,
    "rules": Rule,
    "lessons": Lesson,
}
_KINDS = _PLURALS | {kind.kind: kind for kind in _PLURALS.values()}
_KINDS["spec"] = _KINDS["specs"] = Goal
_STATUSES: dict[type[Record], tuple[str, ...]] = {
    Story: ("planned", "active", "done", "retired"),
    Decision: ("proposed", "active", "rejected", "deprecated"),
}


def show(session: Session, id: str, workspace_name: str | None = None) -> Shown:
    records = session.work_tree().records
    record = resolve(records, id, session.workspace(records, workspace_name))
    related: dict[str, Sequence[Record]] = {}
    if isinstance(record, Goal):
        home = record.path, record.document
        related["stories"] = [story for story in records.stories if (story.path, story.document) == home]
    elif isinstance(record, Story):
        related["scenarios"] = records.scenarios_of(record)
        related["decisions"] = [
            decision
            for decision in records.decisions
            if any(records.find(Story, name, decision.workspace) is record for name in decision.texts("stories"))
        ]
    elif isinstance(record, Decision):
        related["successors"] = records.successors(record) if record.status == "deprecated" else []
        related["supersedes"] = [
            other for other in records.decisions if records.successor(other, other.text("superseded_by")) is record
        ]
    return Shown(record, related)


def resolve(records: Records, typed: str, workspace: Workspace) -> Record:
    """Return the one record that `ID`, `KIND/ID` or `STORY/SCENARIO` names."""
    prefix, _, rest = typed.strip().partition("/")
    named = _KINDS.get(prefix.casefold()) if rest else None
    readings = [(named, rest)] if named else []
    readings += [(kind, typed.strip()) for kind in _PLURALS.values()]
    found = [record for kind, id in readings for record in _find(records, kind, id, workspace)]
    # A goal often shares its file's name with its one story, and then the story is meant.
    found = [record for record in found if not isinstance(record, Goal)] or found
    if len(found) == 1 or (named and found and all(isinstance(record, Goal) for record in found)):
        return found[0]
    if found:
        names = [f"`{record.kind}/{record.full_id}` ({record.path})" for record in found]
        raise Refused(f"`{typed}` names more than one record", f"say which: {', '.join(names)}")
    if any(records.maybe_broken(kind, id, workspace) for kind, id in readings):
        raise Refused(f"`{typed}` may be in a record that is not valid", "run `gov check` to see why")
    if named:
        raise Refused(f"no {named.kind} is named `{rest}`", _suggestion(records, [named], rest, workspace))
    raise Refused(f"no record is named `{typed}`", _suggestion(records, _PLURALS.values(), typed, workspace))


def _suggestion(records: Records, kinds: Iterable[type[Record]], id: str, workspace: Workspace) -> str:
    """Return the help for an unknown ID: the same ID in another workspace, or else a similar one."""
    elsewhere = set()
    names = []
    for kind in kinds:
        for record in records.of_kind(kind):
            if record.id.casefold() == id.casefold():
                elsewhere.add(f"`{record.full_id}`")
            names.append(record.id if record.workspace in (workspace, ROOT) else record.full_id)
    if elsewhere:
        return f"did you mean {' or '.join(sorted(elsewhere))}?"
    return did_you_mean(id, names) or "`gov list KIND` shows the IDs"


def list_records(
    session: Session, kind_name: str, status: str | None = None, workspace_name: str | None = None
) -> Listing:
    """List the records of one kind.

    In a workspace, these are its own and the root's. At the root they are all, unless the root is asked for by name.
    """
    kind = _KINDS.get(kind_name.casefold())
    if kind is None:
        raise _unknown("kind of record", kind_name, list(_PLURALS))
    records = session.work_tree().records
    workspace = session.workspace(records, workspace_name)
    listed = list(records.of_kind(kind))
    if workspace != ROOT or workspace_name is not None:
        listed = [record for record in listed if record.workspace in (workspace, ROOT)]
    if status is not None:
        statuses = _STATUSES.get(Story if kind is Scenario else kind)
        if not statuses:
            raise UsageError(f"a {kind.kind} has no status", "leave `--status` out")
        if status.casefold() not in statuses:
            raise _unknown(f"{kind.kind} status", status, statuses)
        listed = [record for record in listed if status_of(record) == status.casefold()]
    plural = next(name for name, each in _PLURALS.items() if each is kind)
    return Listing(kind.kind, plural, listed, sorted(records.broken_files))


def schema(kind_name: str) -> Schema:
    name = kind_name.casefold()
    if name in ("settings", "gov.yaml", "gov", "config"):
        return schema_of("settings")
    if name in SCHEMA_KINDS:
        return schema_of(name)
    if name not in _KINDS:
        raise _unknown("schema", kind_name, SCHEMA_KINDS)
    return schema_of(file_kind(_KINDS[name].kind))


def _find(records: Records, kind: type[Record], id: str, workspace: Workspace) -> list[Record]:
    if kind is not Goal:
        record = records.find(kind, id, workspace)
        return [record] if record else []
    for name in (f"{workspace.name}:{id}", id):
        if goals := [goal for goal in records.goals if goal.full_id.casefold() == name.casefold()]:
            return list(goals)
    return []


def _unknown(what: str, typed: str, choices: Sequence[str]) -> UsageError:
    return UsageError(f"unknown {what} `{typed}`", nearest_or_all(typed, choices))
