"""A section of AGENTS.md, for agents that have no hooks."""

import os

from governance.agents.install.lines import find_block, spliced
from governance.agents.install.plan import InstallPlan
from governance.util.encoding import Text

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


def present(plan: InstallPlan) -> bool:
    return bool(find_block(FILE, plan.text(FILE) or Text(""), _BLOCK))


def install(plan: InstallPlan) -> None:
    text = plan.text(FILE) or Text("")
    end = len(text.lines())
    found = find_block(FILE, text, _BLOCK)
    changed = spliced(text, *found, _BLOCK) if found else spliced(text, end, end, ["", *_BLOCK] if end else _BLOCK)
    plan.write(FILE, changed.raw)
    plan.notes += hidden_by(plan)


def uninstall(plan: InstallPlan) -> None:
    text = plan.text(FILE) or Text("")
    if found := find_block(FILE, text, _BLOCK):
        start, end = found
        rest = spliced(text, start - 1 if start and not text.lines()[start - 1].strip() else start, end).raw
        plan.restore(FILE, rest, bare=not rest.strip())


def hidden_by(plan: InstallPlan) -> list[str]:
    """The files that an agent reads instead of this one."""
    notes = []
    claude, own = (os.path.realpath(plan.repository.absolute(path)) for path in ("CLAUDE.md", FILE))
    text = plan.text("CLAUDE.md") if claude != own and plan.reaches("CLAUDE.md") else None
    if text and f"@{FILE}" not in text.raw and "claude" not in plan.record.targets:
        notes.append(f"Claude Code reads CLAUDE.md instead: add the line `@{FILE}` to it, or run `gov install claude`")
    if plan.exists("AGENTS.override.md") and "codex" not in plan.record.targets:
        notes.append("Codex reads AGENTS.override.md instead: run `gov install codex`")
    return notes
