"""`gov install` and `gov uninstall`."""

import os
import shutil
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from governance.agents.hooks.capture import has_consent, set_consent
from governance.agents.install import agents_md
from governance.agents.install.clients import CLIENTS, Client
from governance.agents.install.commit_hook import CommitHook
from governance.agents.install.hook_settings import HookSettings
from governance.agents.install.plan import InstallPlan
from governance.errors import UsageError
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
    repository: Repository, targets: Sequence[str], *, dry_run: bool = False, memory: bool | None = None
) -> InstallOutcome:
    targets = _known(targets)
    if memory is not None and not CLIENTS.keys() & targets:
        raise UsageError("memory is captured by an agent's hooks", f"name one of {', '.join(CLIENTS)}")
    if memory and not repository.git_folder:
        raise UsageError("memory is kept in the git folder, and this is no git repository", "run `git init`")
    with write_lock(repository):
        plan = InstallPlan(repository)
        plan.record.targets.update(targets)
        for target in targets:
            if target in CLIENTS:
                settings = HookSettings(plan, CLIENTS[target], memory)
                settings.install()
                plan.notes += _about_memory(repository, settings.client, asked=bool(memory))
            elif target == GIT:
                CommitHook(plan).install()
            else:
                agents_md.install(plan)
        if not shutil.which("gov"):
            plan.notes.append("`gov` is not on PATH, and the hooks do nothing until it is")
        files = [CLIENTS[target].file for target in targets if target in CLIENTS]
        ignored = files and repository.git_folder and git.ask(repository.root, "check-ignore", "--", *files)
        plan.notes += [f"git ignores {path}, so other clones will lack it" for path in (ignored or "").splitlines()]
        return _finish(plan, dry_run, {} if memory is None else dict.fromkeys(targets, memory))


def uninstall(repository: Repository, targets: Sequence[str], *, dry_run: bool = False) -> InstallOutcome:
    targets = _known(targets)
    with write_lock(repository):
        plan = InstallPlan(repository)
        plan.record.targets.difference_update(targets)
        for target in targets:
            if target in CLIENTS:
                HookSettings(plan, CLIENTS[target]).uninstall()
            elif target == GIT:
                CommitHook(plan).uninstall()
            else:
                agents_md.uninstall(plan)
        return _finish(plan, dry_run, dict.fromkeys(targets, False))


def agents_found(repository: Repository) -> list[str]:
    """The targets that this repository shows signs of."""
    signs = {name: client.signs for name, client in CLIENTS.items()} | {AGENTS_MD: (agents_md.FILE,)}
    return [name for name, paths in signs.items() if any(os.path.lexists(repository.absolute(p)) for p in paths)]


def _known(typed: Sequence[str]) -> list[str]:
    for name in typed:
        if name.casefold() not in TARGETS:
            raise UsageError(f"`{name}` is no target", nearest_or_all(name, TARGETS))
    return list(dict.fromkeys(name.casefold() for name in typed))


def _about_memory(repository: Repository, client: Client, *, asked: bool) -> list[str]:
    name = client.name
    if not asked:
        is_waiting = client.memory and not has_consent(repository, name)
        return [f"memory is not captured in this clone until `gov install {name} --memory`"] if is_waiting else []
    notes = [
        f"memory is on for {name}. When a conversation ends or compacts, gov stores the commands that worked, fixes, "
        "locations, answers, and your stated decisions, preferences, goals and corrections, with secrets removed",
        f"it is stored in {memory_file(repository)}, which is never committed. `gov memory search` shows it, "
        f"`gov memory forget` deletes it, and `gov install {name} --no-memory` stops the capture",
        "nothing is captured in a teammate's clone until they run this command there",
    ]
    if name not in ("claude", "codex"):
        notes.append(f"gov does not know {name}'s own transcript format, so it may learn nothing from it")
    return notes


def _finish(plan: InstallPlan, dry_run: bool, consent: Mapping[str, bool]) -> InstallOutcome:
    plan.close()
    outcome = InstallOutcome(plan.changes(), list(plan.diff()), plan.notes)
    if not dry_run:
        plan.apply()
        for name in CLIENTS.keys() & consent.keys():
            set_consent(plan.repository, name, consent[name])
    return outcome
