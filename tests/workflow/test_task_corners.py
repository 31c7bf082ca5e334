"""Honest work that must not be stopped, and shortcuts that must."""

import json
import re
import sys

import pytest
from shop import CODE, MONEY, PLAN, PROJECT, TEST, locked, planned, project, refused, task

OWN = "# @story totals\ndef total(prices):\n    return round(sum(prices), 2)\n"


def test_code_that_is_in_no_commit_yet_can_be_consumed_and_needs_no_verdict(repo):
    locked(repo.write(PROJECT))
    repo.write({"shop/basket.py": CODE + "\n\n# @story prices\ndef ship(x):\n    return [x]\n"})
    assert refused(repo) == ["reuse: shop/basket.py: `ship` is new, and the plan has no verdict on it"]
    task(repo.write({"shop/basket.py": CODE}), "next")
    assert task(repo, "next")["status"] == "closed"


def test_what_a_task_on_the_main_branch_pulls_in_is_not_its_change(repo):
    project(repo)
    repo.commit({"shop/ship.py": "# @story prices\ndef ship(x):\n    return [x]\n", "tests/conftest.py": "A = 1\n"})
    repo.git("switch", "-q", "main")
    locked(repo)
    repo.git("update-ref", "refs/remotes/origin/main", "feature")
    repo.git("rebase", "-q", "origin/main")
    assert repo.stage({"shop/basket.py": CODE}).findings("--staged") == []
    assert task(repo, "next")["step"] == "review"


def test_a_runner_that_stops_at_the_first_failure_still_shows_each_test_failing(repo):
    project(repo, {"pyproject.toml": PROJECT["pyproject.toml"] + 'addopts = "-x"\n'})
    folder = locked(repo, files={"tests/test_basket.py": TEST + TEST.replace("test_sums", "test_again")})
    assert repo.read(f"{folder}/lock.yaml").count("tests/test_basket.py::") == 4


def test_a_fix_need_not_repair_an_old_failure_in_the_same_file(repo):
    old = PROJECT["tests/test_money.py"] + "\n\ndef test_broken():\n    assert False\n"
    task(project(repo, {"tests/test_money.py": old}), "start", "Negative prices", "--workflow", "fix")
    task(repo.write({"tests/test_money.py": old + "\n\ndef test_negative():\n    assert price(-1) == 0\n"}), "next")
    assert {line.split()[1] for line in refused(repo)} == {"tests/test_money.py::test_negative"}
    repo.write({"shop/money.py": MONEY.replace("cents(amount)\n", "cents(max(0, amount))\n")})
    assert task(repo, "next")["status"] == "closed"


def test_a_go_symbol_may_be_named_by_its_package(repo):
    project(repo, {"go.mod": "module x/till\n", "cents.go": "package till\n\nfunc Cents(x int) int { return x }\n"})
    folder = planned(repo, PLAN.replace("shop/money.py:round_to_cents", "other.Cents"))
    assert refused(repo) == ["plan: plan.yaml:4: `other.Cents` did not exist before the task"]
    repo.write({f"{folder}/plan.yaml": PLAN.replace("shop/money.py:round_to_cents", "till.Cents")})
    assert task(repo, "next")["step"] == "test"


def test_a_consume_cannot_be_dropped_from_the_plan_in_silence(repo):
    plan = f"{locked(project(repo))}/plan.yaml"
    repo.write({"shop/basket.py": OWN, plan: PLAN.partition("symbols:")[0]})
    assert refused(repo) == [
        "reuse: plan.yaml: the plan passed with a promise to reuse `shop/money.py:round_to_cents`, and no longer names it"
    ]
    repo.write({plan: PLAN.replace("use: consume", "use: divergent, why: it is going away")})
    assert task(repo, "next")["step"] == "review"


def test_a_step_cannot_be_skipped_by_hand(repo):
    record = f"{planned(project(repo))}/task.yaml"
    for step in ("plan", "test"):
        honest = repo.read(record)
        repo.write({record: honest.replace(f"\nstep: {step}", "\nstep: review")})
        assert refused(repo) == [f"step: `step` was set to `review` by hand, and the task is at `{step}`"]
        task(repo.write({record: honest, "tests/test_basket.py": TEST}), "next")


def test_an_older_test_that_the_task_broke_cannot_be_skipped(repo):
    skip = "@__import__('pytest').mark.skip\n"
    old = PROJECT["tests/test_money.py"] + f"\n\n{skip}def test_later():\n    assert False\n"
    locked(project(repo, {"tests/test_money.py": old}))
    task(repo.write({"shop/basket.py": CODE}), "next")
    repo.write({"tests/test_money.py": old.replace("def test_price", f"{skip}def test_price")})
    assert refused(repo) == ["suite: tests/test_money.py::test_price is skipped, and was not before this task"]


def test_a_script_that_does_not_parse_is_not_a_failing_test(repo):
    report = '<testsuites><testsuite name="{0}"><testcase classname="{0}" name="{0}"><failure message="Transform failed with 1 error"/></testcase></testsuite></testsuites>'
    command = [sys.executable, "-c", "import shutil, sys; shutil.copy('report.txt', sys.argv[1])", "{results}"]
    files = {"gov.yaml": f"test_command: {json.dumps(command)}\n", "report.txt": report.format("basket.test.ts")}
    planned(project(repo, files))
    task(repo, "next")
    repo.write({"basket.test.ts": '// @scenario totals/sums\nit("sums", () => { expect(total([1])).toBe(1 });\n'})
    assert [line.split()[:2] for line in refused(repo)] == [["red:", "basket.test.ts:2:"]]


def test_times_may_be_written_as_another_yaml_library_writes_them(repo):
    record = f"{planned(project(repo))}/task.yaml"
    text, count = re.subn(r"at: .*", "at: 2026-05-04 09:30:00+02:00", repo.read(record))
    assert count == 1 and repo.write({record: text}).findings() == []
    assert task(repo, "next")["steps"][0]["seconds"] is not None


def test_a_plan_copied_from_a_page_is_read(repo):
    project(repo).write({"p.md": "##\u00a0totals\n\n1.\u00a0Add\u00a0up\n"})
    folder = task(repo, "start", "Totals", "--plan", "p.md")["folder"]
    assert "do: Add up" in repo.read(f"{folder}/plan.yaml")


@pytest.mark.parametrize("last_step", ["beta", "closed-beta"])
def test_passing_the_last_step_says_that_the_task_closed_whatever_the_step_is_named(repo, last_step):
    project(repo, {".gov/workflows/own.yaml": f"steps: [{{name: {last_step}}}]\n"})
    folder = task(repo, "start", "Totals", "--workflow", "own")["folder"]
    assert repo.gov("task", "next").out.splitlines()[1:] == [f"the task is closed; its record is {folder}/"]
    assert repo.gov("task", "close").out.splitlines()[1:] == []
