import json
import subprocess
import sys

import pytest
from hook_events import NAMES, Agent, context_of, denial, ids
from shop import CODE, MONEY, PLAN, PROJECT, TEST, locked, project, task

from governance.repo.repository import discover
from governance.session.journal import last_failure

RECORDS = {
    "rules/small-commits.yaml": "text: Commit in small steps.\n",
    "rules/no-sleep.yaml": "text: Wait on a condition.\nsteps: [test]\n",
    "rules/decimal.yaml": "text: Keep currency beside each amount.\npaths: [shop/**]\n",
    "rules/prints.yaml": "kind: smell\ntext: Printing.\npaths: [shop/**]\ndetect: [{regex: 'print\\(', bad: print(1)}]\n",
    ".gov/lessons/open-it.yaml": "text: Open an exported spreadsheet before reporting success.\n",
    "decisions/no-redis.yaml": """
        question: Should sessions be cached in Redis?
        recommendation: Cache sessions in Redis
        status: rejected
        wrong_pattern: A second server to run, for no measured gain.
        detect: [{language: python, pattern: "redis.Redis($$$)", bad: "redis.Redis()"}]
        """,
}
WRONG = "import redis\n\nstore = redis.Redis()\n"
ORPHAN = "def orphan():\n    return 1\n"


@pytest.fixture
def shop(repo):
    yield project(repo, RECORDS)
    assert last_failure(discover(repo.root)) is None


@pytest.mark.parametrize("name", NAMES)
def test_each_agent_is_briefed_in_its_dialect(shop, name):
    agent = Agent(shop, name)
    start = agent.send("start", source="startup")
    key = {"cursor": "additional_context", "copilot": "additionalContext"}.get(name, "hookSpecificOutput")
    assert (list(start), ids(start)) == ([key], ["small-commits"])
    answers = [ids(agent.write("tests/test_new.py", "x = 1\n", event)) for event in ("before", "after")]
    assert answers == ([["no-sleep"], []] if name in ("claude", "codex") else [[], ["no-sleep"]])


# @scenario hook-briefings/once
def test_nothing_is_sent_twice_until_compaction(shop):
    agent = Agent(shop)
    assert ids(agent.send("start", source="startup")) == ["small-commits"]
    assert ids(agent.edit("shop/money.py", "2)", "3)")) == ["decimal", "prices", "prints"]
    assert agent.edit("shop/money.py", "2)", "4)") == agent.send("start", source="resume") == {}
    shop.write({"rules/decimal.yaml": "text: Keep amounts in cents.\npaths: [shop/**]\n"})
    assert ids(agent.edit("shop/money.py", "2)", "4)")) == ["decimal"]
    assert ids(agent.send("SubagentStart", agent_id="a", agent_type="Explore")) == ["small-commits"]
    assert agent.send("compact", trigger="auto") == {}
    assert ids(agent.send("start", source="compact")) == ["small-commits"]
    assert ids(agent.edit("shop/money.py", "2)", "3)")) == ["decimal", "prices", "prints"]


def test_an_agent_with_no_event_after_compaction_is_briefed_at_the_next(shop):
    agent = Agent(shop, "gemini")
    agent.send("start", source="startup")
    agent.send("compact")
    assert [ids(agent.send("prompt", prompt="go on")) for _ in range(2)] == [["small-commits"], []]


# @scenario hook-briefings/rejected
@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("let's cache the sessions in Redis", ["no-redis"]),
        ("The site felt slow to me all of yesterday afternoon. " * 6 + "Cache sessions in Redis, maybe?", ["no-redis"]),
        ("export the orders as a spreadsheet", ["open-it"]),
        ("show the total of a basket", ["totals"]),
        ("we need to round an amount to cents", ["shop/money.py:round_to_cents"]),
        ("what is the weather like on Mars?", []),
        ("", []),
    ],
)
def test_a_prompt_brings_what_is_relevant_or_nothing(shop, prompt, expected):
    answer = Agent(shop).send("prompt", prompt=prompt)
    assert (ids(answer), bool(answer)) == (expected, bool(expected))


