"""Has git run `gov trace --staged`, through whatever manages the repository's hooks."""

import os
import posixpath
from typing import Any

from governance.agents.install import hook_scripts as scripts
from governance.agents.install.manager_config import ManagerConfig
from governance.agents.install.plan import InstallPlan
from governance.errors import Refused
from governance.repo import git

HOOKS = ("pre-commit", "pre-merge-commit")
HUSKY, LEFTHOOK, PRE_COMMIT, PLAIN = "Husky", "lefthook", "pre-commit", "a plain hook"
ACTIVATE = {HUSKY: "npx husky", LEFTHOOK: "lefthook install", PRE_COMMIT: "pre-commit install"}

_NAME = "gov-trace"
_GUARDED = f"sh -c 'command -v gov >/dev/null || exit 0; exec {scripts.CHECK}'"
_PRE_COMMIT_FILE = ".pre-commit-config.yaml"
_PRE_COMMIT_HOOK = {"id": _NAME, "name": "gov trace", "entry": _GUARDED, "language": "system"} | {
    "pass_filenames": False,
    "always_run": True,
    "stages": list(HOOKS),
}
_LEFTHOOK_FILES = [
    f"{stem}.{ending}"
    for ending in ("yml", "yaml", "toml", "json", "jsonc")
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
]


