"""`gov install` and `gov uninstall`, for agents."""

import json
import os
import random
import shutil
import subprocess

import pytest
from wiring import CLAUDE, round_trip, succeeds, tree

from governance.agents.install.clients import CLIENTS

WITH_SETTINGS = {name: client for name, client in CLIENTS.items() if not client.plugin}
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "./lint.sh // é"}]}
SETTINGS = {"env": {"A": "1"}, "hooks": {"PreToolUse": [THEIRS], "Stop": []}, "z": [1.50, None]}


# @scenario install/round-trip
@pytest.mark.parametrize("name", WITH_SETTINGS)
@pytest.mark.parametrize("old", [None, b"", b"\n", b"{}", b"{\n}\n", b'{"hooks": { }}', b'{"version": 1, "hooks": {}}'])
def test_every_event_is_wired_and_unwired(repo, name, old):
    client = CLIENTS[name]
    repo.write({} if old is None else {client.file: old})
    data = json.loads(round_trip(repo, name, client.file))
    assert data["hooks"] == {event: [client.entry(event)] for event in client.events}
    assert not client.flat or data["version"] == 1


def test_entries_have_each_vendors_shape(repo):
    succeeds(repo, "install", *CLIENTS)
    hooks = {name: json.loads(repo.read(client.file))["hooks"] for name, client in WITH_SETTINGS.items()}
    handler = {"type": "command", "command": "gov hook gemini; exit 0", "timeout": 30000}
    assert hooks["gemini"]["BeforeTool"] == [{"matcher": "write_file|replace", "hooks": [handler]}]
    assert hooks["cursor"]["stop"] == [{"type": "command", "command": "gov hook cursor; exit 0", "timeout": 30}]
    command = "gov hook copilot --event agentStop; exit 0"
    assert hooks["copilot"]["agentStop"] == [
        {"type": "command", "bash": command, "powershell": command, "timeoutSec": 30}
    ]


@pytest.mark.parametrize("indent", [None, 2, 4, "\t"])
@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_settings_keep_their_layout(repo, indent, newline, encoding):
    def saved(data):
        return json.dumps(data, indent=indent, ensure_ascii=False).replace("\n", newline).encode(encoding)

    content = round_trip(repo.write({CLAUDE: saved(SETTINGS)}), "claude", CLAUDE)
    data = json.loads(content)
    assert data["hooks"]["PreToolUse"] == [THEIRS, CLIENTS["claude"].entry("PreToolUse")]
    assert data | {"hooks": SETTINGS["hooks"]} == SETTINGS
    assert indent is None or content == saved(data)


def test_comments_survive_wherever_they_stand(repo):
    tokens = '{ "a" : "//x" , "hooks" : { "BeforeTool" : [ { "hooks" : [ ] } ] , "AfterTool" : [ ] } }'
    chance = random.Random(1)
    for _ in range(25):
        gaps = ["", " ", "\n", "\n\t", ' // a, "b" ]\n', "/* } */", "\n  /* , */\n"]
        source = "".join(token + chance.choice(gaps) for token in tokens.split())
        content = round_trip(repo.write({".gemini/settings.json": source.encode()}), "gemini", ".gemini/settings.json")
        assert content.count(b"gov hook gemini") == 6


def test_what_was_added_since_survives(repo):
    succeeds(repo, "install", "claude", "codex")
    data = json.loads(repo.read(CLAUDE))
    data["hooks"]["Stop"][0]["hooks"] += THEIRS["hooks"]
    data["hooks"]["PreToolUse"].append(THEIRS)
    repo.write({CLAUDE: json.dumps(data, sort_keys=True)})
    succeeds(repo, "uninstall", "claude")
    assert json.loads(repo.read(CLAUDE)) == {"hooks": {"PreToolUse": [THEIRS], "Stop": [{"hooks": THEIRS["hooks"]}]}}
    succeeds(repo, "uninstall", "codex")
    assert sorted(os.listdir(repo.root)) == [".claude", ".git"]
    assert succeeds(repo, "uninstall", "codex") == "nothing to uninstall\n"


def test_a_changed_entry_is_repaired_but_its_timeout_is_kept(repo):
    succeeds(repo, "install", "claude")
    whole = repo.read(CLAUDE)
    repo.write({CLAUDE: whole.replace("Edit|MultiEdit|Write", "Read").replace("30", "90", 1)})
    succeeds(repo, "install", "claude")
    assert json.loads(repo.read(CLAUDE)) == json.loads(whole.replace("30", "90", 1))


def test_a_dry_run_shows_the_diff_from_a_subfolder(repo):
    before = tree(repo.write({"src/a.txt": ""}))
    out = succeeds(repo, "install", "claude", "git", "--dry-run", cwd="src")
    assert f"+++ b/{CLAUDE}" in out and "+  gov trace --staged || exit $?" in out
    assert tree(repo) == before and not (repo.root / ".git/hooks").exists()


# @scenario install/refused
@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        (CLAUDE, b'{\n  "a": 1,\n  "b" 2}', ":3:7: not valid JSON"),
        (CLAUDE, b"{ // no\n}", "allows no comments"),
        (CLAUDE, b"[]", "holds no JSON object"),
        (CLAUDE, b'{"hooks": []}', "`hooks` is not an object"),
        (CLAUDE, b'{"hooks": {"Stop": null}}', "`hooks.Stop` is not a list"),
        (CLAUDE, b'{"hooks": {}, "hooks": {}}', "twice"),
        (CLAUDE, b"\0\1\0\0\2\3\0", "not a text file"),
        ("AGENTS.md", b"<!-- gov: begin -->\nmine\n", "has no end"),
        (".gov/installed.yaml", b"version: 2\n", "has version 2"),
        (".gov/installed.yaml", b"version: 1\ntargets: [git]\nempty: {a: b}\n", "is not as"),
    ],
)
def test_a_file_that_cannot_be_read_stops_everything(repo, path, content, cause):
    before = tree(repo.write({path: content}))
    for command in ("install", "uninstall"):
        result = repo.gov(command, "codex", "claude", "agents-md")
        assert result.code == 1 and path in result.err and cause in result.err
        assert tree(repo) == before


