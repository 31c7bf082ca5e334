"""`gov why`: what a piece of code is for, and what binds it."""

import re

from governance.app.analysis import Analysis
from governance.app.session import Session
from governance.app.trace import analyse
from governance.artifacts.model import Decision, Record, Story
from governance.artifacts.records import Records
from governance.code.facts import TYPE, Definition
from governance.code.marking import find_definition
from governance.code.surfaces.linked import Entrance
from governance.errors import UsageError
from governance.findings import did_you_mean
from governance.repo.snapshot import Snapshot
from governance.trace.why import Why, explain


def split_target(session: Session, snapshot: Snapshot, target: str) -> tuple[str, str]:
    """PATH, PATH:LINE or PATH:SYMBOL, as a path from the root and what follows it."""
    for typed, _, where in ((target, "", ""), re.sub(r"(:\d+):\d+:?$", r"\1", target).rpartition(":")):
        path = session.repository.relative(typed.rstrip(":")) if typed else ""
        if path in snapshot.files:
            return path, where
    typed = session.repository.relative(target.rpartition(":")[0].rstrip(":") or target)
    name = typed.rpartition("/")[2]
    hint = did_you_mean(typed, [path for path in snapshot.files if path.endswith(name) or path[:-3] == typed[:-3]])
    raise UsageError(f"the repository has no file `{typed}`", hint or "give one file that git does not ignore")


def why(session: Session, target: str) -> Why:
    now = analyse(session)
    path, where = split_target(session, now.state.snapshot, target)
    explanations = [explain(now.links, now.surfaces, path, subject) for subject in _chosen(now, path, where)]
    served = {reason.record for item in explanations for reason in item.reasons if reason.record}
    records = now.state.records
    decisions = [d for d in records.decisions if d.living and (d in served or _binds(d, path, served, records))]
    return Why(path, explanations, decisions, [rule for rule in records.rules if rule.applies_to(path)])


def _chosen(now: Analysis, path: str, where: str) -> list[Definition | Entrance | None]:
    facts = now.sources.facts(path)
    if where.isdigit() and (entrance := now.surfaces.registered_at(path, int(where))):
        return [entrance]
    if where.isdigit() and not any(d.first_line <= int(where) <= d.last_line for d in facts.definitions):
        return [None]
    if where:
        return [find_definition(facts, path, where)]
    handled = [entrance for entrance in now.surfaces.entrances if entrance.handler_file == path]
    inline = {entrance.part: entrance for entrance in handled if entrance.handler is None and entrance.part}
    marked = {marker.symbol for marker in facts.markers} | {entrance.handler for entrance in handled}
    outer = (d for d in facts.definitions if d.symbol in marked or (d.symbol == d.unit and d.kind != TYPE))
    return [*{definition.symbol: definition for definition in outer}.values(), *inline.values()] or [None]


def _binds(decision: Decision, path: str, served: set[Record], records: Records) -> bool:
    if any(records.find(Story, id, decision.workspace) in served for id in decision.texts("stories")):
        return True
    return bool(decision.paths or decision.data.get("detect")) and decision.applies_to(path)
