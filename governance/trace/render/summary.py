"""A trace as text and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from governance.records.model import Story
from governance.trace.render.findings import finding_json, findings_text, tally
from governance.trace.render.proof import proofs_json, proofs_text
from governance.trace.result import Trace
from governance.trace.surfaces import SurfaceTally
from governance.util.words import one_line, plural

_RELATIONS = ("direct", "inherited", "unclaimed", "support", "baselined", "drift")
_GOALS_SHOWN = 12
_GOAL_WIDTH = 64


def trace_json(trace: Trace) -> dict[str, Any]:
    stories = [
        {
            "id": story.full_id,
            "status": story.status,
            "links": [link._asdict() for link in trace.links.by_story.get(story.full_id, ())],
        }
        for story in trace.stories
    ]
    findings = list(map(finding_json, trace.findings))
    scenarios = {} if trace.proofs is None else {"scenarios": proofs_json(trace.proofs)}
    return {
        "summary": trace.summary,
        "surfaces": trace.surfaces._asdict(),
        "stories": stories,
        **scenarios,
        "findings": findings,
        "notes": trace.notes,
    }


def trace_text(trace: Trace, *, everything: bool = False) -> list[str]:
    lines = [
        *(() if trace.is_brief and not everything else _goals(trace, everything)),
        *summary_lines(trace),
        *(() if trace.proofs is None else proofs_text(trace.proofs, everything)),
        *(f"note: {note}" for note in trace.notes),
    ]
    if trace.findings:
        lines += ["", *findings_text(trace.findings, everything=everything), ""]
    return [*lines, tally(trace.findings)]


def summary_lines(trace: Trace) -> list[str]:
    """Return a line on the definitions, and one on the surfaces if there are any."""
    summary = trace.summary
    parts = [f"{summary[key]:,} {key}" for key in _RELATIONS if summary[key]]
    definitions = plural(summary["definitions"], "definition") + (f": {', '.join(parts)}" if parts else "")
    return [definitions, surfaces_line(trace.surfaces)] if trace.surfaces.total else [definitions]


def surfaces_line(tally: SurfaceTally) -> str:
    return f"{tally.with_story:,} of {plural(tally.total, 'surface has', 'surfaces have')} a story"


def _goals(trace: Trace, everything: bool) -> list[str]:
    goals, more = goal_states(trace, everything)
    width = max((len(goal) for goal, _ in goals), default=0)
    return [*(f"{goal:<{width}}  {state}" for goal, state in goals), *more]


def goal_states(trace: Trace, everything: bool) -> tuple[list[tuple[str, str]], list[str]]:
    """Each goal's title and state, and a line about the goals that are not there, if one is needed."""
    if not trace.stories:
        return [], ["no stories yet: add one with `gov spec new`"]
    goals: dict[str, list[Story]] = defaultdict(list)
    for story in trace.stories:
        goals[one_line(story.goal) or story.path].append(story)
    scenarios = Counter(scenario.story for scenario in trace.records.scenarios)
    tested = Counter(scenario.story for scenario in trace.links.tested)
    rows = [_goal(trace, goal, stories, scenarios, tested) for goal, stories in goals.items()]
    shown = rows if everything or len(rows) <= _GOALS_SHOWN else sorted(rows, key=lambda row: row[0])[:_GOALS_SHOWN]
    rest = len(rows) - len(shown)
    more = [f"and {plural(rest, 'more goal')} (`--all` lists them)"] if rest else []
    return [(goal, state) for _, goal, state in shown], more


def _goal(
    trace: Trace,
    goal: str,
    stories: Sequence[Story],
    scenarios: Counter[Story | None],
    tested: Counter[Story | None],
) -> tuple[bool, str, str]:
    """Whether the goal is whole, its title and its state."""
    due = [story for story in stories if story.status in ("active", "done")]
    built = sum(map(trace.links.has_code, due))
    parts = [f"{built}/{len(due)} stories have code"] if due else []
    if total := sum(scenarios[story] for story in due):
        parts.append(f"{sum(tested[story] for story in due)}/{total} scenarios have tests")
    for status in ("planned", "retired"):
        if count := sum(story.status == status for story in stories):
            parts.append(f"{count} {status}")
    title = goal if len(goal) <= _GOAL_WIDTH else goal[: _GOAL_WIDTH - 3] + "..."
    return built == len(due), title, ", ".join(parts)
