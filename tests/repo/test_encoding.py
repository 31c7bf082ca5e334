"""Text reads the same however it was saved, and is written back byte for byte."""

import codecs
import random
import subprocess
import sys

import pytest

from governance.util.encoding import NotText, Text, decode

PIECES = [
    *("a", "want: é", "café", "“quoted” – €5", "Größe", "½ ±", "{}[];;", "x = 1\n", "\r\n", "語", "😀", "Привет"),
    *("\x81", "\x85", "\xa0", "\ufeff", "\0", "ÿþ", "# coding: latin-1\n", "+/v8", "plain words " * 60),
]
MARKS = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}


def reference_reading(content):
    """The rules that stored files depend on, without the library. None for binary content."""
    for encoding, mark in MARKS.items():
        if content.startswith(mark):
            try:
                return Text(content.removeprefix(mark).decode(encoding), encoding, mark)
            except UnicodeDecodeError:
                content = content.removeprefix(codecs.BOM_UTF8)
                break
    sample = content[:8000]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if not even + odd:
        encodings = ["utf-8", "cp1252", "latin-1"]
    elif max(even, odd) > len(sample) * 0.3 and min(even, odd) < len(sample) * 0.01:
        encodings = ["utf-16-be" if even > odd else "utf-16-le"]
    elif even + odd < len(sample) * 0.002:
        encodings = ["utf-8"]
    else:
        encodings = []
    for encoding in encodings:
        try:
            return Text(content.decode(encoding), encoding)
        except UnicodeDecodeError:
            continue
    return None


def reading(content):
    try:
        return decode(content)
    except NotText:
        return None


def variants(chance):
    text = "".join(chance.choices(PIECES, k=chance.choice([0, 1, 2, 3, 8, 60])))
    for encoding in (*MARKS, "cp1252", "latin-1"):
        body = text.encode(encoding, errors="ignore")
        marked = MARKS.get(encoding, codecs.BOM_UTF8) + body
        yield from (body, marked, marked[:-1])
    yield chance.randbytes(chance.choice([1, 2, 5, 40, 3000]))


def test_every_variant_reads_as_the_reference_does_and_is_written_back():
    chance = random.Random(1)
    for _ in range(150):
        for content in variants(chance):
            text = reading(content)
            assert text == reference_reading(content), content
            if text is None:
                continue
            # A UTF-8 mark before content that is not UTF-8 is dropped.
            expected = content if text.byte_order_mark else content.removeprefix(codecs.BOM_UTF8)
            assert text.encode(text.raw) == expected


@pytest.mark.parametrize(("encoding", "loaded"), [("utf-8", False), ("utf-8-sig", False), ("cp1252", True)])
def test_utf_8_does_not_load_the_library(encoding, loaded):
    program = (
        "import sys; from governance.util.encoding import decode;"
        f"decode({'é'.encode(encoding)!r}); print('charset_normalizer' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == str(loaded)
