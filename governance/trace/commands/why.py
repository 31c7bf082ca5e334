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
    served: set[Record] = set()
    for explanation in explanations:
        served.update(reason.record for reason in explanation.reasons if reason.record)
    records = now.state.records
    decisions = [item for item in records.decisions if item.living and _binds(item, path, served, records)]
    rules = [rule for rule in records.rules if rule.applies_to(path)]
    return Why(path, explanations, decisions=decisions, rules=rules)


def _chosen(now: Analysis, path: str, where: str) -> list[Definition | Entrance | None]:
    """Return what to explain, given a line, a symbol or neither. None stands for the file's top level."""
    facts = now.sources.facts(path)
    if where.isdigit():
        line = int(where)
        entrance = now.surfaces.registered_at(path, line)
        if entrance:
            return [entrance]
        if not any(definition.first_line <= line <= definition.last_line for definition in facts.definitions):
            return [None]
    if where:
        return [find_definition(facts, path, where)]

    handled = [entrance for entrance in now.surfaces.entrances if entrance.handler_file == path]
    inline = {entrance.part: entrance for entrance in handled if entrance.handler is None and entrance.part}
    marked = {marker.symbol for marker in facts.markers} | {entrance.handler for entrance in handled}
    definitions = {}
    for definition in facts.definitions:
        is_outermost = definition.symbol == definition.unit and definition.kind != TYPE
        if is_outermost or definition.symbol in marked:
            definitions[definition.symbol] = definition
    return [*definitions.values(), *inline.values()] or [None]


def _binds(decision: Decision, path: str, served: set[Record], records: Records) -> bool:
    """Return whether a decision applies to a file, given the records that its code serves."""
    if decision in served:
        return True
    if any(records.find(Story, id, decision.workspace) in served for id in decision.texts("stories")):
        return True
    return bool(decision.paths or decision.data.get("detect")) and decision.applies_to(path)
