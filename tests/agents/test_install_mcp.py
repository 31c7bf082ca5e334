"""`gov install AGENT --mcp`. tests/clients/ shows that the clients then find the server."""

import json
import tomllib

import pytest
from wiring import succeeds, tree

from governance.agents.install.clients import CLIENTS

GOV = {"command": "gov", "args": ["mcp"]}
CODEX = ".codex/config.toml"
THEIRS = {
    ".mcp.json": b'{\r\n\t"mcpServers": {"db": {"command": "db"}}\r\n}',
    ".gemini/settings.json": b'{"mcpServers": { }} // none yet\n',
    ".cursor/mcp.json": b"\n",
    ".vscode/mcp.json": '{"inputs": []}'.encode("utf-16"),
    "opencode.jsonc": b'{\n  // Ours.\n  "model": "a/b"\n}\n',
    CODEX: b'\xef\xbb\xbfmodel = "a"\r\n\r\n[mcp_servers.db]\r\ncommand = "db"',
}


# @scenario install/mcp
@pytest.mark.parametrize("files", [{}, THEIRS])
@pytest.mark.parametrize("name", CLIENTS)
def test_it_is_added_kept_and_taken_out(repo, name, files):
    before = tree(repo.write(files))
    succeeds(repo, "install", name)
    plain = tree(repo)
    succeeds(repo, "install", name, "--mcp")
    assert tree(repo) != plain
    assert succeeds(repo, "install", name).startswith("already installed")
    succeeds(repo, "install", name, "--no-mcp")
    record = repo.root / ".gov/installed.yaml"
    assert tree(repo) | {record: None} == plain | {record: None}
    succeeds(repo, "install", name, "--mcp")
    succeeds(repo, "uninstall", name)
    assert tree(repo) == before


def test_entries_have_each_vendors_shape(repo):
    succeeds(repo.write({CODEX: THEIRS[CODEX]}), "install", "codex", "cursor", "copilot", "--mcp")
    assert tomllib.loads(repo.read(CODEX).lstrip("\ufeff")) == {
        "mcp_optional_startup_grace_ms": 30000,
        "model": "a",
        "mcp_servers": {"db": {"command": "db"}, "gov": GOV | {"startup_timeout_sec": 30}},
    }
    assert json.loads(repo.read(".vscode/mcp.json")) == {"servers": {"gov": GOV}}
    assert json.loads(repo.read(".cursor/mcp.json"))["mcpServers"]["gov"]["args"] == [
        "mcp",
        "--folder",
        "${workspaceFolder}",
    ]


def test_a_file_that_two_agents_read_keeps_it_for_the_other(repo):
    succeeds(repo, "install", "claude", "copilot", "--mcp")
    succeeds(repo, "uninstall", "claude")
    assert json.loads(repo.read(".mcp.json")) == {"mcpServers": {"gov": GOV}}
    succeeds(repo, "uninstall", "copilot")
    assert not tree(repo)


def test_a_server_that_was_registered_by_hand_stays(repo):
    files = {
        ".mcp.json": '{"mcpServers": {"gov": {"command": "uvx"}}}',
        CODEX: 'mcp_optional_startup_grace_ms = 5\n[mcp_servers.gov]\ncommand = "uvx"\n',
    }
    repo.write(files)
    for arguments in (("install", "--mcp"), ("uninstall",)):
        succeeds(repo, *arguments, "claude", "codex")
        assert {path: repo.read(path) for path in files} == files


# @scenario install/refused
@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        (".mcp.json", '{"mcpServers": []}', "`mcpServers` is not an object"),
        (".mcp.json", "{", "not valid JSON"),
        (CODEX, "model = ", "not valid TOML"),
        (CODEX, 'mcp_servers = {db = {command = "db"}}', "by hand"),
    ],
)
def test_a_file_that_cannot_take_it_stops_everything(repo, path, content, cause):
    before = tree(repo.write({path: content}))
    result = repo.gov("install", "claude", "codex", "--mcp")
    assert result.code == 1 and path in result.err and cause in result.err
    assert tree(repo) == before


def test_the_flag_needs_an_agent(repo):
    assert repo.gov("install", "git", "--mcp").code == 2
