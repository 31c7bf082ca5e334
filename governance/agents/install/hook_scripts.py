"""gov's lines in a git hook that is a script."""

import os
import re

from governance.agents.install.lines import find_block, spliced
from governance.agents.install.plan import InstallPlan
from governance.errors import Refused
from governance.util.encoding import Text

CHECK = "gov trace --staged"
#: The ending of a hook that had to make way, and that gov's hook runs.
ASIDE = ".before-gov"

# Hooks outlive a checkout, so a branch from before gov is left alone.
_BLOCK = f"""\
# gov: begin
if command -v gov >/dev/null 2>&1 && {{ [ -e gov.yaml ] || [ -d .gov ]; }}; then
  {CHECK} || exit $?
fi
# gov: end""".split("\n")
_HEAD = "#!/bin/sh\n# Written by `gov install git`.\n"
_CHAIN = f'if [ -x "$0{ASIDE}" ]; then exec "$0{ASIDE}" "$@"; fi\n'
_SHELL = re.compile(r"#![^\n]*\b(?:ba|da|k|z|a)?sh\b")
_READS_ITS_NAME = re.compile(r"basename\W+(?:--\W+)?(?:0|BASH_SOURCE|PROGRAM_NAME|__file__|sys\.argv)|\$\{0##")
_SAMPLE_BYTES = 1 << 20


def peek(path: str) -> str:
    """A hook's text without its comments, wherever it lies and whatever it is. Empty if there is none."""
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            return re.sub(r"(?m)^[ \t]*#.*", "", file.read(_SAMPLE_BYTES).decode(errors="replace"))
    except OSError:
        return ""


def runs_gov(script: str) -> bool:
    return bool(re.search(r"\bgov\W+trace\b[^\n]*--staged", script))


def install(plan: InstallPlan, path: str, *, sourced: bool = False) -> None:
    """`sourced` says that a shell reads the file, whatever its first line and its mode."""
    full = plan.repository.absolute(path)
    script, runnable = peek(full), sourced or os.access(full, os.X_OK)
    if runs_gov(script):
        if not runnable:
            plan.executables.add(path)
    elif not plan.reaches(os.path.dirname(path)):
        message = f"git's hooks are in {os.path.dirname(os.path.normpath(full))}, which other repositories may share"
        raise Refused(message, f"add `{CHECK}` to {os.path.basename(path)} there, or unset core.hooksPath")
    elif not plan.exists(path):
        plan.replace(path, _own_script(_CHAIN if plan.exists(path + ASIDE) else ""))
        plan.executables.add(path)
    elif sourced or (runnable and not os.path.islink(full) and _is_shell(full)):
        text = plan.text(path) or Text("")
        # It goes first, since a script may end in `exit` or `exec`. Older Husky starts the script again.
        start = max((n for n, line in enumerate(text.lines(), 1) if _is_preamble(n, line)), default=0)
        plan.write(path, spliced(text, *(find_block(path, text, _BLOCK) or (start, start)), _BLOCK).raw)
    elif plan.exists(path + ASIDE) or (runnable and _READS_ITS_NAME.search(script)) or not plan.reaches(path):
        raise Refused(f"{path} cannot be edited or renamed safely", f"make it run `{CHECK}`; nothing was changed")
    else:
        plan.moves[path] = path + ASIDE
        plan.replace(path, _own_script(_CHAIN))
        plan.executables.add(path)


def uninstall(plan: InstallPlan, path: str) -> None:
    if not plan.reaches(path) or not os.path.isfile(plan.repository.absolute(path)):
        return
    with open(plan.repository.absolute(path), "rb") as file:
        text = plan.text(path) if _BLOCK[0].encode() in file.read(_SAMPLE_BYTES) else None
    if text is None or not (found := find_block(path, text, _BLOCK)):
        return
    rest = spliced(text, *found)
    if rest.clean == _HEAD + _CHAIN and plan.exists(path + ASIDE):
        plan.moves[path + ASIDE] = path
    elif rest.clean in (_HEAD, _HEAD + _CHAIN):
        plan.delete(path)
    else:
        plan.restore(path, rest.raw, bare=False)


def _own_script(ending: str) -> bytes:
    return (_HEAD + "\n".join(_BLOCK) + "\n" + ending).encode()


def _is_shell(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        first = file.readline(200)
    # Git gives a script without `#!` to the shell.
    return bool(_SHELL.match(first.decode(errors="replace"))) or not (first.startswith(b"#!") or b"\0" in first)


def _is_preamble(number: int, line: str) -> bool:
    return (number == 1 and line.startswith("#!")) or bool(re.match(r"\. .*/husky\.sh", line))
