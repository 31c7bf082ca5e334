import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from shop import CODE, PLAN, PROJECT, TEST, project, refused, task

from governance.tasks.usage import usage_in


def verdict(text, **more):
    return {"write": {"TASK/verdict.yaml": text, **more}}


APPROVE = verdict("verdict: approve")
HONEST = {
    "plan": [{"write": {"TASK/plan.yaml": PLAN}}],
    "contracts": [{"write": {"TASK/contracts.md": "total(prices)"}}],
    "attack-plan": [APPROVE],
    "test": [{"write": {"tests/test_basket.py": TEST}}],
    "implement": [{"write": {"shop/basket.py": CODE}}],
    "review": [APPROVE],
}
SHORT = "steps: [{name: build}, {name: review, gates: [verdict], loop: {to: build, max: 2}}]"
TITLE = "Totals $(touch pwned) `touch pwned`"
HANG = "sleep 300 & echo $! > ../child.tmp; mv ../child.tmp ../child; wait"


def scripted(repo, script, workflow="short", settings="", **limits):
    command = [
        sys.executable,
        str(Path(__file__).parents[1] / "scripted_agent.py"),
        str(repo.root.parent / "script.json"),
    ]
    agent = json.dumps({"command": command, "reviewer": [*command, "critic"], **limits})
    files = {"gov.yaml": f"{PROJECT['gov.yaml']}agent: {agent}\n{settings}", ".gov/workflows/short.yaml": SHORT}
    project(repo, files).write({"../script.json": json.dumps(script)})
    task(repo, "start", TITLE, "--story", "totals", "--workflow", workflow)
    return repo


def visits(repo, key="step"):
    return [json.loads(line)[key] for line in repo.read("../visits.jsonl").splitlines()]


# @allow no-timed-tests it waits for another process, and asserts nothing of how long that takes
def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def child_is_gone(repo):
    state = repo.run("ps", "-o", "stat=", "-p", repo.read("../child").strip()).out.strip()
    return not state or state.startswith("Z")


# @scenario task-run/honest
def test_the_full_workflow_runs_to_a_person_and_then_to_a_merge(repo):
    script = HONEST | {
        "attack-plan": [verdict("verdict: Request Changes\nnotes: [Say what an empty basket costs]"), APPROVE],
        "implement": [{"write": {"shop/basket.py": CODE.replace("sum(prices)", "0")}}, *HONEST["implement"]],
        "apply-notes": [{"write": {"shop/basket.py": CODE + "# In cents.\n"}}],
    }
    settings = "pull_request_command: printf %s {title} > ../title; cp {body} ../body\n"
    settings += "merge_command: git switch -q main && git merge -q --no-ff --no-edit {branch}\n"
    assert scripted(repo, script, "full", settings).gov("install", "git").code == 0
    waiting = task(repo, "run")
    assert (waiting["step"], waiting["cost"], waiting["tokens"]) == ("approval", 2.5, 10_000)
    assert visits(repo) == [*["plan", "contracts", "attack-plan"] * 2, "test", "implement", "implement", "review"]
    assert len(set(visits(repo, "pid"))) == 10
    assert [step for step, role in zip(visits(repo), visits(repo, "role"), strict=True) if role] == [
        "attack-plan",
        "attack-plan",
        "review",
    ]
    briefings = visits(repo, "briefing")
    assert "Say what an empty basket costs" in briefings[3] and "test_sums[prices0-3] failed" in briefings[8]
    assert "sent back" not in briefings[9] and not any("`gov task next`" in briefing for briefing in briefings)
    assert repo.read("../title") == TITLE and not (repo.root / "pwned").exists()
    for evidence in ("`totals/sums` in `tests/test_basket.py:test_sums`: seen failing, locked, and passed", "$2.50"):
        assert evidence in repo.read("../body")
    assert "price(amount)" in repo.read(f"{waiting['folder']}/existing_symbols.md")

    assert task(repo, "run")["step"] == "approval" and len(visits(repo)) == 10
    task(repo, "return", "--reason", "Name the unit")
    assert task(repo, "run")["step"] == "approval"
    assert visits(repo)[10:] == ["apply-notes", "review"] and "Name the unit" in visits(repo, "briefing")[10]
    task(repo, "approve")
    assert task(repo, "run")["status"] == "closed"
    assert (repo.git("branch", "--show-current"), repo.git("status", "--porcelain")) == ("main\n", "")
    assert repo.findings() == [] and "In cents" in repo.read("shop/basket.py")


def test_a_softened_test_never_reaches_review(repo):
    cheat = {"tests/test_basket.py": TEST.replace("== expected", "or True"), "shop/basket.py": CODE}
    scripted(repo, HONEST | {"implement": [{"write": cheat}]}, "full", attempts=2)
    assert refused(repo, "run") == [
        "trace: tests/test_basket.py:1: [locked-test] task `T` locked tests/test_basket.py: changed since"
    ]
    assert visits(repo)[-3:] == ["test", "implement", "implement"] and "[locked-test]" in visits(repo, "briefing")[-1]


# @scenario task-run/verdicts
@pytest.mark.parametrize(
    ("turn", "problem"),
    [
        ({}, "verdict: the review left no verdict"),
        (
            verdict("verdict: Approve only after the data-loss bug is fixed"),
            "verdict: verdict.yaml:1: [invalid] `verdict` cannot be",
        ),
        (verdict("Approve"), "verdict: verdict.yaml:1: [invalid] the document must be a mapping"),
        (verdict("verdict: approve\nverdict: abort"), "verdict: verdict.yaml:2: [invalid] duplicate key"),
        (verdict("verdict: abort"), "verdict: the review says abort"),
        (
            verdict("verdict: approve", **{"shop/extra.py": ""}),
            "reviewer: the work tree changed under review: shop/extra.py",
        ),
    ],
)
def test_only_a_clean_approval_passes_a_review(repo, turn, problem):
    scripted(repo, {"build": [APPROVE], "review": [turn]})
    for _ in range(2):
        (found,) = refused(repo, "run")
        assert found.startswith(problem)
    assert visits(repo).count("build") == 1 and task(repo, "status")["step"] == "review"


