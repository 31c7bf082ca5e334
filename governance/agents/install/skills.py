"""The skills: each file in `agents/skills/` becomes `NAME/SKILL.md` in the folder where an agent looks for them."""

import os
import re

from governance.agents.install import shipped
from governance.agents.install.clients import CLIENTS, Client
from governance.agents.install.plan import InstallPlan


def skill_sources() -> dict[str, str]:
    """Return the text of each skill, by its name."""
    files = sorted((shipped.SOURCES / "skills").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".md"): file.read_text(encoding="utf-8") for file in files}


# @story skills
def install(plan: InstallPlan, client: Client) -> None:
    folder = _folder(plan, client)
    if folder is None:
        plan.notes.append(f"{client.skills} leads outside the repository, so no skills were installed there")
        return
    for path, source in _files(plan, folder).items():
        if source is None:
            shipped.uninstall(plan, path, source)
        else:
            shipped.install(plan, path, source)


# @story skills
def uninstall(plan: InstallPlan, client: Client) -> None:
    """Remove the skills, unless an agent that is still installed reads the same folder."""
    folder = _folder(plan, client)
    still_read = {_folder(plan, CLIENTS[name]) for name in plan.record.targets if name in CLIENTS}
    if folder is None or folder in still_read:
        return
    for path, source in _files(plan, folder).items():
        shipped.uninstall(plan, path, source)


def stale_skills(plan: InstallPlan, client: Client) -> list[str]:
    """Return the paths of the skills that are missing, or that an install would upgrade."""
    folder = _folder(plan, client)
    if folder is None:
        return []
    stale = (shipped.Condition.MISSING, shipped.Condition.OUTDATED)
    return [path for path, source in _files(plan, folder).items() if shipped.condition_of(plan, path, source) in stale]


def _folder(plan: InstallPlan, client: Client) -> str | None:
    """Return the skills' folder with its links followed, since one agent's is often a link to another's."""
    if not plan.reaches(client.skills):
        return None
    real = os.path.realpath(plan.repository.absolute(client.skills))
    return os.path.relpath(real, plan.repository.root).replace(os.sep, "/")


def _files(plan: InstallPlan, folder: str) -> dict[str, str | None]:
    """Return each skill's text by its path. A skill that only an earlier gov had has None."""
    is_skill = re.compile(rf"{re.escape(folder)}/gov-[\w-]+/SKILL\.md").fullmatch
    files: dict[str, str | None] = dict.fromkeys(filter(is_skill, plan.record.digests))
    for name, source in skill_sources().items():
        files[f"{folder}/{name}/SKILL.md"] = source
    return files
