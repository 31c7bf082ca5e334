"""`gov spec done`: checks that a story is built and tested, and stamps it."""

from collections.abc import Iterator, Sequence

from governance.code.normalise import source_or_nothing
from governance.code.sources import Sources
from governance.errors import Refused
from governance.findings import located
from governance.lookup.commands import resolve
from governance.records.edit import RecordEditor
from governance.records.model import Scenario, Story
from governance.records.records import Records
from governance.repo.files import write_files, write_lock
from governance.session.state import Session
from governance.spec.model import Stamped
from governance.spec.stubs import UNFILLED
from governance.trace.analysis import Analysis
from governance.trace.hollow_tests import hollow_tests
from governance.trace.links import CODE, Link
from governance.trace.results.cases import PASSED, Results
from governance.trace.results.proof import cause, links_of, proofs, story_cause, story_proofs, unplaced_cause
from governance.trace.results.reports import read_results
from governance.trace.stamps import stamp_of


def story_and_scenarios(
    session: Session, records: Records, id: str, workspace: str | None
) -> tuple[Story, list[Scenario]]:
    """Return a story with all its scenarios. Refuse one that is retired, or whose records have errors."""
    story = resolve(records, f"story/{id}", session.workspace(records, workspace))
    if not isinstance(story, Story):
        raise Refused(f"`{id}` is not a story", "`gov list stories` shows the IDs")
    if story.status == "retired":
        raise Refused(f"story `{story.full_id}` is retired", f"set `status: active` in {story.path} to revive it")
    scenarios = records.scenarios_of(story)
    for item in records.findings:
        is_about_scenario = item.subject.casefold().startswith(f"{story.full_id.casefold()}/")
        is_in_file = item.code == "invalid" and item.path == story.path
        if item.severity == "error" and (is_about_scenario or is_in_file):
            raise Refused(located(item), item.help or "fix it, and try again")
    return story, scenarios


# @story done
def done(session: Session, id: str, reports: Sequence[str] = (), workspace: str | None = None) -> Stamped:
    with write_lock(session.repository):
        analysis = Analysis(session.work_tree())
        story, scenarios = story_and_scenarios(session, analysis.state.records, id, workspace)
        missing = dict(_missing(analysis, story, scenarios))
        if reports:
            results = read_results(session.repository, reports, analysis.sources)
            missing |= dict.fromkeys(_not_passed(analysis, story, results), "make the tests pass, and run them again")
        if missing:
            message = "\n  ".join([f"story `{story.full_id}` is not done:", *missing])
            raise Refused(message, "\n".join(dict.fromkeys(missing.values())))
        stamp = stamp_of(story, scenarios)
        changed = (story.status, story.text("stamp")) != ("done", stamp)
        if changed:
            editor = RecordEditor(session.repository, story)
            editor.set("status", "done")
            editor.set("stamp", stamp)
            write_files(session.repository, editor.files())
    return Stamped(story.full_id, story.path, stamp=stamp, scenarios=len(scenarios), changed=changed)


def _missing(analysis: Analysis, story: Story, scenarios: list[Scenario]) -> Iterator[tuple[str, str]]:
    """Yield each thing that the story lacks, with its remedy."""
    id = story.full_id
    if not analysis.links.has_code(story):
        yield "it has no code", f"mark the code that serves it: `gov spec link {id} PATH:SYMBOL`"
    how_to_test = (
        f"`gov spec tests {id}` writes the missing tests\n"
        f"or, if a test exists, mark it: `gov spec link {id}/SCENARIO PATH:TEST`"
    )
    for scenario in scenarios:
        links = links_of(scenario, analysis.links)
        if not links:
            yield f"scenario `{scenario.full_id}` has no test", how_to_test
        for link in links:
            if _is_unfilled(link, analysis.sources):
                problem = f"the test at {link.path}:{link.line} is not filled in"
                yield problem, "write each test that is still as generated"
    for item in hollow_tests(analysis, to_be_done=story):
        yield located(item), item.help


def _not_passed(analysis: Analysis, story: Story, results: Results) -> Iterator[str]:
    """Yield what the reports hold against a story: its scenarios that did not pass, and tests that failed.

    A failed test that was not placed counts if it may be one of the story's.
    """
    records = analysis.state.records
    scenario_proofs = proofs(records, analysis.links, results)
    for proof in scenario_proofs:
        if proof.scenario.story is story and proof.links and proof.state != PASSED:
            yield cause(proof)
    for own in story_proofs(records, analysis.links, results, scenario_proofs):
        if own.story is story and own.failures:
            yield story_cause(own)
    test_paths = {link.path for link in analysis.links.by_story.get(story.full_id, ()) if link.kind != CODE}
    counted = {case for proof in scenario_proofs for case in proof.cases}
    for case in results.unplaced_failures():
        if case not in counted and results.may_be_in(case, test_paths):
            yield unplaced_cause(results, case)


def _is_unfilled(link: Link, sources: Sources) -> bool:
    """Return whether a test is still as it was generated.

    A marker's extent may be a whole group of tests, so only the lines up to the next test's marker count.
    """
    lines = source_or_nothing(sources.snapshot.read(link.path)).decode().split("\n")
    first, last = link.line, len(lines)
    for marker in sources.facts(link.path).markers:
        if marker.line == link.line:
            last = marker.last_line
        elif marker.line == first + 1:
            first = marker.line
        elif marker.line > first and marker.kind == "scenario":
            last = min(last, marker.line)
    return any(UNFILLED in line for line in lines[first:last])
