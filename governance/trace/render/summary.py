"""A trace as text and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from governance.finding_codes import WARNING
from governance.findings import Finding
from governance.records.model import Story
from governance.trace.render.findings import finding_json, findings_text, tally
from governance.trace.render.proof import proofs_json, proofs_text
from governance.trace.result import Trace
from governance.trace.surfaces import SurfaceTally
from governance.util.words import one_line, plural, some_of

_RELATIONS = ("direct", "inherited", "unclaimed", "support", "baselined", "drift")
_GOALS_SHOWN = 12
_GOAL_WIDTH = 64
_ELLIPSIS = "..."


class _GoalRow(NamedTuple):
    title: str
    state: str
    #: Whether every story that is due has code.
    is_built: bool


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
    lines = []
    if everything or not trace.is_brief:
        lines += _goals(trace, everything)
    lines += summary_lines(trace)
    if trace.proofs is not None:
        lines += proofs_text(trace.proofs, everything)
    lines += [f"note: {note}" for note in trace.notes]
    in_full = trace.findings
    if trace.is_brief and not everything:
        lines += _awaiting_tests_line(list(filter(_awaits_test, in_full)))
        in_full = [item for item in in_full if not _awaits_test(item)]
    if in_full:
        lines += ["", *findings_text(in_full, everything=everything), ""]
    return [*lines, tally(trace.findings)]


def _awaits_test(item: Finding) -> bool:
    return (item.code, item.severity) == ("untested", WARNING)


def _awaiting_tests_line(warnings: Sequence[Finding]) -> list[str]:
    """Return one line for all the scenarios without a test, since they come back with every commit."""
    if not warnings:
        return []
    count = plural(len(warnings), "scenario has", "scenarios have")
    names = some_of([item.subject for item in warnings], shown=3)
    return [f"warning[untested]: {count} no test: {names} (`gov trace` says more)"]


def summary_lines(trace: Trace) -> list[str]:
    """Return a line on the definitions, and one on the surfaces if there are any."""
    summary = trace.summary
    parts = [f"{summary[key]:,} {key}" for key in _RELATIONS if summary[key]]
    definitions = plural(summary["definitions"], "definition")
    if parts:
        definitions += f": {', '.join(parts)}"
    if not trace.surfaces.total:
        return [definitions]
    return [definitions, surfaces_line(trace.surfaces)]


def surfaces_line(tally: SurfaceTally) -> str:
    return f"{tally.with_story:,} of {plural(tally.total, 'surface has', 'surfaces have')} a story"


def _goals(trace: Trace, everything: bool) -> list[str]:
    goals, more = goal_states(trace, everything)
    width = max((len(goal) for goal, _ in goals), default=0)
    return [*(f"{goal:<{width}}  {state}" for goal, state in goals), *more]


def goal_states(trace: Trace, everything: bool) -> tuple[list[tuple[str, str]], list[str]]:
    """Return each goal's title and state, and a line about the goals that are not there, if one is needed."""
    if not trace.stories:
        return [], ["no stories yet: add one with `gov spec new`"]
    goals: dict[str, list[Story]] = defaultdict(list)
    for story in trace.stories:
        goals[one_line(story.goal) or story.path].append(story)
    scenarios = Counter(scenario.story for scenario in trace.records.scenarios)
    tested = Counter(scenario.story for scenario in trace.links.tested)
    rows = [_goal(trace, goal, stories, scenarios=scenarios, tested=tested) for goal, stories in goals.items()]
    more = []
    if not everything and len(rows) > _GOALS_SHOWN:
        more.append(f"and {plural(len(rows) - _GOALS_SHOWN, 'more goal')} (`--all` lists them)")
        rows = sorted(rows, key=lambda row: row.is_built)[:_GOALS_SHOWN]
    return [(row.title, row.state) for row in rows], more


def _goal(
    trace: Trace,
    goal: str,
    stories: Sequence[Story],
    *,
    scenarios: Counter[Story | None],
    tested: Counter[Story | None],
) -> _GoalRow:
    due = [story for story in stories if story.status in ("active", "done")]
    built = sum(map(trace.links.has_code, due))
    parts = []
    if due:
        parts.append(f"{built}/{len(due)} stories have code")
    scenario_count = sum(scenarios[story] for story in due)
    if scenario_count:
        tested_count = sum(tested[story] for story in due)
        parts.append(f"{tested_count}/{scenario_count} scenarios have tests")
    for status in ("planned", "retired"):
        count = sum(story.status == status for story in stories)
        if count:
            parts.append(f"{count} {status}")
    title = goal
    if len(title) > _GOAL_WIDTH:
        title = title[: _GOAL_WIDTH - len(_ELLIPSIS)] + _ELLIPSIS
    return _GoalRow(title=title, state=", ".join(parts), is_built=built == len(due))
