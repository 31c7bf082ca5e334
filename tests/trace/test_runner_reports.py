"""`gov trace --results` on what more runners wrote, trimmed, for the sources beside the reports.

The first word of a scenario's ID says what happened to its test: `ok`, `bad`, `load` (its file did not load) or `unrun`.
"""

import re

import pytest
from scenario_results import REPORTS, report, sample, spec, states

STATES = {"ok": "passed", "bad": "failing", "load": "failing", "unrun": "untested"}


def expected(files, **exceptions):
    found = {}
    for id in sorted(set(re.findall(r"@scenario cart/([\w-]+)", "".join(files.values())))):
        found.setdefault((STATES | exceptions)[id.partition("-")[0]], []).append(id)
    return {state: " ".join(ids) for state, ids in found.items()}


def unplaced(repo, path="r.xml"):
    return [found for found in repo.findings("--results", path) if "unplaced" in found]


# @scenario test-results/any-runner
@pytest.mark.parametrize(
    ("name", "folder", "exceptions"),
    [
        # Unless it is asked to, jest-junit leaves out a file that did not load.
        ("jest", "", {"load": "untested"}),
        ("jest-templates", "", {"load": "untested"}),
        ("jest-files", "", {}),
        ("playwright", "", {}),
        ("rspec", "", {}),
        ("phpunit", "", {}),
        ("nextest", "target/", {}),
        ("junit5-console", "api/out/", {}),
        ("junit5-gradle", "api/build/test-results/", {}),
        ("junit5-surefire", "api/target/surefire-reports/", {}),
    ],
)
def test_each_result_counts_for_its_own_test(repo, name, folder, exceptions):
    files = sample(name.partition("-")[0])
    repo.write(files).write({f"{folder}r.xml": (REPORTS / f"{name}.xml").read_bytes()})
    assert states(repo, f"{folder}r.xml") == expected(files, **exceptions)
    assert unplaced(repo, f"{folder}r.xml") == []
