"""The public functions for agents that people build, and the manual's example of them."""

import os
from pathlib import Path

import pytest
from conversations import FILES

import governance

ROUNDING = "question: Where are prices rounded?\nrecommendation: Once, at checkout\n"
STRANDS_PYTHON = os.environ.get("STRANDS_PYTHON")


@pytest.fixture
def project(repo):
    return repo.commit({**FILES, "gov.yaml": "search: {mode: lexical}\n", "decisions/round-once.yaml": ROUNDING})


def test_the_functions_give_what_the_commands_do(project):
    task = "Where are prices rounded?"
    assert governance.get_briefing(task, project.root).strip() == project.gov("context", "--task", task).out.strip()
    (match,) = governance.search_decisions(task, project.root)
    assert isinstance(match, governance.DecisionMatch)
    assert (match.id, match.recommendation, match.close) == ("round-once", "Once, at checkout", True)


def test_handing_a_conversation_over_again_makes_no_habit(project):
    messages = [
        {"role": "assistant", "tool_calls": [{"name": "shell", "input": {"command": "make test"}, "result": ""}]}
    ]
    for conversation in "aaabc":
        assert "make test" not in governance.get_briefing("Paint the footer", project.root)
        assert len(governance.remember_conversation(messages, project.root, conversation=conversation)) == 1
    assert "make test" in governance.get_briefing("Paint the footer", project.root)


@pytest.mark.skipif(not STRANDS_PYTHON, reason="STRANDS_PYTHON names no Python with gov and Strands Agents")
def test_the_strands_example(project):
    result = project.run(STRANDS_PYTHON, Path(__file__).with_name("strands_agent.py"))
    assert result.code == 0, result.err
    first, _, searched, second = result.json
    assert "earlier conversations" not in first
    assert "round-once: Where are prices rounded? Once, at checkout" in searched
    assert "Earlier work used src/tax.py" in second
    assert "preference: I prefer snake_case in Python." in second