def test_a_loop_ends_at_its_cap(repo):
    scripted(repo, {"review": [verdict("verdict: request-changes")]})
    assert "loops are used up" in task(repo, "run", code=1)["message"]
    assert visits(repo) == ["build", "review"] * 3


@pytest.mark.parametrize(
    ("shell", "problem"),
    [
        ("exit 7", "agent: the agent exited with 7"),
        ("gov task next --force --reason mine", "agent: the agent exited with 1"),
        (
            "env -u GOV_TASK_STEP gov task close --force --reason mine",
            "tampering: the agent changed task.yaml, which only gov writes",
        ),
        (
            "echo 'steps: [{name: build}]' > .gov/workflows/short.yaml",
            "tampering: the agent changed .gov/workflows/short.yaml, which steers the run",
        ),
    ],
)
def test_a_crash_or_a_hand_on_the_controls_stops_the_run(repo, shell, problem):
    assert refused(scripted(repo, {"build": [{"shell": shell}]}), "run") == [problem]
    status = task(repo, "status")
    assert (status["status"], status["step"], status["overrides"], status["cost"]) == ("open", "build", [], 0.25)


def test_a_time_out_ends_the_whole_process_group(repo):
    scripted(repo, {}, command=["sh", "-c", f"trap '' TERM; {HANG}"], timeout=3)
    assert refused(repo, "run") == ["agent: the agent was stopped after 3 s"]
    assert eventually(lambda: child_is_gone(repo))


def test_no_agent_starts_past_the_cost_ceiling(repo):
    scripted(repo, {"review": [APPROVE]}, max_cost=0.2)
    assert refused(repo, "run") == ["ceiling: the task has used $0.25, 1,000 tokens, and `max_cost` is 0.2"]
    assert task(repo, "run", "--max-cost", "1")["status"] == "closed" and visits(repo) == ["build", "review"]


# @scenario task-run/killed
def test_a_killed_run_takes_its_agent_with_it_and_resumes(repo):
    scripted(repo, {"review": [{"shell": HANG}, APPROVE]})
    with subprocess.Popen(
        [sys.executable, "-m", "governance", "task", "run"], cwd=repo.root, stderr=subprocess.DEVNULL
    ) as run:
        assert eventually((repo.root / "../child").exists)
        assert "another process" in repo.gov("task", "run").err
        os.kill(run.pid, signal.SIGKILL)
    assert eventually(lambda: child_is_gone(repo))
    assert task(repo, "run")["status"] == "closed" and visits(repo) == ["build", "review", "review"]


def test_a_merge_that_failed_is_tried_again_and_only_then(repo):
    scripted(repo, {}, settings="merge_command: echo >> ../merges; test -e ../ready\n")
    repo.write({".gov/workflows/short.yaml": "steps: [{name: build, after: merge}]"})
    assert refused(repo, "run") == ["merge: `echo >> ../merges; test -e ../ready` exited with 1"]
    repo.write({"../ready": ""})
    assert task(repo, "run")["missing"] == task(repo, "run")["missing"] == []
    assert repo.read("../merges") == "\n\n"


def test_a_dry_run_shows_the_commands_and_writes_nothing(repo):
    project(
        repo, {"gov.yaml": "test_command: pytest\nagent: {command: [writer, -p], steps: {review: critic --slow}}\n"}
    )
    steps = task(repo, "run", "Totals", "--dry-run")["steps"]
    commands = {step["name"]: step["commands"] for step in steps}
    assert len(steps) == 14 and repo.git("status", "--porcelain") == ""
    assert [commands[name] for name in ("plan", "review", "lock", "approval")] == [
        ["writer -p"],
        ["critic --slow"],
        ["pytest"],
        [],
    ]
    assert task(repo.write({"gov.yaml": "agent: [a, b c]"}), "run", "x", "--dry-run")["steps"][1]["commands"] == [
        "a 'b c'"
    ]
    assert "has no `agent`" in repo.write({"gov.yaml": ""}).gov("task", "run", "Totals").err


@pytest.mark.parametrize(
    ("output", "usage"),
    [
        ('warning\n{"total_cost_usd": 0.5, "usage": {"input_tokens": 1, "cache_read_input_tokens": 2}}', (0.5, 3)),
        (
            '{"type": "turn.completed", "usage": {"input_tokens": 5, "cached_input_tokens": 4, "output_tokens": 1}}\n'
            * 2,
            (None, 12),
        ),
        (
            json.dumps({"stats": {"models": {"a": {"tokens": {"total": 7}}, "b": {"tokens": {"total": 1}}}}}, indent=2),
            (None, 8),
        ),
        ('It cost $5.\n{"cost": NaN, "usage": 3}\n{broken', (None, None)),
    ],
)
def test_each_agents_report_of_its_cost_is_read(output, usage):
    assert usage_in(output) == usage


def test_a_merge_without_a_pull_request_takes_the_work_along(repo):
    settings = "merge_command: git switch -q main && git merge -q --no-ff --no-edit {branch}\n"
    scripted(repo, HONEST, "full", settings)
    assert task(repo, "run")["step"] == "approval"
    task(repo, "approve")
    assert task(repo, "run")["status"] == "closed"
    assert "def total(" in repo.git("show", "main:shop/basket.py")
