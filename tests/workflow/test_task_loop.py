import pytest
from shop import CODE, MONEY, PLAN, TEST, locked, planned, project, refused, task


# @scenario task-loop/five-commands
def test_a_small_feature_takes_five_commands_and_every_state_commits(repo):
    rule = "text: Wait on a condition.\nsteps: [test]\n"
    started = project(repo, {"rules/wait.yaml": rule}).gov("task", "start", "Basket totals", "--story", "totals")
    (folder,) = (path.relative_to(repo.root).as_posix() for path in repo.root.glob(".gov/tasks/*"))
    assert f"write {folder}/plan.yaml" in started.out and "see the total of a basket" in started.out
    assert "Wait on a condition." not in started.out
    work = [{f"{folder}/plan.yaml": PLAN}, {"tests/test_basket.py": TEST}, {"shop/basket.py": CODE}, {}]
    for files, step in zip(work, ["test", "implement", "review", "review"], strict=True):
        assert repo.stage(files).findings("--staged") == []
        answer = task(repo, "next")
        assert answer["step"] == step
        assert ("Wait on a condition." in answer["briefing"]) == (step == "test")
        if answer["status"] == "open":
            briefing, _, review = answer["briefing"].partition("\n\n## What the task changed")
            assert briefing == repo.gov("context").out.rstrip("\n")
            assert ("added total" in review) == (step == "review")
        assert repo.stage().findings("--staged") == []
        repo.commit()
    assert (answer["status"], answer["overrides"]) == ("closed", [])
    assert "see the total of a basket, status: active}" in repo.read("specs/shop.yaml")
    assert task(repo, "close")["status"] == "closed"
    assert repo.stage({"tests/test_basket.py": TEST + "# A closed task's lock is gone.\n"}).findings("--staged") == []


def test_each_gate_says_what_is_missing(repo):
    folder = task(project(repo), "start", "Basket totals", "--story", "totals")["folder"]
    assert refused(repo) == ["plan: the plan has no action"]
    repo.write({f"{folder}/plan.yaml": "actions:\n  - {do: add a coupon, story: prices}\n"})
    assert refused(repo) == [
        "plan: plan.yaml:2: [unplanned] the action `add a coupon` names `prices`, which is no story of task `T`",
        "plan: plan.yaml:2: [unplanned] story `totals` of task `T` has no action",
    ]
    task(repo.write({f"{folder}/plan.yaml": PLAN}), "next")
    assert refused(repo) == ["scenarios: scenario `totals/sums` has no test"]
    assert repo.gov("spec", "tests", "totals", "--output", "tests/test_basket.py").code == 0
    (unfilled,) = refused(repo)
    assert unfilled.endswith("is still as `gov spec tests` wrote it")
    task(repo.write({"tests/test_basket.py": TEST}), "next")
    repo.write({"shop/basket.py": CODE.replace("# @story totals\n", "").replace("sum(prices)", "3")})
    assert [line.partition(": assert")[0] for line in refused(repo)] == [
        "code: story `totals` has no code",
        "reuse: shop/basket.py: `total` is new, and the plan has no verdict on it",
        "trace: shop/basket.py:4: [drift] function `total` serves no story, and no covered code uses it",
        "green: tests/test_basket.py::test_sums[prices1-0.22] failed",
    ]


def test_an_active_story_is_no_gap_until_its_task_passes_implement(repo):
    project(repo).commit({"specs/more.yaml": "goal: g\nstories: [{id: tips, want: leave a tip}]\n"})
    assert repo.findings() == ["error gap specs/more.yaml tips"]
    task(repo, "start", "Tips", "--story", "tips", "--workflow", "fix")
    task(repo, "next", "--force", "--reason", "no test can show it")
    assert repo.findings() == []
    task(repo, "next", "--force", "--reason", "given up")
    assert repo.findings() == ["error gap specs/more.yaml tips"]


