"""Reads a test command: the folder that it works in, and the runner of JavaScript that it ends in."""

import json
import re
from typing import Any, NamedTuple

from governance.code.normalise import source_or_nothing
from governance.code.paths import folder_of, join, name_of
from governance.repo.snapshot import Snapshot

_FOLDER = re.compile(r"""^[\s(]*cd +["']?([^\s"';&]+)["']? *(?:&&|;)""")
#: The options by which a package manager is sent to another package, by its folder or its name.
_PACKAGE = re.compile(
    r"""\s(?:--prefix|--dir|--cwd|-C|--filter|-F|--workspace|-w|workspace)[ =]+["']?([^\s"']+)["']?"""
)
_SCRIPT = re.compile(r"\s*(?P<manager>npm|pnpm|yarn|bun) +(?:run +)?(?P<name>[\w:-]+)(?P<rest>[^;&|]*)$")
_RUNNERS = {
    "vitest": re.compile(r"\bvitest\b[^;&|]*$"),
    "playwright": re.compile(r"\bplaywright +test\b[^;&|]*$"),
    "jest": re.compile(r"(?<![\w.-])(?:jest(?:\.js)?|react-scripts test)(?:\s[^;&|]*)?$"),
}


class Invocation(NamedTuple):
    #: Where the command works, from the root.
    folder: str
    #: The command, followed by the package script that it runs, if any.
    text: str
    #: vitest, playwright or jest, if that is what words added to the command would reach.
    script_runner: str
    #: Whether npm would take such words for its own, unless `--` comes first.
    needs_dashes: bool


def invocation_of(snapshot: Snapshot, command: str) -> Invocation:
    command = command.strip()
    change = _FOLDER.match(command)
    folder = join(change[1]) if change else ""
    rest = _FOLDER.sub("", command)
    script = _SCRIPT.match(_PACKAGE.sub("", rest))
    script_text = ""
    needs_dashes = False
    if script:
        if package := _PACKAGE.search(rest):
            folder = _package_folder(snapshot, folder, package[1])
        scripts = manifest_of(snapshot, folder).get("scripts")
        if isinstance(scripts, dict):
            script_text = str(scripts.get(script["name"], ""))
        needs_dashes = script["manager"] == "npm" and script["name"] != "exec" and "--" not in script["rest"].split()
    runner = next((name for name, pattern in _RUNNERS.items() if pattern.search(script_text or command)), "")
    return Invocation(folder, f"{command} {script_text}", runner, needs_dashes)


def manifest_of(snapshot: Snapshot, folder: str) -> dict[str, Any]:
    """Return a folder's package.json, or nothing if there is none that can be read."""
    path = join(folder, "package.json")
    try:
        data = json.loads(source_or_nothing(snapshot.read(path))) if path in snapshot.files else {}
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _package_folder(snapshot: Snapshot, start: str, wanted: str) -> str:
    folders = (folder_of(path) for path in snapshot.sorted_paths if name_of(path) == "package.json")
    named = (folder for folder in folders if manifest_of(snapshot, folder).get("name") == wanted)
    return next(named, join(start, wanted))
