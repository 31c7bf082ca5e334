"""Rules and decisions that bind less than they did in the base, and the matches in the code which that hides."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from governance.detectors.detection import Detection
from governance.finding_codes import ERROR
from governance.findings import Finding, finding, in_order
from governance.records.model import Decision, Rule
from governance.repo.globs import globs
from governance.trace.analysis import Analysis
from governance.trace.exemptions import RECORD_HELP
from governance.trace.record_pairs import differ, pair_records
from governance.util.words import one_line, plural, words_of

_MAX_PLACES = 5
_STRENGTHS = ("smell", "guideline", "rule")
_DEMANDS = r"\b(?:never|always|must|only|every|no|not|don t)\b"
_HEDGES = r"\b(?:unless|except|prefer\w*|try to|may|should|usually|ideally|consider|(?:where|when|if) \w+ble)\b"
_DECISION_HELP = "if its meaning changed, restore it and record a new decision that supersedes it"


class _Change(NamedTuple):
    field: str
    #: What follows the record's name in a message.
    text: str


# @story ways-out
def guidance_changes(now: Analysis, base: Analysis) -> Iterator[Finding]:
    """Yield one warning for each rule or living decision that was loosened, rewritten or, for a rule, deleted."""
    records, old_records = now.state.records, base.state.records
    if differ(records.rules, old_records.rules):
        rules = pair_records(records, old_records, Rule)
        for old_rule in rules.removed:
            message = f"{old_rule.strength} `{old_rule.full_id}` was deleted{_hidden(old_rule, now, base)}"
            yield finding("exemption-added", (old_rule.path, 1, 1), old_rule.full_id, message, RECORD_HELP)
        for old_rule, rule in rules.kept.items():
            if old_rule.data != rule.data:
                yield from _report(old_rule, rule, list(_of_rule(old_rule, rule, now)), now, base)
    if differ(records.decisions, old_records.decisions):
        for old, decision in pair_records(records, old_records, Decision).kept.items():
            if old.data != decision.data and old.living and decision.status != "proposed":
                yield from _report(old, decision, list(_of_decision(old, decision, now)), now, base)


def _report(
    old: Rule | Decision, new: Rule | Decision, changes: list[_Change], now: Analysis, base: Analysis
) -> Iterator[Finding]:
    hidden = _hidden(old, now, base)
    if hidden and not changes:
        changes = [_Change("", "was superseded" if new.text("superseded_by") else "was changed")]
    if not changes:
        return
    place = new.place(changes[0].field)
    what = f"`{new.full_id}` {', and '.join(change.text for change in changes)}{hidden}"
    if isinstance(old, Rule):
        yield finding("exemption-added", place, new.full_id, f"{old.strength} {what}", RECORD_HELP)
    else:
        yield finding("decision-rewritten", place, new.full_id, f"{old.status} decision {what}", _DECISION_HELP)


def _of_rule(old: Rule, new: Rule, now: Analysis) -> Iterator[_Change]:
    if _STRENGTHS.index(new.strength) < _STRENGTHS.index(old.strength):
        yield _Change("kind", f"became a {new.strength}")
    if _is_softer(words_of(old.text("text")), words_of(new.text("text"))):
        yield _Change("text", "is worded more softly")
    old_steps, new_steps = set(old.texts("steps")), set(new.texts("steps"))
    if new_steps and (not old_steps or old_steps - new_steps):
        yield _Change("steps", "applies at fewer steps")
    old_required, new_required = set(old.texts("requires_change")), set(new.texts("requires_change"))
    if old_required and (not new_required or new_required - old_required):
        yield _Change("requires_change", "is met by more changes")
    yield from _of_reach(old, new, now)


def _is_softer(old: str, new: str) -> bool:
    has_new_hedge = len(re.findall(_HEDGES, new)) > len(re.findall(_HEDGES, old))
    return has_new_hedge or bool(re.search(_DEMANDS, old) and not re.search(_DEMANDS, new))


def _of_decision(old: Decision, new: Decision, now: Analysis) -> Iterator[_Change]:
    if new.status == "deprecated":
        successors = now.state.records.successors(new)
        if not successors or not successors[-1].living:
            yield _Change("status", "was deprecated, and no decision in force replaces it")
        return
    if new.status != old.status:
        yield _Change("status", f"was turned to {new.status}")
    if one_line(old.text("recommendation")) != one_line(new.text("recommendation")):
        yield _Change("recommendation", "has a new recommendation")
    approaches = [words_of(" ".join(pattern)) for pattern in new.wrong_patterns]
    for pattern in old.wrong_patterns:
        if not any(_only_adds(words_of(pattern.approach), approach) for approach in approaches):
            yield _Change("wrong_pattern", "lost or changed a wrong pattern")
            break
    if old.text("source") != new.text("source"):
        yield _Change("source", "has another `source`")
    yield from _of_reach(old, new, now)


def _only_adds(old: str, new: str) -> bool:
    """Return whether a text goes on from an older one, and makes no exception right after it."""
    rest = new.removeprefix(old).strip()
    return new.startswith(old) and not re.match(rf"only\b|{_HEDGES}", rest)


def _of_reach(old: Rule | Decision, new: Rule | Decision, now: Analysis) -> Iterator[_Change]:
    """Yield the changes by which a record watches fewer files, or for less."""
    if new.paths and new.paths != old.paths:
        exclusions = [path for path in new.paths if path.startswith("!") and path not in old.paths]
        lost = next((path for path in _files_of(old, now) if not new.applies_to(path)), None)
        if exclusions:
            yield _Change("paths", f"now leaves out {exclusions[0].removeprefix('!')}")
        elif lost:
            yield _Change("paths", f"no longer applies to {lost}")
    if old.data.get("detect") != new.data.get("detect"):
        from governance.detectors.widening import lost_detectors

        if lost_detectors(old, new):
            yield _Change("detect", "lost or changed a detector")


def _files_of(record: Rule | Decision, now: Analysis) -> list[str]:
    """Return the files that a record applies to, with source files first."""
    paths = globs(record.paths or ("**",), record.workspace.folder).select(now.state.snapshot.sorted_paths)
    return sorted(paths, key=lambda path: not now.codebase.files.get(path))


def _hidden(old: Rule | Decision, now: Analysis, base: Analysis) -> str:
    """Return the end of a message: the matches of a record as it was, in today's code, that no longer count."""
    if not old.data.get("detect"):
        return ""
    matches = Detection(base.state.records, now.sources, only=old).violations()
    if not matches:
        return ""
    still_found = {(item.path, item.line, item.severity) for item in now.detection.violations()}
    places = []
    for item in in_order(matches):
        if still_found.isdisjoint({(item.path, item.line, item.severity), (item.path, item.line, ERROR)}):
            places.append(f"{item.path}:{item.line}")
    if not places:
        return ""
    more = ", ..." if len(places) > _MAX_PLACES else ""
    return f", which hides {plural(len(places), 'match', 'matches')}: {', '.join(places[:_MAX_PLACES])}{more}"
