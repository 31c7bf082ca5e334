"""`gov doctor`, with each link cut in turn."""

import json
import os
import shutil

import pytest
from conftest import Repo
from hook_events import Agent
from wiring import CLAUDE, hide_gov, husky, lefthook, pre_commit, prek, script, succeeds, tool, tree

from governance.agents.install.clients import CLIENTS

RECORDS = {
    "gov.yaml": "search: {mode: lexical}\n",
    "src/a.txt": "",
    "rules/no-sleep.yaml": "text: Wait on a condition, never on a clock.\n",
    "rules/short-files.yaml": "text: Keep files short.\npaths: [src/**]\n",
    "decisions/secrets.yaml": "question: Where are secrets resolved?\nrecommendation: In the adapter\n",
}
LESSON = {
    ".gov/lessons/open.yaml": "date: 2020-01-01\nmistake: Did not open the export.\ntext: Open a generated file.\n"
}


def verdicts(repo, cwd=""):
    result = repo.gov("doctor", "--format", "json", cwd=cwd)
    checks = result.json["checks"]
    assert result.code == any(check["status"] == "error" for check in checks) != result.json["ok"]
    assert all(check["help"] for check in checks if check["status"] != "ok")
    return [f"{check['status']} {check['check']}: {check['message']}" for check in checks]


def errors(repo):
    return [line.removeprefix("error ") for line in verdicts(repo) if line.startswith("error")]


def wired(repo, *targets):
    succeeds(repo.write(RECORDS), "install", *targets)
    return repo


def edit_json(repo, path, change):
    data = json.loads(repo.read(path))
    change(data)
    repo.write({path: json.dumps(data)})


# @scenario doctor/healthy
@pytest.mark.parametrize("name", CLIENTS)
def test_real_records_come_back(repo, name):
    before = tree(wired(repo, name, "git", "agents-md"))
    came = "no-sleep, short-files" if name == "cursor" else "no-sleep, secrets, short-files"
    tried = f"{len(CLIENTS[name].events)} hooks answered sample events, and brought back {came}"
    if name == "copilot":  # Its prompt hook is wired last.
        tried = tried.replace("secrets, short-files", "short-files, secrets")
    assert verdicts(repo, cwd="src") == [
        f"ok path: `gov` is {shutil.which('gov')}",
        f"warning {name}: has started no conversation here since {CLIENTS[name].file} last changed; {tried}",
        "ok agents-md: AGENTS.md has gov's section",
        "ok git: commits and merges are checked in 1 worktree",
        "ok reach: some briefing reaches each of 2 rules and 0 lessons",
        "ok search: lexical, as gov.yaml asks",
        "ok failures: no hook has failed in this clone",
    ]
    assert tree(repo) == before and os.listdir(repo.root / ".git/gov") == ["cache"]


def test_a_repository_without_records_passes(repo):
    succeeds(repo, "init")
    assert [line.partition(":")[0] for line in verdicts(repo)] == [
        "warning agents",
        "warning git",
        "ok reach",
        "warning search",
        "ok failures",
    ]
    succeeds(repo, "install", "cursor")
    assert "5 hooks answered sample events, but no record applied" in succeeds(repo, "doctor")


def status_of(repo, name):
    return [line.split()[0] for line in verdicts(repo) if line.split()[1] == f"{name}:"]


# @scenario doctor/untrusted
def test_only_a_start_through_todays_hooks_counts(repo):
    wired(repo, "claude", "codex")
    Agent(repo, "codex").send("start")
    Agent(repo, "cursor", wired_as="claude").send("start")
    assert (status_of(repo, "claude"), status_of(repo, "codex")) == (["warning"], ["ok"])
    assert "note" not in succeeds(repo, "install", "codex")
    assert "`/hooks`" in succeeds(repo, "install", "codex", "--memory")
    Agent(repo, "codex").send("start", source="compact")  # A conversation that still has the old hooks.
    assert status_of(repo, "codex") == ["warning"]
    Agent(repo, "codex", flags=["--memory"]).send("start")
    assert status_of(repo, "codex") == ["ok"]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("copilot", lambda hooks: hooks.pop("userPromptSubmitted")),
        ("cursor", lambda hooks: hooks["preToolUse"][0].update(matcher="Write")),
        ("gemini", lambda hooks: hooks["PreCompress"][0].pop("matcher")),
    ],
)
def test_the_hooks_of_an_earlier_release_only_warn(repo, name, change):
    edit_json(wired(repo, name), CLIENTS[name].file, lambda data: change(data["hooks"]))
    assert errors(repo) == []
    assert verdicts(repo)[1].startswith(f"warning {name}: an earlier gov wrote")
    succeeds(repo, "install", name)
    assert status_of(repo, name) == ["warning"]


