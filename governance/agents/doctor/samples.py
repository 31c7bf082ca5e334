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
    """A file that the record's `paths` match."""
    return next(globs(record.paths, record.workspace.folder).select(state.snapshot.sorted_paths), None)


class Samples:
    def __init__(self, state: State) -> None:
        records, self._repository = state.records, state.snapshot.repository
        decisions = [decision for decision in records.decisions if decision.living]
        stories = [story for story in records.stories if story.status != "retired"]
        found: list[Record] = [*decisions, *stories, *records.lessons, *records.rules]
        texts = (r.text("question") or r.text("want") or r.text("text") for r in found if r.workspace == ROOT)
        self._prompt = next(texts, "What applies here?")
        files = (first_file(state, record) for record in reversed(found) if record.paths)
        self._path = next(filter(None, files), "sample.txt")

    def payload(self, client: Client, event: str) -> dict[str, Any]:
        root, kind = self._repository.root, DIALECTS[client.name].events[event.lower()]
        payload: dict[str, Any] = {"session_id": _CONVERSATION, "transcript_path": None, "cwd": root}
        if client.name == "cursor":
            payload = {"conversation_id": _CONVERSATION, "workspace_roots": [root]}
        payload["hook_event_name"] = event
        if client.name == "copilot":
            payload = {"sessionId": _CONVERSATION, "cwd": root}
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
        """An edit that names a file and changes nothing."""
        tool, path = client.events[event].split("|")[-1], self._repository.absolute(self._path)
        if client.name == "copilot":
            return {"toolName": "edit", "toolArgs": json.dumps({"path": path})}
        arguments = {
            "ExitPlanMode": {"plan": "A sample."},
            "apply_patch": {"command": f"*** Begin Patch\n*** Update File: {self._path}\n*** End Patch\n"},
        }
        return {"tool_name": tool, "tool_input": arguments.get(tool, {"file_path": path})}
