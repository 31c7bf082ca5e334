"""What is particular to one client's transcripts. tests/clients/ has the real ones."""

import json

from conversations import FILES, learned, user, write

from governance.agents.hooks.render import send_back_text
from governance.finding_codes import ERROR
from governance.findings import Finding
from governance.memory.transcripts.events import Call, ToolResult
from governance.memory.transcripts.reader import Transcript

DECISION = "We decided to keep prices in cents."


def test_a_gemini_chat_of_another_project_is_not_learned_from(repo, tmp_path):
    messages = write(repo.commit(FILES), [user(DECISION)], "gemini").read_text()
    repo.write({"../gemini/chats/a.jsonl": '{"sessionId": "one", "projectHash": "a"}\n' + messages, "../other/a": ""})
    for project, count in ((tmp_path / "other", 0), (repo.root, 1)):
        repo.write({"../gemini/.project_root": str(project)})
        assert repo.gov("memory", "extract", "../gemini/chats/a.jsonl", "--format", "json").json["new"] == count


def test_being_sent_back_is_not_the_users_word(repo):
    finding = Finding(
        code="rule-violation",
        severity=ERROR,
        path="a.py",
        line=1,
        column=1,
        subject="x",
        message="A rule is broken. Never use tabs.",
        help="",
    )
    steps = [user(send_back_text([finding])), user(DECISION)]
    assert learned(repo.commit(FILES), steps, format="copilot") == [DECISION]


def test_the_patch_of_a_codex_script_is_read_once_from_its_report(tmp_path):
    script = 'text(await tools.apply_patch("*** Begin Patch\\n*** Add File: b.py\\n+b\\n*** End Patch"))'
    changes = {
        "a.py": {"type": "update", "unified_diff": "@@ -1,2 +1,2 @@\n same\n-old\n+new\n", "move_path": "c.py"},
        "b.py": {"type": "add", "content": "b\n"},
    }
    report = {"type": "FileChange", "id": "exec-1", "changes": changes, "status": "completed"}
    records = [
        {
            "type": "response_item",
            "payload": {"type": "custom_tool_call", "call_id": "1", "name": "exec", "input": script},
        },
        {"type": "event_msg", "payload": {"type": "item_completed", "item": report}},
        {"type": "event_msg", "payload": {"type": "item_completed", "item": report | {"id": "call_2"}}},
    ]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert [event for _, event in Transcript(str(tmp_path / "a.jsonl"))] == [
        Call("1"),
        Call("patched", edited=("c.py", "b.py")),
        ToolResult("patched", "", failed=False),
    ]
