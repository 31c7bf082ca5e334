"""Finds `@story` markers in files whose comments are not read, to explain a gap."""

import re
from collections.abc import Iterator

from governance.code.languages import language_of
from governance.code.markers import Comment, read_markers
from governance.code.sources import Sources
from governance.settings import STATE_FOLDER

_BINARY = re.compile(
    r".*\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|xz|jar|woff2?|[ot]tf|mp[34]|mov|wav|so|dll|exe|bin|pyc|mo|onnx|parquet)",
    re.IGNORECASE,
)
# The comment's syntax is unknown, so any punctuation that could open one will do.
_BEFORE_MARKER = re.compile(r"(?:^\s*(?i:rem)?|[#/*;%!'\"(-])\s*$")
_SECTION = "unread markers"


def unread_markers(sources: Sources) -> Iterator[tuple[str, int, str]]:
    """Yield the path, the line and the story's ID of each. Files are read once, and then known by their content."""
    snapshot = sources.snapshot
    digests = snapshot.digests(path for path in snapshot.sorted_paths if _is_unread(sources, path))
    known = sources.cache.get_all(_SECTION, digests.values())
    missing = [path for path, digest in digests.items() if digest not in known]
    learned = {}
    for path, content in zip(missing, snapshot.read_all(missing), strict=True):
        digest = digests[path]
        known[digest] = list(_stories_in(content))
        if snapshot.is_as_listed(path, digest, content):
            learned[digest] = known[digest]
    sources.cache.put_all(_SECTION, learned)
    for path, digest in digests.items():
        for line, id in known[digest]:
            yield path, line, id


def _is_unread(sources: Sources, path: str) -> bool:
    if language_of(path) or _BINARY.fullmatch(path) or path in sources.snapshot.symlinks:
        return False
    return f"/{STATE_FOLDER}/" not in f"/{path}" and not sources.roles.is_skipped(path)


def _stories_in(content: bytes) -> Iterator[tuple[int, str]]:
    if b"@story" not in content or b"\0" in content:
        return
    for number, line in enumerate(content.decode("utf-8-sig", errors="replace").split("\n"), 1):
        before, word, rest = line.partition("@story")
        if word and _BEFORE_MARKER.search(before):
            comment = Comment(word + rest, line=number, column=0, start=0, end=0)
            for marker, _ in read_markers([comment], ()):
                yield from ((number, id) for id in marker.ids)
