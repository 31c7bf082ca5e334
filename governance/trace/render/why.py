"""The answer to `gov why`, as text and as JSON."""

from typing import Any

from governance.records.model import Story
from governance.trace.explain import Reason, Why
from governance.util.words import one_line

_REASONS_SHOWN = 5
_STATES = {
    "direct": "is covered directly",
    "inherited": "is used by covered code",
    "unclaimed": "serves no story: it is a surface that none claims, or only such surfaces use it",
    "support": "is support code, which a framework runs by convention and which needs no story",
    "baselined": "is in the baseline, and serves no story yet",
    "doubtful": "is used only by baselined or unparsed code",
    "drift": "is drift: it serves no story, and no covered code uses it",
    "test": "is test code",
    "exempt": "serves no story, and needs none",
}


def why_json(why: Why) -> dict[str, Any]:
    stories = []
    for item in why.explanations:
        stories += [reason.record for reason in item.reasons if isinstance(reason.record, Story)]
    return {
        "path": why.path,
        "stories": [{"id": story.full_id, "want": story.text("want")} for story in dict.fromkeys(stories)],
        "definitions": [
            item._asdict() | {"reasons": list(map(_reason_json, item.reasons))} for item in why.explanations
        ],
        "decisions": [
            {
                "id": decision.full_id,
                "status": decision.status,
                "question": decision.text("question"),
                "recommendation": decision.text("recommendation"),
            }
            for decision in why.decisions
        ],
        "rules": [{"id": rule.full_id, "kind": rule.strength, "text": rule.text("text")} for rule in why.rules],
    }


def _reason_json(reason: Reason) -> dict[str, Any]:
    record = reason.record
    return {
        "kind": record.kind if record else "untraced",
        "id": record.full_id if record else None,
        "note": reason.note,
        "chain": [step._asdict() for step in reason.chain],
    }


def why_text(why: Why) -> list[str]:
    lines = []
    for item in why.explanations:
        if item.symbol:
            what = f"`{item.symbol}`"
        elif item.surfaces:
            what = "the handler"
        else:
            what = "the file"
        lines.append(f"{why.path}:{item.line}: {what} {_STATES[item.state]}")
        lines += [f"  handles the {surface}" for surface in item.surfaces]
        for reason in item.reasons[:_REASONS_SHOWN]:
            lines += _reason_text(reason)
        more = len(item.reasons) - _REASONS_SHOWN
        if more > 0:
            lines.append(f"  and {more} more, further away (`--format json` lists them)")
    if why.decisions:
        lines += ["", "Decisions that bind it"]
    for decision in why.decisions:
        refused = "refused: " if decision.status == "rejected" else ""
        answer = f"{one_line(decision.text('question'))} {refused}{one_line(decision.text('recommendation'))}"
        lines.append(f"  {decision.full_id}: {answer}")
    if why.rules:
        lines += ["", "Rules that bind it"]
    for rule in why.rules:
        strength = "" if rule.strength == "rule" else f" ({rule.strength})"
        lines.append(f"  {rule.full_id}{strength}: {one_line(rule.text('text'))}")
    return lines


def _reason_text(reason: Reason) -> list[str]:
    record = reason.record
    title = f"untraced: {reason.note}"
    if record:
        title = f"{record.kind} {record.full_id}: {one_line(record.text('want') or record.text('question'))}"
    lines = [f"  {title}"]
    if len(reason.chain) > 1:
        first, *rest = [f"{step.path}:{step.line} {step.symbol or '(top level)'}" for step in reason.chain]
        lines.append(f"    {first}")
        lines += [f"    -> {step}" for step in rest]
    return lines
