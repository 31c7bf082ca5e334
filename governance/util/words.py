"""Small helpers for the text of messages and names."""

import re
from collections.abc import Sequence

#: The combining marks of living scripts, for a regex's character class. `\w` leaves them out, though the vowels of
#: Hindi and Thai are among them.
MARKS = (
    "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670\u0900-\u0963\u0981-\u0df3\u0e31-\u0e3a\u0e47-\u0e4e"
    "\u0eb1-\u0ece\u0f71-\u0fbc\u102b-\u103e\u17b4-\u17d3\u3099\u309a"
)

_MARKUP = str.maketrans("", "", "`\"'‘’“”")
_ELLIPSIS = "..."
_MAX_QUOTED_LENGTH = 60


def composed(text: str) -> str:
    """Return a text in Unicode's composed form. macOS may store `ü` in a file's name as `u` and a mark."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFC", text)


def folded(name: str) -> str:
    """Return a name as it is compared: composed, and without case."""
    return name.lower() if name.isascii() else composed(name).casefold()


def without_accents(text: str) -> str:
    """Return a text without the accents of its Latin letters. In other scripts a mark makes another letter."""
    if text.isascii():
        return text
    import unicodedata

    decomposed = unicodedata.normalize("NFKD", text)
    return composed(re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", decomposed))


def slug(text: str, limit: int = 60) -> str:
    """Return lower-case words joined by hyphens, safe as an ID and as a file's name. It may be empty."""
    lowered = without_accents(text).lower().replace("'", "")
    joined = "-".join(re.findall(rf"[^\W_](?:[^\W_]|[{MARKS}])*", lowered))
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


def some_of(names: Sequence[str], shown: int = 5) -> str:
    """Return the first few names, and a count of the rest."""
    listed = ", ".join(names[:shown])
    return f"{listed} and {len(names) - shown:,} more" if len(names) > shown else listed
