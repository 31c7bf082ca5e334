"""The files in which coding agents find instructions, and where each file's instructions apply."""

import posixpath
import re
from collections.abc import Mapping
from typing import NamedTuple

from governance.importers.front_matter import Field
from governance.importers.model import SourceText

_BY_FOLDER = r"(?:claude|agents?|gemini)\.md|\.cursorrules|\.windsurfrules"
_KNOWN = re.compile(
    rf"(?:^|/)(?:{_BY_FOLDER}|claude\.local\.md|[^/]*\.mdc|copilot-instructions\.md|[^/]*\.instructions\.md"
    r"|\.(?:claude/rules|cursor/rules|kiro/steering)/.*\.md)$",
    re.IGNORECASE,
)
_TOOL_FOLDER = re.compile(r"(?:^|/)\.(?:claude|cursor|github|kiro)/")
_GLOB_KEYS = ("globs", "paths", "applyto", "filematchpattern")
_BRACES = re.compile(r"\{([^{}]*)\}")
_MAX_GLOBS = 1000


class Reach(NamedTuple):
    #: Relative to the repository. Empty means everywhere.
    paths: tuple[str, ...]
    #: False if the agent or a person chooses when the file is read.
    automatic: bool


def is_instructions(path: str) -> bool:
    return bool(_KNOWN.search(path))


def reach_of(source: SourceText, fields: Mapping[str, Field]) -> Reach:
    def value(key: str) -> str:
        return _uncommented(fields[key]).value.strip("\"'").lower() if key in fields else ""

    name = source.name.lower()
    patterns = []
    for key in _GLOB_KEYS:
        if key in fields:
            patterns += [item for item in _uncommented(fields[key]).items() if item not in ("null", "~")]
    automatic = value("inclusion") not in ("manual", "auto")
    if value("alwaysapply") in ("true", "yes", "on") or value("inclusion") == "always":
        patterns = []
    elif not patterns:
        on_request = name.endswith((".mdc", ".instructions.md")) or ".cursor/rules/" in name
        automatic = automatic and not on_request and value("inclusion") != "filematch"
    folder = re.sub(r"([*?\\]|^!)", r"\\\1", _folder(source.inner))
    paths = tuple(dict.fromkeys(_anchored(glob, folder) for pattern in patterns for glob in _unbraced(pattern)))
    return Reach(_effective_paths(paths, folder), automatic)


def _effective_paths(paths: tuple[str, ...], folder: str) -> tuple[str, ...]:
    """Return the globs that a rule gets. Without any that includes files, it applies to its whole folder."""
    whole_folder = f"{folder}/**" if folder else "**"
    exclusions = [path for path in paths if path.startswith("!")]
    if len(exclusions) == len(paths):
        paths = (whole_folder, *paths)
    if not exclusions and ("**" in paths or "**/*" in paths):
        return ()
    return paths


def _uncommented(field: Field) -> Field:
    return field._replace(value=re.sub(r"(?m)(?:^|\s)#.*", "", field.value).strip())


def _folder(path: str) -> str:
    if found := _TOOL_FOLDER.search(path):
        return path[: found.start()]
    folder, name = posixpath.split(path)
    return folder if re.fullmatch(_BY_FOLDER, name, re.IGNORECASE) else ""


def _unbraced(pattern: str) -> list[str]:
    done: list[str] = []
    waiting = [pattern]
    while waiting:
        glob = waiting.pop()
        found = _BRACES.search(glob)
        if found and len(done) < _MAX_GLOBS:
            options = reversed(found[1].split(","))
            waiting += [glob[: found.start()] + option.strip() + glob[found.end() :] for option in options]
        else:
            done.append(glob)
    return done


def _anchored(glob: str, folder: str) -> str:
    """Anchor a glob at a folder. The tools match from there, whereas gitignore matches a bare `*.ts` at any depth."""
    sign = "!" if glob.startswith("!") else ""
    body = glob.removeprefix("!").removeprefix("./").lstrip("/") or "**"
    is_bare_name = "/" not in body.rstrip("/") and body != "**"
    if folder or is_bare_name:
        return f"{sign}{folder}/{body}"
    return sign + body
