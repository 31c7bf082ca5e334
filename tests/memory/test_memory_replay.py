"""`gov memory replay`. Each command notes its runs in a file that it does not name."""

import os
import subprocess
import sys

import pytest


@pytest.fixture
def replay(repo, tmp_path, monkeypatch):
    """Gives whether the command really ran, and the process."""
    repo.commit({"src/a.txt": "a\n", "b.txt": "b\n", ".gitignore": "*.local\n", "x.local": "x\n"})
    (runs := tmp_path / "runs").write_text("")
    monkeypatch.setenv("RUNS", str(runs))

    def replay(script="echo out", *flags, feed=b"", cwd=""):
        before = runs.read_text()
        command = [
            sys.executable,
            "-m",
            "governance",
            "memory",
            "replay",
            *flags,
            "--",
            "sh",
            "-c",
            f"echo >>$RUNS; {script}",
        ]
        replay.done = done = subprocess.run(command, cwd=repo.root / cwd, input=feed, capture_output=True)
        ran = runs.read_text() != before
        assert (b"gov: ran the command" if ran else b"gov: replayed") in done.stderr
        return ran

    return replay


# @scenario memory-replay/same
def test_the_same_content_gives_the_same_bytes(repo, replay):
    script = r"printf '\377\000a\r\n'; echo warning >&2"
    assert replay(script)
    repo.commit({"b.txt": "b\n", "x.local": "ignored\n"})
    assert not replay(script)
    assert (replay.done.returncode, replay.done.stdout, replay.done.stderr[:8]) == (0, b"\xff\0a\r\n", b"warning\n")
    assert replay(script, cwd="src")


# @scenario memory-replay/changed
def test_each_kind_of_change_runs_it(repo, replay, tmp_path, monkeypatch):
    (tmp_path / "far").mkdir()
    repo.git("init", "-q", "--template=", "sub")
    repo.write({"sub/inner": "1"}).git("-C", "sub", "add", "inner")
    repo.git("-C", "sub", "commit", "-qm", "inner")
    repo.commit()
    changes = {
        "first": lambda: None,
        "added": lambda: repo.write({"new": ""}),
        "line ending": lambda: repo.write({"b.txt": b"b\r\n"}),
        "deleted": lambda: repo.write({"b.txt": None}),
        "mode": lambda: os.chmod(repo.root / "new", 0o755),
        "link": lambda: os.symlink(tmp_path / "far", repo.root / "link"),
        "behind a link": lambda: repo.write({"../far/file": "1"}),
        "in a submodule": lambda: repo.write({"sub/inner": "2"}),
        "environment": lambda: monkeypatch.setenv("CFLAGS", "-O2"),
    }
    assert [name for name, change in changes.items() if not (change(), replay())[1]] == []
    monkeypatch.setenv("AGENT_SESSION_ID", "another")
    assert not replay()


def test_inputs_narrow_it_and_reach_ignored_files(repo, replay):
    flags = ("true", "--input", "src/**", "--input", "*.local")
    assert replay(*flags)
    repo.write({"b.txt": "2"})
    assert not replay(*flags)
    repo.write({"x.local": "2"})
    assert replay(*flags)


def test_an_ignored_file_on_the_command_line_counts(repo, replay):
    assert [replay("cat x.local"), replay("cat x.local")] == [True, False]
    repo.write({"x.local": "2"})
    assert replay("cat x.local")


@pytest.mark.parametrize(
    ("arguments", "feed", "code", "out"),
    [
        (["exit 7"], b"", 7, b""),
        (["kill -9 $$"], b"", 137, b""),
        (["cat"], b"piped", 0, b"piped"),
        (["true", "--input", "src", "--input", "*.typo"], b"", 0, b""),
        (["echo 2 >b.txt; echo b >b.txt"], b"", 0, b""),
        (["git branch --show-current"], b"", 0, b"main\n"),
        (["echo password=hunter22"], b"", 0, b"password=hunter22\n"),
    ],
)
def test_doubt_runs_it_every_time(repo, replay, arguments, feed, code, out):
    assert [replay(*arguments, feed=feed) for _ in range(2)] == [True, True]
    assert (replay.done.returncode, replay.done.stdout) == (code, out)
    assert not (repo.root / ".git/gov/memory.sqlite").exists()


def test_damaged_output_is_not_given(repo, replay):
    assert replay("echo precious")
    file = repo.root / ".git/gov/memory.sqlite"
    file.write_bytes(file.read_bytes().replace(b"precious", b"specious"))
    assert replay("echo precious")
    file.write_bytes(b"junk" * 99)
    assert (replay("echo precious"), replay.done.stdout) == (True, b"precious\n")


def test_a_missing_program_ends_as_in_a_shell(repo):
    assert repo.gov_process("memory", "replay", "--", "no-such-program").code == 127
