"""Turns the records of each transcript format into events."""

from collections.abc import Iterator

from governance.memory.transcripts import tools
from governance.memory.transcripts.copilot import copilot_events, is_copilot
from governance.memory.transcripts.events import Call, Prompt, Reply, ToolResult, TranscriptEvent, TranscriptRecord
from governance.memory.transcripts.injected import prompt_in
from governance.util.unchecked import mapping_at, text_at

_BOOKKEEPING = {
    *("system", "summary", "progress", "queue-operation", "file-history-snapshot", "ai-title", "custom-title"),
    *("last-prompt", "permission-mode", "mode", "pr-link", "bridge-session", "agent-name"),
    *(
        "session_meta",
        "turn_context",
        "compacted",
        "reasoning",
        "web_search_call",
        "tool_search_call",
        "tool_search_output",
    ),
}
_NOT_THE_USER = ("isMeta", "isCompactSummary", "isSidechain", "isVisibleInTranscriptOnly")
_REJECTED = "The user doesn't want to proceed with this tool use."


def events_of(record: TranscriptRecord) -> list[TranscriptEvent] | None:
    """Return a record's events, or None if its format is not known."""
    kind = text_at(record, "type")
    if kind in _BOOKKEEPING:
        return []
    if is_copilot(record):
        return copilot_events(record)
    if kind == "event_msg":
        return _codex_event(mapping_at(record, "payload"))
    if kind == "response_item":
        return _item(mapping_at(record, "payload"))
    if kind == "attachment":
        attachment = mapping_at(record, "attachment")
        queued = attachment.get("type") == "queued_command" and attachment.get("commandMode", "prompt") == "prompt"
        return prompt_in(attachment.get("prompt")) if queued and _is_human(record) else []
    if message := mapping_at(record, "message"):
        return _claude(kind, record, message) if kind in ("user", "assistant") else _message(record | message)
    return _item(record)


def settings_in(record: TranscriptRecord) -> tuple[TranscriptRecord, str]:
    """Return the part of a record that may name the folder and the branch, and any name of the conversation."""
    if record.get("type") in ("session_meta", "turn_context"):
        payload = mapping_at(record, "payload")
        return payload, text_at(payload, "id")
    if record.get("type") == "session.start":
        data = mapping_at(record, "data")
        return mapping_at(data, "context"), text_at(data, "sessionId")
    return record, text_at(record, "sessionId")


def _is_human(record: TranscriptRecord) -> bool:
    return not any(map(record.get, _NOT_THE_USER)) and mapping_at(record, "origin").get("kind", "human") == "human"


def _claude(role: str, record: TranscriptRecord, message: TranscriptRecord) -> list[TranscriptEvent]:
    events: list[TranscriptEvent] = []
    for event in _blocks(role, message.get("content"), {"is_error": False}):
        if isinstance(event, ToolResult) and mapping_at(record, "toolUseResult").get("interrupted"):
            event = event._replace(unfinished=True)
        if _is_human(record) or not isinstance(event, Prompt | Reply):
            events.append(event)
    return [] if record.get("isApiErrorMessage") else events


def _codex_event(payload: TranscriptRecord) -> list[TranscriptEvent]:
    item = mapping_at(payload, "item") or payload
    if item.get("type") in ("exec_command_end", "CommandExecution"):
        # A command that a script started, or that outlasted its call, ends only here.
        output = text_at(item, "aggregated_output", "stdout", "stderr")
        return [tools.call("ended", "shell", item), tools.result("ended", output, item)]
    if item.get("type") == "FileChange" and text_at(item, "id").startswith("exec-"):
        # So does a patch that a script made. Any other is a call of its own.
        changes = mapping_at(item, "changes")
        call = Call(
            "patched", edited=tuple(text_at(mapping_at(changes, path), "move_path") or path for path in changes)
        )
        return [call, ToolResult(call.id, "", failed=item.get("status") != "completed")]
    # Messages stand here and as response items. The reader drops the repeat.
    if payload.get("type") == "user_message":
        return prompt_in(payload.get("message"))
    return [Reply(text_at(payload, "message"))] if payload.get("type") == "agent_message" else []


def _item(item: TranscriptRecord) -> list[TranscriptEvent] | None:
    kind, id = text_at(item, "type"), text_at(item, "call_id", "id")
    if kind in ("function_call", "custom_tool_call"):
        return [tools.call(id, text_at(item, "name"), _arguments(item))]
    if kind == "local_shell_call":
        return [tools.call(id, "shell", item.get("action"))]
    if kind.endswith("_call_output"):
        return [tools.result(id, item.get("output"), item)]
    return [] if kind in _BOOKKEEPING else _message(item)


def _message(message: TranscriptRecord) -> list[TranscriptEvent] | None:
    role = text_at(message, "role").lower()
    role = {"human": "user", "model": "assistant", "ai": "assistant"}.get(role, role)
    if role in ("tool", "function", "tool_result"):
        id = text_at(message, "tool_call_id", "tool_use_id", "call_id")
        return [tools.result(id, message.get("content", message.get("output")), message)]
    if role not in ("user", "assistant"):
        return [] if role in ("system", "developer") else None
    events = list(_blocks(role, message.get("content"), {}))
    for entry in tools.records_in(message.get("tool_calls") or message.get("function_call")):
        function = mapping_at(entry, "function") or entry
        id = text_at(entry, "id", "call_id")
        events.append(tools.call(id, text_at(function, "name", "tool"), _arguments(function)))
        events.extend(tools.result(id, entry[key], entry) for key in ("result", "output") if key in entry)
    return events


def _arguments(call: TranscriptRecord) -> object:
    return next((call[key] for key in ("arguments", "input", "args", "parameters") if call.get(key)), call)


def _blocks(role: str, content: object, defaults: TranscriptRecord) -> Iterator[TranscriptEvent]:
    results = [block for block in tools.records_in(content) if block.get("type") == "tool_result"]
    for block in results:
        result = tools.result(text_at(block, "tool_use_id"), block.get("content"), defaults | block)
        rejected = bool(result.failed) and result.text.startswith(_REJECTED)
        yield result._replace(unfinished=True) if rejected else result
        if rejected:
            yield from prompt_in(result.text.partition("the user said:")[2].partition("\n\nNote: ")[0])
    if role == "user":
        yield from prompt_in(content)
        return
    if text := "\n".join(tools.texts_in(content)):
        yield Reply(text)
    for block in tools.records_in(content):
        if block.get("type") == "tool_use":
            yield tools.call(text_at(block, "id"), text_at(block, "name"), block.get("input"))