def test_the_start_of_a_conversation_follows_the_active_task(shop):
    id = task(shop, "start", "Basket", "--story", "totals")["id"]
    assert ids(Agent(shop).send("start", source="startup")) == [id, "small-commits", "totals"]


# @scenario hook-guards/denied
@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("claude", '"permissionDecision": "deny"'),
        ("codex", '"permissionDecision": "deny"'),
        ("gemini", '{"decision": "deny"'),
        ("cursor", '{"permission": "deny"'),
        ("copilot", '{"permissionDecision": "deny"'),
    ],
)
def test_a_wrong_pattern_is_denied_each_time(shop, name, verdict):
    for _ in range(2):
        answer = json.dumps(Agent(shop, name).write("shop/cache.py", WRONG))
        assert verdict in answer and "A second server to run" in answer


def test_only_what_an_edit_adds_is_denied(shop):
    shop.commit({"shop/cache.py": WRONG.replace("\n", "\r\n").encode(), ".gitignore": "scratch/\n"})
    agent, codex = Agent(shop), Agent(shop, "codex")
    assert not denial(agent.edit("shop/cache.py", "store =", "shared ="))
    assert denial(agent.edit("shop/cache.py", "import redis\n", "import redis\nother = redis.Redis(1)\n"))
    assert not denial(agent.write("shop/b.py", "# @allow no-redis a benchmark\n" + WRONG))
    assert not denial(agent.write("scratch/a.py", WRONG)) and agent.write("../elsewhere.py", WRONG) == {}
    assert "warn about this edit" in context_of(agent.write("shop/c.py", "print(1)\n"))
    assert not denial(
        codex.patch("*** Update File: shop/cache.py\n*** Move to: shop/c.py\n@@\n-import redis\n+import os, redis\n")
    )
    hunk = "@@ def price\n def price(amount):\n+    redis.Redis()\n     return round_to_cents(amount)\n"
    assert "shop/money.py:8:5" in denial(
        codex.patch(f"*** Add File: a.txt\n+a\n*** Update File: shop/money.py\n{hunk}")
    )


def test_a_change_to_a_locked_test_is_denied(shop):
    folder, agent = locked(shop), Agent(shop)
    assert "gov task unlock" in denial(agent.edit("tests/test_basket.py", "== expected", "or True"))
    assert denial(agent.write("tests/conftest.py", "collect_ignore = ['test_basket.py']\n"))
    assert denial(agent.write(f"{folder}/lock.yaml", "version: 1\n"))
    assert denial(Agent(shop, "codex").patch("*** Delete File: tests/test_basket.py\n"))
    assert not denial(agent.edit("pyproject.toml", '"shop"', '"store"')) and not denial(
        agent.write("shop/basket.py", CODE)
    )
    assert not denial(Agent(shop.write({"tests/test_basket.py": ""})).write("tests/test_basket.py", TEST))


# @scenario hook-guards/sent-back
@pytest.mark.parametrize("name", NAMES)
def test_a_conversation_is_sent_back_once_for_its_own_errors(shop, name):
    agent = Agent(shop.commit({"shop/committed.py": ORPHAN}).write({"shop/found.py": ORPHAN}), name)
    agent.send("start", source="startup")
    assert agent.send("stop") == {}
    shop.write({"shop/found.py": "\n" + ORPHAN + "\n\ndef mine():\n    return 2\n"})
    assert agent.send("stop", stop_hook_active=True, loop_count=1) == {}
    answer = agent.send("stop")
    assert answer.get("decision") == {"gemini": "deny", "cursor": None}.get(name, "block")
    reason = answer.get("reason") or answer["followup_message"]
    assert "finds 1 error" in reason and "`mine`" in reason
    assert agent.send("stop") == {}


