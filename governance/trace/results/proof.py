"""What test reports say about each scenario and story, and the `failing` check."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from governance.findings import Finding, finding
from governance.records.model import Scenario, Story
from governance.records.records import Records
from governance.trace.links import CODE, Link, Links
from governance.trace.results.cases import FAILED, PASSED, Case, Results
from governance.util.words import plural

FAILING, UNTESTED = "failing", "untested"


class Proof(NamedTuple):
    scenario: Scenario
    links: list[Link]
    cases: list[Case]

    @property
    def state(self) -> str:
        if not self.cases:
            return UNTESTED
        return FAILING if self.faults else PASSED

    @property
    def faults(self) -> list[Case]:
        """The cases that did not pass, failures first."""
        return sorted((case for case in self.cases if case.state != PASSED), key=lambda case: case.state != FAILED)


class StoryProof(NamedTuple):
    """The results of the tests that name a story, and none of its scenarios."""

    story: Story
    #: Each case, with the link that takes it in.
    cases: dict[Case, Link]

    @property
    def state(self) -> str:
        """A skipped test promised nothing in particular, so it counts neither way."""
        if self.failures:
            return FAILING
        return PASSED if any(case.state == PASSED for case in self.cases) else UNTESTED

    @property
    def failures(self) -> list[Case]:
        return [case for case in self.cases if case.state == FAILED]


def links_of(scenario: Scenario, links: Links) -> list[Link]:
    if not scenario.story:
        return []
    _, _, short_id = scenario.id.partition("/")
    return [link for link in links.by_story.get(scenario.story.full_id, ()) if link.scenario == short_id]


# @story test-results
def proofs(records: Records, links: Links, results: Results) -> list[Proof]:
    """Return each scenario with its tests' cases, except for those of retired stories."""
    all_proofs = []
    for scenario in records.scenarios:
        if not scenario.story or scenario.story.status == "retired":
            continue
        tests = links_of(scenario, links)
        cases = []
        for link in tests:
            cases += results.load_failures(link.path)
            cases += results.of_link(link)
        all_proofs.append(Proof(scenario, tests, list(dict.fromkeys(cases))))
    return all_proofs


# @story test-results
def story_proofs(records: Records, links: Links, results: Results, scenario_proofs: list[Proof]) -> list[StoryProof]:
    """Return each story that has tests of its own, except for retired ones.

    A case is left out if it speaks for one of the story's scenarios, or for a planned story's, which is meant to fail.
    """
    of_scenarios: dict[Story | None, set[Case]] = defaultdict(set)
    of_planned: set[Case] = set()
    for proof in scenario_proofs:
        story = proof.scenario.story
        of_scenarios[story].update(proof.cases)
        if story and story.status == "planned":
            of_planned.update(case for case in proof.cases if case.name)
    all_proofs = []
    for story in records.stories:
        tests = [link for link in links.by_story.get(story.full_id, ()) if link.kind != CODE and not link.scenario]
        if story.status == "retired" or not tests:
            continue
        cases: dict[Case, Link] = {}
        for link in tests:
            for case in (*results.load_failures(link.path), *results.of_link(link)):
                if case not in of_scenarios[story] and case not in of_planned:
                    cases.setdefault(case, link)
        all_proofs.append(StoryProof(story, cases))
    return all_proofs


def failing_stories(proofs: list[StoryProof]) -> Iterator[Finding]:
    """Yield a finding for each story, unless it is planned, that has a failed test of its own."""
    for proof in proofs:
        if proof.story.status != "planned" and proof.failures:
            link = proof.cases[proof.failures[0]]
            place = (link.path, link.line, 1)
            yield finding("failing", place, proof.story.full_id, story_cause(proof), "make the test pass")


def unproved(proofs: list[Proof]) -> Iterator[Finding]:
    """Yield a finding for each scenario whose tests failed, were skipped or did not run.

    A planned story's tests are meant to fail, and a scenario with no marker is reported even without results.
    """
    for proof in proofs:
        scenario, story = proof.scenario, proof.scenario.story
        if not story or story.status == "planned" or not proof.links or proof.state == PASSED:
            continue
        if proof.state == UNTESTED:
            help = "run it, and give its report with `--results`"
            doubtful = story.status == "active"
            yield finding("untested", scenario.place(), scenario.full_id, cause(proof), help, doubtful=doubtful)
            continue
        first = proof.faults[0]
        link = next((link for link in proof.links if link.path == first.path), proof.links[0])
        help = "make the test pass" if first.state == FAILED else "let the test run: a skipped one proves nothing"
        yield finding("failing", (link.path, link.line, 1), scenario.full_id, cause(proof), help)


def cause(proof: Proof) -> str:
    """Return why a scenario that has a marker is not proved."""
    id = proof.scenario.full_id
    if not proof.cases:
        return f"no report has the test of scenario `{id}`, at {proof.links[0].path}:{proof.links[0].line}"
    return f"scenario `{id}` is failing: {_outcome(proof.faults)}"


def story_cause(proof: StoryProof) -> str:
    """Return which of a story's own tests failed."""
    return f"story `{proof.story.full_id}` is failing: {_outcome(proof.failures)}"


def _outcome(faults: list[Case]) -> str:
    first, *rest = faults
    outcome = "failed" if first.state == FAILED else "was skipped"
    message = f"`{first.name or first.path}` {outcome}"
    if rest:
        message += f" (and {plural(len(rest), 'more case')} did not pass)"
    if first.message:
        message += f": {first.message}"
    return message


def unplaced(results: Results, counted: Iterable[Case]) -> Iterator[Finding]:
    """Yield a finding for each failed case that was tied to no test, unless it counts for a story all the same."""
    already_counted = set(counted)
    for case in results.unplaced_failures():
        if case in already_counted:
            continue
        if case.path:
            place = (case.path, min(case.failed_at, default=1), 1)
            help = "make it pass; a marker on its group, its class or its file takes it in"
        else:
            place = (*case.reported_at, 1)
            help = "make it pass; have the runner report each test's file, and keep the report where the runner started"
        yield finding("unplaced-failure", place, case.id, unplaced_cause(results, case), help)


def unplaced_cause(results: Results, case: Case) -> str:
    if case.path:
        why = f"no test in {case.path} has that name"
    elif case.id in results.ambiguous:
        why = f"it fits {' and '.join(results.ambiguous[case.id])}"
    else:
        why = "its file was not found"
    message = f"`{case.name if case.path else case.id}` failed, and could not be placed because {why}"
    return f"{message}: {case.message}" if case.message else message


def report_notes(results: Results) -> list[str]:
    notes = []
    if not results.cases:
        notes.append("the reports hold no tests")
    elif results.empty:
        notes.append(
            f"{plural(len(results.empty), 'report holds', 'reports hold')} no tests, such as {results.empty[0]}"
        )
    unknown = [case.id for case in results.cases if not case.path and case.id not in results.ambiguous]
    if unknown:
        notes.append(f"no file was found for {plural(len(unknown), 'reported test')}, such as `{unknown[0]}`")
    if results.ambiguous:
        id, paths = next(iter(results.ambiguous.items()))
        notes.append(
            f"{plural(len(results.ambiguous), 'reported test')} counted for no file: `{id}` fits {' and '.join(paths)}"
            "; keep each report in the folder where its runner started"
        )
    return notes