def test_a_fix_needs_a_failing_test_and_nothing_else(repo):
    task(project(repo), "start", "Negative prices", "--workflow", "fix")
    assert refused(repo) == ["red: no new or changed test was seen failing"]
    test = repo.read("tests/test_money.py") + "\n\ndef test_negative():\n    assert price(-1) == 0\n"
    task(repo.write({"tests/test_money.py": test}), "next")
    assert {line.partition(" failed")[0] for line in refused(repo)} == {
        "green: tests/test_money.py::test_negative",
        "suite: tests/test_money.py::test_negative",
    }
    repo.write({"shop/money.py": MONEY.replace("cents(amount)\n", "cents(max(0, amount))\n")})
    assert task(repo, "next")["status"] == "closed"


def test_the_suite_gate_blames_only_what_the_task_broke(repo):
    locked(project(repo, {"tests/test_old.py": "def test_broken():\n    assert False\n"}))
    task(repo.write({"shop/basket.py": CODE}), "next")
    repo.write({"shop/money.py": MONEY.replace("return round_to_cents(amount)", "return 0")})
    assert refused(repo, "close") == ["suite: tests/test_money.py::test_price failed: assert 0 == 1.23"]
    assert task(repo.write({"shop/money.py": MONEY}), "close")["status"] == "closed"


# @scenario task-loop/overrides
def test_overrides_need_a_reason_and_are_recorded(repo):
    locked(project(repo))
    for command in (["next", "--force"], ["close", "--force"], ["unlock"], ["unlock", "--reason", " "]):
        assert repo.gov("task", *command).code == 2
    assert "not its last step" in repo.gov("task", "close").err
    task(repo, "unlock", "--reason", "a wrong: figure #1")
    task(repo, "next", "--force", "--reason", "later")
    closed = task(repo, "close", "--force", "--reason", "dropped")
    assert [(e["event"], e["step"], e["reason"]) for e in closed["overrides"]] == [
        ("unlock", "implement", "a wrong: figure #1"),
        ("force", "implement", "later"),
        ("close", "review", "dropped"),
    ]
    assert [step["seconds"] is None for step in task(repo, "status")["steps"]] == [False, False, False, True]
    assert "forced  implement" in repo.gov("task", "status").out


@pytest.mark.parametrize(
    ("name", "text", "step"),
    [
        ("plan.yaml", PLAN, "test"),
        ("plan.yaml", PLAN.replace("\n", "\r\n").encode("utf-16"), "test"),
        ("plan.md", f"# Plan\n\n```yaml{PLAN}```\n", "test"),
        ("plan.md", "# Plan\n\n1. Add a basket, for `totals`.\n", "test"),
        ("plan.md", "# Plan\n\n1. Do it well.\n", "plan"),
        ("plan.yaml", PLAN.replace("round_to_cents", "no_such_thing"), "plan"),
    ],
)
def test_a_given_plan_passes_what_it_really_meets(repo, name, text, step):
    project(repo).write({f"../{name}": text})
    assert task(repo, "start", "Totals", "--story", "totals", "--plan", f"../{name}")["step"] == step


def test_a_broken_plan_starts_nothing(repo):
    project(repo).write({"../plan.yaml": "actions:\n  - {du: x}\n"})
    result = repo.gov("task", "start", "Totals", "--plan", "../plan.yaml")
    assert (result.code, result.err) == (
        2,
        "error: ../plan.yaml:2:5: `do` is missing\n  help: add `do:` (what will be done)\n",
    )
    assert repo.git("status", "--porcelain") == ""


def test_a_task_without_stories_takes_those_of_its_plan(repo):
    project(repo).write({"../plan.yaml": PLAN})
    started = task(repo, "start", "Totals", "--plan", "../plan.yaml")
    assert (started["stories"], started["step"]) == (["totals"], "test")


# @scenario plan-gate/unplanned
def test_unplanned_applies_once_the_plan_is_passed(repo):
    stray = PLAN.replace("actions:", "actions:\n  - do: add coupons too")
    folder = planned(project(repo), stray)
    assert repo.findings() == []
    task(repo.write({f"{folder}/plan.yaml": PLAN}), "next")
    repo.write({f"{folder}/plan.yaml": stray})
    assert repo.findings() == [f"error unplanned {folder}/plan.yaml {folder.rpartition('/')[2]}"]
    assert repo.write({f"{folder}/plan.yaml": None}).findings() == [f"error unplanned {folder}/task.yaml totals"]


