"""The results of the `gov task` commands."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.findings import Finding
from governance.records.documents import StateFile
from governance.records.model import Story
from governance.records.task import Task
from governance.records.workflow import Step, Workflow
from governance.tasks.problems import Problem


class PullRequestEvidence(NamedTuple):
    task: Task
    stories: Sequence[Story]
    plan: StateFile | None
    lock: StateFile | None
    changed: Sequence[str]


class GateFailure(NamedTuple):
    gate: str
    problem: Problem
    #: Trying again, or going back a step, will not help.
    final: bool = False


class Planned(NamedTuple):
    step: Step
    commands: Sequence[str]


class TaskStatus(NamedTuple):
    task: Task
    workflow: Workflow | None
    #: What the command did.
    message: str = ""
    missing: Sequence[GateFailure] = ()
    briefing: str = ""
    #: Whether `message` itself says that the task is closed.
    reports_closed: bool = False
    has_lost_branch: bool = False


class ListedTask(NamedTuple):
    task: Task
    #: Whether it is the open task of the branch that is checked out.
    is_current: bool
    has_lost_branch: bool


class TaskList(NamedTuple):
    tasks: Sequence[ListedTask]
    #: The faults of the tasks that could not be read.
    faults: Sequence[Finding]
