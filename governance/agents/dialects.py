"""Each agent's names for its events, and the shape of the answers that it takes."""

import os
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from governance.agents.hooks.events import (
    AFTER_EDIT,
    BEFORE_EDIT,
    COMPACT,
    EDIT,
    END,
    NAMELESS,
    PLAN,
    PROMPT,
    START,
    STOP,
    SUBAGENT,
    Answer,
    HookEvent,
)
from governance.agents.tools import edits_of
from governance.util.unchecked import text_at

#: Codex takes about 2,500 tokens, which is the least. Briefings are cut by whole records to less than this.
_MAX_BYTES = 9000

MEMORY_FLAG = "--memory"
VS_CODE = "vscode"

#: Copilot's own payloads name no event. The first of these keys that one has tells which it is.
_COPILOT_EVENT_BY_KEY = {
    "toolResult": "postToolUse",
    "toolName": "preToolUse",
    "stopReason": "agentStop",
    "trigger": "preCompact",
    "agentName": "subagentStart",
    "source": "sessionStart",
    "reason": "sessionEnd",
    "prompt": "userPromptSubmitted",
}
#: Gemini puts the start hook's answer before the user's words.
_HOOK_CONTEXT = re.compile(r"<hook_context>.*?</hook_context>", re.DOTALL)

Payload = Mapping[str, Any]


class AgentDialect(NamedTuple):
    #: By the event's name in lower case. An event that can carry no answer is left out.
    events: Mapping[str, str]
    #: These build the answers. `context` and `denial` take the event's name and a text, `send_back` only the text.
    context: Callable[[str, str], dict[str, Any]]
    denial: Callable[[str, str], dict[str, Any]]
    send_back: Callable[[str], dict[str, Any]]
    #: The agent whose hooks are its own, for a client that also runs Claude Code's.
    own_hooks: str = ""
    #: What its transcript gains when it compacts a conversation unasked, if no event says so.
    compaction_mark: bytes = b""


def _nested_context(event: str, text: str) -> dict[str, Any]:
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


def _denied(text: str) -> dict[str, Any]:
    return {"permissionDecision": "deny", "permissionDecisionReason": text}


def _blocked(text: str) -> dict[str, Any]:
    return {"decision": "block", "reason": text}


_COMMON = {"sessionstart": START, "stop": STOP, "precompact": COMPACT, "sessionend": END}
_CLAUDE = AgentDialect(
    events={
        **_COMMON,
        "subagentstart": SUBAGENT,
        "userpromptsubmit": PROMPT,
        "pretooluse": EDIT,
        "posttooluse": AFTER_EDIT,
    },
    context=_nested_context,
    denial=lambda event, text: {"hookSpecificOutput": {"hookEventName": event, **_denied(text)}},
    send_back=_blocked,
)
_AROUND_EDITS = {"pretooluse": BEFORE_EDIT, "posttooluse": AFTER_EDIT}

DIALECTS = {
    "claude": _CLAUDE,
    "codex": _CLAUDE,
    "gemini": AgentDialect(
        events={
            **_COMMON,
            "beforeagent": PROMPT,
            "beforetool": BEFORE_EDIT,
            "aftertool": AFTER_EDIT,
            "afteragent": STOP,
            "precompress": COMPACT,
        },
        context=_nested_context,
        denial=lambda _, text: {"decision": "deny", "reason": text},
        send_back=lambda text: {"decision": "deny", "reason": text},
        compaction_mark=b'"removeIds":',
    ),
    "cursor": AgentDialect(
        events=_COMMON | _AROUND_EDITS,
        context=lambda _, text: {"additional_context": text},
        denial=lambda _, text: {"permission": "deny", "agent_message": text, "user_message": text},
        send_back=lambda text: {"followup_message": text},
        own_hooks="cursor",
    ),
    "copilot": AgentDialect(
        events={
            **_COMMON,
            **_AROUND_EDITS,
            "subagentstart": SUBAGENT,
            "userpromptsubmitted": PROMPT,
            "userpromptsubmit": PROMPT,
            "agentstop": STOP,
        },
        context=lambda _, text: {"additionalContext": text},
        denial=lambda _, text: _denied(text),
        send_back=_blocked,
        own_hooks="copilot",
    ),
    # Copilot in VS Code runs the hooks of Copilot CLI, and answers differ. Its prompt hook takes no context.
    VS_CODE: _CLAUDE._replace(
        events=_COMMON | _AROUND_EDITS | {"subagentstart": SUBAGENT},
        send_back=lambda text: {"hookSpecificOutput": {"hookEventName": "Stop", **_blocked(text)}},
        own_hooks="copilot",
    ),
    # gov's plugin for OpenCode sends these.
    "opencode": _CLAUDE._replace(events={**_CLAUDE.events, **_AROUND_EDITS}),
}


