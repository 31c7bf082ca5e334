"""Paths as git spells them: from the root, with slashes. The root is the empty string."""

import posixpath
from collections.abc import Iterator, Sequence


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def ancestors(folder: str) -> Iterator[str]:
    """Yield the folder and those above it, ending with the root."""
    while folder:
        yield folder
        folder = folder_of(folder)
    yield ""


def join(*parts: str) -> str:
    """Join and normalise."""
    path = "/".join(filter(None, parts))
    if "./" in path or path.endswith((".", "/")):
        path = posixpath.normpath(path)
    return "" if path == "." else path


def nearest(path: str, candidates: Sequence[str]) -> list[str]:
    """Return the candidates that share the most folders with `path`: all of them, if several tie."""
    if len(candidates) < 2:
        return list(candidates)
    for folder in ancestors(folder_of(path)):
        if not folder:
            break
        inside = [item for item in candidates if f"{item}/".startswith(f"{folder}/")]
        if inside:
            return inside
    return list(candidates)
