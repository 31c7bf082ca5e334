"""One feature, from a prompt to a commit, with a real client as each agent."""

import json

import pytest
from mock_model import TASK
from real_clients import REAL_CLIENTS, Claude, say
from sample_project import EVERYWHERE, FILES, PRIMER, install
from shop import CODE, PLAN, PROJECT, TEST

APPROVE = "verdict: approve\n"
STORY = 'gov spec new totals --want "see the total of a basket" --then "the prices are added up"'


def with_agent(client, files):
    agent = json.dumps([client.executable, *client.arguments])
    return files | {"gov.yaml": f"{files['gov.yaml']}agent: {agent}\n"}


# @scenario hook-briefings/driven
def test_a_feature_goes_from_a_prompt_to_a_merge(repo):
    claude = Claude(repo)
    files = with_agent(claude, PROJECT | {"specs/shop.yaml": "stories: [{id: prices, want: see prices}]\n"})
    files["gov.yaml"] += "merge_command: git switch -q main && git merge -q --no-ff --no-edit {branch}\n"
    assert repo.write(files | {"CLAUDE.md": "# Shop\n"}).gov("init", "--install").code == 0
    install(repo, "claude").git("switch", "-qc", "feature")

    specify = [*claude.open_skill("gov-specify"), claude.shell(STORY), say("The story is written.")]
    asked = claude.talk("Show the total of a basket.", specify, *claude.more_tools).requests
    assert "Ask the user what is unclear" in asked[1]
    assert "added the planned story `totals`" in asked[2]

    done = say("Done.")
    steps = [
        *(claude.shell('gov inventory "round to cents"'), claude.write(f"{TASK}/plan.yaml", PLAN), done),
        *(claude.write(f"{TASK}/contracts.md", "total(prices)\n"), done),
        *(claude.write(f"{TASK}/verdict.yaml", APPROVE), done),
        *(claude.write("tests/test_basket.py", TEST.replace("totals/sums", "totals/#1")), done),
        *(claude.write("shop/basket.py", CODE), done),
        *(claude.write(f"{TASK}/verdict.yaml", APPROVE), done),
    ]
    run = claude.run("gov", "task", "run", "Basket totals", "--story", "totals", steps=steps)
    assert (run.code, len(run.requests)) == (0, len(steps))
    assert "close match" in run.requests[1]
    # Each agent gets its step's briefing once, and is not also told to move the task on by itself.
    assert {request.count("Do this one step") for request in run.requests} == {1}
    assert not any("When that is done, run" in request for request in run.requests)
    status = repo.gov("task", "status", "--format", "json").json
    assert (status["step"], status["tokens"]) == ("approval", 100 * len(steps))

    assert repo.gov("task", "approve").code == 0
    assert claude.run("gov", "task", "run").code == 0
    assert (repo.git("branch", "--show-current"), repo.git("status", "--short")) == ("main\n", "")
    assert repo.git("show", "main:shop/basket.py") == CODE
    assert repo.findings() == []


# @scenario hook-briefings/driven
@pytest.mark.parametrize("name", [name for name in REAL_CLIENTS if name != "claude"])
def test_the_manuals_command_lets_an_agent_run_gov_and_write(repo, name):
    client = REAL_CLIENTS[name](repo)
    workflow = {".gov/workflows/short.yaml": "steps: [{name: review, gates: [verdict]}]\n"}
    install(repo.write(with_agent(client, FILES | workflow)), name)
    client.trust()
    steps = [client.shell("gov decide Redis"), client.write(f"{TASK}/verdict.yaml", APPROVE), say("Done.")]
    run = client.run("gov", "task", "run", "Look", "--story", "prices", "--workflow", "short", steps=steps)
    assert (run.code, len(run.requests)) == (0, 3)
    assert [run.requests[0].count(text) for text in (PRIMER, EVERYWHERE, "Do this one step")] == [1, 1, 1]
    assert "decisions/no-redis.yaml" in run.requests[1]
    assert "the task is closed" in run.output
