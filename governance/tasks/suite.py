"""Runs `test_command`, and gets a JUnit report out of it."""

import os
import re
import shlex
import tempfile
from collections.abc import Sequence
from typing import NamedTuple

from governance.repo.repository import Repository
from governance.tasks.go_events import junit_of
from governance.util.processes import run_command, tail_of

PLACEHOLDER = "{results}"

_SCRIPT = re.compile(r"\s*(npm|pnpm|yarn|bun) +(?:run +)?([\w:-]+)( +--)?")
_GO_TEST = re.compile(r"(?<![\w-])go(?:\.exe)? +test(?![\w-])")


class Run(NamedTuple):
    code: int
    timed_out: bool
    #: Each JUnit report that this run wrote, by name.
    reports: dict[str, bytes]
    #: The end of what it printed.
    tail: str


def run_suite(repository: Repository, command: str | Sequence[str], timeout: float | None) -> Run:
    with tempfile.TemporaryDirectory(prefix="gov-") as folder, tempfile.TemporaryFile() as log:
        report = os.path.join(folder, "results.xml")
        named = {path: _changed_at(path) for path in _named_reports(repository, command)}
        options = f"{os.environ.get('PYTEST_ADDOPTS', '')} --continue-on-collection-errors --maxfail=0"
        environment = {
            "GOV_RESULTS": folder,
            "PYTEST_ADDOPTS": f"{options} --junitxml={shlex.quote(report)}",
            "GOTESTSUM_JUNITFILE": report,
            "JEST_JUNIT_OUTPUT_FILE": report,
        }
        command = _reporting(repository, command, report)
        ended = run_command(command, repository.root, log, environment=environment, timeout=timeout)
        written = [os.path.join(top, name) for top, _, names in os.walk(folder) for name in names]
        written += [path for path, before in named.items() if _changed_at(path) not in (before, None)]
        reports = {}
        for path in sorted(path for path in written if path.endswith(".xml")):
            with open(path, "rb") as file:
                content = file.read()
            if b"<testsuite" in content:
                reports[os.path.relpath(path, repository.root if path in named else folder)] = content
        tail = tail_of(log)
        if not reports:
            with tempfile.TemporaryFile() as plain:
                log.seek(0)
                if converted := junit_of(log, plain):
                    reports, tail = {"go test": converted}, tail_of(plain)
    return Run(ended.code, ended.timed_out, reports, tail)


def _reporting(repository: Repository, command: str | Sequence[str], report: str) -> str | list[str]:
    """The command, told where to write. Runners that read the environment need no telling."""
    text, extra = _as_text(command), []
    if PLACEHOLDER not in text and "junit" not in text.lower():
        command = _with_go_events(command)
        script = _SCRIPT.match(text)
        behind = _script(repository, script[2]) if script else ""
        if re.search(r"\bvitest\b[^;&|]*$", behind or text):
            extra = ["--"] if script and script[1] == "npm" and not script[3] and script[2] != "exec" else []
            extra += ["--reporter=default", "--reporter=junit", f"--outputFile.junit={report}"]
    if isinstance(command, str):
        return " ".join([command.strip().replace(PLACEHOLDER, shlex.quote(report)), *map(shlex.quote, extra)])
    return [*(word.replace(PLACEHOLDER, report) for word in command), *extra]


def _with_go_events(command: str | Sequence[str]) -> str | Sequence[str]:
    if isinstance(command, str):
        return _GO_TEST.sub(r"\g<0> -json", command)
    return [*command[:2], "-json", *command[2:]] if _GO_TEST.search(" ".join(command[:2])) else command


def _script(repository: Repository, name: str) -> str:
    import json

    try:
        with open(repository.absolute("package.json"), "rb") as file:
            return str(json.load(file)["scripts"][name])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return ""


def _named_reports(repository: Repository, command: str | Sequence[str]) -> list[str]:
    return [os.path.join(repository.root, name) for name in re.findall(r"[^\s='\"]+\.xml\b", _as_text(command))]


def _as_text(command: str | Sequence[str]) -> str:
    return command if isinstance(command, str) else " ".join(command)


def _changed_at(path: str) -> int | None:
    return os.stat(path).st_mtime_ns if os.path.isfile(path) else None
