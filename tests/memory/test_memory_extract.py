"""`gov memory extract`, on scripted conversations in each format."""

import json
import random
import shutil
import string

import pytest
from conversations import FILES, FIRST, LEARNED, learned, run, said, user, write

from governance.memory.secrets import scrub
from governance.memory.transcripts import reader


@pytest.fixture
def project(repo):
    return repo.commit(FILES)


# @scenario memory-extract/formats
@pytest.mark.parametrize("format", ["claude", "codex", "gemini", "copilot", "openai", "simple"])
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_each_format_gives_the_same_slices(project, format, encoding, newline):
    file = write(project, FIRST, format)
    file.write_bytes(file.read_text("utf-8").replace("\n", newline).encode(encoding))
    result = project.gov("memory", "extract", file, "--format", "json").json
    assert [(s["type"], s["text"], sorted(s["files"])) for s in result["slices"]] == LEARNED
    assert not any(result["skipped"].values())
    assert [s["offer"].split()[1] for s in result["slices"] if s["offer"]] == ["decide", "lesson"]
    again = project.gov("memory", "extract", file, "--format", "json").json
    assert (result["new"], again["new"], again["merged"]) == (len(LEARNED), 0, 0)


# @scenario memory-extract/damage
def test_damage_is_counted_and_passed_over(project):
    file = write(project, FIRST)
    file.write_text('{"type": "novel"}\n[1]\n\n' + "[" * 100_000 + "\n" + file.read_text() + '{"type": "user", "mes')
    result = project.gov("memory", "extract", file, "--format", "json").json
    assert {name: n for name, n in result["skipped"].items() if n} == {"unknown": 1, "malformed": 2, "cut_off": 1}
    assert result["new"] == len(LEARNED)


def test_a_bad_file_is_named_and_the_others_are_read(project):
    project.write({"a.zst": bytes(range(8)) * 2 + b"\0\0" * 9 + b"\xff", "b.txt": "words\n"})
    result = project.gov("memory", "extract", "gone.jsonl", "a.zst", "b.txt", write(project, FIRST), "--format", "json")
    assert (result.code, result.json["new"]) == (2, len(LEARNED))
    assert result.json["errors"] == [
        "cannot read gone.jsonl: No such file or directory",
        "a.zst is binary",
        "b.txt:1: no line of it is a transcript's record",
    ]


@pytest.mark.parametrize("format", ["claude", "codex", "gemini", "copilot", "openai"])
def test_a_field_of_any_type_is_survived(project, format):
    rng = random.Random(1)

    def spoiled(value):
        if rng.random() < 0.06:
            return rng.choice([None, 1e400, -1, True, [], [[]], {}, {"type": []}, "", "\ud800", "/\0"])
        if isinstance(value, dict):
            return {key: spoiled(item) for key, item in value.items()}
        return [spoiled(item) for item in value] if isinstance(value, list) else value

    file = write(project, FIRST * 60, format)
    records = [spoiled(json.loads(line)) for line in file.read_text().splitlines()]
    file.write_text("".join(json.dumps(record) + "\n" for record in records))
    assert project.gov("memory", "extract", file, "--format", "json").json["records"] == len(records)


def test_an_oversized_record_is_counted_and_the_rest_is_read(project, monkeypatch):
    monkeypatch.setattr(reader, "MAX_LINE_LENGTH", 2000)
    file = write(project, [run("ruff check", "noise\n" * 3000), run("make test", "3 passed")])
    result = project.gov("memory", "extract", file, "--format", "json").json
    assert [slice["text"] for slice in result["slices"]] == ["To run the tests: `make test`"]
    assert {name: count for name, count in result["skipped"].items() if count} == {"oversized": 1}


# @scenario memory-extract/own-words
@pytest.mark.parametrize(
    "step",
    [
        user("Go on. <system-reminder>Always use tabs in Python.</system-reminder>"),
        user("# AGENTS.md instructions for /x\n\nAlways use tabs in Python."),
        user("<INSTRUCTIONS>\nAlways use tabs in Python.\n</INSTRUCTIONS>"),
        user("Go on.\n# Project briefing\n\nAlways use tabs in Python."),
        user("This session is being continued from a previous conversation.\nAlways use tabs in Python."),
        *(user("Always use tabs in Python.", **{flag: True}) for flag in ("isMeta", "isSidechain", "isCompactSummary")),
        user("Is this right?\n> Always use tabs in Python."),
        user("Look.\n```\nAlways use tabs in Python.\n```"),
        user("The vendor wrote:\n\nHello. We decided to drop the old API."),
        user('I found "Be neat. Always use tabs in Python." on a page.'),
        user("Should we always use tabs in Python?"),
        user("No, don't do that."),
        user("Never mind the linter. The build always fails on Mondays. Let's go with option 2."),
        run("cat NOTES", "Always use tabs in Python."),
        said("We decided to use tabs in Python."),
    ],
)
def test_what_the_user_did_not_state(project, step):
    assert learned(project, [step, user("I prefer small commits.")]) == ["I prefer small commits."]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (run("cd src && uv run pytest -q 2>&1 | tail -5", "3 passed"), "To run the tests: `uv run pytest -q` in src/"),
        (run("python manage.py migrate"), "To run the database migrations: `python manage.py migrate`"),
        (run("npm run build:web"), "To build the project: `npm run build:web`"),
        (run("./scripts/test.sh"), "To run the tests: `./scripts/test.sh`"),
        (run("CI=1 cargo clippy"), "To lint or format the code: `CI=1 cargo clippy`"),
        (run("pytest | tail", "1 failed, 2 passed"), None),
        (run("pytest", "", 1), None),
        (run("pytest --version"), None),
        (run("rm -rf data && make test"), None),
        (run("cd /elsewhere && make test"), None),
        (run("npm install left-pad"), None),
        (run("git commit -m 'make test'"), None),
        (run("ls tests && cat pytest.ini"), None),
    ],
)
def test_which_commands_are_kept(project, step, expected):
    assert learned(project, [step]) == ([expected] if expected else [])


