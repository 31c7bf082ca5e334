"""What every use case starts from: the repository, its cache, and a state of its files."""

import os
import posixpath
from functools import cached_property
from typing import Self

from governance.errors import UsageError
from governance.findings import did_you_mean, nearest_or_all
from governance.records.load import load_records
from governance.records.model import ROOT, Workspace
from governance.records.records import Records
from governance.records.task import Tasks
from governance.records.workflow import Workflows
from governance.repo import listings
from governance.repo.cache import Cache, open_cache
from governance.repo.repository import Repository, discover
from governance.repo.snapshot import Snapshot
from governance.settings import SETTINGS_FILE, Settings, load_settings


class State:
    """One snapshot of the files. Its settings, records, tasks and workflows are each loaded on first use."""

    def __init__(self, snapshot: Snapshot, cache: Cache) -> None:
        self.snapshot = snapshot
        self.cache = cache

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.snapshot, self.cache)

    def use_settings(self, settings: Settings) -> None:
        """Use these settings in place of the snapshot's own. Call it before `records`, which depends on them."""
        self.settings = settings

    @cached_property
    def records(self) -> Records:
        return load_records(self.snapshot, self.settings, self.cache)

    @cached_property
    def tasks(self) -> Tasks:
        return Tasks(self.snapshot, self.cache)

    @cached_property
    def workflows(self) -> Workflows:
        return Workflows(self.snapshot, self.cache)

    @property
    def steps(self) -> tuple[str, ...]:
        return self.workflows.steps

    def step_named(self, typed: str) -> str:
        step = typed.strip().casefold()
        if step not in self.steps:
            raise UsageError(f"no step is named `{typed}`", nearest_or_all(step, self.steps))
        return step


class Session:
    """The repository and its open cache, for one command. Use it in a `with` block."""

    def __init__(self, start: str | os.PathLike[str] = ".") -> None:
        self.repository = discover(start)
        _refuse_subfolder_project(self.repository)
        self.cache = open_cache(self.repository)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cache.close()

    def work_tree(self) -> State:
        return State(listings.work_tree(self.repository, self.cache), self.cache)

    def workspace(self, records: Records, name: str | None = None, path: str | None = None) -> Workspace:
        """Return the workspace that `--workspace`, a given path or the current folder picks, in that order."""
        if name is None:
            if path is None:
                path = self.repository.relative(".")
            return records.workspace_of(path)
        wanted = name.strip("./").casefold()
        for workspace in (*records.workspaces, ROOT):
            if wanted in (workspace.name.casefold(), workspace.folder.casefold()):
                return workspace
        names = sorted(workspace.name for workspace in records.workspaces)
        listed = f"the workspaces are {', '.join(names)}" if names else "set `workspaces` in gov.yaml"
        raise UsageError(f"no workspace is named `{name}`", did_you_mean(name, names) or listed)


# @story misplaced-records
def _refuse_subfolder_project(repository: Repository) -> None:
    """Raise if the only gov.yaml above the current folder is in a subfolder: every answer would ignore it."""
    if repository.cwd == repository.root or os.path.lexists(repository.absolute(SETTINGS_FILE)):
        return
    folder = repository.relative(".")
    while folder:
        if os.path.isfile(repository.absolute(f"{folder}/{SETTINGS_FILE}")):
            message = f"{folder}/{SETTINGS_FILE} is not read: settings and records count from the repository's root"
            raise UsageError(message, subfolder_help(folder))
        folder = posixpath.dirname(folder)


def subfolder_help(folder: str) -> str:
    """Return the cure for a project that keeps its settings or records in a subfolder of the repository."""
    return f"keep one {SETTINGS_FILE}, at the repository's root, and add `{folder}` to its `workspaces`"
