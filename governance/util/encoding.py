"""Reads text however it was saved, and writes it back the same way."""

import codecs
import math
import re
from typing import NamedTuple

#: The encoding that each mark stands for. UTF-32's come first, since one of them starts with one of UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
#: What charset-normalizer may choose. Given Latin-1 too, it sometimes reads Windows-1252's quotes as controls.
_DETECTED_ENCODINGS = ["utf_16", "utf_32", "cp1252"]
_SAMPLE_BYTES = 8000
MAX_TABLE_BYTES = 64 << 20


class NotText(ValueError):
    """The content is binary."""


class Text(NamedTuple):
    #: The characters as saved, line endings included, without the byte-order mark.
    raw: str
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""

    @property
    def clean(self) -> str:
        """The text with every line ending as a line feed."""
        if "\r" not in self.raw:
            return self.raw
        return self.raw.replace("\r\n", "\n").replace("\r", "\n")

    @property
    def newline(self) -> str:
        first = re.search(r"\r\n?|\n", self.raw)
        return first.group() if first else "\n"

    def lines(self) -> list[str]:
        """Return the lines with their own endings. Unlike `splitlines`, this counts lines as editors do."""
        return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", self.raw)

    def encode(self, raw: str) -> bytes:
        """Return new content for the same file. It becomes UTF-8 only if its encoding cannot hold the text."""
        try:
            return self.byte_order_mark + raw.encode(self.encoding)
        except UnicodeEncodeError:
            return raw.encode(errors="replace")


def decode(content: bytes) -> Text:
    """Read UTF-8, UTF-16 or UTF-32, or failing those a Western single-byte encoding. Raises NotText."""
    mark = _byte_order_mark(content)
    if not mark and b"\0" in content[:_SAMPLE_BYTES]:
        return _decode_with_zero_bytes(content)
    try:
        return Text(content.decode().removeprefix("\ufeff"), "utf-8", mark)
    except UnicodeDecodeError:
        return _decode_detected(content, mark)


def _byte_order_mark(content: bytes) -> bytes:
    for mark in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return mark
    return b""


def _decode_detected(content: bytes, mark: bytes) -> Text:
    # This import takes 30 ms, which UTF-8 must not pay.
    from charset_normalizer import from_bytes

    # With no threshold, text is not refused for looking odd, as short files and source code do.
    match = from_bytes(content, cp_isolation=_DETECTED_ENCODINGS, threshold=math.inf, preemptive_behaviour=False).best()
    if match is not None and match.bom:
        return Text(str(match), _BYTE_ORDER_MARKS[mark], mark)
    # Any mark is wrong, since the content does not decode as it says.
    content = content.removeprefix(codecs.BOM_UTF8)
    if b"\0" in content[:_SAMPLE_BYTES]:
        return _decode_with_zero_bytes(content)
    encoding = "latin-1" if match is None else match.encoding
    return Text(content.decode(encoding), encoding)


def _decode_with_zero_bytes(content: bytes) -> Text:
    """Read UTF-16 that has no mark, or UTF-8 with a stray zero byte. Anything else is binary.

    charset-normalizer cannot decide this: it often takes short UTF-16 for another encoding or byte order.
    """
    sample = content[:_SAMPLE_BYTES]
    even_zeros = sample[0::2].count(0)
    odd_zeros = sample[1::2].count(0)
    fewer, more = sorted((even_zeros, odd_zeros))
    if more > len(sample) * 0.3 and fewer < len(sample) * 0.01:
        encoding = "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    elif even_zeros + odd_zeros < len(sample) * 0.002:
        encoding = "utf-8"
    else:
        raise NotText("it is binary")
    try:
        return Text(content.decode(encoding), encoding)
    except UnicodeDecodeError:
        raise NotText("it is binary") from None
