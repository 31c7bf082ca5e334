"""`gov install AGENT --mcp`: gov's entry among an agent's MCP servers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from governance.agents.install.clients import CLIENTS
from governance.agents.install.plan import InstallPlan
from governance.agents.install.settings_file import SettingsFile
from governance.agents.install.toml_file import TomlFile
from governance.errors import Refused
from governance.util.unchecked import mapping_at

CODEX_CONFIG = ".codex/config.toml"

_NAME = "gov"
_COMMAND = {"command": "gov", "args": ["mcp"]}
_CODEX_TABLE = ("[mcp_servers.gov]", 'command = "gov"', 'args = ["mcp"]', "startup_timeout_sec = 30")
#: Codex waits one second for its servers, unless this says more. With `required = true` it would wait too, but it
#: would then refuse to start for a teammate who has no gov.
_CODEX_WAIT = "mcp_optional_startup_grace_ms"


class _JsonPlace(NamedTuple):
    path: str
    #: The key of the object that holds the servers.
    key: str
    entry: Mapping[str, Any]
    comments: bool = True


_PROJECT = _JsonPlace(".mcp.json", "mcpServers", _COMMAND, comments=False)
_OPENCODE = _JsonPlace("opencode.json", "mcp", {"type": "local", "command": ["gov", "mcp"]})
_JSON_PLACES = {
    "claude": [_PROJECT],
    "codex": [],
    "gemini": [_JsonPlace(CLIENTS["gemini"].file, "mcpServers", _COMMAND)],
    "cursor": [
        _JsonPlace(".cursor/mcp.json", "mcpServers", _COMMAND | {"args": ["mcp", "--folder", "${workspaceFolder}"]})
    ],
    "copilot": [_PROJECT, _JsonPlace(".vscode/mcp.json", "servers", _COMMAND)],
    "opencode": [_OPENCODE],
}


# @story install
def register(plan: InstallPlan, agent: str) -> None:
    """Add the server wherever the agent lacks one named `gov`. One that is there stays as it is."""
    plan.record.mcp.add(agent)
    if agent == "codex":
        _register_with_codex(plan)
    for place in _places(plan, agent):
        file = SettingsFile(plan, place.path, comments=place.comments)
        servers = file.data.get(place.key, {})
        if not isinstance(servers, dict):
            raise Refused(f"{place.path}: `{place.key}` is not an object", "fix it and try again; nothing was changed")
        if _NAME in servers:
            continue
        if place.key in file.data:
            file.add([place.key], place.entry, key=_NAME)
        else:
            file.add([], {_NAME: place.entry}, key=place.key)
        plan.record.made.add(file.record_key([place.key, _NAME]))
        file.save()


# @story install
def unregister(plan: InstallPlan, agent: str) -> None:
    """Take out what `register` added, unless another agent still reads the same file."""
    if agent not in plan.record.mcp:
        return
    plan.record.mcp.remove(agent)
    if agent == "codex":
        TomlFile(plan, CODEX_CONFIG).remove_all()
    still_read = {place.path for other in plan.record.mcp for place in _places(plan, other)}
    for place in _places(plan, agent):
        if place.path not in still_read:
            _remove(plan, place, has_hooks=place.path == CLIENTS[agent].file)


def files_lacking_it(plan: InstallPlan, agent: str) -> list[str]:
    """Return the agent's files in which no server is named `gov`."""
    paths = []
    if agent == "codex" and _NAME not in mapping_at(TomlFile(plan, CODEX_CONFIG).data, "mcp_servers"):
        paths.append(CODEX_CONFIG)
    for place in _places(plan, agent):
        if _NAME not in mapping_at(SettingsFile(plan, place.path, comments=place.comments).data, place.key):
            paths.append(place.path)
    return paths


def _places(plan: InstallPlan, agent: str) -> list[_JsonPlace]:
    if agent == "opencode" and plan.exists("opencode.jsonc") and not plan.exists(_OPENCODE.path):
        return [_OPENCODE._replace(path="opencode.jsonc")]
    return _JSON_PLACES.get(agent, [])


def _register_with_codex(plan: InstallPlan) -> None:
    config = TomlFile(plan, CODEX_CONFIG)
    if _CODEX_WAIT not in config.data:
        config.add_top_level([f"{_CODEX_WAIT} = 30000"])
    if _NAME not in mapping_at(config.data, "mcp_servers"):
        config.add_table(_CODEX_TABLE)


def _remove(plan: InstallPlan, place: _JsonPlace, *, has_hooks: bool) -> None:
    file = SettingsFile(plan, place.path, comments=place.comments)
    pointer = [place.key, _NAME]
    is_ours = file.record_key(pointer) in plan.record.made
    plan.record.made.discard(file.record_key(pointer))
    if not is_ours or _NAME not in mapping_at(file.data, place.key):
        return
    file.remove([place.key] if file.is_only_child(pointer) else pointer)
    if has_hooks:
        file.save()
    else:
        file.restore()
