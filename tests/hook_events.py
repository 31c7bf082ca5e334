"""Payloads, written from each vendor's schema."""

import io
import json
import sys
from unittest import mock

NAMES = {
    "claude": ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "PreCompact"),
    "codex": ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "PreCompact"),
    "gemini": ("SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent", "PreCompress"),
    "cursor": ("sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "stop", "preCompact"),
    "copilot": ("sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", "agentStop", "preCompact"),
    "opencode": ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "PreCompact"),
}


class Agent:
    """A scripted conversation. Each method gives the hook's answer, parsed."""

    def __init__(self, repo, name="claude", id="one", wired_as=None, flags=()):
        self.repo, self.name, self.id, self.command = repo, name, id, ["hook", wired_as or name, *flags]
        self.events = dict(zip(("start", "prompt", "before", "after", "stop", "compact"), NAMES[name], strict=True))

    def send(self, event, **fields):
        event, root, flags = self.events.get(event, event), str(self.repo.root), []
        if self.name == "copilot":
            payload, flags = {"sessionId": self.id, "cwd": root, "timestamp": 1}, ["--event", event]
        elif self.name == "cursor":
            payload = {
                "conversation_id": self.id,
                "cursor_version": "2",
                "workspace_roots": [root],
                "hook_event_name": event,
            }
        else:
            payload = {"session_id": self.id, "transcript_path": None, "cwd": root, "hook_event_name": event}
        with mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload | fields).encode()))):
            result = self.repo.gov(*self.command, *flags, cwd="..")
        assert (result.code, result.err) == (0, "")
        assert '"allow"' not in result.out
        return result.json if result.out else {}

    def write(self, path, text, event="before"):
        full = str(self.repo.root / path)
        if self.name == "copilot":
            return self.send(event, toolName="create", toolArgs=json.dumps({"path": full, "file_text": text}))
        if self.name == "codex":
            lines = "".join(f"+{line}\n" for line in text.splitlines())
            return self.patch(f"*** Add File: {path}\n{lines}", event)
        tool = "write_file" if self.name == "gemini" else "Write"
        return self.send(event, tool_name=tool, tool_input={"file_path": full, "content": text})

    def patch(self, body, event="before"):
        return self.send(
            event, tool_name="apply_patch", tool_input={"command": f"*** Begin Patch\n{body}*** End Patch\n"}
        )

    def edit(self, path, old, new):
        given = {"file_path": str(self.repo.root / path), "old_string": old, "new_string": new}
        return self.send("before", tool_name="Edit", tool_input=given)


def context_of(answer):
    inner = answer.get("hookSpecificOutput", answer)
    return inner.get("additionalContext") or inner.get("additional_context") or ""


def ids(answer):
    """What a briefing holds."""
    return sorted(line[3:].partition("]")[0] for line in context_of(answer).splitlines() if line.startswith("- ["))


def denial(answer):
    return answer.get("hookSpecificOutput", {}).get("permissionDecisionReason", "")
