"""The runners that `test_command` names, and a guess at it from the files at the repository's root."""

import re
from typing import NamedTuple

from governance.code.normalise import source_or_nothing
from governance.repo.globs import globs
from governance.repo.snapshot import Snapshot
from governance.settings import Settings

HOW_TO_REPORT = (
    "pytest, vitest, jest, Playwright and `go test` need no setting; "
    "give any other runner `{results}` as the path of a JUnit report"
)

_PYTEST_FILES = ("pytest.ini", ".pytest.ini", "pytest.toml", "conftest.py", "tests/conftest.py")
_NAMING_PYTEST = re.compile(r"pyproject\.toml|setup\.(?:cfg|py)|tox\.ini|Pipfile|[\w-]*requirements[\w/-]*\.(?:txt|in)")
#: A lock file, and the words that start a program from the environment that it describes.
_PYTHON_TOOLS = {
    "uv.lock": "uv run ",
    "poetry.lock": "poetry run ",
    "pdm.lock": "pdm run ",
    "Pipfile.lock": "pipenv run ",
}


class Runner(NamedTuple):
    command: str | tuple[str, ...]
    #: The globs of its tests. There are none if it is the only runner, and has them all.
    paths: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.command.strip() if isinstance(self.command, str) else " ".join(self.command)

    @property
    def name(self) -> str:
        """What a message calls it."""
        return f"`{self.text}`" if self.paths else "`test_command`"

    def names(self, path: str) -> bool:
        """Return whether its `paths` match a file."""
        return globs(self.paths).matches(path)

    def runs(self, path: str) -> bool:
        return not self.paths or self.names(path)


def runners_of(settings: Settings) -> list[Runner]:
    setting = settings.test_command
    if not setting:
        return []
    if isinstance(setting, str) or isinstance(setting[0], str):
        return [Runner(setting)]
    runners = []
    for entry in setting:
        command = entry["command"]
        runners.append(Runner(command if isinstance(command, str) else tuple(command), tuple(entry["paths"])))
    return runners


def candidates(snapshot: Snapshot) -> list[str]:
    """Return a command for each runner that the root shows. With several, each runs only part of the tests."""
    files = snapshot.files

    def contains(path: str, pattern: str) -> bool:
        return path in files and bool(re.search(pattern, source_or_nothing(snapshot.read(path)).decode()))

    commands = []
    settings = filter(_NAMING_PYTEST.fullmatch, files)
    if any(path in files for path in _PYTEST_FILES) or any(contains(path, r"\bpytest\b") for path in settings):
        prefix = next((words for lock, words in _PYTHON_TOOLS.items() if lock in files), "")
        commands.append(f"{prefix}pytest")
    if contains("package.json", r'"vitest"\s*:'):
        commands.append("yarn vitest run" if "yarn.lock" in files else "npx vitest run")
    if "go.mod" in files:
        commands.append("go test ./...")
    return commands


def advice(commands: list[str]) -> str:
    if not commands:
        return f"add `test_command: COMMAND` to gov.yaml; {HOW_TO_REPORT}"
    choices = " or ".join(f"`test_command: {command}`" for command in commands)
    if len(commands) == 1:
        return f"add {choices} to gov.yaml"
    return f"add {choices} to gov.yaml, or a list with `{{paths, command}}` for each"