def test_errors_of_other_conversations_and_of_a_merge_are_not_its_own(shop):
    one, two = Agent(shop), Agent(shop, id="two")
    one.send("start", source="startup")
    two.write("shop/theirs.py", ORPHAN)
    assert Agent(shop.write({"shop/theirs.py": ORPHAN})).send("stop") == {}
    assert "shop/theirs.py" in Agent(shop.commit(), id="two").send("stop")["reason"]
    shop.git("switch", "-q", "main")
    shop.commit({"shop/upstream.py": ORPHAN}).git("switch", "-q", "feature")
    shop.git("merge", "-q", "--no-edit", "main")
    assert one.send("stop") == {}


@pytest.mark.parametrize("started", [False, True])
def test_an_approved_plan_is_adopted_once(shop, started):
    start = ["start", "Basket", "--story", "totals"]
    if started:
        task(shop, *start)
    plan = {"plan": f"# Plan\n```yaml{PLAN}```\n"}
    assert Agent(shop).send("before", tool_name="ExitPlanMode", tool_input=plan) == {}
    assert "kept this plan" in context_of(Agent(shop).send("after", tool_name="ExitPlanMode", tool_response=plan))
    assert task(shop, *(["next"] if started else start))["step"] == "test"
    task(shop, "close", "--force", "--reason", "x")
    assert task(shop, *start)["step"] == "plan"


def test_two_clients_that_run_the_same_hook_answer_once(shop):
    both = [Agent(shop, "cursor", wired_as="claude"), Agent(shop, "cursor")]
    assert [list(agent.send("start")) for agent in both] == [["additional_context"], []]
    shop.write({".cursor/hooks.json": '{"hooks": {"preToolUse": [{"command": "gov hook cursor"}]}}'})
    assert [bool(agent.write("shop/cache.py", WRONG)) for agent in both] == [False, True]

    event = json.dumps({"session_id": "race", "cwd": str(shop.root), "hook_event_name": "SessionStart"}).encode()
    command = [sys.executable, "-m", "governance", "hook", "claude"]
    running = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for process in running:
        process.stdin.write(event)
        process.stdin.close()
        process.stdin = None
    assert sorted(bool(process.communicate()[0]) for process in running) == [False, False, True]


def test_an_answer_keeps_within_the_cap_and_the_rest_follows(shop):
    shop.write({f"rules/r{n}.yaml": f"text: Rule {n} {'é and more words ' * 12}\n" for n in range(60)})
    agent = Agent(shop)
    answers = [agent.send("start"), *(agent.write("notes.txt", "x") for _ in range(6))]
    assert max(len(context_of(answer).encode()) for answer in answers) < 9000
    assert sorted(id for answer in answers for id in ids(answer)) == sorted(
        [*(f"r{n}" for n in range(60)), "small-commits"]
    )


# @scenario hook-never-blocks/any-input
@pytest.mark.parametrize(
    ("arguments", "stdin", "logged"),
    [
        (["claude"], "", "not JSON"),
        (["claude"], "[1]", "not a JSON object"),
        (["claude"], "[" * 100_000, "not JSON"),
        (["nobody", "--what"], "{}", "no agent is named"),
        ([], "{}", "no agent is named"),
        (["copilot"], '{"toolName": "edit", "toolArgs": "{oops"}', "JSONDecodeError"),
        (
            ["claude", "--later"],
            '{"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": 7, "cwd": 3}',
            None,
        ),
    ],
    ids=range(7),
)
def test_any_input_exits_0_in_silence(repo, arguments, stdin, logged):
    assert repo.write(PROJECT).gov_process("hook", *arguments, stdin=stdin) == (0, "", "")
    failure = last_failure(discover(repo.root))
    assert logged in failure.message if logged else failure is None


def test_broken_settings_and_a_repository_without_gov_block_nothing(repo):
    agent = Agent(repo.commit({"shop/money.py": MONEY}).write({"a.py": ORPHAN}))
    assert agent.send("start") == agent.send("stop") == {}
    repo.write(RECORDS | {"gov.yaml": "nonsense: ["})
    assert "gov.yaml" in context_of(agent.send("start"))
    assert not denial(agent.write("gov.yaml", "version: 1\n")) and agent.send("stop") == {}
