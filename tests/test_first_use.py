"""What someone meets on the way from `gov init` to a merge of two branches."""

import io
import json
import shutil
import sys
from pathlib import Path

import pytest

from governance.tasks.go_events import junit_of
from governance.tasks.jest_json import junit_of_jest
from governance.trace.results.junit import read_report

EVENTS = (Path(__file__).parent / "reports/go-test.jsonl").read_bytes()
VITEST = '{"devDependencies": {"vitest": "^4"}}'
STORY = ("spec", "new", "pay", "--given", "a bill", "--then", "it is paid")


# @scenario adopt/test-command
@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"package.json": VITEST}, "npx vitest run"),
        ({"package.json": VITEST.encode("utf-16"), "yarn.lock": ""}, "yarn vitest run"),
        ({"go.mod": "module m\n"}, "go test ./..."),
        ({"pytest.ini": ""}, "pytest"),
        ({"requirements-dev.txt": "pytest>=8\r\n".encode("utf-16")}, "pytest"),
        ({"pyproject.toml": "[tool.pytest.ini_options]\n", "uv.lock": ""}, "uv run pytest"),
        ({"pyproject.toml": "[project]\n", "package.json": '{"devDependencies": {"jest": "^30"}}'}, None),
        ({"web/package.json": VITEST}, None),
        ({"go.mod": "module m\n", "package.json": VITEST}, None),
    ],
)
def test_init_writes_the_test_command_that_the_root_shows(repo, files, command):
    assert repo.commit(files).gov("init", "--format", "json").json["test_command"] == command
    assert repo.read("gov.yaml").splitlines()[4:] == ([f"test_command: {command}"] if command else [])


def test_a_missing_test_command_is_asked_for_in_the_projects_own_terms(repo):
    repo.commit({"go.mod": "module m\n", "package.json": VITEST})
    advice = "add `test_command: npx vitest run` or `test_command: go test ./...` to gov.yaml"
    assert advice in repo.gov("task", "start", "Mend it", "--workflow", "fix").out
    repo.write({"a_test.go": 'package m\n\nimport "testing"\n\nfunc TestA(t *testing.T) { t.Fail() }\n'})
    assert advice in repo.gov("task", "next").out


def outcomes(events):
    plain = io.BytesIO()
    rows = read_report("go test", junit_of(events.splitlines(keepends=True), plain))
    return [(row.suite.rpartition("/")[2], row.name, row.state) for row in rows], plain.getvalue().decode()


def test_a_test_may_print_what_xml_cannot_hold():
    printed = "got \x1b[31m\x00\ud800a\x1b[0m"
    event = {"Action": "fail", "Package": "m", "Test": "TestBytes", "Output": printed}
    test = {"ancestorTitles": [], "title": "bytes", "status": "failed", "failureMessages": [printed]}
    file = {"name": "a.test.js", "status": "failed", "assertionResults": [test]}
    reports = (
        junit_of([json.dumps(event).encode()], io.BytesIO()),
        junit_of_jest(json.dumps({"testResults": [file]}).encode()),
    )
    assert [row.message for report in reports for row in read_report("r", report)] == ["got a", "got a"]


def test_the_events_of_go_test_become_a_report():
    rows, plain = outcomes(EVENTS)
    assert sorted(rows) == [
        ("a", "TestMain", "failed"),
        ("b", "TestOk", "passed"),
        ("b", "TestSkip", "skipped"),
        ("b", "TestSub", "failed"),
        ("b", "TestSub/x_y", "failed"),
        ("c", "TestExit", "failed"),
    ]
    assert "undefined: Nope" in plain and "got <1>" in plain and "Action" not in plain and "TestOk" not in plain


def test_an_older_go_and_a_test_that_fails_once_in_two_runs():
    events = "".join(json.dumps({"Action": a, "Package": "m/b", "Test": "TestB"}) + "\n" for a in ("fail", "pass"))
    rows, _ = outcomes(b"FAIL\tm/a [build failed]\n{broken\n\xff\n" + events.encode())
    assert rows == [("a", "TestMain", "failed"), ("b", "TestB", "failed")]
    assert junit_of([b"3 passed\n", b'{"level": "info"}\n'], io.BytesIO()) is None


@pytest.mark.parametrize(
    "command",
    [
        f"[{json.dumps(sys.executable)}, go.py]",
        *(
            pytest.param(command, marks=pytest.mark.skipif(not shutil.which("go"), reason="needs Go"))
            for command in ("go test ./...", "[go, test, ./...]")
        ),
    ],
)
def test_plain_go_test_carries_a_fix_through_its_gates(repo, command):
    stand_in = """
        import json, sys
        right = "return 2" in open("m.go").read()
        print(json.dumps({"Action": "pass" if right else "fail", "Package": "m", "Test": "TestTwo"}))
        sys.exit(not right)
    """
    code = "package m\n\nfunc Two() int { return %d }\n"
    files = {"go.mod": "module m\n", "m.go": code % 3, "go.py": stand_in, "gov.yaml": f"test_command: {command}\n"}
    repo.write(files).gov("init")
    repo.commit().gov("task", "start", "Mend two", "--workflow", "fix")
    test = 'package m\n\nimport "testing"\n\nfunc TestTwo(t *testing.T) {\n\tif Two() != 2 {\n\t\tt.Fail()\n\t}\n}\n'
    assert repo.write({"m_test.go": test}).gov("task", "next").code == 0
    assert "TestTwo" in (refused := repo.gov("task", "next")).out and refused.code == 1
    assert "the task is closed" in repo.write({"m.go": code % 2}).gov("task", "next").out


