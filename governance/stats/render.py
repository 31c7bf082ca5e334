"""`gov stats` as text and JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from governance.stats.ceremony import Ceremony, Spending
from governance.stats.corrections import Corrections
from governance.stats.exemptions import Exemptions
from governance.stats.result import Stats
from governance.stats.trends import Trend, TrendVerdict
from governance.util.dates import duration
from governance.util.words import clipped, plural

_MAX_LISTED = 5
_VERDICTS = {
    TrendVerdict.steady: "no evidence of a change: the differences are within chance",
    TrendVerdict.rising: "the rate of corrections is rising",
    TrendVerdict.falling: "the rate of corrections is falling",
}


def stats_json(stats: Stats) -> dict[str, Any]:
    ceremony = stats.ceremony
    derived = {"force_closed_share": ceremony.force_closed_share, "never_caught": _plain(ceremony.never_caught)}
    return {
        **_plain(stats),
        "ceremony": _plain(ceremony) | derived,
        "trends": [_plain(trend) | {"verdict": verdict(trend)} for trend in stats.trends],
    }


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _plain(each) for key, each in value._asdict().items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


def verdict(trend: Trend) -> str:
    points = trend.points
    if trend.outcome is TrendVerdict.too_little:
        if not points:
            return "too little data: no month to compare"
        total = sum(point.corrections for point in points)
        return f"too little data: {plural(total, 'correction')} in {plural(len(points), 'month')}"
    if trend.outcome is TrendVerdict.uneven:
        high = max(points, key=lambda point: point.rate).month
        low = min(points, key=lambda point: point.rate).month
        return f"the rate varies beyond chance, in no one direction: highest in {high}, lowest in {low}"
    return _VERDICTS[trend.outcome]


def stats_text(stats: Stats) -> list[str]:
    parts = [
        _tasks(stats.ceremony),
        _exemptions(stats.exemptions),
        _corrections(stats),
        _entries(stats.corrections),
        (f"note: {note}" for note in stats.notes),
    ]
    blocks = [block for block in map(list, parts) if block]
    needs_gaps = any(len(block) > 1 for block in blocks)
    lines: list[str] = []
    for block in blocks:
        if lines and needs_gaps:
            lines.append("")
        lines += block
    return lines


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for first, *rest in rows:
        yield "  ".join(["", first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])


def _tasks(ceremony: Ceremony) -> Iterator[str]:
    if not ceremony.tasks:
        yield "No tasks yet. `gov task start` opens one."
        return
    share = ""
    if ceremony.closed:
        share = f", {ceremony.force_closed:,} of them by force ({ceremony.force_closed_share:.0%})"
    overrides = f"{plural(ceremony.forced_steps, 'forced step')}, {plural(ceremony.unlocks, 'unlock')}"
    yield f"{plural(ceremony.tasks, 'task')}: {ceremony.closed:,} closed{share}; {overrides}"
    agents = ceremony.agents
    if agents.runs:
        tokens = "" if agents.tokens is None else f", {plural(agents.tokens, 'token')} reported"
        unpriced = agents.runs - agents.priced_runs
        unknown = f" ({plural(unpriced, 'run')} reported none)" if unpriced else ""
        yield f"{plural(agents.runs, 'agent run')}: {duration(agents.seconds)}{tokens}, cost {_cost(agents)}{unknown}"
    if ceremony.steps:
        rows = [["step", "tasks", "median time", "cost"]]
        for step in ceremony.steps:
            time = "-" if step.median_seconds is None else duration(step.median_seconds)
            rows.append([step.step, f"{step.tasks:,}", time, _cost(step.agents)])
        if not agents.runs:
            for row in rows:
                row.pop()  # The cost column.
        yield from _table(rows)
    if ceremony.gates:
        counts = [[name, *(f"{count:,}" for count in rest)] for name, *rest in ceremony.gates]
        yield from _table([["gate", "checked", "caught", "blocks", "loop-backs", "overrides"], *counts])
    if idle := ceremony.never_caught:
        yield ""
        yield "Never caught anything: " + ", ".join(f"{g.gate} (in {plural(g.checked, 'check')})" for g in idle)


def _cost(spending: Spending) -> str:
    if spending.cost is None:
        return "unknown" if spending.runs else "-"
    cost = f"${spending.cost:,.2f}"
    return f"at least {cost}" if spending.priced_runs < spending.runs else cost


def _exemptions(exemptions: Exemptions) -> Iterator[str]:
    def counted(counts: Mapping[str, int]) -> str:
        if not counts:
            return ""
        listed = ", ".join(f"{name} {count:,}" for name, count in counts.items())
        return f"{sum(counts.values()):,} ({listed})"

    kinds = {
        "baseline entries": counted(exemptions.baseline),
        "@untraced": f"{exemptions.untraced:,}" if exemptions.untraced else "",
        "@allow": counted(exemptions.allow),
        "lowered severities": ", ".join(f"{code} to {level}" for code, level in exemptions.lowered.items()),
    }
    yield "Exemptions" if any(kinds.values()) else "No exemptions."
    yield from (f"  {kind}: {text}" for kind, text in kinds.items() if text)


def _corrections(stats: Stats) -> Iterator[str]:
    log = stats.corrections
    if not log.total:
        yield "No corrections yet. `gov lesson add` records one."
        return
    parts = [plural(log.repeats, "repeat"), f"{log.on_rules:,} on rules"]
    if log.undated:
        parts.append(f"{log.undated:,} without a date, and so in no month")
    yield f"{plural(log.total, 'correction')}: {', '.join(parts)}"
    if not stats.months:
        return
    rows = [["month", "corrections", *(f"{trend.exposure} (per {_unit(trend):,})" for trend in stats.trends)]]
    for month in stats.months:
        cells = (_amount(month.corrections, month.exposures[trend.exposure], _unit(trend)) for trend in stats.trends)
        rows.append([month.month, f"{month.corrections:,}", *cells])
    yield from _table(rows)
    yield ""
    for trend in stats.trends:
        figures = ""
        if trend.p is not None:
            p = "< 0.001" if trend.p < 0.001 else f"{trend.p:.2g}"
            figures = f" (chi-square {trend.chi_square:.3f}, p {p})"
        yield f"Against {trend.exposure}: {verdict(trend)}{figures}"
        if trend.left_out and trend.points:
            yield f"  left out, with corrections but no {trend.exposure}: {', '.join(trend.left_out)}"


def _unit(trend: Trend) -> int:
    """Return the amount of exposure for which rates are easy to read."""
    corrections = sum(point.corrections for point in trend.points)
    exposure = sum(point.exposure for point in trend.points)
    for unit in (1, 100, 1000, 100_000):
        if not corrections or corrections * unit >= exposure / 10:
            return unit
    return 1_000_000


def _amount(corrections: int, amount: float | None, unit: int) -> str:
    if not amount:
        return "-" if amount is None else "0"
    return f"{amount:,.12g} ({corrections * unit / amount:.2f})"


def _entries(log: Corrections) -> Iterator[str]:
    repeated = [f"{plural(e.repeats, 'repeat')}: {e.kind} {e.id}: {clipped(e.text, 60)}" for e in log.repeated]
    alike = [f"{p.a.id} and {p.b.id}: {'the same advice' if p.same else 'similar words'}" for p in log.near_identical]
    for title, lines in (("Most repeated", repeated), ("Near-identical", alike)):
        if lines:
            yield title
            yield from (f"  {line}" for line in lines[:_MAX_LISTED])
        if rest := lines[_MAX_LISTED:]:
            yield f"  and {len(rest):,} more, which `--format json` lists"
    if log.words:
        yield "Commonest words: " + ", ".join(f"{word} ({entries:,})" for word, entries in log.words)
