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
from governance.agents.install.commit_hook import ACTIVATE, HOOKS, CommitHook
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


def installed_agents(plan: InstallPlan) -> list[str]:
    """Those in the record, and any whose wiring outlived it."""
    files = {name: (client.file, f"gov hook {name}") for name, client in CLIENTS.items()}
    files[AGENTS_MD] = (agents_md.FILE, "<!-- gov: begin -->")
    found = {name for name, (path, sign) in files.items() if sign in hook_scripts.peek(plan.repository.absolute(path))}
    return [name for name in files if name in found | plan.record.targets]


def on_path() -> Iterator[Verdict]:
    if found := shutil.which("gov"):
        yield Verdict("path", OK, f"`gov` is {found}")
    else:
        yield Verdict("path", ERROR, "`gov` is not on PATH, so every hook does nothing", "install it with pipx")


def agent(session: Session, state: State, plan: InstallPlan, client: Client) -> Iterator[Verdict]:
    name, cure = client.name, f"run `gov install {client.name}`"
    settings = HookSettings(plan, client)
    client, wired = settings.client, settings.wired()
    if not settings.present and name not in plan.record.targets:
        yield Verdict(name, WARNING, f"the hooks in {client.file} were written by hand, and are not tried", cure)
    elif not settings.present:
        yield Verdict(name, ERROR, f"gov's hooks are gone from {client.file}", f"{cure}, or `gov uninstall {name}`")
    elif missing := [event for event in client.events if event not in wired]:
        yield Verdict(name, ERROR, f"removed or changed in {client.file}: {', '.join(missing)}", cure)
    if (text := plan.text(client.file)) and text.encoding.startswith(("utf-16", "utf-32")):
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
        yield from (Verdict(AGENTS_MD, WARNING, *note.split(": ", 1)) for note in agents_md.hidden_by(plan))
    else:
        yield Verdict(AGENTS_MD, ERROR, f"gov's section is gone from {agents_md.FILE}", "run `gov install agents-md`")


def commit_hook(plan: InstallPlan) -> Iterator[Verdict]:
    repository, cure = plan.repository, "run `gov install git`"
    if GIT not in plan.record.targets and not (repository.git_folder and CommitHook(plan).is_live(HOOKS[0])):
        yield Verdict(GIT, WARNING, "commits are not checked", cure)
        return
    live = 0
    for worktree in _worktrees(repository):
        where = "here" if worktree.root == repository.root else f"in {worktree.root}"
        try:
            hooks = CommitHook(InstallPlan(worktree))
            dead = [hook for hook in HOOKS if not hooks.is_live(hook)]
        except GovError as error:
            yield Verdict(GIT, ERROR, f"{where}: {error.message}", error.help)
            continue
        live += not dead
        if dead:
            help = f"{cure} {where}" + (f", then `{ACTIVATE[hooks.manager]}`" if hooks.manager in ACTIVATE else "")
            status = ERROR if GIT in plan.record.targets or HOOKS[0] in dead else WARNING
            yield Verdict(GIT, status, f"gov is not run by {' or '.join(dead)} {where}", help)
    if live:
        yield Verdict(GIT, OK, f"commits and merges are checked in {plural(live, 'worktree')}")


def _worktrees(repository: Repository) -> Iterator[Repository]:
    """This one, and every other that is on a branch which has gov."""
    yield repository
    listing = git.run(repository.root, "worktree", "list", "--porcelain") if repository.git_folder else ""
    for root in (line.removeprefix("worktree ") for line in listing.split("\n") if line.startswith("worktree ")):
        adopted = any(os.path.exists(os.path.join(root, name)) for name in (SETTINGS_FILE, STATE_FOLDER))
        if adopted and os.path.realpath(root) != repository.root:
            yield discover(root)


def _switched_off(plan: InstallPlan, client: Client, data: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each file, with the setting in it."""
    path = client.file
    if client.name == "claude" and (text := plan.text(local := ".claude/settings.local.json")) and text.raw.strip():
        own = JsonEditor(local, text.raw).data
        path, data = (local, own) if "disableAllHooks" in own else (path, data)
    if data.get("disableAllHooks") is True:
        yield path, "disableAllHooks"
    if client.name == "gemini" and isinstance(config := data.get("hooksConfig"), dict):
        if config.get("enabled") is False:
            yield path, "hooksConfig.enabled"
        if "gov hook gemini" in str(config.get("disabled")):
            yield path, "hooksConfig.disabled"
    if client.name == "codex" and (text := plan.text(path := ".codex/config.toml")):
        try:
            features = tomllib.loads(text.clean).get("features")
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise GovError(f"{path}: {error}", "mend it, or Codex cannot read it") from None
        names = ("hooks", "codex_hooks") if isinstance(features, dict) else ()
        yield from ((path, f"features.{name}") for name in names if features and features.get(name) is False)
