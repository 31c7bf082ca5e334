"""The commands that gov.yaml configures for a task, and what they are told of it."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from governance.errors import UsageError
from governance.records.task import VERDICT_FILE, Task
from governance.records.workflow import REVIEWER, Step
from governance.repo.repository import Repository

PULL_REQUEST_FILE = "pull_request.md"
#: Set for every process that a run starts.
STEP_VARIABLE = "GOV_TASK_STEP"

CommandLine = str | Sequence[str]

_PLACEHOLDERS = {
    "title": "GOV_TASK_TITLE",
    "branch": "GOV_TASK_BRANCH",
    "body": "GOV_TASK_BODY",
    "step": STEP_VARIABLE,
    "folder": "GOV_TASK_DIR",
}
_PLACEHOLDER = re.compile(r"(?<!\$)\{(" + "|".join(_PLACEHOLDERS) + r")\}")


class Agents(NamedTuple):
    command: CommandLine = ""
    reviewer: CommandLine = ""
    steps: Mapping[str, CommandLine] | None = None
    timeout: float = 1800
    attempts: int = 3
    max_cost: float | None = None
    max_tokens: int | None = None

    def command_for(self, step: Step) -> list[str]:
        """Return the command of a step's agent. A string is split into words as a shell would, but no shell runs it."""
        by_step = {name.casefold(): command for name, command in (self.steps or {}).items()}
        default = self.reviewer if step.by == REVIEWER and self.reviewer else self.command
        command = by_step.get(step.name) or default
        try:
            words = shlex.split(command) if isinstance(command, str) else list(command)
        except ValueError as error:
            raise UsageError(f"gov.yaml: `agent` cannot be split into words: {error}", "write it as a list") from None
        if not words:
            raise UsageError(
                f"gov.yaml has no `agent` for the step `{step.name}`", "add one, such as `agent: [claude, -p]`"
            )
        return words


def agents_of(setting: Any) -> Agents:
    if isinstance(setting, Mapping):
        return Agents(**{key: value for key, value in setting.items() if key in Agents._fields})
    return Agents(setting)


def environment(repository: Repository, task: Task) -> dict[str, str]:
    return {
        "GOV_TASK_ID": task.id,
        "GOV_TASK_DIR": repository.absolute(task.folder),
        STEP_VARIABLE: task.step,
        "GOV_TASK_TITLE": task.title,
        "GOV_TASK_BRANCH": task.branch,
        "GOV_TASK_BODY": repository.absolute(task.file(PULL_REQUEST_FILE)),
        "GOV_TASK_VERDICT": repository.absolute(task.file(VERDICT_FILE)),
    }


def filled(command: CommandLine, values: Mapping[str, str]) -> CommandLine:
    """Return the command with its placeholders filled in.

    A shell is given variables instead of values, so that it never reads a title as words of its own.
    """
    if isinstance(command, str):
        variable = '"%{}%"' if os.name == "nt" else '"${}"'
        return _PLACEHOLDER.sub(lambda match: variable.format(_PLACEHOLDERS[match[1]]), command)
    return [_PLACEHOLDER.sub(lambda match: values[_PLACEHOLDERS[match[1]]], word) for word in command]


def spelled(command: CommandLine) -> str:
    """Return the command as one line, to show to the user."""
    return command.strip() if isinstance(command, str) else shlex.join(command)


def is_driven(task: Task) -> bool:
    """Return whether this process was started by a run of that task."""
    return os.environ.get("GOV_TASK_ID") == task.id and STEP_VARIABLE in os.environ
