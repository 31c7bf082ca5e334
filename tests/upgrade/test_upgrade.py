"""A repository that gov 0.1 adopted behaves as it did then. recorded/ holds what that release wrote and answered."""

import json

import commits
import interface
import pytest
from adopted import (
    AGENTS,
    LOCKED_FILE,
    RUNNERS,
    mend_report,
    missing,
    recorded,
    restore,
    restore_shop,
    succeed,
    write_sample,
)
from hook_events import Agent, denial, ids
from shop import CODE, refused, task

#: The commits that gov 0.1 refused wrongly. docs/how-to/upgrade.md lists each kind.
CORRECTED = ("a migration", "a merge edits the locked file")
#: A class that failed to start, which gov 0.1 took for a test. No report has it once it starts, so it needs an unlock.
LOCKED_AS_A_TEST = {"junit5-gradle": "StockTest.initializationError", "junit5-surefire": "StockTest.shop.StockTest"}


@pytest.fixture
def shop(repo):
    return restore_shop(repo)


# @scenario upgrade/same-verdicts
@pytest.mark.parametrize("name", commits.COMMITS)
def test_a_commit_draws_the_same_errors(shop, name):
    before = recorded("errors")[name]
    if name in CORRECTED:
        assert before != [] == commits.errors_of(shop, name)
    else:
        assert commits.errors_of(shop, name) == before


def test_the_check_in_ci_still_passes(shop):
    assert shop.findings("--since", "main") == []
    shop.git("switch", "-q", "main")
    assert shop.findings() == []


def turn_on_new_checks(shop):
    """Take the steps of docs/how-to/upgrade.md on the main branch."""
    shop.git("switch", "-q", "main")
    shop.write({"gov.yaml": shop.read("gov.yaml") + 'requires: "0.2"\nseverity: {unclaimed: error}\n'})
    succeed(shop, "baseline")
    succeed(shop, "install", *AGENTS)
    shop.stage().git("commit", "-m", "Upgrade gov")
    return shop


@pytest.mark.parametrize("name", commits.TO_OLD_CODE)
def test_the_new_checks_do_not_refuse_old_code(shop, name):
    assert commits.errors_of(turn_on_new_checks(shop), name) == []


def test_the_new_checks_refuse_a_new_route_and_leave_the_task_alone(shop):
    errors = commits.errors_of(turn_on_new_checks(shop), "an inline route in a baselined script")
    assert errors == ["unclaimed web/server.js GET /stars"]
    assert "--memory" in shop.read(".claude/settings.json")
    shop.git("switch", "-qf", "feature")
    shop.git("merge", "--no-edit", "main")
    shop.write({"shop/basket.py": CODE})
    assert [task(shop, "next")["status"] for _ in range(2)] == ["open", "closed"]


def test_old_code_that_the_baseline_lacks_does_not_block_a_commit(shop):
    """A later release may see code that the earlier one did not, and so did not baseline."""
    shop.git("switch", "-q", "main")
    entries = shop.read(".gov/baseline.yaml").splitlines(keepends=True)
    shop.commit({".gov/baseline.yaml": "".join(line for line in entries if "actions.ts" not in line)})
    assert shop.findings() == ["error drift web/app/actions.ts subscribe"]
    assert commits.errors_of(shop, "a server action is edited") == []
    assert commits.errors_of(shop, "the front end is moved") == []
    succeed(shop, "baseline", "--add")
    assert [finding for finding in shop.commit().findings() if finding.startswith("error")] == []


def test_the_installed_git_hooks_still_refuse_and_accept(shop):
    shop.git("switch", "-qc", "stars", "main")
    refusal = shop.stage({"shop/stars.py": commits.STRAY}).run("git", "commit", "-m", "Add stars")
    assert refusal.code == 1 and "error[drift]" in refusal.err
    shop.stage({"shop/stars.py": "# @story totals\n" + commits.STRAY}).git("commit", "-m", "Add stars")

    shop.git("switch", "-q", "main")
    shop.commit({"specs/shop.yaml": "stories: [{id: prices, want: see prices}]\n"})
    refusal = shop.run("git", "merge", "--no-edit", "stars")
    assert refusal.code == 1 and "error[unknown-id]" in refusal.err


