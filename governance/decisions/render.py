"""The result of `gov decide`, as text and as JSON."""

import shlex
from collections.abc import Iterator
from typing import Any

from governance.decisions.model import DecisionOutcome
from governance.decisions.related import Related
from governance.records.model import Decision
from governance.util.words import clipped

_CLOSE_WIDTH, _RELATED_WIDTH = 700, 200
_LINE_PART_WIDTH = 80
_MAX_WRONG_PATTERNS = 8
#: How many of the best results are shown in full. The others get one line each, unless they are close.
#: Once a decision is recorded, what is only related gets one line too.
_SHOWN_IN_FULL = 3
#: What a recommendation is labelled, by status, where that is not "do".
_LABELS = {"rejected": "refused", "proposed": "proposed"}


def outcome_json(outcome: DecisionOutcome) -> dict[str, Any]:
    recorded = None
    if outcome.recorded:
        recorded = {"id": outcome.recorded.id, "path": outcome.recorded.path}
    return {
        "mode": outcome.search.mode,
        "results": list(map(_result_json, outcome.search.results)),
        "withdrawn": [_citation(old) | {"reason": old.text("reason")} for old in outcome.search.withdrawn],
        "unanswered": [decision.full_id for decision in outcome.unanswered],
        "recorded": recorded,
        "superseded": [decision.full_id for decision in outcome.superseded],
        "doubtful": outcome.doubtful.full_id if outcome.doubtful else None,
        "notes": outcome.notes,
    }


def _citation(decision: Decision) -> dict[str, Any]:
    return {"id": decision.full_id, "source": decision.data.get("source")}


def _result_json(result: Related) -> dict[str, Any]:
    decision = result.decision
    return _citation(decision) | {
        "score": round(result.score, 4),
        "close": result.close,
        "status": decision.status,
        "path": decision.path,
        "question": decision.text("question"),
        "recommendation": decision.text("recommendation"),
        "wrong_pattern": decision.data.get("wrong_pattern"),
        "supersedes": list(map(_citation, result.supersedes)),
    }


def outcome_text(outcome: DecisionOutcome) -> list[str]:
    results = outcome.search.results
    lines: list[str] = []
    brief = []
    shown_in_full = 0 if outcome.recorded else _SHOWN_IN_FULL
    for rank, result in enumerate(results):
        if result.close or rank < shown_in_full or result.decision is outcome.doubtful:
            lines += [*result_text(result), ""]
        else:
            brief.append(_result_line(result.decision))
    if brief:
        heading = "also related" if lines else "related"
        lines += [f"{heading} (`gov show ID` prints one):", *brief, ""]
    for old in outcome.search.withdrawn:
        reason = clipped(old.text("reason"), _RELATED_WIDTH)
        lines += [f"history: `{old.full_id}` was withdrawn, and binds nothing: {reason}", ""]
    if outcome.recorded:
        lines.append(f"recorded `{outcome.recorded.id}` in {outcome.recorded.path}")
        lines += [f"deprecated `{old.full_id}`, which it supersedes" for old in outcome.superseded]
        if outcome.doubtful:
            lines += _doubt_text(outcome.doubtful.full_id, outcome.recorded.path)
    elif outcome.unanswered:
        lines.append("nothing was recorded: this may be decided already. Follow that decision, or answer each with")
        for decision in outcome.unanswered:
            id = shlex.quote(decision.full_id)
            lines.append(f"  --supersedes {id}  or  --distinct-from {id}")
    elif not results:
        lines.append('no decision settles this. To record one, add --recommend "TEXT" --wrong "TEXT"')
    elif not any(result.close for result in results):
        lines.append('if none of these settles it, record a decision: add --recommend "TEXT" --wrong "TEXT"')
    else:
        lines.append("this may be decided already: follow that decision, or supersede it with a new one")
    return lines


def _doubt_text(id: str, path: str) -> list[str]:
    return [
        f"`{id}` may be about the same question. If it is, delete the new decision, or replace the old one with",
        f"  gov decide --file {shlex.quote(path)} --supersedes {shlex.quote(id)}",
    ]


def _result_line(decision: Decision) -> str:
    question = clipped(decision.text("question"), _LINE_PART_WIDTH)
    answer = clipped(decision.text("recommendation"), _LINE_PART_WIDTH)
    return f"  {decision.full_id}: {question}  {_LABELS.get(decision.status, 'do')}: {answer}"


def result_text(result: Related) -> Iterator[str]:
    """Yield the lines for one result. A close match is shown at greater length, and with its reasons."""
    decision = result.decision
    width = _CLOSE_WIDTH if result.close else _RELATED_WIDTH
    closeness = "close match" if result.close else "related"
    yield f"{decision.full_id} ({decision.status}, {closeness})  {decision.path}"

    rows = [
        ("question", decision.text("question")),
        (_LABELS.get(decision.status, "do"), decision.text("recommendation")),
    ]
    for pattern in decision.wrong_patterns[:_MAX_WRONG_PATTERNS]:
        rows.append(("do not", pattern.approach))
        if pattern.why_wrong and result.close:
            rows.append(("  because", pattern.why_wrong))
    for label, text in rows:
        yield f"  {label}: {clipped(text, width)}"

    if result.supersedes:
        history = " -> ".join(old.full_id for old in result.supersedes)
        yield f"  history: {history} (deprecated) -> {decision.full_id}"
    is_shortened = len(decision.wrong_patterns) > _MAX_WRONG_PATTERNS or any(len(text) > width for _, text in rows)
    if result.close and is_shortened:
        name = shlex.quote(f"decision/{decision.full_id}")
        yield f"  in full: gov show {name}"
