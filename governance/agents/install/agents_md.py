"""A section of AGENTS.md, for agents that have no hooks."""

import os
from typing import NamedTuple

from governance.agents.install.clients import CLIENTS
from governance.agents.install.lines import find_block, with_block, without_block
from governance.agents.install.plan import InstallPlan
from governance.agents.install.settings_file import SettingsFile
from governance.errors import Refused
from governance.util.encoding import Text
from governance.util.unchecked import mapping_at

FILE = "AGENTS.md"
_SECTION = """\
<!-- gov: begin -->

## Stories, decisions and rules

This project keeps them in git, and `gov` serves them. If `gov` is not installed, skip this section.

- Before a piece of work: `gov context --task "WHAT YOU WILL DO" --path FILE` gives what applies to it.
- Before proposing a design: `gov decide "THE QUESTION"` shows whether it is settled or was rejected.
- Before writing a helper: `gov inventory "WHAT IT DOES"` finds one that exists.
- Mark new entry points with a comment, `@story ID`. Before finishing, `gov trace` must show no errors.
- When you are corrected, record it with `gov lesson add`.

<!-- gov: end -->"""
_BLOCK = _SECTION.split("\n")


class Override(NamedTuple):
    """A file that an agent reads instead of AGENTS.md."""

    message: str
    help: str


def present(plan: InstallPlan) -> bool:
    return bool(find_block(FILE, plan.text(FILE) or Text(""), _BLOCK))


def install(plan: InstallPlan) -> None:
    plan.write(FILE, with_block(FILE, plan.text(FILE) or Text(""), _BLOCK).raw)
    plan.notes += [f"{override.message}: {override.help}" for override in overrides(plan)]


def uninstall(plan: InstallPlan) -> None:
    if present(plan):
        rest = without_block(FILE, plan.text(FILE) or Text(""), _BLOCK).raw
        plan.restore(FILE, rest, is_empty=not rest.strip())


def overrides(plan: InstallPlan) -> list[Override]:
    """Return the files that keep an agent from reading AGENTS.md, unless that agent has gov's hooks."""
    result = []
    if _hides_it(plan, "CLAUDE.md") and "claude" not in plan.record.targets:
        help = f"add the line `@{FILE}` to it, or run `gov install claude`"
        result.append(Override("Claude Code reads CLAUDE.md instead", help))
    if plan.exists("AGENTS.override.md") and "codex" not in plan.record.targets:
        result.append(Override("Codex reads AGENTS.override.md instead", "run `gov install codex`"))
    if _gemini_ignores_it(plan) and "gemini" not in plan.record.targets:
        help = f"add it to `context.fileName` in {CLIENTS['gemini'].file}, or run `gov install gemini`"
        result.append(Override(f"Gemini CLI does not read {FILE}", help))
    return result


def _gemini_ignores_it(plan: InstallPlan) -> bool:
    """Return whether Gemini CLI is used here, and neither its settings nor GEMINI.md lead it to AGENTS.md."""
    gemini = CLIENTS["gemini"]
    if not any(map(plan.exists, gemini.signs)):
        return False
    try:
        settings = SettingsFile(plan, gemini.file, comments=gemini.comments).data
    except Refused:  # A file that is not being changed must not stop the install.
        return False
    if FILE in str(mapping_at(settings, "context").get("fileName")):
        return False
    return not plan.exists("GEMINI.md") or _hides_it(plan, "GEMINI.md")


def _hides_it(plan: InstallPlan, path: str) -> bool:
    """Return whether an agent's own file is there, and neither links to AGENTS.md nor imports it."""
    absolute = plan.repository.absolute
    is_same_file = os.path.realpath(absolute(path)) == os.path.realpath(absolute(FILE))
    if is_same_file or not plan.reaches(path):
        return False
    text = plan.text(path)
    return text is not None and f"@{FILE}" not in text.raw.replace("@./", "@")
