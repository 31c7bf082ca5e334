"""gov's lines in a git hook that is a script."""

import os
import re

from governance.agents.install.lines import LineRange, find_block, spliced
from governance.agents.install.plan import InstallPlan
from governance.errors import Refused
from governance.util.encoding import Text

CHECK = "gov trace --staged"
#: An existing hook that cannot be edited is renamed with this suffix, and gov's hook then runs it.
_RENAMED_SUFFIX = ".before-gov"

# Hooks outlive a checkout, so a branch from before gov is left alone.
_BLOCK = f"""\
# gov: begin
if command -v gov >/dev/null 2>&1 && {{ [ -e gov.yaml ] || [ -d .gov ]; }}; then
  {CHECK} || exit $?
fi
# gov: end""".split("\n")
_HEAD = "#!/bin/sh\n# Written by `gov install git`.\n"
_CHAIN = f'if [ -x "$0{_RENAMED_SUFFIX}" ]; then exec "$0{_RENAMED_SUFFIX}" "$@"; fi\n'
_SHELL = re.compile(r"#![^\n]*\b(?:ba|da|k|z|a)?sh\b")
_READS_ITS_NAME = re.compile(r"basename\W+(?:--\W+)?(?:0|BASH_SOURCE|PROGRAM_NAME|__file__|sys\.argv)|\$\{0##")
_SAMPLE_BYTES = 1 << 20


def peek(path: str) -> str:
    """Return a file's text without its comments, wherever it is and whatever it holds. Empty if it cannot be read."""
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
    """Make the hook at `path` run gov.

    `sourced` says that a shell reads the file, whatever its first line and its mode.
    """
    full_path = plan.repository.absolute(path)
    script = peek(full_path)
    runnable = sourced or os.access(full_path, os.X_OK)
    renamed_path = path + _RENAMED_SUFFIX
    if runs_gov(script):
        if not runnable:
            plan.executables.add(path)
        return
    if not plan.reaches(os.path.dirname(path)):
        folder = os.path.dirname(os.path.normpath(full_path))
        message = f"git's hooks are in {folder}, which other repositories may share"
        raise Refused(message, f"add `{CHECK}` to {os.path.basename(path)} there, or unset core.hooksPath")
    if not plan.exists(path):
        _write_own_script(plan, path, chained=plan.exists(renamed_path))
        return
    if sourced or (runnable and not os.path.islink(full_path) and _is_shell(full_path)):
        _insert_block(plan, path)
        return
    depends_on_its_name = runnable and _READS_ITS_NAME.search(script)
    if plan.exists(renamed_path) or depends_on_its_name or not plan.reaches(path):
        raise Refused(f"{path} cannot be edited or renamed safely", f"make it run `{CHECK}`; nothing was changed")
    plan.moves[path] = renamed_path
    _write_own_script(plan, path, chained=True)


def uninstall(plan: InstallPlan, path: str) -> None:
    """Take gov's block out of the hook at `path`, and put back any hook that was renamed for it."""
    full_path = plan.repository.absolute(path)
    if not plan.reaches(path) or not os.path.isfile(full_path):
        return
    with open(full_path, "rb") as file:
        if _BLOCK[0].encode() not in file.read(_SAMPLE_BYTES):
            return
    text = plan.text(path) or Text("")
    block = find_block(path, text, _BLOCK)
    if not block:
        return
    rest = spliced(text, block.start, block.end)
    renamed_path = path + _RENAMED_SUFFIX
    if rest.clean == _HEAD + _CHAIN and plan.exists(renamed_path):
        plan.moves[renamed_path] = path
    elif rest.clean in (_HEAD, _HEAD + _CHAIN):
        plan.delete(path)
    else:
        plan.restore(path, rest.raw, is_empty=False)


def _write_own_script(plan: InstallPlan, path: str, *, chained: bool) -> None:
    """Write a hook that runs gov. If `chained`, it then runs the hook that was renamed."""
    script = _HEAD + "\n".join(_BLOCK) + "\n"
    if chained:
        script += _CHAIN
    plan.replace(path, script.encode())
    plan.executables.add(path)


def _insert_block(plan: InstallPlan, path: str) -> None:
    """Put gov's block in a shell script, in place of any older one.

    It goes first, since a script may end in `exit` or `exec`. It follows only the `#!` line and the line that loads
    older Husky, which starts the script again.
    """
    text = plan.text(path) or Text("")
    preamble_end = 0
    for number, line in enumerate(text.lines(), 1):
        if _is_preamble(number, line):
            preamble_end = number
    place = find_block(path, text, _BLOCK) or LineRange(preamble_end, preamble_end)
    plan.write(path, spliced(text, place.start, place.end, _BLOCK).raw)


def _is_shell(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        first = file.readline(200)
    if first.startswith(b"#!"):
        return bool(_SHELL.match(first.decode(errors="replace")))
    # Git gives a script without `#!` to the shell.
    is_binary = b"\0" in first
    return not is_binary


def _is_preamble(number: int, line: str) -> bool:
    return (number == 1 and line.startswith("#!")) or bool(re.match(r"\. .*/husky\.sh", line))