def test_a_link_out_of_the_repository_is_not_followed(repo, tmp_path):
    (tmp_path / "home").mkdir()
    (repo.root / ".claude").symlink_to(tmp_path / "home")
    assert "leads outside" in repo.gov("install", "claude").err
    assert not os.listdir(tmp_path / "home")


def test_an_unknown_target_is_bad_usage(repo):
    result = repo.gov("install", "cluade")
    assert result.code == 2 and "`claude`" in result.err


@pytest.mark.parametrize("old", [None, b"", b"# Ours", b"# Ours\r\n\r\ntext\r\n\r\n", "# é\n".encode("utf-16")])
def test_agents_md(repo, old):
    content = round_trip(repo.write({} if old is None else {"AGENTS.md": old}), "agents-md", "AGENTS.md")
    assert content.startswith(old or b"<!-- gov: begin -->")


@pytest.mark.parametrize(("link", "file"), [("AGENTS.md", "CLAUDE.md"), ("CLAUDE.md", "AGENTS.md")])
def test_a_linked_agents_md_stays_linked(repo, link, file):
    (repo.write({file: "# Ours\n"}).root / link).symlink_to(file)
    assert round_trip(repo, "agents-md", file).count(b"gov: begin") == 1
    assert "note" not in succeeds(repo, "install", "agents-md")


def test_a_claude_md_that_hides_agents_md_is_pointed_out(repo):
    assert "@AGENTS.md" in succeeds(repo.write({"CLAUDE.md": "# Ours\n"}), "install", "agents-md")


@pytest.mark.parametrize(
    ("files", "is_noted"),
    [
        ({}, False),
        ({"GEMINI.md": "# Ours\n"}, True),
        ({"GEMINI.md": "@./AGENTS.md\n"}, False),
        ({".gemini/settings.json": "{} // ours"}, True),
        ({".gemini/settings.json": "{"}, False),
        ({".gemini/settings.json": '{"context": {"fileName": "AGENTS.md"}}'}, False),
    ],
)
def test_a_gemini_that_does_not_read_agents_md_is_pointed_out(repo, files, is_noted):
    assert ("context.fileName" in succeeds(repo.write(files), "install", "agents-md")) == is_noted


# @scenario install/round-trip
def test_the_plugin_is_no_drift_and_leaves_no_trace(repo):
    succeeds(repo, "init")
    assert b"gov hook opencode" in round_trip(repo, "opencode", ".opencode/plugins/gov.js")
    succeeds(repo, "install", "opencode")
    assert repo.findings() == []
    assert repo.gov("install", "opencode", "--memory").code == 2
    assert "opencode's conversations are not captured" in succeeds(repo, "install", "opencode", "codex", "--memory")


# @scenario install/without-gov
@pytest.mark.parametrize("client", WITH_SETTINGS.values(), ids=WITH_SETTINGS)
def test_an_agent_without_gov_carries_on(client, tmp_path):
    for event in client.events:
        done = subprocess.run(
            [shutil.which("sh"), "-c", client.command(event)], env={"PATH": str(tmp_path)}, capture_output=True
        )
        assert (done.returncode, done.stdout) == (0, b"")


# @scenario install/offered
def test_init_offers_what_it_finds(repo):
    assert repo.gov("init", "--format", "json").json["agents"] == []
    out = succeeds(repo.write({"CLAUDE.md": "", ".cursor/rules/a.mdc": "", "AGENTS.md": ""}), "init")
    assert "gov install git\n" in out and "gov install claude cursor agents-md\n" in out


# @scenario install/one-command
def test_init_installs_what_it_finds(repo):
    out = succeeds(
        repo.write({"CLAUDE.md": "", "opencode.json": "{}", "old.py": "def old(): pass\n"}), "init", "--install"
    )
    assert "created .claude/skills/gov-task/SKILL.md" in out and "gov install" not in out
    assert "targets:\n  - claude\n  - git\n  - opencode\n" in repo.read(".gov/installed.yaml")
    assert repo.stage().run("git", "commit", "-m", "Adopt").code == 0
    assert repo.stage({"new.py": "def new(): return 1\n"}).run("git", "commit", "-m", "Drift").code == 1
    assert repo.gov("init", "--install", "--format", "json").json["installed"]["changes"] == []


def test_init_with_no_agent_or_no_git_installs_the_rest(repo):
    assert "1. brief your agent: gov install claude" in succeeds(repo, "init", "--install")
    assert (repo.root / ".git/hooks/pre-commit").exists()
    shutil.rmtree(repo.root / ".git")
    assert "created .cursor/hooks.json" in succeeds(repo.write({".cursorrules": ""}), "init", "--install")


def test_init_says_what_is_left_when_the_install_is_refused(repo):
    result = repo.write({CLAUDE: "{"}).gov("init", "--install")
    assert result.code == 1 and "not valid JSON" in result.err and "`gov install claude git`" in result.err
    assert (repo.root / "gov.yaml").exists() and not (repo.root / ".git/hooks").exists()
