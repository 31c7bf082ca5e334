"""A repository that gov 0.1 adopted behaves as it did then. recorded/ holds what that release wrote and answered."""

import json

import commits
import interface
import pytest
from adopted import AGENTS, LOCKED_FILE, RUNNERS, mend_report, missing, recorded, restore, restore_shop, write_sample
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


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_lock_still_knows_the_tests_of_its_runner(repo, runner):
    write_sample(restore(repo, runner), runner).commit()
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
