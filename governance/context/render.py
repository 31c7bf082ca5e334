"""A briefing as text and as JSON."""

from typing import Any

from governance.context.items import Briefing


def briefing_json(briefing: Briefing) -> dict[str, Any]:
    return {
        "text": briefing.text,
        "items": [{"kind": item.kind, "id": item.id, "why": item.why} for item in briefing.items],
        "omitted": [{"kind": item.kind, "id": item.id} for item in briefing.omitted],
        "index": list(briefing.indexed),
    }


def explanation(briefing: Briefing) -> list[str]:
    lines = [f"- {item.kind} {item.id}: {item.why}" for item in briefing.items]
    lines += [f"- {item.kind} {item.id}: {item.why}, but left out for space" for item in briefing.omitted]
    lines += [f"- decision {id}: in the index, since room was left" for id in briefing.indexed]
    if not lines:
        return ["nothing applies"]
    return ["", "## Why each item is here", *lines]
