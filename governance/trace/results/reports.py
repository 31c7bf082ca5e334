"""Reads the test reports that `--results` names."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain

from governance.code.sources import Sources
from governance.errors import UsageError
from governance.findings import in_order, with_severities
from governance.repo.files import read_given
from governance.repo.repository import Repository
from governance.trace.analysis import Analysis
from governance.trace.result import Trace
from governance.trace.results.cases import FAILED, Results
from governance.trace.results.junit import MAX_REPORT_BYTES, NoReport, read_report
from governance.trace.results.proof import failing_stories, proofs, report_notes, story_proofs, unplaced, unproved


# @story test-results
def with_results(trace: Trace, now: Analysis, typed: Sequence[str]) -> Trace:
    results = read_results(now.state.snapshot.repository, typed, now.sources)
    scenario_proofs = proofs(trace.records, trace.links, results)
    own_proofs = story_proofs(trace.records, trace.links, results, scenario_proofs)
    counted = set(chain(*(proof.cases for proof in scenario_proofs), *(proof.cases for proof in own_proofs)))
    found = [*unproved(scenario_proofs), *failing_stories(own_proofs), *unplaced(results, counted)]
    findings = in_order([*trace.findings, *with_severities(found, now.state.settings.severity)])
    return trace._replace(
        findings=findings,
        notes=[*trace.notes, *report_notes(results)],
        proofs=scenario_proofs,
        story_proofs=own_proofs,
        other_failures=[case for case in results.cases if case.state == FAILED and case not in counted],
    )


def read_results(repository: Repository, typed: Sequence[str], sources: Sources) -> Results:
    reports: dict[str, bytes] = {}
    for typed_path in typed:
        path = os.path.join(repository.cwd, typed_path)
        if not os.path.isdir(path):
            name, content = _read(repository, path)
            reports[name] = content
            continue
        in_folder = dict(_in_folder(repository, path))
        if not in_folder:
            raise UsageError(f"{_name(repository, path)} holds no JUnit report", "only its `*.xml` files are read")
        reports |= in_folder
    return Results(reports, sources)


def _in_folder(repository: Repository, top: str) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each report in a folder. Other XML, such as a coverage report, is skipped."""
    paths = []
    for folder, _, names in os.walk(top):
        paths += [os.path.join(folder, name) for name in names if name.lower().endswith(".xml")]
    for path in sorted(paths):
        name, content = _read(repository, path)
        try:
            read_report(name, content)
        except NoReport:
            continue
        yield name, content


def _read(repository: Repository, path: str) -> tuple[str, bytes]:
    name = _name(repository, path)
    try:
        return name, read_given(path, MAX_REPORT_BYTES)
    except OSError as error:
        help = "run the tests first, and give the JUnit XML file that they write"
        raise UsageError(f"cannot read {name}: {error.strerror}", help) from None


def _name(repository: Repository, path: str) -> str:
    return os.path.abspath(path).removeprefix(os.path.join(repository.root, "")).replace(os.sep, "/")
