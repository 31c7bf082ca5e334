"""What an agent says that it cost, read from the JSON in its output."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from governance.util.unchecked import mapping_at

_COST_KEYS = ("total_cost_usd", "cost_usd", "cost")
#: Codex's `cached_input_tokens` are a part of its `input_tokens`. Claude Code's cache figures are not.
_TOKEN_KEYS = ("input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class AgentUsage(NamedTuple):
    """None where nothing was reported."""

    cost: float | None = None
    tokens: int | None = None


def usage_in(output: str) -> AgentUsage:
    """Codex reports each turn, and those add up. Any other report is a total, and the last one stands."""
    cost, tokens = None, None
    for record in _objects(output):
        cost = next((value for key in _COST_KEYS if (value := _amount(record.get(key))) is not None), cost)
        if (count := _tokens(record)) is not None:
            tokens = count + (tokens or 0) if record.get("type") == "turn.completed" else count
    return AgentUsage(None if cost is None else round(cost, 6), tokens)


def _objects(output: str) -> Iterator[Mapping[str, Any]]:
    decoder, end = json.JSONDecoder(), 0
    for opening in re.finditer(r"(?m)^\[?\s*\{", output):
        if opening.start() >= end:
            try:
                value, end = decoder.raw_decode(output, opening.start())
            except (ValueError, RecursionError):
                continue
            yield from (each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict))


def _tokens(record: Mapping[str, Any]) -> int | None:
    usage, stats = mapping_at(record, "usage"), mapping_at(record, "stats")
    models = mapping_at(stats, "models")
    by_model = [mapping_at(mapping_at(models, name), "tokens").get("total") for name in models]
    totals = ([record.get("tokens")], [usage.get("total_tokens")], [stats.get("total_tokens")])
    for values in (*totals, [usage.get(key) for key in _TOKEN_KEYS], by_model):
        if amounts := [amount for value in values if (amount := _amount(value)) is not None]:
            return int(sum(amounts))
    return None


def _amount(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 <= value < 1e15 else None
