"""Finds the files that a request names: by a bundler's glob, by a computed import, or by a path."""

import re
from collections.abc import Sequence

from governance.code.languages import node_modules
from governance.code.languages.javascript_requests import CONTEXT, GLOB, MODULE, ModuleRequest
from governance.code.paths import ancestors, folder_of, join
from governance.code.world import World

_WILDCARD = re.compile(r"[*?\[{(]")
_TOKEN = re.compile(r"\\+.|\*\*/|\*\*$|[@?+*!]?\(|\[[^\]]+\]|.", re.DOTALL)
_PLAIN_TOKENS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
#: The regex that opens each kind of group, and the one that closes it.
_GROUPS = {
    "{": ("(?:", ")"),
    "(": ("(?:", ")"),
    "@(": ("(?:", ")"),
    "?(": ("(?:", ")?"),
    "+(": ("(?:", ")+"),
    "*(": ("(?:", ")*"),
    "!(": ("(?!(?:", r")(?![^./]))[^/]*"),
}
_IMPLIED_ENDING = r"(?:(?:/index)?(?:\.\w+)?\.(?:[mc]?[jt]sx?|vue|svelte))?"
_SCRIPT_ENDING = re.compile(r"\.[mc]?jsx?$")


def requested(world: World, path: str, request: ModuleRequest) -> list[str]:
    """Return the files that a request in `path` names."""
    folder = folder_of(path)
    if request.kind == GLOB:
        return _globbed(world, folder, request.arguments)
    if request.kind == CONTEXT:
        return _in_context(world, folder, *request.arguments)
    name = request.arguments[0]
    if request.kind == MODULE:
        return _module(world, folder, name)
    if name.startswith("/"):
        return node_modules.resolve(world, folder, name)
    return [file for home in ancestors(folder) for file in _module(world, home, f"./{name}")]


def _module(world: World, folder: str, module: str) -> list[str]:
    """Return the files behind a specifier, in which each `*` stands for part of one name."""
    if "*" not in module:
        return node_modules.resolve(world, folder, module)
    start = folder_of(module.partition("*")[0])
    if not start:
        return []
    rest = _SCRIPT_ENDING.sub("", module.removeprefix(f"{start}/").partition("?")[0])
    regex = "[^/]*".join(map(re.escape, rest.split("*")))
    # `./jobs/*.js` may be compiled from TypeScript, but does not mean `./jobs/a/index.js`.
    ending = r"\.[mc]?[jt]sx?" if _SCRIPT_ENDING.search(module) else _IMPLIED_ENDING
    return list(_matching(world, folder, start, regex + ending).values())


def _globbed(world: World, folder: str, patterns: Sequence[str]) -> list[str]:
    wanted: set[str] = set()
    unwanted: set[str] = set()
    for pattern in patterns:
        if not pattern.startswith("!"):
            wanted.update(_one_glob(world, folder, pattern))
    for pattern in patterns:
        if pattern.startswith("!**"):
            regex = _compiled(_translated(pattern.removeprefix("!")))
            unwanted.update(filter(regex.fullmatch, wanted))
        elif pattern.startswith("!"):
            unwanted.update(_one_glob(world, folder, pattern.removeprefix("!")))
    return sorted(wanted - unwanted)


def _one_glob(world: World, folder: str, pattern: str) -> list[str]:
    if pattern.startswith("**"):
        pattern = f"/{pattern}"
    start = folder_of(_WILDCARD.split(pattern)[0]).rstrip("\\")
    rest = pattern.removeprefix(f"{start}/")
    return list(_matching(world, folder, start, _translated(rest)).values())


def _in_context(world: World, folder: str, start: str, glob: str, regex: str) -> list[str]:
    """Return the files of a webpack context, whose regex is tried on names such as `./a/b.js`."""
    wanted = _compiled(regex.replace("(?<", "(?P<").replace("(?P<!", "(?<!").replace("(?P<=", "(?<="), re.IGNORECASE)
    files = _matching(world, folder, start.rstrip("/"), _translated(glob))
    return [file for name, file in files.items() if wanted.search(f"./{name}")]


def _matching(world: World, folder: str, start: str, regex: str) -> dict[str, str]:
    """Return the files below the folder `start` that match, each by its name from there."""
    pattern = _compiled(regex)
    for base in node_modules.folders(world, folder, start):
        names = {file.removeprefix(base).lstrip("/"): file for file in world.under(base)}
        found = {name: file for name, file in names.items() if pattern.fullmatch(name)}
        if found:
            return found
    return {}


def _compiled(regex: str, flags: int = 0) -> re.Pattern[str]:
    """Return the compiled regex. One that Python cannot read matches everything, which invents no drift."""
    try:
        return re.compile(regex, flags)
    except (re.error, OverflowError, RecursionError):
        return re.compile(".*")


def _translated(glob: str) -> str:
    """Return the regex for a glob with braces, classes and extended groups."""
    regex = ""
    closers: list[str] = []
    for token in _TOKEN.findall(join(glob)):
        if token in _GROUPS:
            opener, closer = _GROUPS[token]
            regex += opener
            closers.append(closer)
        elif closers and token in ("}", ")"):
            regex += closers.pop()
        elif closers and token in (",", "|"):
            regex += "|"
        elif token.startswith("[") and token.endswith("]"):
            # A route's folder, such as `[id]`, is usually meant as it stands.
            members = re.escape(token[1:-1]).replace(r"\-", "-").replace(r"\^", "!")
            regex += f"(?:{re.escape(token)}|[{re.sub('^!', '^', members)}])"
        else:
            regex += _PLAIN_TOKENS.get(token) or re.escape(token[-1])
    return regex
