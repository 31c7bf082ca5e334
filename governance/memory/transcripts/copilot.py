"""The records of Copilot's sessions."""

import re

from governance.memory.transcripts import tools
from governance.memory.transcripts.events import Reply, ToolResult, TranscriptEvent, TranscriptRecord
from governance.memory.transcripts.injected import prompt_in
from governance.util.unchecked import mapping_at, text_at

#: What Copilot adds to a tool's own output.
_ADDITIONS = re.compile(r'\n?<shellId: [^<>\n]*>\Z|\n\nTool "\w+" succeeded\. Additional guidance from .*', re.DOTALL)


def is_copilot(record: TranscriptRecord) -> bool:
    return "." in text_at(record, "type") and isinstance(record.get("data"), dict)


def copilot_events(record: TranscriptRecord) -> list[TranscriptEvent]:
    kind = record["type"]
    data = record["data"]
    id = text_at(data, "toolCallId")
    # A subagent's turns, and what a skill or the client itself sends, stand in the same file.
    is_main_agent = not record.get("agentId") and not data.get("parentToolCallId")
    if kind == "user.message" and is_main_agent and data.get("source") in (None, "user"):
        return prompt_in(data.get("content"))
    if kind == "assistant.message" and is_main_agent and text_at(data, "content"):
        return [Reply(data["content"])]
    if kind == "tool.execution_start":
        return [tools.call(id, text_at(data, "toolName"), data.get("arguments"))]
    if kind == "tool.execution_complete":
        return [_result(id, data)]
    return []


def _result(id: str, data: TranscriptRecord) -> ToolResult:
    text = text_at(mapping_at(data, "result"), "content") or text_at(mapping_at(data, "error"), "message")
    # `success` is true for a command that failed, and for one that is still running.
    code = mapping_at(data, "shellExecution").get("exitCode")
    is_running = code is None and "<command with shellId: " in text
    failed = data.get("success") is False or bool(code)
    return ToolResult(id, _ADDITIONS.sub("", text), failed, unfinished=is_running)
