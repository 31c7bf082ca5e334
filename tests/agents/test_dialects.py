"""The primer, and what is particular to one client's events."""

import json

import pytest
from hook_events import Agent, context_of, denial, ids
from shop import locked, project, task
from test_hooks import ORPHAN, RECORDS, WRONG

from governance.agents.hooks.render import PRIMER
from governance.util.tokens import tokens_in


@pytest.fixture
def shop(repo):
    return project(repo, RECORDS)


# @scenario primer/first
def test_the_primer_comes_once_to_each_agent_of_a_conversation(repo):
    assert tokens_in(PRIMER) <= 150
    repo.gov("init")
    agent = Agent(repo)
    assert context_of(agent.send("start", source="startup")) == PRIMER
    assert agent.send("start", source="resume") == agent.send("prompt", prompt="Hello.") == {}
    assert context_of(agent.send("SubagentStart", agent_id="a")) == PRIMER
    assert context_of(agent.send("start", source="compact")) == PRIMER


def test_a_repository_with_only_rules_is_not_told_that_code_needs_a_story(repo):
    answer = Agent(repo.write({"rules/a.yaml": "text: Be brief.\n"})).send("start")
    assert ids(answer) == ["a"] and PRIMER not in context_of(answer)


# @scenario hook-briefings/driven
def test_a_driven_agent_is_briefed_only_after_a_compaction(shop, monkeypatch):
    task(shop, "start", "Basket", "--story", "totals")
    monkeypatch.setenv("GOV_TASK_STEP", "plan")
    agent = Agent(shop)
    assert context_of(agent.send("start", source="startup")) == PRIMER
    assert agent.send("prompt", prompt="let's cache the sessions in Redis") == {}
    assert "Do this one step" in context_of(agent.send("start", source="compact"))


# @scenario hook-briefings/once
def test_gemini_is_briefed_again_only_when_its_transcript_shows_a_compaction(shop, tmp_path):
    transcript = tmp_path / "chat.jsonl"
    transcript.write_text('{"$patch":{"removeIds":["before it was resumed"]}}\n')
    agent = Agent(shop, "gemini")

    def after(record):
        with transcript.open("a") as file:
            print(json.dumps(record, separators=(",", ":")), file=file)
        agent.send("compact", trigger="auto", transcript_path=str(transcript))
        return ids(agent.send("prompt", prompt="go on", transcript_path=str(transcript)))

    agent.send("start", transcript_path=str(transcript))
    assert after({"type": "user", "content": 'What does "removeIds": mean?'}) == []
    assert after({"$patch": {"removeIds": ["a"]}}) == ["small-commits"]
    assert after({"$set": {}}) == []


def test_a_prompt_is_searched_without_what_gov_itself_said(shop):
    agent = Agent(shop, "gemini")
    prefix = f"<hook_context>{'Export the orders as a spreadsheet. ' * 99}</hook_context>\n\n"
    assert ids(agent.send("prompt", prompt=f"{prefix}let's cache the sessions in Redis")) == ["no-redis"]
    reason = Agent(shop.write({"shop/basket_total.py": ORPHAN}), "gemini").send("stop")["reason"]
    assert agent.send("prompt", prompt=f"{reason}\nShow the total of a basket.") == {}


def test_cursor_may_not_delete_a_locked_test(shop):
    locked(shop)
    shop.gov("install", "cursor")
    assert json.loads(shop.read(".cursor/hooks.json"))["hooks"]["preToolUse"][0]["matcher"] == "Write|Delete"
    answer = Agent(shop, "cursor").send("before", tool_name="Delete", tool_input={"file_path": "tests/test_basket.py"})
    assert answer["permission"] == "deny"


def in_vs_code(repo, event, *, wiring, spelling, **fields):
    payload = {"timestamp": "2026-02-09T10:30:00.000Z", "cwd": str(repo.root), "transcript_path": "/a.jsonl", **fields}
    payload |= dict(zip(spelling, (event, "one"), strict=True))
    flags = ["--event", {"Stop": "agentStop"}.get(event, event[0].lower() + event[1:])] if wiring == "copilot" else []
    return json.loads(repo.gov_process("hook", wiring, *flags, stdin=json.dumps(payload)).out or "{}")


# @scenario hook-guards/denied
@pytest.mark.parametrize("wiring", ["copilot", "claude"])
@pytest.mark.parametrize("spelling", [("hookEventName", "sessionId"), ("hook_event_name", "session_id")])
def test_vs_code_gets_nested_answers_for_its_own_tools(shop, wiring, spelling):
    def send(event, **fields):
        return in_vs_code(shop, event, wiring=wiring, spelling=spelling, **fields)

    start = send("SessionStart", source="new")
    assert (start["hookSpecificOutput"]["hookEventName"], ids(start)) == ("SessionStart", ["small-commits"])
    assert send("UserPromptSubmit", prompt="let's cache the sessions in Redis") == {}
    path = str(shop.root / "shop/money.py")
    wrong = {"filePath": path, "oldString": "round(amount, 2)", "newString": "redis.Redis()"}
    harmless = {"filePath": path, "oldString": "whole cents", "newString": "cents"}
    for tool, arguments, is_denied in [
        ("create_file", {"filePath": str(shop.root / "shop/a.py"), "content": WRONG}, True),
        ("replace_string_in_file", wrong, True),
        ("multi_replace_string_in_file", {"replacements": [harmless, wrong]}, True),
        ("replace_string_in_file", harmless, False),
        ("read_file", {"filePath": path}, False),
    ]:
        assert bool(denial(send("PreToolUse", tool_name=tool, tool_input=arguments))) == is_denied, tool
    edited = send("PostToolUse", tool_name="insert_edit_into_file", tool_input={"filePath": path, "code": ""})
    assert ids(edited) == ["decimal", "prices", "prints"]
    shop.write({"shop/orphan.py": ORPHAN})
    stop = send("Stop", stop_hook_active=False)["hookSpecificOutput"]
    assert (stop["hookEventName"], stop["decision"]) == ("Stop", "block")


def test_opencodes_patch_tool_is_guarded(shop):
    patch = "*** Begin Patch\n*** Add File: shop/a.py\n+redis.Redis()\n*** End Patch"
    assert denial(Agent(shop, "opencode").send("before", tool_name="apply_patch", tool_input={"patchText": patch}))
