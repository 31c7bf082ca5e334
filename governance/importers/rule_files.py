"""The files in which coding agents find instructions, and where each file's instructions apply."""

import posixpath
import re
from collections.abc import Mapping
from typing import NamedTuple

from governance.importers.front_matter import Field
from governance.importers.model import SourceText

_BY_FOLDER = r"(?:claude|agents?|gemini)\.md|\.cursorrules|\.windsurfrules|\.clinerules"
_KNOWN = re.compile(
    rf"(?:^|/)(?:{_BY_FOLDER}|claude\.local\.md|[^/]*\.mdc|copilot-instructions\.md|[^/]*\.instructions\.md"
    r"|\.(?:claude/rules|cursor/rules|kiro/steering|windsurf/rules|clinerules)/.*\.md)$",
    re.IGNORECASE,
)
_TOOL_FOLDER = re.compile(r"(?:^|/)\.(?:claude|cursor|github|kiro|windsurf|clinerules)/")
_PROCEDURE = re.compile(
    r"(?:^|/)(?:skill\.md$|[^/]*\.(?:prompt|agent|chatmode)\.md$"
    r"|\.\w+/(?:skills|commands|agents|prompts)/|\.(?:windsurf|agent|clinerules)/workflows/)",
    re.IGNORECASE,
)
_GLOB_KEYS = ("globs", "paths", "applyto", "filematchpattern")
_BRACES = re.compile(r"\{([^{}]*)\}")
_MAX_GLOBS = 1000


class Reach(NamedTuple):
    #: Relative to the repository. Empty means everywhere.
    paths: tuple[str, ...]
    #: False if the agent or a person chooses when the file is read.
    automatic: bool


def is_instructions(path: str) -> bool:
    return bool(_KNOWN.search(path)) and not is_procedure(path)


def is_procedure(path: str) -> bool:
    """Return whether a file is a skill, a command or a subagent's prompt, which is read only when it is called for."""
    return bool(_PROCEDURE.search(path))


def reach_of(source: SourceText, fields: Mapping[str, Field]) -> Reach:
    def value(key: str) -> str:
        return _uncommented(fields[key]).value.strip("\"'").lower() if key in fields else ""

    patterns = []
    for key in _GLOB_KEYS:
        if key in fields:
            patterns += [item for item in _uncommented(fields[key]).items() if item not in ("null", "~")]
    # Kiro calls it `inclusion`, and Windsurf `trigger`.
    mode = value("inclusion") or value("trigger")
    if is_procedure(source.name) or mode in ("manual", "auto", "model_decision"):
        automatic = False
        patterns = []
    elif value("alwaysapply") in ("true", "yes", "on") or mode in ("always", "always_on"):
        automatic = True
        patterns = []
    else:
        automatic = bool(patterns) or not (mode or _needs_globs(source.name, fields))
    folder = re.sub(r"([*?\\]|^!)", r"\\\1", _folder(source.inner))
    return Reach(_effective_paths(tuple(anchored_globs(patterns, folder)), folder), automatic)


def _needs_globs(path: str, fields: Mapping[str, Field]) -> bool:
    """Return whether a file without globs is read only on request."""
    name = path.lower()
    if ".windsurf/rules/" in name:
        return "description" in fields
    return name.endswith((".mdc", ".instructions.md")) or ".cursor/rules/" in name


def anchored_globs(patterns: list[str], folder: str = "") -> list[str]:
    """Return another tool's globs, which start at a folder and may have braces, as a record's `paths`."""
    return list(dict.fromkeys(_anchored(glob, folder) for pattern in patterns for glob in _unbraced(pattern)))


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