def test_a_missing_skill_server_or_plugin_is_noticed_and_cured(repo):
    wired(repo, "opencode", "--mcp")
    repo.write({".agents/skills/gov-task/SKILL.md": None, "opencode.json": "{}", ".opencode/plugins/gov.js": None})
    assert verdicts(repo)[1:4] == [
        "error opencode: .opencode/plugins/gov.js is gone",
        "warning skills: opencode lacks 1 skill of this gov, in .agents/skills",
        "warning mcp: gov's server is gone from opencode.json",
    ]
    succeeds(repo, "install", "opencode")
    assert errors(repo) == status_of(repo, "skills") == status_of(repo, "mcp") == []


# @scenario doctor/severed
def test_removed_wiring_is_missed_and_cured(repo):
    wired(repo, "claude", "codex", "agents-md").write({".codex/hooks.json": None, "AGENTS.md": "# Ours\n"})
    edit_json(
        repo, CLAUDE, lambda data: (data["hooks"].pop("Stop"), data["hooks"]["PreToolUse"][0].update(matcher="Read"))
    )
    assert errors(repo) == [
        f"claude: removed or changed in {CLAUDE}: PreToolUse, Stop",
        "codex: gov's hooks are gone from .codex/hooks.json",
        "agents-md: gov's section is gone from AGENTS.md",
    ]
    succeeds(repo, "install", "claude", "agents-md")
    succeeds(repo, "uninstall", "codex")
    assert errors(repo) == []


def test_hooks_that_are_switched_off_or_have_no_gov(repo, monkeypatch, tmp_path):
    wired(repo, *CLIENTS).write({".claude/settings.local.json": '{"disableAllHooks": true}', ".cursor/hooks.json": "{"})
    repo.write({".codex/config.toml": "[features]\nhooks = false\n"})
    edit_json(repo, ".gemini/settings.json", lambda data: data.update(hooksConfig={"enabled": False}))
    edit_json(repo, ".github/hooks/gov.json", lambda data: data.update(disableAllHooks=True))
    hide_gov(monkeypatch, tmp_path)
    assert errors(repo) == [
        "path: `gov` is not on PATH, so every hook does nothing",
        "claude: `disableAllHooks` in .claude/settings.local.json switches the hooks off",
        "codex: `features.hooks` in .codex/config.toml switches the hooks off",
        "gemini: `hooksConfig.enabled` in .gemini/settings.json switches the hooks off",
        "cursor: .cursor/hooks.json:1:2: not valid JSON: Expecting property name enclosed in double quotes",
        "copilot: `disableAllHooks` in .github/hooks/gov.json switches the hooks off",
        "copilot: `disableAllHooks` in .claude/settings.local.json switches the hooks off",
    ]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("true", "sessionStart, postToolUse: no record came back"),
        ("""echo '{"additional_context": "hello"}'""", "sessionStart, postToolUse: no record came back"),
        ("echo 'No such command' >&2; exit 2", "the command failed: No such command"),
        ("echo Welcome", "the answer is not one JSON object: Welcome"),
    ],
)
def test_another_gov_on_the_path(repo, monkeypatch, tmp_path, body, fault):
    script(Repo(tmp_path), "bin/gov", f"#!/bin/sh\n{body}\n")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    [error] = errors(wired(repo, "cursor"))
    assert error.endswith(fault)