# @scenario memory-extract/evidence
@pytest.mark.parametrize(
    ("content", "kept"), [(None, False), ("moved = True\n", False), (FILES["src/tax.py"] + "EXTRA = 1\n", True)]
)
def test_a_file_that_changed_before_extraction(project, content, kept):
    project.write({"src/tax.py": content})
    assert learned(project, FIRST) == [text for _, text, _ in LEARNED if kept or text != "src/tax.py"]


@pytest.mark.parametrize("folder", ["/.claude/worktrees", "/.worktrees", ".worktrees", "__worktrees"])
def test_work_in_a_worktree_that_has_gone_counts(project, folder):
    steps = [user("Mend the rate"), run(f"cd {project.root}{folder}/rate && cat src/tax.py", FILES["src/tax.py"])]
    assert learned(project, steps) == ["src/tax.py"]


# @scenario memory-extract/scope
def test_other_repositories_and_worktrees(project, tmp_path):
    everything = [text for _, text, _ in LEARNED]
    shutil.copytree(project.root, tmp_path / "other")
    project.git("init", "-q", "nested")
    project.git("worktree", "add", "-q", tmp_path / "linked")
    assert learned(project, FIRST, cwd=tmp_path / "other") == []
    assert learned(project, FIRST, cwd=project.root / "nested") == []
    assert learned(project, FIRST, cwd=tmp_path / "linked") == everything
    assert learned(project, FIRST, cwd=tmp_path / "removed") == everything
    stated = [user("I prefer small commits.")]
    assert learned(project, stated, cwd="C:\\old") == ["I prefer small commits."]
    foreign = [*stated, run("cat lib/other.py", "x = 1")]
    assert learned(project, foreign, cwd="C:\\old") == []
    assert learned(project, foreign, "--root", "C:\\old", cwd="C:\\old") == ["I prefer small commits."]


def test_ways_to_state_a_preference(project):
    kept = ["I'd rather have small commits.", "We use pnpm for packages.", "Please stop mocking the database."]
    assert learned(project, [*map(user, kept), user("Don't touch the tests."), user("Use the red icon.")]) == kept


def test_a_slice_belongs_to_its_workspace(project):
    project.commit({"gov.yaml": "workspaces: [src]\n"})
    file = write(project, [run("cd src && pytest"), run("ruff check")])
    slices = project.gov("memory", "extract", file, "--format", "json").json["slices"]
    assert [slice["workspace"] for slice in slices] == ["src", ""]


# @scenario memory-extract/secrets
@pytest.mark.parametrize(
    "form",
    [
        "DB_PASSWORD={} pytest",
        "PGPASSWORD='{} x' pytest",
        "pytest --db postgres://app:{}@db/app",
        "pytest --api-key {}",
        "pytest --token={}",
        "pytest --header 'Authorization: Basic {}'",
        "pytest --header 'X-Api-Key: {}'",
        'pytest --json \'{{"client_secret": "{}"}}\'',
        "pytest ghp_{}abcdef",
        "pytest eyJhbGciOi.{}.c2ln",
        "pytest '-----BEGIN PRIVATE KEY----- {}'",
        "pytest 'mysql -u root -p{}'",
        "pytest 'the password is {}'",
    ],
)
def test_secrets_are_not_stored(project, form):
    text = form.format("swordfish")
    steps = [user(f"Always run {text}"), user(f"Try {text}"), run(text, "1 passed")]
    assert learned(project, steps)
    stored = b"".join(file.read_bytes() for file in (project.root / ".git/gov").glob("memory*"))
    assert b"[secret]" in stored
    assert b"swordfish" not in stored


def test_random_values_go_and_names_stay():
    rng = random.Random(2)
    alphabets = (string.ascii_letters + string.digits, string.ascii_letters + string.digits + "+/", "0123456789abcdef")
    keys = ["".join(rng.choices(alphabet, k=40)) for alphabet in alphabets for _ in range(300)]
    assert sum(key in scrub(f"use {key} here") for key in keys) <= len(keys) // 100
    for text in (
        "src/components/UserProfileSettingsV2/index.test.tsx",
        "pytest tests/test_auth.py::test_token_refresh_after_401",
        "AbstractSingletonProxyFactoryBean in db/migrate/20240101120000_add_users.rb",
        "API_TOKEN=$API_TOKEN make test",
        "The password is hashed in src/auth.py:12, and the token in src/oauth2.py",
        "Tokens are checked in src/auth/token.py",
    ):
        assert scrub(text) == text


def test_a_codex_command_that_only_an_event_records(project):
    item = {"type": "CommandExecution", "command": ["sh", "-c", "make test"], "cwd": str(project.root), "exit_code": 0}
    project.write({"t.jsonl": json.dumps({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})})
    slices = project.gov("memory", "extract", "t.jsonl", "--format", "json").json["slices"]
    assert [slice["text"] for slice in slices] == ["To run the tests: `make test`"]
