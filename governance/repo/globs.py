"""Globs by gitignore's rules, in which a folder's literal name also matches (`app/[id]/**`)."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache

_WILDCARD = re.compile(r"[*?\[\\]")
_TOKEN = re.compile(r"\*+|\?|\\.|\[[!^]?\]?[^\]]*\]|.", re.DOTALL)
_ANY_FOLDERS = "(?:.*/)?"


class Glob:
    """One pattern. Its regex is compiled only if a path starts with its prefix and holds its longest literal."""

    def __init__(self, pattern: str) -> None:
        self.negated = pattern.startswith("!")
        body = pattern.removeprefix("!").strip()
        self._folders_only = body.endswith("/")
        self._anchored = "/" in body.rstrip("/") or body.startswith("./") or body == "."
        if body in (".", "./", "/"):
            self._body = "**"
        else:
            self._body = body.removeprefix("./").strip("/")
        self.prefix = ""
        if self._anchored:
            self.prefix = _WILDCARD.split(self._body, maxsplit=1)[0]
        plain = self._body.partition("[")[0].partition("\\")[0]
        self._literal = max(plain.replace("*", "/").replace("?", "/").split("/"), key=len)
        self._regex: re.Pattern[str] | None = None

    def matches(self, path: str) -> bool:
        if self._literal not in path or not path.startswith(self.prefix):
            return False
        if self._regex is None:
            self._regex = re.compile(self._translate(), re.DOTALL)
        return self._regex.fullmatch(path) is not None

    def _translate(self) -> str:
        *folders, last = self._body.split("/")
        regex = "" if self._anchored else _ANY_FOLDERS
        for folder in folders:
            if folder != "**":
                regex += _segment(folder) + "/"
            elif not regex.endswith(_ANY_FOLDERS):
                regex += _ANY_FOLDERS
        if last == "**":
            return regex + ".+"
        contents = "/.*" if self._folders_only else "(?:/.*)?"
        return regex + _segment(last) + contents


def _segment(name: str) -> str:
    regex = "".join(map(_token, _TOKEN.findall(name)))
    return f"(?:{re.escape(name)}|{regex})" if "[" in name else regex


def _token(token: str) -> str:
    if token[0] == "*":
        return "[^/]*"
    if token == "?":
        return "[^/]"
    if token[0] == "[" and len(token) > 2:
        return f"(?:{re.escape(token)}|{_character_class(token)})"
    is_escape = len(token) == 2 and token[0] == "\\"
    return re.escape(token[-1] if is_escape else token)


def _character_class(token: str) -> str:
    members = token.removeprefix("[").removesuffix("]")
    negated = members.startswith(("!", "^"))
    if negated:
        members = members[1:]
    ranges = ""
    for first, last in re.findall(r"(.)(?:-(.))?", members):
        ranges += re.escape(first)
        if last > first:
            ranges += f"-{re.escape(last)}"
    if not ranges:
        return "(?!)"
    return f"[^/{ranges}]" if negated else f"[{ranges}]"


class Globs:
    """Patterns relative to a folder. The last one that matches decides, so `!` takes files back out."""

    def __init__(self, patterns: Sequence[str], folder: str = "") -> None:
        self._globs = [Glob(pattern) for pattern in reversed(patterns)]
        self._base = f"{folder}/" if folder else ""

    def matches(self, path: str) -> bool:
        if not path.startswith(self._base):
            return False
        inner = path[len(self._base) :]
        for glob in self._globs:
            if glob.matches(inner):
                return not glob.negated
        return False

    def select(self, sorted_paths: Sequence[str]) -> Iterator[str]:
        """Yield the matching paths, looking only where a pattern's literal prefix allows."""
        searched: str | None = None
        for prefix in sorted(self._base + glob.prefix for glob in self._globs if not glob.negated):
            if searched is not None and prefix.startswith(searched):
                continue
            searched = prefix
            for position in range(bisect_left(sorted_paths, prefix), len(sorted_paths)):
                path = sorted_paths[position]
                if not path.startswith(prefix):
                    break
                if self.matches(path):
                    yield path


@cache
def globs(patterns: tuple[str, ...], folder: str = "") -> Globs:
    return Globs(patterns, folder)
