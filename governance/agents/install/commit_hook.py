"""Has git run `gov trace --staged`, through whatever manages the repository's hooks."""

import json
import os
import posixpath
from typing import Any

from governance.agents.install import hook_scripts as scripts
from governance.agents.install.manager_config import ManagerConfig
from governance.agents.install.plan import InstallPlan
from governance.agents.install.toml_file import TomlFile
from governance.errors import Refused
from governance.repo import git

COMMIT_HOOK = "pre-commit"
HOOKS = (COMMIT_HOOK, "pre-merge-commit")

# What manages a repository's hooks.
HUSKY = "Husky"
LEFTHOOK = "lefthook"
PRE_COMMIT = "pre-commit"
PREK = "prek"
PLAIN = "a plain hook"
ACTIVATE = {HUSKY: "npx husky", LEFTHOOK: "lefthook install", PRE_COMMIT: "pre-commit install", PREK: "prek install"}

_NAME = "gov-trace"
_GUARDED = f"sh -c 'command -v gov >/dev/null || exit 0; exec {scripts.CHECK}'"
_PRE_COMMIT_FILE = ".pre-commit-config.yaml"
_PRE_COMMIT_HOOK = {
    "id": _NAME,
    "name": "gov trace",
    "entry": _GUARDED,
    "language": "system",
    "pass_filenames": False,
    "always_run": True,
    "stages": list(HOOKS),
}
#: prek does pre-commit's job. It reads this file, or without it pre-commit's own.
_PREK_FILE = "prek.toml"
_PREK_TABLE = (
    "[[repos]]",
    'repo = "local"',
    "[[repos.hooks]]",
    *(f"{key} = {json.dumps(value)}" for key, value in _PRE_COMMIT_HOOK.items()),
)
_LEFTHOOK_FILES = [
    f"{stem}.{ending}"
    for ending in ("yml", "yaml", "toml", "json", "jsonc")
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
]


