"""Where each story and scenario stands, in one word."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from governance.records.model import Scenario, Story
from governance.trace.links import CODE, Link
from governance.trace.result import Trace
from governance.trace.results.cases import PASSED
from governance.trace.results.proof import FAILING, UNTESTED, Proof, StoryProof

#: Each state of a story in plain words, the most urgent first.
STORY_STATES = {
    "failing": "Test failing",
    "gap": "No code",
    "stale": "Changed since done",
    "untested": "Tests missing",
    "unreported": "Tests not run",
    "unbuilt": "No code yet",
    "built": "Has code only",
    "tested": "Has code and tests",
    "passed": "Tests pass",
    "planned": "Planned",
    "retired": "Retired",
}
SCENARIO_STATES = {
    "failing": "Test failing",
    "untested": "No test",
    "unreported": "Test not run",
    "tested": "Has a test",
    "passed": "Test passes",
    "waiting": "Not due",
}


class ScenarioStatus(NamedTuple):
    scenario: Scenario
    state: str
    tests: Sequence[Link]
    proof: Proof | None


class StoryStatus(NamedTuple):
    story: Story
    state: str
    code: Sequence[Link]
    #: Those that name the story, and none of its scenarios.
    tests: Sequence[Link]
    scenarios: Sequence[ScenarioStatus]
    #: What the reports say of `tests`.
    proof: StoryProof | None


def story_statuses(trace: Trace) -> list[StoryStatus]:
    proofs = {proof.scenario: proof for proof in trace.proofs or ()}
    own_proofs = {proof.story: proof for proof in trace.story_proofs}
    reported = {(finding.code, finding.subject) for finding in trace.findings}
    scenarios_of: dict[Story | None, list[Scenario]] = defaultdict(list)
    for scenario in trace.records.scenarios:
        scenarios_of[scenario.story].append(scenario)
    statuses = []
    for story in trace.stories:
        code: list[Link] = []
        tests: dict[str | None, list[Link]] = defaultdict(list)
        for link in trace.links.by_story.get(story.full_id, ()):
            if link.kind == CODE:
                code.append(link)
            else:
                tests[link.scenario].append(link)
        scenarios = []
        for scenario in scenarios_of[story]:
            _, _, short_id = scenario.id.partition("/")
            scenarios.append(_scenario(story, scenario, tests[short_id], proofs.get(scenario)))
        proof = own_proofs.get(story)
        state = _state(story, bool(code), {each.state for each in scenarios}, proof, reported)
        statuses.append(StoryStatus(story, state, code=code, tests=tests[None], scenarios=scenarios, proof=proof))
    return statuses


def _scenario(story: Story, scenario: Scenario, tests: Sequence[Link], proof: Proof | None) -> ScenarioStatus:
    if story.status in ("planned", "retired"):
        state = "waiting"
    elif not tests:
        state = UNTESTED
    elif not proof:
        state = "tested"
    else:
        state = "unreported" if proof.state == UNTESTED else proof.state
    return ScenarioStatus(scenario, state, tests, proof)


def _state(
    story: Story, has_code: bool, scenarios: set[str], proof: StoryProof | None, reported: set[tuple[str, str]]
) -> str:
    if story.status in ("planned", "retired"):
        return story.status
    if not has_code:
        # It is no gap while a task is at work on it, or where that check is off.
        return "gap" if ("gap", story.full_id) in reported else "unbuilt"
    if FAILING in scenarios or (proof and proof.state == FAILING):
        return FAILING
    if ("stale", story.full_id) in reported:
        return "stale"
    if UNTESTED in scenarios:
        return UNTESTED
    if "unreported" in scenarios or (proof and not scenarios and proof.state == UNTESTED):
        return "unreported"
    if not scenarios:
        return "built"
    return PASSED if scenarios == {PASSED} else "tested"
