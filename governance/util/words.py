"""Small helpers for the text of messages and names."""

import re

_MARKUP = str.maketrans("", "", "`\"'‘’“”")
_ELLIPSIS = "..."
_MAX_QUOTED_LENGTH = 60


def slug(text: str, limit: int = 60) -> str:
    """Return lower-case words joined by hyphens, safe as an ID and as a file's name. It may be empty."""
    import unicodedata

    # Accents go. The voicing marks of kana, which are class 8, make other letters and so stay.
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.combining(c) in (0, 8))
    lowered = unicodedata.normalize("NFC", plain).lower().replace("'", "")
    joined = "-".join(re.findall(r"[^\W_]+", lowered))
    if len(joined) <= limit:
        return joined
    whole_words = joined[: limit + 1].rpartition("-")[0]
    return whole_words or joined[:limit]


def one_line(text: str) -> str:
    return " ".join(text.split())


def clipped(text: str, width: int) -> str:
    """Return the text on one line, cut at a word if it is longer than `width`."""
    line = one_line(text)
    if len(line) <= width:
        return line
    whole_words = line[: width - len(_ELLIPSIS)].rsplit(" ", 1)[0]
    return whole_words + _ELLIPSIS


def words_of(text: str) -> str:
    """Return the text without its case, spacing and punctuation, for telling whether two texts are the same."""
    return " ".join(re.findall(r"\w+", text.casefold()))


def plural(count: int, one: str, many: str = "") -> str:
    if count == 1:
        return f"{count:,} {one}"
    noun = many or f"{one}s"
    return f"{count:,} {noun}"


def truncate(text: object) -> str:
    """Return a user's text, short enough for a message."""
    line = one_line(str(text))
    if len(line) <= _MAX_QUOTED_LENGTH:
        return line
    return line[: _MAX_QUOTED_LENGTH - len(_ELLIPSIS)] + _ELLIPSIS


def normalised(text: str) -> str:
    """Return a text without case, spacing, quotes and a sentence's punctuation. `==` and `!=` stay apart."""
    plain = text.casefold().replace("`", "")
    if not plain.isascii() or "'" in plain or '"' in plain:
        plain = plain.translate(_MARKUP)
    return " ".join([word.rstrip(".,;:!。") or word for word in plain.split()])
