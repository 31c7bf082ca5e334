"""`gov why`: what a piece of code is for, and what binds it."""

from governance.code.facts import TYPE, Definition
from governance.code.marking import find_definition
from governance.code.surfaces.linked import Entrance
from governance.records.model import Decision, Record, Story
from governance.records.records import Records
from governance.session.state import Session
from governance.trace.analysis import Analysis, analyse
from governance.trace.explain import Why, explain
from governance.trace.targets import split_target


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