# @scenario new-story/first-scenario
def test_a_story_is_written_with_its_first_scenario(repo):
    assert repo.gov(*STORY).code == 0
    more = ("--file", "pay", "--when", "asked: twice", "--then", "no", "--then", "# 2")
    assert repo.gov("spec", "new", "refund", *more).code == 0
    listed = repo.gov("list", "scenarios", "--format", "json").json["records"]
    assert [(each["story"], each.get("given"), each.get("when"), each["then"]) for each in listed] == [
        ("pay", "a bill", None, "it is paid"),
        ("refund", None, "asked: twice", ["no", "# 2"]),
    ]


@pytest.mark.parametrize(("flags", "cause"), [(("--given", "a bill"), "--then"), (("--then", " "), "is empty")])
def test_half_a_scenario_writes_nothing(repo, flags, cause):
    result = repo.gov("spec", "new", "pay", *flags)
    assert result.code == 2 and cause in result.err and repo.git("status", "--short") == ""


def test_the_scenario_that_spec_new_shows_is_valid_where_it_says(repo):
    example = repo.gov("spec", "new", "pay").out.splitlines()[1].split("`")[-2]
    spec = repo.read("specs/pay.yaml")
    assert repo.write({"specs/pay.yaml": f"{spec}{example}\n"}).findings() == []
    assert (
        "`scenarios` belongs at the top level"
        in repo.write({"specs/pay.yaml": f"{spec}    {example}\n"}).gov("check").out
    )


def test_an_untested_scenario_names_the_command_that_writes_its_test(repo):
    repo.gov(*STORY, "--status", "active")
    assert "`gov spec tests pay`" in repo.gov("trace").out


def test_link_asks_for_no_edit_that_the_task_will_make(repo):
    repo.commit({"pay.py": "def pay(): ...\n"}).gov(*STORY)
    assert "status: active" in repo.gov("spec", "link", "pay", "pay.py:pay").out
    repo.gov("task", "start", "Pay", "--story", "pay")
    assert repo.gov("spec", "link", "pay", "pay.py:pay").out == "`pay` in pay.py already serves `pay`\n"


def test_a_good_commit_is_not_nagged(repo):
    repo.commit({"pay.py": "def pay(): ...\n"}).gov("init")
    repo.commit().gov("spec", "new", "pay", "--status", "active")
    repo.gov("spec", "link", "pay", "pay.py:pay")
    assert repo.stage().gov("trace", "--staged").out == "1 definition: 1 direct\nno findings\n"
    assert repo.findings() == ["warning baseline-unused .gov/baseline.yaml pay"]
    repo.stage({"gov.yaml": "severity: {baseline-unused: error, unclaimed: error}\n"})
    assert repo.findings("--staged") == ["error baseline-unused .gov/baseline.yaml pay"]


def test_scenarios_that_await_their_tests_take_one_line_of_a_commit(repo):
    scenarios = "".join(f"  - {{id: {id}, story: pay, then: it works}}\n" for id in "abcd")
    spec = f"goal: Sell\nstories:\n  - id: pay\n    want: pay\n    status: active\nscenarios:\n{scenarios}"
    repo.stage({"specs/pay.yaml": spec, "pay.py": "# @story pay\ndef pay(): ...\n"})
    assert repo.gov("trace", "--staged").out.splitlines() == [
        "1 definition: 1 direct",
        "warning[untested]: 4 scenarios have no test: pay/a, pay/b, pay/c and 1 more (`gov trace` says more)",
        "0 errors, 4 warnings",
    ]
    assert repo.findings("--staged") == [f"warning untested specs/pay.yaml pay/{id}" for id in "abcd"]
    assert repo.gov("trace", "--staged", "--all").out.count("warning[untested]") == 4


@pytest.mark.parametrize("earlier", [[], ["2026-01-02"]])
def test_two_branches_that_repeat_one_lesson_merge(repo, earlier):
    for date in ("2026-01-01", *earlier):
        repo.gov("lesson", "add", "Format the code.", "--date", date)
    repo.commit()
    for branch, date in (("a", "2026-02-01"), ("b", "2026-03-01")):
        repo.git("checkout", "-q", "-b", branch, "main")
        repo.gov("lesson", "add", "Format the code.", "--date", date)
        repo.commit()
    repo.git("merge", "--no-edit", "a")
    (lesson,) = repo.gov("list", "lessons", "--format", "json").json["records"]
    assert sorted(lesson["repeats"]) == [*earlier, "2026-02-01", "2026-03-01"] and repo.findings() == []
