"""A section of AGENTS.md, for agents that have no hooks."""

import os
from typing import NamedTuple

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


class Override(NamedTuple):
    """A file that an agent reads instead of AGENTS.md."""

    message: str
    help: str


def present(plan: InstallPlan) -> bool:
    return bool(find_block(FILE, plan.text(FILE) or Text(""), _BLOCK))


def install(plan: InstallPlan) -> None:
    text = plan.text(FILE) or Text("")
    block = find_block(FILE, text, _BLOCK)
    if block:
        changed = spliced(text, block.start, block.end, _BLOCK)
    else:
        line_count = len(text.lines())
        new_lines = ["", *_BLOCK] if line_count else _BLOCK
        changed = spliced(text, line_count, line_count, new_lines)
    plan.write(FILE, changed.raw)
    plan.notes += [f"{override.message}: {override.help}" for override in overrides(plan)]


def uninstall(plan: InstallPlan) -> None:
    text = plan.text(FILE) or Text("")
    block = find_block(FILE, text, _BLOCK)
    if not block:
        return
    start = block.start
    if start > 0 and not text.lines()[start - 1].strip():
        start -= 1  # The blank line that `install` put before the section.
    rest = spliced(text, start, block.end).raw
    plan.restore(FILE, rest, is_empty=not rest.strip())


def overrides(plan: InstallPlan) -> list[Override]:
    """Return the files that keep an agent from reading AGENTS.md, unless that agent has gov's hooks."""
    result = []
    if _claude_md_overrides(plan) and "claude" not in plan.record.targets:
        help = f"add the line `@{FILE}` to it, or run `gov install claude`"
        result.append(Override("Claude Code reads CLAUDE.md instead", help))
    if plan.exists("AGENTS.override.md") and "codex" not in plan.record.targets:
        result.append(Override("Codex reads AGENTS.override.md instead", "run `gov install codex`"))
    return result


def _claude_md_overrides(plan: InstallPlan) -> bool:
    """Return whether there is a CLAUDE.md that neither links to AGENTS.md nor imports it."""
    absolute = plan.repository.absolute
    is_same_file = os.path.realpath(absolute("CLAUDE.md")) == os.path.realpath(absolute(FILE))
    if is_same_file or not plan.reaches("CLAUDE.md"):
        return False
    text = plan.text("CLAUDE.md")
    return text is not None and f"@{FILE}" not in text.raw
