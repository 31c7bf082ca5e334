"""Small helpers for the text of messages and names."""

import re

_MARKUP = str.maketrans("", "", "`\"'‘’“”")


def slug(text: str, limit: int = 60) -> str:
    """Lower-case words joined by hyphens, safe as an ID and as a file's name. It may be empty."""
    import unicodedata

    # Accents go. The voicing marks of kana, which are class 8, make other letters and so stay.
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.combining(c) in (0, 8))
    joined = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain).lower().replace("'", "")))
    return joined if len(joined) <= limit else joined[: limit + 1].rpartition("-")[0] or joined[:limit]


def one_line(text: str) -> str:
    return " ".join(text.split())


def clipped(text: str, width: int) -> str:
    """The text on one line, cut at a word if it is longer than `width`."""
    line = one_line(text)
    return line if len(line) <= width else f"{line[: width - 3].rsplit(' ', 1)[0]}..."


def words_of(text: str) -> str:
    """The text without its case, spacing and punctuation, for telling whether two texts are the same."""
    return " ".join(re.findall(r"\w+", text.casefold()))


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def truncate(text: object) -> str:
    """A user's text, short enough for a message."""
    line = one_line(str(text))
    return line if len(line) <= 60 else f"{line[:57]}..."


def normalised(text: str) -> str:
    """A text without case, spacing, quotes and a sentence's punctuation. `==` and `!=` stay apart."""
    plain = text.casefold().replace("`", "")
    if not plain.isascii() or "'" in plain or '"' in plain:
        plain = plain.translate(_MARKUP)
    return " ".join([word.rstrip(".,;:!。") or word for word in plain.split()])
