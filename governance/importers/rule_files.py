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
    patterns = [item for key in _GLOB_KEYS if key in fields for item in _uncommented(fields[key]).items()]
    patterns = [pattern for pattern in patterns if pattern not in ("null", "~")]
    automatic = value("inclusion") not in ("manual", "auto")
    if value("alwaysapply") in ("true", "yes", "on") or value("inclusion") == "always":
        patterns = []
    elif not patterns:
        on_request = name.endswith((".mdc", ".instructions.md")) or ".cursor/rules/" in name
        automatic = automatic and not on_request and value("inclusion") != "filematch"
    folder = re.sub(r"([*?\\]|^!)", r"\\\1", _folder(source.inner))
    paths = tuple(dict.fromkeys(_anchored(glob, folder) for pattern in patterns for glob in _unbraced(pattern)))
    whole = (f"{folder}/**",) if folder else ()
    if all(path.startswith("!") for path in paths):
        return Reach((*(whole or ("**",)), *paths) if paths else whole, automatic)
    everything = {"**", "**/*"} & set(paths) and not any(path.startswith("!") for path in paths)
    return Reach(() if everything else paths, automatic)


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
        if (found := _BRACES.search(glob)) and len(done) < _MAX_GLOBS:
            options = reversed(found[1].split(","))
            waiting += [glob[: found.start()] + option.strip() + glob[found.end() :] for option in options]
        else:
            done.append(glob)
    return done


def _anchored(glob: str, folder: str) -> str:
    """The tools match from their folder, whereas gitignore matches a bare `*.ts` at any depth."""
    sign, body = ("!", glob[1:]) if glob.startswith("!") else ("", glob)
    body = body.removeprefix("./").lstrip("/") or "**"
    if folder:
        return f"{sign}{folder}/{body}"
    return sign + (body if "/" in body.rstrip("/") or body == "**" else f"/{body}")