# @scenario doctor/runs-only-its-own
def test_no_command_from_the_settings_is_run(repo):
    text = wired(repo, "cursor").read(".cursor/hooks.json")
    repo.write({".cursor/hooks.json": text.replace("; exit 0", "; touch ran; exit 0", 1)})
    assert errors(repo) == ["cursor: removed or changed in .cursor/hooks.json: sessionStart"]
    assert not (repo.root / "ran").exists()


@pytest.mark.parametrize(
    "sever",
    [
        lambda repo: (repo.root / ".git/hooks/pre-commit").unlink(),
        lambda repo: (repo.root / ".git/hooks/pre-commit").chmod(0o644),
        lambda repo: repo.write({".git/hooks/pre-commit": "#!/bin/sh\n# gov trace --staged\n"}),
        lambda repo: repo.git("config", "core.hooksPath", "elsewhere"),
    ],
)
def test_a_dead_commit_hook_is_noticed_and_cured(repo, sever):
    sever(wired(repo, "git"))
    [error] = errors(repo)
    assert error.startswith("git: gov is not run by pre-commit")
    succeeds(repo, "install", "git")
    assert errors(repo) == []


@pytest.mark.parametrize(
    ("setup", "path"),
    [
        (pre_commit, ".pre-commit-config.yaml"),
        (prek, "prek.toml"),
        (husky, ".husky/pre-commit"),
        (lefthook, "lefthook.yml"),
    ],
)
def test_a_manager_that_no_longer_runs_gov(repo, setup, path):
    setup(repo)
    old = repo.read(path)
    wired(repo, "git")
    if setup is lefthook:
        tool(repo, "lefthook", "install")
    assert errors(repo) == []
    [error] = errors(repo.write({path: old}))
    assert error.startswith("git: gov is not run by pre-commit")


def test_each_worktree_is_looked_at(repo, tmp_path):
    repo.write({".gitignore": ".hooks\n"}).git("config", "core.hooksPath", ".hooks")
    wired(repo, "git").commit().git("worktree", "add", "-q", str(tmp_path / "linked"))
    assert errors(repo) == [f"git: gov is not run by pre-commit or pre-merge-commit in {tmp_path / 'linked'}"]


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"rules/x.yaml": "text: Name it.\npaths: [scr/**]\n"}, "its `paths` match no file"),
        ({"rules/x.yaml": "text: Name it.\nsteps: [tset]\n"}, "none of its steps exists"),
        ({"rules/x.yaml": "text: Do it.\nkind: guideline\n"}, "not even its own text finds it"),
        ({"rules/x.yaml": f"text: {'Long words. ' * 700}\n"}, "it is longer than a whole briefing"),
        ({"rules/x.yaml": "txet: [\n"}, "invalid records are left out: rules/x.yaml"),
        ({"rules/x.yaml": "text: Name it.\n", ".gitignore": "x.yaml\n"}, "so not read: rules/x.yaml"),
        (
            {".gov/templates/rule.md.j2": "- {{ id }}\n", "rules/no-sleep.yaml": None},
            "the templates leave its text out",
        ),
    ],
)
def test_a_rule_that_no_briefing_holds(repo, files, fault):
    [error] = errors(repo.write(RECORDS).write(files))
    assert error.startswith("reach: ") and error.endswith(fault)


def test_lessons_must_be_read(repo):
    assert errors(repo.write(RECORDS | LESSON)) == ["lessons: 1 lesson written, and none read in this clone"]
    assert "warning lessons: 1 lesson written, and none read in this clone" in verdicts(wired(repo, "agents-md"))
    succeeds(repo, "context", "--task", "open the generated export file")
    assert any(line.startswith("ok lessons: 1 of 1 read") for line in verdicts(repo))


def test_the_last_failure_is_shown(repo):
    repo.write(RECORDS).gov_process("hook", "claude", stdin="{")
    assert verdicts(repo)[-1].startswith("warning failures: a claude hook last failed")


def test_a_model_that_does_not_load_is_not_called_hybrid(repo):
    repo.write({"gov.yaml": "search: {model: broken}\n", "broken/model.onnx": "x", "broken/tokenizer.json": "x"})
    assert verdicts(repo)[-2].startswith("warning search: lexical, because")