@pytest.mark.parametrize("name", AGENTS)
def test_an_agent_is_still_briefed(shop, name):
    assert "no-print" in ids(Agent(shop, name).send("start"))


def test_the_command_in_an_agents_settings_still_guards_the_lock(shop):
    (entry,) = json.loads(shop.read(".claude/settings.json"))["hooks"]["PreToolUse"]
    event = {
        "session_id": "one",
        "cwd": str(shop.root),
        "hook_event_name": "PreToolUse",
        "tool_name": "Write",
        "tool_input": {"file_path": str(shop.root / LOCKED_FILE), "content": ""},
    }
    answer = shop.run("sh", "-c", entry["hooks"][0]["command"], stdin=json.dumps(event))
    assert "locked" in denial(answer.json)


# @scenario upgrade/open-task
def test_the_open_task_can_be_finished_after_a_merge_that_edits_its_test_file(shop):
    commits.errors_of(shop, "a merge edits the locked file")
    shop.commit({"shop/basket.py": CODE.replace("sum(prices)", "len(prices)")})
    assert [line.partition("::")[0] for line in refused(shop)] == [f"green: {LOCKED_FILE}"] * 2
    shop.write({"shop/basket.py": CODE})
    assert [task(shop, "next")["status"] for _ in range(2)] == ["open", "closed"]


def test_an_approval_still_holds_for_the_work_as_it_was(shop):
    shop.git("switch", "-q", "approved")
    assert refused(shop.write({"README.md": "Goodbye.\n"})) == ["approval: the work has changed since it was approved"]
    assert task(shop.write({"README.md": "Hello.\n"}), "next")["status"] == "closed"


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_lock_still_knows_the_tests_of_its_runner(repo, runner):
    write_sample(restore(repo, runner), runner).commit()
    assert len(list(repo.root.glob(".gov/tasks/*/lock.yaml"))) == 1
    assert [finding for finding in repo.findings() if "locked-test" in finding] == []
    assert [problem for problem in missing(repo) if " failed" in problem] != []
    if runner in LOCKED_AS_A_TEST:
        (problem,) = missing(mend_report(repo))
        assert f"::{LOCKED_AS_A_TEST[runner]} did not run" in problem
        task(repo, "unlock", "--reason", "the class loads now")
    assert missing(mend_report(repo)) == []


def test_the_memory_holds_what_it_held(shop):
    found = shop.gov("memory", "search", "--limit", 50, "--format", "json").json["results"]
    before = recorded("memory")
    assert [{key: each[key] for key in before[0]} for each in found] == before


# @scenario upgrade/same-interface
@pytest.mark.parametrize("session", interface.SESSIONS)
def test_commands_keep_their_exit_codes_and_json_keys(shop, session):
    now = interface.answers(shop, session)
    assert any(".version" in answer["keys"] for answer in recorded("answers")[session].values())
    differences = {}
    for line, before in recorded("answers")[session].items():
        lost = interface.lost_keys(before["keys"], now[line]["keys"])
        if lost or now[line]["exit"] != before["exit"]:
            differences[line] = (before["exit"], now[line]["exit"], lost)
    assert differences == {}


def test_no_command_flag_or_python_name_is_lost():
    before = recorded("interface")
    assert set(before["command line"]) - set(interface.command_line()) == set()
    assert set(before["python"]) - set(interface.python_names()) == set()


def test_no_mcp_tool_or_parameter_is_lost(shop):
    assert set(recorded("interface")["mcp"]) - set(interface.mcp_tools(shop)) == set()
