"""Whether what `gov install` wrote is still there, and switched on."""

import os
import shutil
import tomllib
from collections.abc import Iterator
from typing import Any

from governance.agents.doctor.probes import probe
from governance.agents.doctor.verdict import ERROR, OK, WARNING, Verdict
from governance.agents.hooks.capture import has_consent
from governance.agents.install import agents_md, hook_scripts
from governance.agents.install.clients import CLIENTS, Client
from governance.agents.install.commit_hook import ACTIVATE, COMMIT_HOOK, HOOKS, CommitHook
from governance.agents.install.hook_settings import HookSettings
from governance.agents.install.json_edit import JsonEditor
from governance.agents.install.plan import InstallPlan
from governance.agents.install.targets import AGENTS_MD, GIT
from governance.errors import GovError
from governance.repo import git
from governance.repo.repository import Repository, discover
from governance.session.state import Session, State
from governance.settings import SETTINGS_FILE, STATE_FOLDER
from governance.util.words import plural

_CLAUDE_LOCAL_SETTINGS = ".claude/settings.local.json"
_CODEX_CONFIG = ".codex/config.toml"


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
    """Yield verdicts on one agent's hooks: whether they are there, switched on, and answer."""
    name = client.name
    remedy = f"run `gov install {name}`"
    settings = HookSettings(plan, client)
    client = settings.client
    wired = settings.wired()
    missing = [event for event in client.events if event not in wired]
    if not settings.present and name not in plan.record.targets:
        yield Verdict(name, WARNING, f"the hooks in {client.file} were written by hand, and are not tried", remedy)
    elif not settings.present:
        yield Verdict(name, ERROR, f"gov's hooks are gone from {client.file}", f"{remedy}, or `gov uninstall {name}`")
    elif missing:
        yield Verdict(name, ERROR, f"removed or changed in {client.file}: {', '.join(missing)}", remedy)
    text = plan.text(client.file)
    if text and text.encoding.startswith(("utf-16", "utf-32")):
        yield Verdict(name, WARNING, f"{client.file} is {text.encoding}, which {name} may not read", "save it as UTF-8")
    for path, switch in _switched_off(plan, client, settings.data):
        yield Verdict(name, ERROR, f"`{switch}` in {path} switches the hooks off", "remove that setting")
    if client.memory and has_consent(plan.repository, name):
        yield Verdict("memory", OK, f"{name}'s conversations are captured")
    elif client.memory:
        yield Verdict("memory", OK, f"nothing is captured in this clone until `gov install {name} --memory`")
    if shutil.which("gov"):
        yield from probe(session, state, client, [event for event in client.events if event in wired])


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
    path = client.file
    if client.name == "claude":
        local_data = _claude_local_settings(plan)
        if "disableAllHooks" in local_data:
            path = _CLAUDE_LOCAL_SETTINGS
            data = local_data
    if data.get("disableAllHooks") is True:
        yield path, "disableAllHooks"
    hooks_config = data.get("hooksConfig")
    if client.name == "gemini" and isinstance(hooks_config, dict):
        if hooks_config.get("enabled") is False:
            yield path, "hooksConfig.enabled"
        if "gov hook gemini" in str(hooks_config.get("disabled")):
            yield path, "hooksConfig.disabled"
    if client.name == "codex":
        features = _codex_features(plan)
        for name in ("hooks", "codex_hooks"):
            if features.get(name) is False:
                yield _CODEX_CONFIG, f"features.{name}"


def _claude_local_settings(plan: InstallPlan) -> Any:
    text = plan.text(_CLAUDE_LOCAL_SETTINGS)
    if not text or not text.raw.strip():
        return {}
    return JsonEditor(_CLAUDE_LOCAL_SETTINGS, text.raw).data


def _codex_features(plan: InstallPlan) -> dict[str, Any]:
    text = plan.text(_CODEX_CONFIG)
    if not text:
        return {}
    try:
        features = tomllib.loads(text.clean).get("features")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GovError(f"{_CODEX_CONFIG}: {error}", "fix it, or Codex cannot read it") from None
    return features if isinstance(features, dict) else {}
