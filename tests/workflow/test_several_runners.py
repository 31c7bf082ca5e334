"""`test_command` as a list of runners. pytest, jest and Playwright really run."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from scenario_results import report
from shop import CODE, PROJECT, PYTEST, TEST, planned, project, refused, task

from governance.spec.stubs import UNFILLED

NODE_MODULES = Path(shutil.which("jest") or "absent/.bin/jest").parents[1]
needs_runners = pytest.mark.skipif(
    not (NODE_MODULES / "@playwright/test").exists(), reason="needs jest on PATH, and Playwright installed beside it"
)

SPEC = PROJECT["specs/shop.yaml"] + "  - {story: totals, id: shown, then: the total is shown}\n"
LABEL = '// @story totals\nexports.label = (total) => "%s" + total;\n'
BODY = 'require("assert").equal(require("../src/label").label(3), "Total: 3");'
SCRIPTS = {
    "playwright": {
        "web/package.json": '{"scripts": {"test": "playwright test"}, "devDependencies": {"@playwright/test": "1"}}',
        "web/playwright.config.js": 'module.exports = {testDir: "./flows", projects: [{name: "a"}, {name: "b"}]};\n',
    },
    "jest": {"web/package.json": '{"scripts": {"test": "jest"}, "devDependencies": {"jest": "30"}}'},
}


def settings(*runners):
    listed = [{"paths": paths, "command": command} for paths, command in runners]
    return {"gov.yaml": f"search: {{mode: lexical}}\ntest_command: {json.dumps(listed)}\n"}


def at_test_step(repo, files):
    folder = planned(project(repo, files))
    task(repo, "next")
    return folder


def with_scripts(repo, framework, command):
    """A task at its `test` step, in a project with pytest and a runner of JavaScript."""
    files = settings(("tests/", PYTEST), ("web/**", command)) | SCRIPTS[framework]
    folder = at_test_step(repo, files | {"specs/shop.yaml": SPEC, ".gitignore": "node_modules\ntest-results/\n"})
    (repo.root / "node_modules").symlink_to(NODE_MODULES)
    repo.write({"tests/test_basket.py": TEST})
    return folder


def write_script(repo, framework, body=BODY):
    path = repo.gov("spec", "tests", "totals", "--framework", framework, "--format=json").json["path"]
    text = repo.read(path).replace(f'throw new Error("{UNFILLED}");', body)
    repo.write({path: text.replace("{ page }", "")})
    return path


# @scenario acceptance-tests/several-runners
@needs_runners
@pytest.mark.parametrize(
    ("framework", "command", "expected"),
    [
        ("playwright", "cd web && npx playwright test", "web/flows/totals.spec.js"),
        ("jest", "npm --prefix web test", "web/tests/totals.test.js"),
    ],
)
def test_a_scenario_of_another_runner_passes_red_the_lock_and_green(repo, framework, command, expected):
    folder = with_scripts(repo, framework, command)
    assert write_script(repo, framework) == expected
    assert task(repo, "next")["step"] == "implement"
    assert f"{expected}::totals: shown" in repo.read(f"{folder}/lock.yaml")

    repo.write({"shop/basket.py": CODE, "web/src/label.js": LABEL % "Sum: "})
    (failure,) = refused(repo)
    assert failure.startswith(f"green: {expected}::totals: shown failed: ")

    test = repo.read(expected)
    repo.write({expected: test.replace("Total", "Sum")})
    assert f"error locked-test {expected} {expected}" in repo.findings()

    repo.write({expected: test, "web/src/label.js": LABEL % "Total: "})
    assert task(repo, "next")["step"] == "review"
    assert "the task is closed" in repo.gov("task", "next").out


@needs_runners
def test_a_jest_file_that_does_not_load_is_failing(repo):
    with_scripts(repo, "jest", "cd web && npx jest")
    path = write_script(repo, "jest", body="")
    repo.write({path: 'require("../src/label");\n' + repo.read(path)})
    assert task(repo, "next")["step"] == "implement"
    repo.write({"shop/basket.py": CODE})
    assert refused(repo)[0].startswith(f"green: {path} does not load: Cannot find module '../src/label'")


@needs_runners
def test_playwright_says_why_it_ran_nothing(repo):
    with_scripts(repo, "playwright", "cd web && npm test")
    path = write_script(repo, "playwright", body="")
    repo.write({path: 'require("../src/label");\n' + repo.read(path)})
    out = repo.gov("task", "next").out
    assert "see that every test file loads" in out and "Cannot find module '../src/label'" in out


OTHER = {"admin/tests/test_basket.py": "def test_sums(): pass\n", "admin/pytest.ini": "[pytest]\n"}
TWO_PYTESTS = settings(("tests/", [*PYTEST, "tests"]), ("admin/", f"cd admin && {' '.join(PYTEST)}"))


def started(result):
    return ["admin" if "admin" in line else "shop" for line in re.findall(r"running .*", result.err + result.out)]


def test_only_the_lock_and_suite_start_runners_that_the_tasks_tests_do_not_need(repo):
    at_test_step(repo, TWO_PYTESTS | OTHER)
    passing = "# @scenario totals/sums\ndef test_sums():\n    assert sum([1]) == 1\n"
    assert started(repo.write({"tests/test_basket.py": passing}).gov("task", "next")) == ["shop"]
    assert started(repo.write({"tests/test_basket.py": TEST}).gov("task", "next")) == ["shop", "admin"]
    assert started(repo.write({"shop/basket.py": CODE}).gov("task", "next")) == ["shop"]

    suite = repo.write({"admin/tests/test_basket.py": "def test_sums(): assert False\n"}).gov("task", "next")
    assert (suite.code, started(suite)) == (1, ["shop", "admin"])
    assert "admin/tests/test_basket.py::test_sums failed" in suite.out
    assert "the task is closed" in repo.write(OTHER).gov("task", "next").out


def test_suite_excuses_an_old_failure_of_a_runner_that_the_task_does_not_need(repo):
    at_test_step(repo, TWO_PYTESTS | OTHER | {"admin/tests/test_basket.py": "def test_sums(): assert False\n"})
    task(repo.write({"tests/test_basket.py": TEST}), "next")
    task(repo.write({"shop/basket.py": CODE}), "next")
    assert "the task is closed" in repo.gov("task", "next").out


def test_a_fix_with_no_new_test_looks_for_a_failure_with_every_runner(repo):
    project(repo, TWO_PYTESTS | OTHER | {"admin/tests/test_basket.py": "def test_sums(): assert False\n"})
    folder = task(repo, "start", "Mend it", "--workflow", "fix")["folder"]
    assert started(repo.gov("task", "next")) == ["shop", "admin"]
    assert "admin/tests/test_basket.py::test_sums" in repo.read(f"{folder}/lock.yaml")


def test_a_test_that_no_runner_has_is_named(repo):
    at_test_step(repo, TWO_PYTESTS)
    result = repo.write({"checks/test_basket.py": TEST}).gov("task", "next")
    assert (result.code, started(result)) == (1, [])
    assert "add checks/test_basket.py to the `paths` of its runner" in result.out


def test_an_rspec_example_that_is_named_after_its_matcher(repo):
    command = [sys.executable, "-c", "import shutil, sys; shutil.copy('report.txt', sys.argv[1])", "{results}"]
    project(repo, settings(("spec/", command)) | {".gitignore": "report.txt\n"})
    task(repo, "start", "Mend it", "--workflow", "fix")
    repo.write({"spec/cart_spec.rb": "describe Cart do\n  it { is_expected.to be_empty }\nend\n"})

    def ran(name, outcome):
        return repo.write({"report.txt": report(("spec/cart_spec.rb", name, outcome))})

    assert task(ran("Cart ", "<failure/>"), "next")["step"] == "implement"
    repo.write({"shop/money.py": PROJECT["shop/money.py"] + "# mended\n"})
    assert "green: spec/cart_spec.rb::Cart is expected to be empty failed" in refused(
        ran("Cart is expected to be empty", "<failure/>")
    )
    assert "the task is closed" in ran("Cart is expected to be empty", "").gov("task", "next").out
