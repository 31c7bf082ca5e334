"""Readable IDs. They hold only letters, digits and hyphens, so none can leave its folder."""

import re
from collections.abc import Callable

from governance.util.words import slug

#: Windows cannot check out a file with one of these names.
_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_MAX_BYTES = 200
_ARTICLES = re.compile(r"(?<!\S)(?:an?|[Tt]he|^An?|THE) ")
_LOOSE_END = re.compile(r"(?:-(?:and|or|of|to|for|in|on|at|by|as|is|are|be|with|from|that|when|its|their|my|via))+$")


def free_id(text: str, fallback: str, taken: Callable[[str], bool]) -> str:
    """Return the text as a slug, with a number after it if that is taken."""
    stem = slug(text).encode()[:_MAX_BYTES].decode(errors="ignore").rstrip("-") or fallback
    id, number = stem, 1
    while taken(id) or _DEVICE.fullmatch(id):
        number += 1
        id = f"{stem}-{number}"
    return id


def short(text: str, limit: int = 48) -> str:
    """Return a slug without articles. If it is cut, it does not end on a word such as "with"."""
    whole = slug(_ARTICLES.sub(" ", text), 1000) or slug(text, 1000)
    return whole if len(whole) <= limit else _LOOSE_END.sub("", slug(whole, limit))
