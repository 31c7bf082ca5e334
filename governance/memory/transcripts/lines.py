"""Reads the lines of a JSONL file of any size and encoding."""

import codecs
import io
import re
from collections.abc import Iterator

from governance.util.encoding import NotText, decode

#: Stands for the middle of a very long string.
CUT = "[... truncated ...]"
LONGEST_LINE = 1_000_000
_KEPT_OF_A_STRING = 16_000
_STRING_BODY = re.compile(r'[^"\\]*+(?:\\.[^"\\]*+)*+', re.DOTALL)
_WHOLE_CHARACTERS = re.compile(r"(?:[^\\]++|\\u.{4}|\\[^u])*+")


def _decode_as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("gov-western", _decode_as_cp1252)


def lines(file: io.BufferedReader) -> Iterator[str | None]:
    """Yield each line. A huge one loses the middle of its strings, and is None if that is not enough."""
    encoding = _encoding(file.peek(4000)[:4000])
    with io.TextIOWrapper(file, encoding, "gov-western" if encoding == "utf-8" else "replace") as text:
        while line := text.readline(LONGEST_LINE):
            whole = len(line) < LONGEST_LINE or line[-1] == "\n"
            yield line.lstrip("\ufeff") if whole else _shrunk(_pieces(line.lstrip("\ufeff"), text))


def _encoding(sample: bytes) -> str:
    # The sample may end within a character.
    for end in (len(sample), len(sample) - 1, len(sample) - 2):
        try:
            encoding = decode(sample[:end]).encoding
        except NotText:
            continue
        return encoding if encoding.startswith("utf") else "utf-8"
    raise NotText("it is binary")


def _pieces(piece: str, text: io.TextIOWrapper) -> Iterator[str]:
    while piece:
        yield piece
        piece = "" if piece[-1] == "\n" else text.readline(LONGEST_LINE)


def _shrunk(pieces: Iterator[str]) -> str | None:
    """Join the pieces of a huge line, shortening its JSON strings. Return None if it is still too long."""
    kept = io.StringIO()
    string: str | None = None
    carried = ""
    for piece in pieces:
        piece, carried, at = carried + piece, "", 0
        while at < len(piece) and kept.tell() < LONGEST_LINE:
            if string is None:
                end = piece.find('"', at) + 1
                kept.write(piece[at : end or None])
                string, at = ("", end) if end else (None, len(piece))
                continue
            body = _STRING_BODY.match(piece, at)
            assert body
            string, at = _without_middle(string + body[0]), body.end() + 1
            if piece[at - 1 : at] == '"':
                kept.write(string + '"')
                string = None
            else:
                carried = piece[at - 1 :]
    return kept.getvalue() if kept.tell() < LONGEST_LINE else None


def _without_middle(string: str) -> str:
    """Return the start and the end of a string that is still in JSON's escapes, cut at lines where it has them."""
    if len(string) <= 3 * _KEPT_OF_A_STRING:
        return string
    head = _WHOLE_CHARACTERS.match(string, 0, _KEPT_OF_A_STRING)
    assert head
    tail = string[-_KEPT_OF_A_STRING:].partition("\\n")[2]
    return f"{head[0]}{CUT}\\n{tail}"
