"""Whether what `gov install` wrote is still there, and switched on."""

import os
import shutil
import time
from collections.abc import Iterator, Sequence
from typing import Any

from governance.agents.doctor.probes import probe
from governance.agents.doctor.verdict import ERROR, OK, WARNING, Verdict
from governance.agents.hooks.capture import has_consent
from governance.agents.hooks.starts import last_start
from governance.agents.install import agents_md, hook_scripts, plugin
from governance.agents.install.clients import CLIENTS, Client
from governance.agents.install.commit_hook import ACTIVATE, COMMIT_HOOK, HOOKS, CommitHook
from governance.agents.install.hook_settings import HookSettings
from governance.agents.install.mcp_server import CODEX_CONFIG, files_lacking_it
from governance.agents.install.plan import InstallPlan
from governance.agents.install.settings_file import SettingsFile
from governance.agents.install.shipped import Condition
from governance.agents.install.skills import stale_skills
from governance.agents.install.targets import AGENTS_MD, GIT
from governance.agents.install.toml_file import TomlFile
from governance.errors import GovError
from governance.memory.captures import last_capture
from governance.repo import git
from governance.repo.repository import Repository, discover
from governance.session.state import Session, State
from governance.settings import SETTINGS_FILE, STATE_FOLDER
from governance.util.dates import duration
from governance.util.unchecked import mapping_at
from governance.util.words import plural

# In each pair the first file overrides the second.
_CLAUDE_SETTINGS = (".claude/settings.local.json", ".claude/settings.json")
_COPILOT_SETTINGS = (".github/copilot/settings.local.json", ".github/copilot/settings.json")
_SETTINGS_WITH_A_SWITCH = {"claude": [_CLAUDE_SETTINGS], "copilot": [_COPILOT_SETTINGS, _CLAUDE_SETTINGS]}


def installed_agents(plan: InstallPlan) -> list[str]:
    """Return the agents in the install record, and any others whose files still call gov."""
    signs = {name: (client.file, f"gov hook {name}") for name, client in CLIENTS.items()}
    signs[AGENTS_MD] = (agents_md.FILE, "<!-- gov: begin -->")
    agents = []
    for name, (path, sign) in signs.items():
        if name in plan.record.targets or sign in hook_scripts.peek(plan.repository.absolute(path)):
            agents.append(name)
    return agents


def on_path() -> Iterator[Verdict]:
    if executable := shutil.which("gov"):
        yield Verdict("path", OK, f"`gov` is {executable}")
    else:
        yield Verdict("path", ERROR, "`gov` is not on PATH, so every hook does nothing", "install it with pipx")


def agent(session: Session, state: State, plan: InstallPlan, client: Client) -> Iterator[Verdict]:
    """Yield verdicts on one agent: whether its hooks are there, are switched on, answer, and are run by it."""
    if client.plugin:
        faults = list(_plugin_faults(plan, client))
        wired = set() if faults else set(client.events)
    else:
        settings = HookSettings(plan, client)
        client = settings.client
        wired = settings.wired()
        faults = list(_settings_faults(plan, settings))
    yield from faults
    if client.memory:
        yield _memory(plan.repository, client.name)
    if shutil.which("gov"):
        for verdict in probe(session, state, client, [event for event in client.events if event in wired]):
            if verdict.status == ERROR:
                yield verdict
            elif all(fault.status != ERROR for fault in faults):
                yield _with_last_start(verdict, plan.repository, client)
    if client.name in plan.record.targets:
        yield from _extras(plan, client)


def _plugin_faults(plan: InstallPlan, client: Client) -> Iterator[Verdict]:
    remedy = f"run `gov install {client.name}`"
    condition = plugin.condition_of(plan, client)
    if condition is Condition.MISSING:
        yield Verdict(client.name, ERROR, f"{client.file} is gone", f"{remedy}, or `gov uninstall {client.name}`")
    elif condition is Condition.OUTDATED:
        yield Verdict(client.name, WARNING, f"{client.file} was written by another version of gov", remedy)
    elif condition is Condition.EDITED:
        yield Verdict(client.name, WARNING, f"{client.file} was edited, and is not tried", f"delete it, and {remedy}")


def _settings_faults(plan: InstallPlan, settings: HookSettings) -> Iterator[Verdict]:
    client = settings.client
    name = client.name
    remedy = f"run `gov install {name}`"
    wired = settings.wired()
    missing = ", ".join(event for event in client.events if event not in wired)
    if not settings.present and name not in plan.record.targets:
        yield Verdict(name, WARNING, f"the hooks in {client.file} were written by hand, and are not tried", remedy)
    elif not settings.present:
        yield Verdict(name, ERROR, f"gov's hooks are gone from {client.file}", f"{remedy}, or `gov uninstall {name}`")
    elif missing and _has_earlier_hooks(plan, client):
        yield Verdict(name, WARNING, f"an earlier gov wrote {client.file}, and this one changes: {missing}", remedy)
    elif missing:
        yield Verdict(name, ERROR, f"removed or changed in {client.file}: {missing}", remedy)
    text = plan.text(client.file)
    if text and text.encoding.startswith(("utf-16", "utf-32")):
        yield Verdict(name, WARNING, f"{client.file} is {text.encoding}, which {name} may not read", "save it as UTF-8")
    for path, switch in _switched_off(plan, client, settings.data):
        yield Verdict(name, ERROR, f"`{switch}` in {path} switches the hooks off", "remove that setting")


def _has_earlier_hooks(plan: InstallPlan, client: Client) -> bool:
    if client.earlier_events is None:
        return False
    earlier = HookSettings(plan, client._replace(events=client.earlier_events))
    return earlier.wired() == set(earlier.client.events)