class CommitHook:
    """One worktree's hooks."""

    def __init__(self, plan: InstallPlan) -> None:
        self._plan, root = plan, plan.repository.root
        if not plan.repository.git_folder:
            raise Refused("a commit hook needs a git repository", "run `git init` first")
        folder = os.path.join(root, git.run(root, "rev-parse", "--git-path", "hooks").rstrip("\r\n"))
        self._folder = self._relative(os.path.realpath(folder))
        self._redirected = git.ask(root, "config", "core.hooksPath") is not None
        self._husky = posixpath.dirname(self._folder) if self._folder.endswith("/_") else ".husky"
        self._lefthook = next(filter(plan.exists, _LEFTHOOK_FILES), "")
        self.manager = self._manager()

    def is_live(self, hook: str) -> bool:
        """Whether git would reach gov from this hook. Nothing is run to find out."""
        script, runner = self._script(hook), self._runner(hook)
        if runner == HUSKY:
            script = self._peek(f"{self._husky}/{hook}")
        elif runner == LEFTHOOK:
            return self._in_lefthook(hook)
        elif runner == PRE_COMMIT:
            script += self._script(f"{hook}.legacy")
        return scripts.runs_gov(script) or (runner == PRE_COMMIT and self._in_pre_commit(hook))

    def is_dormant(self) -> bool:
        """Whether the repository has a manager that this worktree does not run."""
        return self.manager != PLAIN and self._runner(HOOKS[0]) != self.manager

    def install(self) -> None:
        for hook in HOOKS:
            if self.is_live(hook):
                continue
            if self.manager == HUSKY:
                scripts.install(self._plan, f"{self._husky}/{hook}", sourced=True)
            elif self.manager == LEFTHOOK:
                self._add_to_lefthook(hook)
            elif self.manager == PRE_COMMIT and (hook == HOOKS[0] or self._runner(hook) == PRE_COMMIT):
                self._add_to_pre_commit(hook)
            else:
                # For merges too under pre-commit, which would start running its other hooks on them.
                scripts.install(self._plan, f"{self._folder}/{hook}")
        if self.is_dormant() or (self.manager == LEFTHOOK and not all(map(self._runner, HOOKS))):
            self._plan.notes.append(f"run `{ACTIVATE[self.manager]}`, so that git runs {self.manager}'s hooks here")

    def uninstall(self) -> None:
        plan = self._plan
        for folder in {self._folder, self._husky, self._relative(os.path.join(plan.repository.common_folder, "hooks"))}:
            # pre-commit and lefthook rename a hook that they find.
            for name in (hook + ending for hook in HOOKS for ending in ("", ".legacy", ".old")):
                scripts.uninstall(plan, f"{folder}/{name}")
        if self._mentions_gov(_PRE_COMMIT_FILE):
            config = ManagerConfig(plan, _PRE_COMMIT_FILE)
            for number, repo in reversed(list(enumerate(_items(config.data, "repos")))):
                hooks = _items(repo, "hooks")
                own = next((n for n, hook in enumerate(hooks) if hook.get("entry") == _GUARDED), None)
                if own is not None and len(hooks) > 1:
                    raise Refused(f"{_PRE_COMMIT_FILE} has other hooks beside `{_NAME}`", "take it out by hand")
                if own is not None:
                    config.remove(["repos"], number)
            plan.record.forget(_PRE_COMMIT_FILE)
        if self._lefthook.endswith((".yml", ".yaml")) and self._mentions_gov(self._lefthook):
            config = ManagerConfig(plan, self._lefthook)
            for hook in reversed(HOOKS):
                if _at(config.data, hook, "commands", _NAME, "run") == _GUARDED:
                    config.remove([hook, "commands"], _NAME)
            plan.record.forget(self._lefthook)

    def _manager(self) -> str:
        has = {
            HUSKY: os.path.isdir(self._plan.repository.absolute(self._husky)),
            LEFTHOOK: bool(self._lefthook),
            PRE_COMMIT: self._plan.exists(_PRE_COMMIT_FILE),
        }
        if has.get(runner := self._runner(HOOKS[0])):
            return runner
        if self._redirected:
            return HUSKY if has[HUSKY] and self._folder in (self._husky, f"{self._husky}/_") else PLAIN
        return next((manager for manager, found in has.items() if found), PLAIN)

    def _runner(self, hook: str) -> str:
        """The manager that git's own hook hands over to, if any."""
        script = self._script(hook)
        if script and self._folder in (self._husky, f"{self._husky}/_") and "lefthook" not in script:
            return HUSKY
        return LEFTHOOK if "call_lefthook" in script else PRE_COMMIT if "hook-impl" in script else ""

    def _in_pre_commit(self, hook: str) -> bool:
        data = ManagerConfig(self._plan, _PRE_COMMIT_FILE).data
        for entry in (entry for repo in _items(data, "repos") for entry in _items(repo, "hooks")):
            # The hook that gov publishes has no `entry` here, and brings its own stages.
            published = entry.get("id") == _NAME and "entry" not in entry
            stages = entry.get("stages") or (HOOKS if published else data.get("default_stages")) or HOOKS
            staged = hook in stages or hook.removeprefix("pre-") in stages
            if staged and (published or scripts.runs_gov(f"{entry.get('entry')} {entry.get('args')}")):
                return True
        return False

    def _in_lefthook(self, hook: str) -> bool:
        if not self._lefthook.endswith((".yml", ".yaml")):
            return bool(self._lefthook) and self._mentions_gov(self._lefthook)
        section = _at(ManagerConfig(self._plan, self._lefthook).data, hook)
        commands = _at(section, "commands")
        jobs = [*(commands.values() if isinstance(commands, dict) else ()), *_items(section, "jobs")]
        running = (job for job in jobs if "true" not in (_at(job, "skip"), _at(section, "skip")))
        return any(scripts.runs_gov(str(_at(job, "run"))) for job in running)

    def _add_to_pre_commit(self, hook: str) -> None:
        if not self._in_pre_commit(hook):
            if self._mentions_gov(_PRE_COMMIT_FILE):
                raise Refused(f"gov's hook in {_PRE_COMMIT_FILE} lacks the stage {hook}", "add it to `stages`")
            ManagerConfig(self._plan, _PRE_COMMIT_FILE).add(["repos"], {"repo": "local", "hooks": [_PRE_COMMIT_HOOK]})

    def _add_to_lefthook(self, hook: str) -> None:
        if self._in_lefthook(hook):
            return
        if not self._lefthook.endswith((".yml", ".yaml")):
            raise Refused(f"gov edits only lefthook's YAML, not {self._lefthook}", f"add a command: {_GUARDED}")
        config = ManagerConfig(self._plan, self._lefthook)
        if _at(config.data, hook, "commands", _NAME):
            raise Refused(f"`{_NAME}` in {self._lefthook} is skipped, or does not run gov", "mend it or remove it")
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


def _at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _items(data: Any, key: str) -> list[dict[str, Any]]:
    items = _at(data, key)
    return [item if isinstance(item, dict) else {} for item in items] if isinstance(items, list) else []
