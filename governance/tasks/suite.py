"""Runs a command of `test_command`, and gets a JUnit report out of it."""

import os
import re
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from governance.repo.repository import Repository
from governance.repo.snapshot import Snapshot
from governance.tasks.go_events import junit_of
from governance.tasks.invocation import Invocation, invocation_of
from governance.tasks.jest_json import junit_of_jest
from governance.tasks.runners import Runner
from governance.util.processes import run_command, tail_of

PLACEHOLDER = "{results}"

#: Each runner writes a file of its own, so that one command may start several.
_REPORT, _JEST, _JEST_JSON = "results.xml", "jest.xml", "jest.json"
#: How many words `go test` is.
_GO_TEST_WORDS = 2
_GO_TEST = re.compile(r"(?<![\w-])go(?:\.exe)? +test(?![\w-])")


class Run(NamedTuple):
    code: int
    timed_out: bool
    #: Each JUnit report that this run wrote, by name.
    reports: dict[str, bytes]
    #: The end of what it printed.
    tail: str


def run_suite(snapshot: Snapshot, runner: Runner, timeout: float | None) -> Run:
    repository = snapshot.repository
    invocation = invocation_of(snapshot, runner.text)
    with tempfile.TemporaryDirectory(prefix="gov-") as folder, tempfile.TemporaryFile() as log:
        named = {path: _changed_at(path) for path in _named_reports(repository, invocation)}
        command = _reporting(runner, invocation, folder)
        ended = run_command(command, repository.root, log, environment=_environment(folder), timeout=timeout)
        _convert_jest_json(folder)
        reports = _written_reports(repository, folder, named)
        tail = tail_of(log)
        if not reports:
            with tempfile.TemporaryFile() as plain:
                log.seek(0)
                if converted := junit_of(log, plain):
                    reports = {"go test": converted}
                    tail = tail_of(plain)
    return Run(code=ended.code, timed_out=ended.timed_out, reports=reports, tail=tail)


def _environment(folder: str) -> dict[str, str]:
    """Return the variables that tell runners to write their reports in a folder."""
    report = os.path.join(folder, _REPORT)
    options = f"{os.environ.get('PYTEST_ADDOPTS', '')} --continue-on-collection-errors --maxfail=0"
    return {
        "GOV_RESULTS": folder,
        "PYTEST_ADDOPTS": f"{options} --junitxml={shlex.quote(report)}",
        "GOTESTSUM_JUNITFILE": report,
        "JEST_JUNIT_OUTPUT_FILE": os.path.join(folder, _JEST),
        "JEST_JUNIT_ADD_FILE_ATTRIBUTE": "true",
        "JEST_JUNIT_REPORT_TEST_SUITE_ERRORS": "true",
        "PLAYWRIGHT_JUNIT_OUTPUT_FILE": os.path.join(folder, "playwright.xml"),
    }


def _convert_jest_json(folder: str) -> None:
    """Write a report from jest's own results, unless jest-junit wrote one."""
    results, report = Path(folder, _JEST_JSON), Path(folder, _JEST)
    if results.exists() and not report.exists():
        report.write_bytes(junit_of_jest(results.read_bytes()) or b"")


def _written_reports(repository: Repository, folder: str, named: dict[str, int | None]) -> dict[str, bytes]:
    """Read the JUnit reports in `folder`, and those of `named` that changed since the time given for each."""
    written = [path for path, before in named.items() if _changed_at(path) not in (before, None)]
    for top, _, names in os.walk(folder):
        written += [os.path.join(top, name) for name in names if name.endswith(".xml")]
    reports = {}
    for path in sorted(written):
        with open(path, "rb") as file:
            content = file.read()
        if b"<testsuite" in content:
            base = repository.root if path in named else folder
            reports[os.path.relpath(path, base)] = content
    return reports


def _reporting(runner: Runner, invocation: Invocation, folder: str) -> str | list[str]:
    """Return the command, changed to write its report in `folder`. Runners that read the environment need no change."""
    command: str | Sequence[str] = runner.command
    extra = []
    if PLACEHOLDER not in runner.text and "junit" not in runner.text.lower():
        command = _with_go_events(command)
        extra = _script_arguments(invocation.script_runner, folder)
    if extra and invocation.needs_dashes:
        extra.insert(0, "--")
    report = os.path.join(folder, _REPORT)
    if isinstance(command, str):
        return " ".join([command.strip().replace(PLACEHOLDER, shlex.quote(report)), *map(shlex.quote, extra)])
    return [*(word.replace(PLACEHOLDER, report) for word in command), *extra]


def _script_arguments(script_runner: str, folder: str) -> list[str]:
    """Return the arguments that make a runner of JavaScript write a report."""
    arguments = {
        "vitest": [
            "--reporter=default",
            "--reporter=junit",
            f"--outputFile.junit={os.path.join(folder, 'vitest.xml')}",
        ],
        "jest": ["--json", f"--outputFile={os.path.join(folder, _JEST_JSON)}"],
        "playwright": ["--reporter=list,junit"],
    }
    return arguments.get(script_runner, [])


def _with_go_events(command: str | Sequence[str]) -> str | Sequence[str]:
    if isinstance(command, str):
        return _GO_TEST.sub(r"\g<0> -json", command)
    program, arguments = command[:_GO_TEST_WORDS], command[_GO_TEST_WORDS:]
    if _GO_TEST.search(" ".join(program)):
        return [*program, "-json", *arguments]
    return command


def _named_reports(repository: Repository, invocation: Invocation) -> list[str]:
    names = re.findall(r"[^\s='\"]+\.xml\b", invocation.text)
    return [os.path.join(repository.root, folder, name) for name in names for folder in {"", invocation.folder}]


def _changed_at(path: str) -> int | None:
    return os.stat(path).st_mtime_ns if os.path.isfile(path) else None