def client_of(agent: str, payload: Payload) -> str:
    """Return the client that sent an event. Cursor and Copilot also run the hooks that were wired for Claude Code."""
    if agent not in ("claude", "copilot"):
        return agent
    if "cursor_version" in payload:
        return "cursor"
    if _is_from_vs_code(payload):
        return VS_CODE
    if "sessionId" in payload or "timestamp" in payload:
        return "copilot"
    return agent


def _is_from_vs_code(payload: Payload) -> bool:
    """Return whether VS Code sent this, in the spelling of its manual or in Claude Code's.

    Copilot CLI uses Claude Code's spelling too, but names a transcript only at a stop, with the stop's reason.
    """
    if "hookEventName" in payload:
        return True
    return payload.keys() >= {"hook_event_name", "timestamp", "transcript_path"} and "stop_reason" not in payload


def event_name(payload: Payload) -> str:
    """Return the client's name for the event, or an empty string if the payload does not show it."""
    if name := text_at(payload, "hook_event_name", "hookEventName"):
        return name
    for key, name in _COPILOT_EVENT_BY_KEY.items():
        if key in payload:
            return name
    return ""


def folder_of(payload: Payload) -> str:
    """Return the folder that the agent works in."""
    candidates = [text_at(payload, "cwd")]
    roots = payload.get("workspace_roots")
    if isinstance(roots, list):
        candidates += [root for root in roots if isinstance(root, str)]
    for folder in candidates:
        if os.path.isdir(folder):
            return folder
    return "."


def read_event(payload: Payload, *, agent: str, client: str, name: str) -> HookEvent | None:
    """Return the event in gov's own terms, or None for one that gov ignores."""
    dialect = DIALECTS[client]
    kind = dialect.events.get(name.lower())
    if kind is None or payload.get("status") in ("aborted", "error"):
        return None
    if kind == COMPACT and dialect.compaction_mark and payload.get("trigger") == "auto":
        return None  # Gemini sends this before every request, whether or not it compacts.
    event = HookEvent(
        kind=kind,
        agent=agent,
        conversation=text_at(payload, "conversation_id", "session_id", "sessionId") or NAMELESS,
        folder=os.path.abspath(folder_of(payload)),
        subagent=text_at(payload, "agent_id"),
        transcript=text_at(payload, "transcript_path", "transcriptPath"),
        compaction_mark=dialect.compaction_mark,
    )
    if kind == SUBAGENT and not event.subagent:
        return event._replace(subagent=f"{text_at(payload, 'agentName')} {payload.get('timestamp')}")
    if kind == START:
        return event._replace(again=payload.get("source") in ("compact", "clear"))
    if kind == STOP:
        return event._replace(again=bool(payload.get("stop_hook_active") or payload.get("loop_count")))
    if kind == PROMPT:
        if payload.get("source") == "system":
            return None
        return event._replace(text=_HOOK_CONTEXT.sub("", text_at(payload, "prompt")))
    if kind in (EDIT, BEFORE_EDIT, AFTER_EDIT):
        return _read_tool_call(event, payload)
    return event


def _read_tool_call(event: HookEvent, payload: Payload) -> HookEvent | None:
    """Return the event with the tool's edits or its plan, or None if the tool has neither."""
    tool = text_at(payload, "tool_name", "toolName")
    arguments = payload.get("tool_input", payload.get("toolArgs"))
    if tool == "ExitPlanMode" and event.kind == AFTER_EDIT:
        for part in (payload.get("tool_response"), arguments):
            if isinstance(part, dict) and text_at(part, "plan"):
                return event._replace(kind=PLAN, text=text_at(part, "plan"))
        return event._replace(kind=PLAN)
    edits = edits_of(tool, arguments)
    return event._replace(edits=edits) if edits else None


def reply(client: str, name: str, event: HookEvent, answer: Answer) -> dict[str, Any]:
    """Return an answer in the shape that the client takes."""
    dialect = DIALECTS[client]
    if answer.refusal and event.kind == STOP:
        return dialect.send_back(_truncate(answer.refusal))
    if answer.refusal:
        return dialect.denial(name, _truncate(answer.refusal))
    if answer.context:
        return dialect.context(name, _truncate(answer.context))
    return {}


def _truncate(text: str) -> str:
    encoded = text.encode(errors="replace")
    return encoded[:_MAX_BYTES].decode(errors="ignore")
