"""A real git repository in a temporary folder, and the real command run inside it."""

import contextlib
import io
import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

from governance.cli.main import run

_HUB_SETTINGS = {name: os.environ.get(name) for name in ("HF_HUB_CACHE", "HF_HUB_OFFLINE")}

#: The fast tier, `pytest -m fast`: the three main jobs and what they stand on, without the slowest files.
_FAST = (
    "code/test_frameworks.py",
    "code/test_markers.py",
    "context/",
    "decisions/",
    "lookup/",
    "records/",
    "test_format_1.py",
    "test_format_2.py",
    "test_manual.py",
    "test_settings.py",
    "trace/",
    "yamlio/",
)


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Repo:
    def __init__(self, root):
        self.root = Path(root)

    def write(self, files):
        """Write text (dedented) or bytes at each path. None deletes the file."""
        for path, content in files.items():
            file = self.root / path
            if content is None:
                file.unlink()
                continue
            file.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = textwrap.dedent(content).removeprefix("\n").encode()
            file.write_bytes(content)
        return self

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def contents(self):
        """The bytes of every file outside the git folder."""
        return {p: p.read_bytes() for p in self.root.rglob("*") if p.is_file() and ".git" not in p.parts}

    def run(self, *command, cwd="", stdin=""):
        done = subprocess.run(command, cwd=self.root / cwd, input=stdin, capture_output=True, encoding="utf-8")
        return Result(done.returncode, done.stdout, done.stderr)

    def git(self, *arguments):
        result = self.run("git", *arguments)
        assert result.code == 0, result.out + result.err
        return result.out

    def stage(self, files=None):
        self.write(files or {}).git("add", "-A")
        return self

    def commit(self, files=None):
        self.stage(files).git("commit", "-q", "--no-verify", "--allow-empty", "-m", "change")
        return self

    def gov(self, *arguments, cwd=""):
        """Run the command's entry point in this process, which is much quicker than starting one."""
        out, err = io.StringIO(), io.StringIO()
        with (
            contextlib.chdir(self.root / cwd),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
        ):
            code = run([str(argument) for argument in arguments])
        return Result(code, out.getvalue(), err.getvalue())

    def gov_process(self, *arguments, cwd="", stdin=""):
        return self.run(sys.executable, "-m", "governance", *arguments, cwd=cwd, stdin=stdin)

    def findings(self, *flags, command="trace", cwd=""):
        """The whole list of findings, each as "severity code path subject", sorted."""
        result = self.gov(command, *flags, "--format", "json", cwd=cwd)
        assert result.code in (0, 1), result.err
        found = result.json["findings"]
        assert result.code == any(f["severity"] == "error" for f in found)
        return sorted(f"{f['severity']} {f['code']} {f['path']} {f['subject']}" for f in found)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(_FAST):
            item.add_marker("fast")


def pytest_terminal_summary(terminalreporter):
    if os.environ.get("CI") and terminalreporter.stats.get("skipped"):
        terminalreporter.write_line(
            "With CI set, a skipped test fails the run: install what it needs in .ci/run.", red=True
        )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped") and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path_factory):
    """Keep the developer's own git and gov settings, search model and network out of the tests."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GOV_", "PRE_COMMIT")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.getbasetemp() / "config"))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.getbasetemp() / "pre-commit"))
    monkeypatch.setenv("PREK_HOME", str(tmp_path_factory.getbasetemp() / "prek"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path_factory.getbasetemp() / "no-models"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("GOV_DEBUG", "1")
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


@pytest.fixture
def real_model(_isolated, monkeypatch):
    """Lets a test use this machine's search model, or download it."""
    for name, value in _HUB_SETTINGS.items():
        monkeypatch.delenv(name)
        if value is not None:
            monkeypatch.setenv(name, value)


@pytest.fixture
def repo(tmp_path):
    (tmp_path / "repo").mkdir()
    made = Repo(tmp_path / "repo")
    made.git("init", "-q", "-b", "main", "--template=")
    return made
