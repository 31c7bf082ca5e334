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

_SCRIPT = re.compile(r"\s*(?P<manager>npm|pnpm|yarn|bun) +(?:run +)?(?P<name>[\w:-]+)(?P<dashes> +--)?")
_ENDS_IN_VITEST = re.compile(r"\bvitest\b[^;&|]*$")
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
        reports = _written_reports(repository, folder, named)
        tail = tail_of(log)
        if not reports:
            with tempfile.TemporaryFile() as plain:
                log.seek(0)
                if converted := junit_of(log, plain):
                    reports = {"go test": converted}
                    tail = tail_of(plain)
    return Run(code=ended.code, timed_out=ended.timed_out, reports=reports, tail=tail)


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


def _reporting(repository: Repository, command: str | Sequence[str], report: str) -> str | list[str]:
    """Return the command, changed to write its report to `report`. Runners that read the environment need no change."""
    text = _as_text(command)
    extra = []
    if PLACEHOLDER not in text and "junit" not in text.lower():
        command = _with_go_events(command)
        extra = _vitest_arguments(repository, text, report)
    if isinstance(command, str):
        return " ".join([command.strip().replace(PLACEHOLDER, shlex.quote(report)), *map(shlex.quote, extra)])
    return [*(word.replace(PLACEHOLDER, report) for word in command), *extra]


def _vitest_arguments(repository: Repository, command: str, report: str) -> list[str]:
    """Return the arguments that make Vitest write a report, if the command or its package script ends in Vitest."""
    script = _SCRIPT.match(command)
    script_text = _script(repository, script["name"]) if script else ""
    if not _ENDS_IN_VITEST.search(script_text or command):
        return []
    arguments = ["--reporter=default", "--reporter=junit", f"--outputFile.junit={report}"]
    if script and script["manager"] == "npm" and script["name"] != "exec" and not script["dashes"]:
        return ["--", *arguments]
    return arguments


def _with_go_events(command: str | Sequence[str]) -> str | Sequence[str]:
    if isinstance(command, str):
        return _GO_TEST.sub(r"\g<0> -json", command)
    program, arguments = command[:_GO_TEST_WORDS], command[_GO_TEST_WORDS:]
    if _GO_TEST.search(" ".join(program)):
        return [*program, "-json", *arguments]
    return command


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
