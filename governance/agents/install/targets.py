"""`gov install` and `gov uninstall`."""

import os
import shutil
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from governance.agents.hooks.capture import has_consent, set_consent
from governance.agents.hooks.starts import last_start
from governance.agents.install import agents_md, mcp_server, plugin, skills
from governance.agents.install.clients import CLIENTS, Client
from governance.agents.install.commit_hook import CommitHook
from governance.agents.install.hook_settings import HookSettings
from governance.agents.install.plan import InstallPlan
from governance.errors import Refused, UsageError
from governance.findings import nearest_or_all
from governance.memory.location import memory_file
from governance.repo import git
from governance.repo.files import write_lock
from governance.repo.repository import Repository

AGENTS_MD, GIT = "agents-md", "git"
TARGETS = (*CLIENTS, AGENTS_MD, GIT)


class InstallOutcome(NamedTuple):
    #: What happened to each file, or would.
    changes: dict[str, str]
    diff: list[str]
    notes: list[str]


def install(
    repository: Repository,
    targets: Sequence[str],
    *,
    dry_run: bool = False,
    memory: bool | None = None,
    mcp: bool | None = None,
) -> InstallOutcome:
    """Wire the targets. `memory` and `mcp` switch those on or off, and None leaves each as it is."""
    targets = _parse_targets(targets)
    capturing = [name for name, client in CLIENTS.items() if not client.plugin]
    if memory is not None and not set(capturing) & set(targets):
        raise UsageError("memory is captured by an agent's hooks", f"name one of {', '.join(capturing)}")
    if mcp is not None and not CLIENTS.keys() & targets:
        raise UsageError("the MCP server is registered with an agent", f"name one of {', '.join(CLIENTS)}")
    if memory and not repository.git_folder:
        raise UsageError("memory is kept in the git folder, and this is not a git repository", "run `git init`")
    with write_lock(repository):
        plan = InstallPlan(repository)
        plan.record.targets.update(targets)
        for target in targets:
            if target in CLIENTS:
                _install_agent(plan, CLIENTS[target], memory=memory, mcp=mcp)
            elif target == GIT:
                CommitHook(plan).install()
            else:
                agents_md.install(plan)
        if not shutil.which("gov"):
            plan.notes.append("`gov` is not on PATH, and the hooks do nothing until it is")
        if mcp and not find_spec("mcp"):
            plan.notes.append("`gov mcp` does not start until gov is installed with the `mcp` extra")
        for path in _ignored_settings_files(repository, targets):
            plan.notes.append(f"git ignores {path}, so other clones will lack it")
        consent = {} if memory is None else {target: memory for target in targets if target in capturing}
        return _finish(plan, dry_run=dry_run, consent=consent)


def install_found(repository: Repository) -> InstallOutcome:
    """Wire git, and the agents that the repository shows signs of."""
    targets = agents_found(repository)
    if repository.git_folder:
        targets.append(GIT)
    try:
        return install(repository, targets)
    except Refused as error:
        help = f"{error.help}\nthe repository is adopted; then run `gov install {' '.join(targets)}`"
        raise Refused(error.message, help) from None


def uninstall(repository: Repository, targets: Sequence[str], *, dry_run: bool = False) -> InstallOutcome:
    targets = _parse_targets(targets)
    with write_lock(repository):
        plan = InstallPlan(repository)
        plan.record.targets.difference_update(targets)
        for target in targets:
            if target in CLIENTS:
                _uninstall_agent(plan, CLIENTS[target])
            elif target == GIT:
                CommitHook(plan).uninstall()
            else:
                agents_md.uninstall(plan)
        return _finish(plan, dry_run=dry_run, consent=dict.fromkeys(targets, False))


def _install_agent(plan: InstallPlan, client: Client, *, memory: bool | None, mcp: bool | None) -> None:
    if client.plugin:
        plugin.install(plan, client)
    else:
        settings = HookSettings(plan, client, memory)
        settings.install()
        client = settings.client
    if mcp is False:
        mcp_server.unregister(plan, client.name)
    elif mcp or client.name in plan.record.mcp:
        mcp_server.register(plan, client.name)
    skills.install(plan, client)
    if client.file in plan.changes() or last_start(plan.repository, client) is None:
        plan.notes.append(client.advice)
    plan.notes += _memory_notes(plan.repository, client, asked=bool(memory))


def _uninstall_agent(plan: InstallPlan, client: Client) -> None:
    skills.uninstall(plan, client)
    mcp_server.unregister(plan, client.name)
    if client.plugin:
        plugin.uninstall(plan, client)
    else:
        HookSettings(plan, client).uninstall()


def agents_found(repository: Repository) -> list[str]:
    """Return the targets that this repository shows signs of."""
    signs = {name: client.signs for name, client in CLIENTS.items()}
    signs[AGENTS_MD] = (agents_md.FILE,)
    targets = []
    for name, paths in signs.items():
        if any(os.path.lexists(repository.absolute(path)) for path in paths):
            targets.append(name)
    return targets


def _ignored_settings_files(repository: Repository, targets: Sequence[str]) -> list[str]:
    files = [CLIENTS[target].file for target in targets if target in CLIENTS]
    if not files or not repository.git_folder:
        return []
    output = git.ask(repository.root, "check-ignore", "--", *files) or ""
    return output.splitlines()


def _parse_targets(typed: Sequence[str]) -> list[str]:
    for name in typed:
        if name.casefold() not in TARGETS:
            raise UsageError(f"unknown target `{name}`", nearest_or_all(name, TARGETS))
    return list(dict.fromkeys(name.casefold() for name in typed))


def _memory_notes(repository: Repository, client: Client, *, asked: bool) -> list[str]:
    name = client.name
    if not asked:
        if client.memory and not has_consent(repository, name):
            return [f"memory is not captured in this clone until `gov install {name} --memory`"]
        return []
    if client.plugin:
        return [f"{name}'s conversations are not captured, since it writes no transcript files"]
    notes = [
        f"memory is on for {name}. When a conversation ends or compacts, gov stores the commands that worked, fixes, "
        "locations, answers, and your stated decisions, preferences, goals and corrections, with secrets removed",
        f"it is stored in {memory_file(repository)}, which is never committed. `gov memory search` shows it, "
        f"`gov memory forget` deletes it, and `gov install {name} --no-memory` stops the capture",
        "nothing is captured in a teammate's clone until they run this command there",
    ]
    if name == "cursor":
        notes.append(f"gov does not know {name}'s own transcript format, so it may learn nothing from it")
    return notes


def _finish(plan: InstallPlan, *, dry_run: bool, consent: Mapping[str, bool]) -> InstallOutcome:
    plan.close()
    outcome = InstallOutcome(changes=plan.changes(), diff=list(plan.diff()), notes=list(dict.fromkeys(plan.notes)))
    if not dry_run:
        plan.apply()
        for name in CLIENTS.keys() & consent.keys():
            set_consent(plan.repository, name, consent[name])
    return outcome