class CommitHook:
    """One worktree's hooks."""

    def __init__(self, plan: InstallPlan) -> None:
        self._plan = plan
        root = plan.repository.root
        if not plan.repository.git_folder:
            raise Refused("a commit hook needs a git repository", "run `git init` first")
        folder = os.path.join(root, git.run(root, "rev-parse", "--git-path", "hooks").rstrip("\r\n"))
        self._folder = self._relative(os.path.realpath(folder))
        self._redirected = git.ask(root, "config", "core.hooksPath") is not None
        self._husky = posixpath.dirname(self._folder) if self._folder.endswith("/_") else ".husky"
        self._lefthook = next((path for path in _LEFTHOOK_FILES if plan.exists(path)), None)
        self.manager = self._manager()

    def is_live(self, hook: str) -> bool:
        """Return whether git would reach gov from this hook. Nothing is run to find out."""
        runner = self._runner(hook)
        if runner == HUSKY:
            return self._mentions_gov(f"{self._husky}/{hook}")
        if runner == LEFTHOOK:
            return self._in_lefthook(hook)
        if runner in (PRE_COMMIT, PREK):
            script = self._script(hook) + self._script(f"{hook}.legacy")
            return scripts.runs_gov(script) or self._in_pre_commit(runner, hook)
        return scripts.runs_gov(self._script(hook))

    def is_dormant(self) -> bool:
        """Return whether the repository has a manager that this worktree does not run."""
        return self.manager != PLAIN and self._runner(COMMIT_HOOK) != self.manager

    def install(self) -> None:
        for hook in HOOKS:
            if self.is_live(hook):
                continue
            if self.manager == HUSKY:
                scripts.install(self._plan, f"{self._husky}/{hook}", sourced=True)
            elif self.manager == LEFTHOOK:
                self._add_to_lefthook(hook)
            elif self.manager in (PRE_COMMIT, PREK) and (hook == COMMIT_HOOK or self._runner(hook) == self.manager):
                self._add_to_pre_commit(hook)
            else:
                # For merges too under pre-commit, which would start running its other hooks on them.
                scripts.install(self._plan, f"{self._folder}/{hook}")
        lefthook_lacks_a_hook = self.manager == LEFTHOOK and any(self._runner(hook) is None for hook in HOOKS)
        if self.is_dormant() or lefthook_lacks_a_hook:
            self._plan.notes.append(f"run `{ACTIVATE[self.manager]}`, so that git runs {self.manager}'s hooks here")

    def uninstall(self) -> None:
        default_folder = self._relative(os.path.join(self._plan.repository.common_folder, "hooks"))
        for folder in {self._folder, self._husky, default_folder}:
            for hook in HOOKS:
                # pre-commit and lefthook rename a hook that they find.
                for suffix in ("", ".legacy", ".old"):
                    scripts.uninstall(self._plan, f"{folder}/{hook}{suffix}")
        if self._mentions_gov(_PRE_COMMIT_FILE):
            self._remove_from_pre_commit()
        if self._mentions_gov(_PREK_FILE):
            TomlFile(self._plan, _PREK_FILE).remove_all()
        if self._lefthook and _is_yaml(self._lefthook) and self._mentions_gov(self._lefthook):
            self._remove_from_lefthook(self._lefthook)

    def _remove_from_pre_commit(self) -> None:
        config = ManagerConfig(self._plan, _PRE_COMMIT_FILE)
        repos = _items(config.data, "repos")
        for number in reversed(range(len(repos))):
            hooks = _items(repos[number], "hooks")
            if not any(hook.get("entry") == _GUARDED for hook in hooks):
                continue
            if len(hooks) > 1:
                raise Refused(f"{_PRE_COMMIT_FILE} has other hooks beside `{_NAME}`", "take it out by hand")
            config.remove(["repos"], number)
        self._plan.record.forget(_PRE_COMMIT_FILE)

    def _remove_from_lefthook(self, path: str) -> None:
        config = ManagerConfig(self._plan, path)
        for hook in reversed(HOOKS):
            if _at(config.data, hook, "commands", _NAME, "run") == _GUARDED:
                config.remove([hook, "commands"], _NAME)
        self._plan.record.forget(path)

    def _manager(self) -> str:
        """Return the manager to install through: the one that git runs, or else the first that is configured."""
        configured = []
        if os.path.isdir(self._plan.repository.absolute(self._husky)):
            configured.append(HUSKY)
        if self._lefthook:
            configured.append(LEFTHOOK)
        if self._plan.exists(_PREK_FILE):
            configured.append(PREK)
        if self._plan.exists(_PRE_COMMIT_FILE):
            configured.append(PRE_COMMIT)
        runner = self._runner(COMMIT_HOOK)
        if runner in configured:
            return runner
        if self._redirected:
            return HUSKY if HUSKY in configured and self._uses_husky_folder() else PLAIN
        return configured[0] if configured else PLAIN

    def _uses_husky_folder(self) -> bool:
        return self._folder in (self._husky, f"{self._husky}/_")

    def _runner(self, hook: str) -> str | None:
        """Return the manager that git's own hook hands over to, if any."""
        script = self._script(hook)
        if script and self._uses_husky_folder() and "lefthook" not in script:
            return HUSKY
        if "call_lefthook" in script:
            return LEFTHOOK
        if "hook-impl" in script and PREK in script and self._plan.exists(_PREK_FILE):
            return PREK
        if "hook-impl" in script:
            return PRE_COMMIT
        return None

    def _in_pre_commit(self, manager: str, hook: str) -> bool:
        if manager == PREK:
            data = TomlFile(self._plan, _PREK_FILE).data
        else:
            data = ManagerConfig(self._plan, _PRE_COMMIT_FILE).data
        for repo in _items(data, "repos"):
            for entry in _items(repo, "hooks"):
                # The hook that gov publishes has no `entry` here, and brings its own stages.
                is_published = entry.get("id") == _NAME and "entry" not in entry
                default_stages = HOOKS if is_published else data.get("default_stages")
                stages = entry.get("stages") or default_stages or HOOKS
                if hook not in stages and hook.removeprefix("pre-") not in stages:
                    continue
                if is_published or scripts.runs_gov(f"{entry.get('entry')} {entry.get('args')}"):
                    return True
        return False

    def _in_lefthook(self, hook: str) -> bool:
        if not self._lefthook:
            return False
        if not _is_yaml(self._lefthook):
            return self._mentions_gov(self._lefthook)
        section = _at(ManagerConfig(self._plan, self._lefthook).data, hook)
        if _at(section, "skip") == "true":
            return False
        jobs = _items(section, "jobs")
        commands = _at(section, "commands")
        if isinstance(commands, dict):
            jobs += commands.values()
        active_jobs = [job for job in jobs if _at(job, "skip") != "true"]
        return any(scripts.runs_gov(str(_at(job, "run"))) for job in active_jobs)

    def _add_to_pre_commit(self, hook: str) -> None:
        if self._in_pre_commit(self.manager, hook):
            return
        path = _PREK_FILE if self.manager == PREK else _PRE_COMMIT_FILE
        if self._mentions_gov(path):
            raise Refused(f"gov's hook in {path} lacks the stage {hook}", "add it to `stages`")
        if self.manager == PREK:
            TomlFile(self._plan, path).add_table(_PREK_TABLE)
        else:
            ManagerConfig(self._plan, path).add(["repos"], {"repo": "local", "hooks": [_PRE_COMMIT_HOOK]})

    def _add_to_lefthook(self, hook: str) -> None:
        if self._in_lefthook(hook):
            return
        if not self._lefthook or not _is_yaml(self._lefthook):
            raise Refused(f"gov edits only lefthook's YAML, not {self._lefthook}", f"add a command: {_GUARDED}")
        config = ManagerConfig(self._plan, self._lefthook)
        if _at(config.data, hook, "commands", _NAME):
            raise Refused(f"`{_NAME}` in {self._lefthook} is skipped, or does not run gov", "fix it or remove it")
        config.add([hook, "commands"], {"run": _GUARDED}, _NAME)

    def _mentions_gov(self, path: str) -> bool:
        return scripts.runs_gov(self._peek(path))

    def _script(self, hook: str) -> str:
        path = f"{self._folder}/{hook}"
        return self._peek(path) if os.access(self._plan.repository.absolute(path), os.X_OK) else ""

    def _peek(self, path: str) -> str:
        return scripts.peek(self._plan.repository.absolute(path))

    def _relative(self, path: str) -> str:
        return os.path.relpath(path, self._plan.repository.root).replace(os.sep, "/")


def _is_yaml(path: str) -> bool:
    return path.endswith((".yml", ".yaml"))


def _at(data: Any, *keys: str) -> Any:
    """Return the value below these keys, or None if there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _items(data: Any, key: str) -> list[dict[str, Any]]:
    """Return the list at a key. An item that is not a mapping becomes an empty one, so the rest keep their places."""
    items = _at(data, key)
    if not isinstance(items, list):
        return []
    return [item if isinstance(item, dict) else {} for item in items]
