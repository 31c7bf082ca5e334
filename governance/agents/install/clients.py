"""The one table of agents: where each keeps its hooks, and which events gov asks for."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from governance.agents.dialects import MEMORY_FLAG

TIMEOUT_SECONDS = 30
#: Codex allows no more at the end of a conversation.
_SECONDS_AT_END = 3


#: Every agent but Claude Code looks for skills here.
_SHARED_SKILLS = ".agents/skills"


class Client(NamedTuple):
    name: str
    file: str
    #: Each event, with the tools or the trigger that it is limited to.
    events: Mapping[str, str]
    #: Files and folders that show that a repository is worked on with it.
    signs: tuple[str, ...]
    #: What the user has to do before the agent runs new hooks.
    advice: str
    #: Handlers stand directly in an event's list, and the file has a `version`.
    flat: bool = False
    #: The file may have comments.
    comments: bool = False
    #: The file is a program that gov writes whole, and not a settings file.
    plugin: bool = False
    skills: str = _SHARED_SKILLS
    #: The events as an earlier release wired them, if they differed. Those hooks still work.
    earlier_events: Mapping[str, str] | None = None
    #: Its hooks also capture memory.
    memory: bool = False

    def with_memory(self) -> "Client":
        return self._replace(memory=True, events={**self.events, self._end_event: ""})

    @property
    def _end_event(self) -> str:
        return "sessionEnd" if self.flat else "SessionEnd"

    @property
    def command_key(self) -> str:
        return "bash" if self.name == "copilot" else "command"

    def command(self, event: str) -> str:
        """Return the hook's command.

        It means the same to a POSIX shell and to PowerShell, and succeeds where gov is missing.
        """
        return f"{self._call(event)}; exit 0"

    def owns(self, handler: object) -> bool:
        """Return whether some version of `gov install` wrote this handler."""
        command = handler.get(self.command_key) if isinstance(handler, dict) else None
        return bool(re.fullmatch(rf"gov hook {self.name}( --[a-z]+( \w+)?)*; exit 0", str(command)))

    def entry(self, event: str) -> dict[str, Any]:
        """Return what goes in the event's list in the settings file."""
        handler = self._handler(event)
        tools = self.events[event]
        matcher = {"matcher": tools} if tools else {}
        if self.flat:
            return {**handler, **matcher}
        return {**matcher, "hooks": [handler]}

    def _handler(self, event: str) -> dict[str, Any]:
        command = self.command(event)
        seconds = _SECONDS_AT_END if event == self._end_event else TIMEOUT_SECONDS
        handler = {"type": "command", self.command_key: command}
        if self.name == "copilot":
            return {**handler, "powershell": command, "timeoutSec": seconds}
        if self.name == "codex":
            return {**handler, "commandWindows": self._call(event), "timeout": seconds}
        if self.name == "gemini":
            return {**handler, "timeout": seconds * 1000}
        return {**handler, "timeout": seconds}

    def _call(self, event: str) -> str:
        call = f"gov hook {self.name}"
        if self.name == "copilot":
            call += f" --event {event}"
        if self.memory:
            call += f" {MEMORY_FLAG}"
        return call


def _events(names: str, **limited: str) -> dict[str, str]:
    return {name: limited.get(name, "") for name in names.split()}


_GEMINI_EVENTS = _events(
    "SessionStart BeforeAgent BeforeTool AfterTool AfterAgent PreCompress",
    BeforeTool="write_file|replace",
    AfterTool="write_file|replace",
)
_CURSOR_EVENTS = _events("sessionStart preToolUse postToolUse stop preCompact", preToolUse="Write", postToolUse="Write")
_COPILOT_EVENTS = _events("sessionStart subagentStart preToolUse postToolUse agentStop preCompact")

_CLIENTS = (
    Client(
        name="claude",
        file=".claude/settings.json",
        events=_events(
            "SessionStart SubagentStart UserPromptSubmit PreToolUse PostToolUse Stop PreCompact",
            PreToolUse="Edit|MultiEdit|Write",
            PostToolUse="ExitPlanMode",
        ),
        signs=(".claude", "CLAUDE.md"),
        advice="start Claude Code in the repository's root, and trust the folder: in a subfolder it runs no hooks",
        skills=".claude/skills",
    ),
    Client(
        name="codex",
        file=".codex/hooks.json",
        events=_events(
            "SessionStart SubagentStart UserPromptSubmit PreToolUse Stop PreCompact", PreToolUse="apply_patch"
        ),
        signs=(".codex",),
        advice="Codex skips new or changed hooks until you trust the project, and then each hook in its `/hooks`",
    ),
    Client(
        name="gemini",
        file=".gemini/settings.json",
        # The other trigger, `auto`, fires before every request.
        events=_GEMINI_EVENTS | {"PreCompress": "manual"},
        earlier_events=_GEMINI_EVENTS,
        signs=(".gemini", "GEMINI.md"),
        advice="start Gemini CLI in the repository's root, and trust the folder: in a subfolder it runs no hooks",
        comments=True,
    ),
    Client(
        name="cursor",
        file=".cursor/hooks.json",
        events=_CURSOR_EVENTS | {"preToolUse": "Write|Delete"},
        earlier_events=_CURSOR_EVENTS,
        signs=(".cursor", ".cursorrules"),
        advice="Cursor runs a project's hooks only once you trust the workspace",
        flat=True,
        comments=True,
    ),
    Client(
        name="copilot",
        file=".github/hooks/gov.json",
        events=_COPILOT_EVENTS | {"userPromptSubmitted": ""},
        earlier_events=_COPILOT_EVENTS,
        signs=(".github/copilot-instructions.md", ".github/instructions", ".github/hooks"),
        advice="Copilot skips a repository's hooks until you trust the folder, which it asks when it starts",
        flat=True,
    ),
    Client(
        name="opencode",
        file=".opencode/plugins/gov.js",
        events=_events(
            "SessionStart SubagentStart UserPromptSubmit PreToolUse PostToolUse Stop PreCompact",
            PreToolUse="edit",
            PostToolUse="edit",
        ),
        signs=(".opencode", "opencode.json", "opencode.jsonc"),
        advice="OpenCode loads the plugin when it next starts",
        plugin=True,
    ),
)
CLIENTS = {client.name: client for client in _CLIENTS}
