"""Guesses `test_command` from the files at the repository's root."""

import re

from governance.code.normalise import source_or_nothing
from governance.repo.snapshot import Snapshot

_PYTEST_FILES = ("pytest.ini", ".pytest.ini", "pytest.toml", "conftest.py", "tests/conftest.py")
_NAMING_PYTEST = re.compile(r"pyproject\.toml|setup\.(?:cfg|py)|tox\.ini|Pipfile|[\w-]*requirements[\w/-]*\.(?:txt|in)")
#: A lock file, and the words that start a program from the environment that it describes.
_PYTHON_TOOLS = {
    "uv.lock": "uv run ",
    "poetry.lock": "poetry run ",
    "pdm.lock": "pdm run ",
    "Pipfile.lock": "pipenv run ",
}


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
        return "add `test_command: COMMAND` to gov.yaml, and have it write a JUnit report to `{results}`"
    choices = " or ".join(f"`test_command: {command}`" for command in commands)
    return f"add {choices} to gov.yaml"
