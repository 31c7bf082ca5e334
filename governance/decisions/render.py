"""The result of `gov decide`, as text and as JSON."""

import shlex
from collections.abc import Iterator
from typing import Any

from governance.decisions.model import DecisionOutcome
from governance.decisions.related import Related
from governance.records.model import Decision
from governance.util.words import clipped

_CLOSE_WIDTH, _RELATED_WIDTH = 700, 200
_WRONG_SHOWN = 8


def outcome_json(outcome: DecisionOutcome) -> dict[str, Any]:
    recorded = outcome.recorded
    return {
        "mode": outcome.found.mode,
        "results": list(map(_result_json, outcome.found.results)),
        "withdrawn": [_citation(old) | {"reason": old.text("reason")} for old in outcome.found.withdrawn],
        "unanswered": [decision.full_id for decision in outcome.unanswered],
        "recorded": recorded and {"id": recorded[0], "path": recorded[1]},
        "superseded": [decision.full_id for decision in outcome.superseded],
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
    results = outcome.found.results
    lines = [line for result in results for line in (*result_text(result), "")]
    for old in outcome.found.withdrawn:
        lines += [f"history: `{old.full_id}` was withdrawn, and binds nothing: {clipped(old.text('reason'), 200)}", ""]
    if outcome.recorded:
        lines.append("recorded `{}` in {}".format(*outcome.recorded))
        lines += [f"deprecated `{old.full_id}`, which it supersedes" for old in outcome.superseded]
    elif outcome.unanswered:
        lines.append("nothing was recorded: this may be decided already. Follow that decision, or answer each with")
        for id in (shlex.quote(decision.full_id) for decision in outcome.unanswered):
            lines.append(f"  --supersedes {id}  or  --distinct-from {id}")
    elif not any(result.close for result in results):
        lines.append('no decision settles this. To record one, add --recommend "TEXT" --wrong "TEXT"')
    else:
        lines.append("this may be decided already: follow that decision, or supersede it with a new one")
    return lines


def result_text(result: Related) -> Iterator[str]:
    decision, width = result.decision, _CLOSE_WIDTH if result.close else _RELATED_WIDTH
    yield f"{decision.full_id} ({decision.status}, {'close match' if result.close else 'related'})  {decision.path}"
    label = {"rejected": "refused", "proposed": "proposed"}.get(decision.status, "do")
    rows = [("question", decision.text("question")), (label, decision.text("recommendation"))]
    for item in decision.wrong_patterns[:_WRONG_SHOWN]:
        rows.append(("do not", item.approach))
        rows += [("  because", item.why_wrong)] if item.why_wrong and result.close else []
    yield from (f"  {name}: {clipped(text, width)}" for name, text in rows)
    if result.supersedes:
        yield f"  history: {' -> '.join(old.full_id for old in result.supersedes)} (deprecated) -> {decision.full_id}"
    if result.close and (len(decision.wrong_patterns) > _WRONG_SHOWN or any(len(text) > width for _, text in rows)):
        yield f"  in full: gov show {shlex.quote(f'decision/{decision.full_id}')}"
