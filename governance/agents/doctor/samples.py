"""Sample events in each agent's dialect, aimed at records that the repository has."""

import json
from typing import Any

from governance.agents.dialects import DIALECTS
from governance.agents.hooks import events
from governance.agents.install.clients import Client
from governance.records.model import ROOT, Record
from governance.repo.globs import globs
from governance.session.state import State

_CONVERSATION = f"{events.PROBE}sample"


def first_file(state: State, record: Record) -> str | None:
    """Return the first file that the record's `paths` match."""
    return next(globs(record.paths, record.workspace.folder).select(state.snapshot.sorted_paths), None)


def _sample_prompt(records: list[Record]) -> str:
    for record in records:
        if record.workspace == ROOT:
            return record.text("question") or record.text("want") or record.text("text")
    return "What applies here?"


def _sample_path(state: State, records: list[Record]) -> str:
    for record in reversed(records):
        path = first_file(state, record) if record.paths else None
        if path:
            return path
    return "sample.txt"


class Samples:
    def __init__(self, state: State) -> None:
        self._repository = state.snapshot.repository
        decisions = [decision for decision in state.records.decisions if decision.living]
        stories = [story for story in state.records.stories if story.status != "retired"]
        records: list[Record] = [*decisions, *stories, *state.records.lessons, *state.records.rules]
        self._prompt = _sample_prompt(records)
        self._path = _sample_path(state, records)

    def payload(self, client: Client, event: str) -> dict[str, Any]:
        root = self._repository.root
        kind = DIALECTS[client.name].events[event.lower()]
        payload: dict[str, Any]
        if client.name == "cursor":
            payload = {"conversation_id": _CONVERSATION, "workspace_roots": [root], "hook_event_name": event}
        elif client.name == "copilot":
            payload = {"sessionId": _CONVERSATION, "cwd": root}
        else:
            payload = {"session_id": _CONVERSATION, "transcript_path": None, "cwd": root, "hook_event_name": event}
        if kind in (events.EDIT, events.BEFORE_EDIT, events.AFTER_EDIT):
            return payload | self._tool_call(client, event)
        fields: dict[str, dict[str, Any]] = {
            events.START: {"source": "startup"},
            events.SUBAGENT: {"agent_id": "sample"},
            events.PROMPT: {"prompt": self._prompt},
            # As if sent back already, so that the errors of work in progress are not taken for a fault.
            events.STOP: {"stop_hook_active": True},
            events.COMPACT: {"trigger": "manual"},
        }
        return payload | fields.get(kind, {})

    def _tool_call(self, client: Client, event: str) -> dict[str, Any]:
        """Return the fields for an edit that names a file and changes nothing."""
        *_, tool = client.events[event].split("|")
        path = self._repository.absolute(self._path)
        if client.name == "copilot":
            return {"toolName": "edit", "toolArgs": json.dumps({"path": path})}
        arguments = {
            "ExitPlanMode": {"plan": "A sample."},
            "apply_patch": {"command": f"*** Begin Patch\n*** Update File: {self._path}\n*** End Patch\n"},
        }
        return {"tool_name": tool, "tool_input": arguments.get(tool, {"file_path": path})}
