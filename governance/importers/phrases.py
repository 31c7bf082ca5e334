"""Patterns for words in any language. They ignore case, accents and the width of characters."""

import re
import unicodedata

#: Chinese and Japanese put no spaces between words, and Korean joins endings to them.
UNSPACED = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W_{UNSPACED}]"
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"


def unaccented(text: str) -> str:
    """Return a text without accents, and with full-width letters and punctuation in their usual form."""
    if text.isascii():
        return text
    # The voicing marks of kana, which are class 8, make other letters and so stay.
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if unicodedata.combining(letter) in (0, 8))
    return unicodedata.normalize("NFC", "".join(letters)).replace("\u2019", "'")


def any_of(*patterns: str) -> str:
    """Return the source of a pattern that matches whole words in an `unaccented` text."""
    return f"{_EDGE}(?:{unaccented('|'.join(patterns))}){_EDGE}"


class Phrases:
    """The ways to say one thing. Each argument is a regular expression, by custom one for each language."""

    def __init__(self, *patterns: str) -> None:
        self.source = any_of(*patterns)
        self._pattern = re.compile(self.source, re.IGNORECASE)

    def occur_in(self, text: str) -> bool:
        return bool(self._pattern.search(unaccented(text)))

    def open(self, text: str) -> bool:
        """Return whether the text starts with one of the phrases."""
        return bool(self._pattern.match(unaccented(text)))

    def spell(self, text: str) -> bool:
        """Return whether one of the phrases is all that the text says, punctuation aside."""
        return bool(self._pattern.fullmatch(" ".join(re.findall(r"[^\W_]+", unaccented(text)))))
