"""The records of Gemini CLI's chats."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from governance.memory.transcripts import tools
from governance.memory.transcripts.events import Reply, ToolResult, TranscriptEvent, TranscriptRecord
from governance.memory.transcripts.injected import prompt_in
from governance.util.unchecked import mapping_at, text_at

_BOOKKEEPING_KEYS = ("$set", "$patch", "$rewindTo", "projectHash")
_MESSAGE_TYPES = ("user", "gemini", "info", "warning", "error")
_WRAPPING = re.compile(r"\A<untrusted_context>\n|\n</untrusted_context>|\s*<hook_context>.*</hook_context>", re.DOTALL)
_SHELL_FOOTER = re.compile(r"(?:\n(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*)+\Z")
_EXIT_CODE = re.compile(r"Exit Code: (-?\d{1,9})")


def is_gemini(record: TranscriptRecord) -> bool:
    if any(key in record for key in _BOOKKEEPING_KEYS):
        return True
    return record.get("type") in _MESSAGE_TYPES and record.keys() >= {"id", "content"} and "role" not in record


def project_of(chat_path: str) -> str:
    """Return the folder that a chat was held in, or an empty string. Gemini writes it beside its `chats` folder."""
    for folder in Path(chat_path).absolute().parents:
        if folder.name == "chats":
            with contextlib.suppress(OSError):
                return folder.with_name(".project_root").read_text(encoding="utf-8", errors="replace").strip()
    return ""


def gemini_events(record: TranscriptRecord, seen: set[str]) -> Iterator[TranscriptEvent]:
    """Yield the events whose IDs are not in `seen`, and add them. Gemini writes a message again whenever it changes."""
    texts = tools.texts_in(record.get("content"))
    message = f"message {text_at(record, 'id')}"
    if texts and message not in seen and record.get("type") in ("user", "gemini"):
        seen.add(message)
        yield from prompt_in(texts) if record["type"] == "user" else [Reply("\n".join(texts))]
    for call in tools.records_in(record.get("toolCalls")):
        id = text_at(call, "id")
        if call.get("result") and f"{message} call {id}" not in seen:
            seen.add(f"{message} call {id}")
            yield tools.call(id, text_at(call, "name"), call.get("args"))
            yield _result(id, call)


def _result(id: str, call: TranscriptRecord) -> ToolResult:
    responses = [
        mapping_at(mapping_at(part, "functionResponse"), "response") for part in tools.records_in(call["result"])
    ]
    text = _WRAPPING.sub("", "\n".join(text_at(response, "output", "error") for response in responses))
    failed = call.get("status") != "success"
    unfinished = call.get("status") == "cancelled"
    if call.get("name") == "run_shell_command":
        # A command that failed is still a call that succeeded. Only the footer tells them apart.
        footer = _SHELL_FOOTER.search(text)
        ending = footer.group() if footer else ""
        code = _EXIT_CODE.search(ending)
        failed = failed or bool(code and int(code[1]))
        unfinished = unfinished or not text.startswith("Output: ") or "Signal: " in ending
        text = text.removesuffix(ending).removeprefix("Output: ")
    return ToolResult(id, text, failed, unfinished)
