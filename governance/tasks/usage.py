"""What an agent says that it cost, read from the JSON in its output."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from governance.util.unchecked import mapping_at

_COST_KEYS = ("total_cost_usd", "cost_usd", "cost")
#: Codex's `cached_input_tokens` are a part of its `input_tokens`. Claude Code's cache figures are not.
_TOKEN_KEYS = ("input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class AgentUsage(NamedTuple):
    """A cost in US dollars and a count of tokens. Each is None if it was not reported."""

    cost: float | None = None
    tokens: int | None = None


def usage_in(output: str) -> AgentUsage:
    """Return the usage that an agent's output reports.

    Codex reports each turn, and those add up. Any other report is a total, and the last one counts.
    """
    cost = None
    tokens = None
    for record in _objects(output):
        if costs := _amounts(record.get(key) for key in _COST_KEYS):
            cost = round(costs[0], 6)
        count = _tokens(record)
        if count is None:
            continue
        if tokens is not None and record.get("type") == "turn.completed":
            tokens += count
        else:
            tokens = count
    return AgentUsage(cost, tokens)


def _objects(output: str) -> Iterator[Mapping[str, Any]]:
    """Yield each JSON object that begins a line, alone or in a list."""
    decoder = json.JSONDecoder()
    end = 0
    for opening in re.finditer(r"(?m)^\[?\s*\{", output):
        if opening.start() < end:
            continue
        try:
            value, end = decoder.raw_decode(output, opening.start())
        except (ValueError, RecursionError):
            continue
        if isinstance(value, list):
            yield from (item for item in value if isinstance(item, dict))
        else:
            yield value


def _tokens(record: Mapping[str, Any]) -> int | None:
    """Return the record's count of tokens, from the first of the known layouts that it has."""
    usage = mapping_at(record, "usage")
    stats = mapping_at(record, "stats")
    models = mapping_at(stats, "models")
    layouts = [
        [record.get("tokens")],
        [usage.get("total_tokens")],
        [stats.get("total_tokens")],
        [usage.get(key) for key in _TOKEN_KEYS],
        [mapping_at(mapping_at(models, name), "tokens").get("total") for name in models],
    ]
    for values in layouts:
        if amounts := _amounts(values):
            return int(sum(amounts))
    return None


def _amounts(values: Iterable[object]) -> list[float]:
    """Return the values that are numbers of a plausible size."""
    numbers = [value for value in values if isinstance(value, int | float) and not isinstance(value, bool)]
    return [float(number) for number in numbers if 0 <= number < 1e15]
