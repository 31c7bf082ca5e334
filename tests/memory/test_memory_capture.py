"""`gov install AGENT --memory`, and the hooks that it wires."""

import json
import subprocess

import pytest
from conftest import Repo
from hook_events import Agent

TURNS = [{"role": "user", "content": "We decided to store invoices in Postgres."}]


@pytest.fixture
def captured(tmp_path, monkeypatch):
    """Sends an event, waits for what it left running, and gives the types of the slices."""
    transcript = tmp_path / "talk.jsonl"
    transcript.write_text("".join(json.dumps(turn) + "\n" for turn in TURNS))
    started = []

    class Watched(subprocess.Popen):
        def __init__(self, command, **options):
            super().__init__(command, **options)
            started.extend([self] if "extract" in command else [])

    monkeypatch.setattr(subprocess, "Popen", Watched)

    def captured(repo, event="SessionEnd", flags=("--memory",)):
        assert Agent(repo, flags=flags).send(event, transcript_path=str(transcript)) == {}
        while started:
            process = started.pop()
            process.returncode = None
            process.wait()
        return [result["type"] for result in repo.gov("memory", "search", "--format", "json").json["results"]]

    return captured


# @scenario memory-capture/background
@pytest.mark.parametrize("event", ["SessionEnd", "PreCompact"])
def test_only_the_flag_captures(repo, captured, event):
    assert captured(repo, event, flags=()) == []
    assert captured(repo, event) == ["decision"]


# @scenario memory-capture/teammate
def test_a_clone_captures_nothing_until_its_user_asks(repo, captured, tmp_path):
    assert ".git/gov/memory.sqlite" in repo.gov("install", "claude", "--memory").out
    repo.commit().git("clone", "-q", ".", "../clone")
    clone = Repo(tmp_path / "clone")
    assert "not captured in this clone" in clone.gov("install", "claude").out
    assert (captured(repo), captured(clone)) == (["decision"], [])
    clone.gov("install", "claude", "--memory")
    assert (captured(clone), clone.git("status", "--short")) == (["decision"], "")


# @scenario doctor/captured
def test_the_doctor_says_captured_only_once_a_hook_has_stored_something(repo, captured, tmp_path):
    def status():
        checks = repo.gov("doctor", "--format", "json").json["checks"]
        return [check["status"] for check in checks if check["check"] == "memory"]

    repo.commit({"gov.yaml": "search: {mode: lexical}\n"}).gov("install", "claude", "codex", "--memory")
    transcript = tmp_path / "talk.jsonl"
    turns = transcript.read_text()
    assert repo.gov("memory", "extract", transcript).code == 0
    transcript.write_text('{"role": "user", "content": "Hello."}\n')
    captured(repo)
    assert status() == ["warning", "warning"]
    transcript.write_text(turns)
    captured(repo)
    assert status() == ["ok", "warning"]


def test_a_failure_in_the_background_is_logged(repo, captured):
    repo.write({".git/gov/memory.sqlite/a folder": ""})
    with pytest.raises(json.JSONDecodeError):
        captured(repo)
    assert "in the background: cannot use the memory" in repo.read(".git/gov/hook-failures.json")


@pytest.mark.parametrize(
    ("agent", "file"), [("claude", ".claude/settings.json"), ("copilot", ".github/hooks/gov.json")]
)
def test_it_is_wired_tried_and_undone(repo, agent, file):
    repo.commit({"gov.yaml": "search: {mode: lexical}\n"}).gov("install", agent)
    plain = repo.read(file)
    repo.gov("install", agent, "--memory")
    assert "sessionend" in repo.read(file).lower()
    checks = repo.gov("doctor", "--format", "json").json["checks"]
    assert [(c["check"], c["status"]) for c in checks if c["check"] in (agent, "memory")] == [
        ("memory", "warning"),
        (agent, "warning"),
    ]
    repo.gov("install", agent, "--no-memory")
    assert json.loads(repo.read(file)) == json.loads(plain)
    repo.gov("install", agent, "--memory")
    repo.gov("uninstall", agent)
    assert repo.git("status", "--short") == ""