def _with_last_start(tried: Verdict, repository: Repository, client: Client) -> Verdict:
    """Return the verdict on the samples, completed by whether the agent itself has run the hooks."""
    started = last_start(repository, client)
    if started is None:
        message = f"has started no conversation here since {client.file} last changed; {tried.message}"
        return Verdict(client.name, WARNING, message, f"{client.advice}; then start a conversation")
    return tried._replace(message=f"last started a conversation {_ago(started)}; {tried.message}")


def _memory(repository: Repository, name: str) -> Verdict:
    if not has_consent(repository, name):
        return Verdict("memory", OK, f"nothing is captured in this clone until `gov install {name} --memory`")
    captured = last_capture(repository, name)
    if captured is None:
        help = "look again after a conversation has ended; `gov memory extract FILE` shows what a transcript gives"
        return Verdict("memory", WARNING, f"capture is on for {name}, and has stored nothing yet", help)
    return Verdict("memory", OK, f"{name}'s conversations are captured: something was last stored {_ago(captured)}")


def _extras(plan: InstallPlan, client: Client) -> Iterator[Verdict]:
    """Yield warnings about the agent's skills and its MCP server."""
    remedy = f"run `gov install {client.name}`"
    if stale := stale_skills(plan, client):
        message = f"{client.name} lacks {plural(len(stale), 'skill')} of this gov, in {client.skills}"
        yield Verdict("skills", WARNING, message, remedy)
    if client.name in plan.record.mcp:
        for path in files_lacking_it(plan, client.name):
            yield Verdict("mcp", WARNING, f"gov's server is gone from {path}", f"{remedy}, with `--no-mcp` to drop it")


def _ago(moment: float) -> str:
    return f"{duration(max(0.0, time.time() - moment))} ago"


def instructions(plan: InstallPlan) -> Iterator[Verdict]:
    if agents_md.present(plan):
        yield Verdict(AGENTS_MD, OK, f"{agents_md.FILE} has gov's section")
        for override in agents_md.overrides(plan):
            yield Verdict(AGENTS_MD, WARNING, override.message, override.help)
    else:
        yield Verdict(AGENTS_MD, ERROR, f"gov's section is gone from {agents_md.FILE}", "run `gov install agents-md`")


def commit_hook(plan: InstallPlan) -> Iterator[Verdict]:
    """Yield verdicts on whether git runs gov at commits and merges, in each worktree."""
    repository = plan.repository
    remedy = "run `gov install git`"
    is_recorded = GIT in plan.record.targets
    is_installed = is_recorded or (repository.git_folder and CommitHook(plan).is_live(COMMIT_HOOK))
    if not is_installed:
        yield Verdict(GIT, WARNING, "commits are not checked", remedy)
        return
    checked_worktrees = 0
    for worktree in _worktrees(repository):
        where = "here" if worktree.root == repository.root else f"in {worktree.root}"
        try:
            hooks = CommitHook(InstallPlan(worktree))
            dead = [hook for hook in HOOKS if not hooks.is_live(hook)]
        except GovError as error:
            yield Verdict(GIT, ERROR, f"{where}: {error.message}", error.help)
            continue
        if not dead:
            checked_worktrees += 1
            continue
        help = f"{remedy} {where}"
        if hooks.manager in ACTIVATE:
            help += f", then `{ACTIVATE[hooks.manager]}`"
        status = ERROR if is_recorded or COMMIT_HOOK in dead else WARNING
        yield Verdict(GIT, status, f"gov is not run by {' or '.join(dead)} {where}", help)
    if checked_worktrees:
        yield Verdict(GIT, OK, f"commits and merges are checked in {plural(checked_worktrees, 'worktree')}")


def _worktrees(repository: Repository) -> Iterator[Repository]:
    """Yield this worktree, and every other that is on a branch which has gov."""
    yield repository
    if not repository.git_folder:
        return
    for line in git.run(repository.root, "worktree", "list", "--porcelain").split("\n"):
        if not line.startswith("worktree "):
            continue
        root = line.removeprefix("worktree ")
        adopted = any(os.path.exists(os.path.join(root, name)) for name in (SETTINGS_FILE, STATE_FOLDER))
        if adopted and os.path.realpath(root) != repository.root:
            yield discover(root)


def _switched_off(plan: InstallPlan, client: Client, data: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield the file and the name of each setting that switches the client's hooks off."""
    if client.name != "claude" and data.get("disableAllHooks") is True:
        yield client.file, "disableAllHooks"
    for paths in _SETTINGS_WITH_A_SWITCH.get(client.name, ()):
        if path := _disabling_file(plan, paths):
            yield path, "disableAllHooks"
    hooks_config = data.get("hooksConfig")
    if client.name == "gemini" and isinstance(hooks_config, dict):
        if hooks_config.get("enabled") is False:
            yield client.file, "hooksConfig.enabled"
        if "gov hook gemini" in str(hooks_config.get("disabled")):
            yield client.file, "hooksConfig.disabled"
    if client.name == "codex":
        features = mapping_at(TomlFile(plan, CODEX_CONFIG).data, "features")
        for name in ("hooks", "codex_hooks"):
            if features.get(name) is False:
                yield CODEX_CONFIG, f"features.{name}"


def _disabling_file(plan: InstallPlan, paths: Sequence[str]) -> str | None:
    """Return the first of these files that sets `disableAllHooks`, if it sets it to true."""
    for path in filter(plan.reaches, paths):
        switch = SettingsFile(plan, path, comments=True).data.get("disableAllHooks")
        if switch is not None:
            return path if switch is True else None
    return None