def test_changing_another_storys_code_warns_unless_the_main_branch_did(repo):
    planned(project(repo))
    changed = MONEY.replace("return round_to_cents(amount)", "return round_to_cents(amount + 0)")
    assert repo.stage({"shop/money.py": changed}).findings("--staged") == ["warning out-of-scope shop/money.py prices"]
    repo.commit({"shop/money.py": MONEY}).git("switch", "-q", "main")
    repo.commit({"shop/money.py": changed}).git("switch", "-q", "feature")
    repo.git("merge", "--no-commit", "main")
    assert repo.findings("--staged") == []
    assert repo.commit().findings() == []


def test_the_active_task_is_the_branchs(repo):
    first = task(project(repo), "start", "One", "--workflow", "fix")["id"]
    assert "is open on this branch" in repo.gov("task", "start", "Two").err
    repo.commit().git("switch", "-qc", "other")
    assert f"--task-id {first}" in repo.gov("task", "next").err
    assert repo.gov("context").out == ""
    second = task(repo, "start", "Two")["id"]
    assert (task(repo, "status")["id"], task(repo, "status", "--task-id", "one")["id"]) == (second, first)
    assert "step `test`" in repo.gov("context", "--task-id", first).out


def test_a_workflow_of_ones_own_loops_up_to_its_cap_and_waits_for_a_person(repo):
    workflow = """
        steps:
          - {name: build, like: implement, prompt: "Build it {{ as typed }}."}
          - {name: verify, gates: [code], loop: {to: build, max: 1}}
          - {name: sign, gates: approval}
        """
    project(repo, {".gov/workflows/own.yaml": workflow, "rules/r.yaml": "text: Be brief.\nsteps: [implement]\n"})
    briefing = task(repo, "start", "Totals", "--story", "totals", "--workflow", "own")["briefing"]
    assert "Build it {{ as typed }}." in briefing and "Be brief." in briefing
    assert "asks for no approval" in repo.gov("task", "approve").err
    assert [task(repo, "next", code=code)["step"] for code in (0, 1, 0, 1)] == ["verify", "build", "verify", "verify"]
    task(repo.write({"shop/basket.py": CODE}), "next")
    assert refused(repo) == ["approval: a person has yet to approve this"]
    task(repo, "approve")
    assert refused(repo.write({"shop/basket.py": CODE + "x = 1\n"})) == [
        "approval: the work has changed since it was approved"
    ]
    assert task(repo.commit({"shop/basket.py": CODE}), "next")["status"] == "closed"


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        ("[{name: a, gates: [vibes]}]", "invalid"),
        ("[{name: a, loop: {to: a}}]", "invalid"),
        ("[{name: a, loop: {to: b, max: 1}}]", "broken-ref"),
        ("[{name: a}, {name: b, next: a}]", "broken-ref"),
        ("[{name: a}, {name: b}, {name: A}]", "duplicate-id"),
    ],
)
def test_a_bad_workflow_is_reported_and_starts_nothing(repo, steps, code):
    project(repo, {".gov/workflows/own.yaml": f"steps: {steps}\n"})
    assert repo.findings(command="check") == [f"error {code} .gov/workflows/own.yaml own"]
    assert repo.gov("task", "start", "x", "--workflow", "own").code == 2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("", "gov.yaml has no `test_command`"),
        ("test_command: echo 9 passed", "`test_command` exited with 0 and wrote no JUnit report, so no test was seen"),
        ("test_command: [no-such-runner]", "cannot run `no-such-runner`: No such file or directory"),
        ("test_command: sleep 60\ntest_timeout: 1", "`test_command` was stopped after 1 s"),
    ],
)
def test_a_gate_that_cannot_see_the_tests_fails(repo, settings, cause):
    task(project(repo, {"gov.yaml": settings}), "start", "x", "--workflow", "fix")
    assert refused(repo) == [f"red: {cause}"]
