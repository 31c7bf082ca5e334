"""Reads text however it was saved, and writes it back the same way."""

import codecs
import re
from typing import NamedTuple

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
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
        return self.raw.replace("\r\n", "\n").replace("\r", "\n") if "\r" in self.raw else self.raw

    @property
    def newline(self) -> str:
        first = re.search(r"\r\n?|\n", self.raw)
        return first.group() if first else "\n"

    def lines(self) -> list[str]:
        """The lines with their own endings. Unlike `splitlines`, this counts lines as editors do."""
        return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", self.raw)

    def encode(self, raw: str) -> bytes:
        """New content for the same file. It becomes UTF-8 only if its encoding cannot hold the text."""
        try:
            return self.byte_order_mark + raw.encode(self.encoding)
        except UnicodeEncodeError:
            return raw.encode(errors="replace")


def decode(content: bytes) -> Text:
    """Read UTF-8, UTF-16 or UTF-32, or failing those a Western single-byte encoding."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            try:
                return Text(content[len(mark) :].decode(encoding), encoding, mark)
            except UnicodeDecodeError:
                content = content.removeprefix(codecs.BOM_UTF8)
                break
    sample = content[:_SAMPLE_BYTES]
    if b"\0" in sample:
        return _with_zero_bytes(content, sample)
    for encoding in ("utf-8", "cp1252"):
        try:
            return Text(content.decode(encoding), encoding)
        except UnicodeDecodeError:
            continue
    return Text(content.decode("latin-1"), "latin-1")


def _with_zero_bytes(content: bytes, sample: bytes) -> Text:
    """Unmarked UTF-16 has zeros in every other byte, and source code may hold a stray one."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    try:
        if max(even, odd) > len(sample) * 0.3 and min(even, odd) < len(sample) * 0.01:
            encoding = "utf-16-be" if even > odd else "utf-16-le"
            return Text(content.decode(encoding), encoding)
        if even + odd < len(sample) * 0.002:
            return Text(content.decode())
    except UnicodeDecodeError:
        pass
    raise NotText("it is binary")
