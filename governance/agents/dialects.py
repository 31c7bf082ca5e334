"""Each agent's names for its events, and the shape of the answers that it takes."""

import os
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

Payload = Mapping[str, Any]


class AgentDialect(NamedTuple):
    #: By the event's name in lower case. An event that can carry no answer is left out.
    events: Mapping[str, str]
    context: Callable[[str, str], dict[str, Any]]
    denial: Callable[[str, str], dict[str, Any]]
    send_back: Callable[[str], dict[str, Any]]
    #: Where its own hooks are wired, for an agent that also runs Claude Code's.
    own_hooks: str = ""


def _nested_context(event: str, text: str) -> dict[str, Any]:
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


def _denied(text: str) -> dict[str, Any]:
    return {"permissionDecision": "deny", "permissionDecisionReason": text}


def _blocked(text: str) -> dict[str, Any]:
    return {"decision": "block", "reason": text}


_COMMON = {"sessionstart": START, "stop": STOP, "precompact": COMPACT, "sessionend": END}
_CLAUDE = AgentDialect(
    _COMMON | {"subagentstart": SUBAGENT, "userpromptsubmit": PROMPT, "pretooluse": EDIT, "posttooluse": AFTER_EDIT},
    _nested_context,
    lambda event, text: {"hookSpecificOutput": {"hookEventName": event, **_denied(text)}},
    _blocked,
)
_AROUND_EDITS = {"pretooluse": BEFORE_EDIT, "posttooluse": AFTER_EDIT}

DIALECTS = {
    "claude": _CLAUDE,
    "codex": _CLAUDE,
    "gemini": AgentDialect(
        _COMMON
        | {"beforeagent": PROMPT, "beforetool": BEFORE_EDIT, "aftertool": AFTER_EDIT}
        | {"afteragent": STOP, "precompress": COMPACT},
        _nested_context,
        lambda _, text: {"decision": "deny", "reason": text},
        lambda text: {"decision": "deny", "reason": text},
    ),
    "cursor": AgentDialect(
        _COMMON | _AROUND_EDITS,
        lambda _, text: {"additional_context": text},
        lambda _, text: {"permission": "deny", "agent_message": text, "user_message": text},
        lambda text: {"followup_message": text},
        ".cursor/hooks.json",
    ),
    "copilot": AgentDialect(
        _COMMON | _AROUND_EDITS | {"subagentstart": SUBAGENT, "agentstop": STOP},
        lambda _, text: {"additionalContext": text},
        lambda _, text: _denied(text),
        _blocked,
        ".github/hooks/gov.json",
    ),
}


def client_of(agent: str, payload: Payload) -> str:
    """Cursor and Copilot run the hooks that were wired for Claude Code, too."""
    if agent == "claude" and "cursor_version" in payload:
        return "cursor"
    is_copilot = "sessionId" in payload or ("timestamp" in payload and "transcript_path" not in payload)
    return "copilot" if agent == "claude" and is_copilot else agent


def event_name(payload: Payload) -> str:
    """Copilot's own payloads name no event, and are told apart by their keys."""
    signs = {"toolResult": "postToolUse", "toolName": "preToolUse", "stopReason": "agentStop", "trigger": "preCompact"}
    signs |= {"agentName": "subagentStart", "source": "sessionStart", "reason": "sessionEnd"}
    guessed = (name for key, name in signs.items() if key in payload)
    return text_at(payload, "hook_event_name") or next(guessed, "")


def folder_of(payload: Payload) -> str:
    roots = payload.get("workspace_roots")
    folders = (text_at(payload, "cwd"), *(roots if isinstance(roots, list) else ()))
    return next((folder for folder in folders if isinstance(folder, str) and os.path.isdir(folder)), ".")


def read_event(agent: str, client: str, name: str, payload: Payload) -> HookEvent | None:
    """None for an event that gov has nothing to do with."""
    kind = DIALECTS[client].events.get(name.lower())
    if kind is None or payload.get("status") in ("aborted", "error"):
        return None
    conversation = text_at(payload, "conversation_id", "session_id", "sessionId") or NAMELESS
    event = HookEvent(kind, agent, conversation, os.path.abspath(folder_of(payload)), text_at(payload, "agent_id"))
    event = event._replace(transcript=text_at(payload, "transcript_path", "transcriptPath"))
    if kind == SUBAGENT:
        return event._replace(subagent=event.subagent or f"{text_at(payload, 'agentName')} {payload.get('timestamp')}")
    if kind == START:
        return event._replace(again=payload.get("source") in ("compact", "clear"))
    if kind == STOP:
        return event._replace(again=bool(payload.get("stop_hook_active") or payload.get("loop_count")))
    if kind == PROMPT:
        return None if payload.get("source") == "system" else event._replace(text=text_at(payload, "prompt"))
    if kind not in (EDIT, BEFORE_EDIT, AFTER_EDIT):
        return event
    tool, arguments = text_at(payload, "tool_name", "toolName"), payload.get("tool_input", payload.get("toolArgs"))
    if tool == "ExitPlanMode" and kind == AFTER_EDIT:
        plans = (text_at(part, "plan") for part in (payload.get("tool_response"), arguments) if isinstance(part, dict))
        return event._replace(kind=PLAN, text=next(filter(None, plans), ""))
    edits = edits_of(tool, arguments)
    return event._replace(edits=edits) if edits else None


def reply(client: str, name: str, event: HookEvent, answer: Answer) -> dict[str, Any]:
    dialect = DIALECTS[client]
    text = (answer.refusal or answer.context).encode(errors="replace")[:_MAX_BYTES].decode(errors="ignore")
    if not answer.refusal:
        return dialect.context(name, text) if text else {}
    return dialect.send_back(text) if event.kind == STOP else dialect.denial(name, text)
