"""Source code in the one form that is parsed: UTF-8 with line feeds."""

from governance.repo.snapshot import Unreadable
from governance.util.encoding import NotText, decode

MAX_SOURCE_BYTES = 4 << 20
_MINIFIED_BYTES = 4000
_MINIFIED_LINE_BYTES = 500


class Unparsable(ValueError):
    """The message says why the content is not source code."""


# @story any-file
def source_of(content: bytes) -> bytes:
    if isinstance(content, Unreadable):
        raise Unparsable(content.cause)
    if len(content) > MAX_SOURCE_BYTES:
        raise Unparsable(f"it is larger than {MAX_SOURCE_BYTES >> 20} MB")
    if content.isascii() and b"\r" not in content and b"\0" not in content:
        source = content
    else:
        try:
            source = decode(content).clean.replace("\0", " ").encode()
        except NotText as error:
            raise Unparsable(str(error)) from None
    # One long string, such as an inline image, does not make a file minified: the long lines must be code.
    long_lines = len(source) > max(_MINIFIED_BYTES, _MINIFIED_LINE_BYTES * (source.count(b"\n") + 1))
    if long_lines and source.count(b";") + source.count(b"{") > len(source) / 200:
        raise Unparsable("it looks minified")
    return source


def source_or_nothing(content: bytes) -> bytes:
    try:
        return source_of(content)
    except Unparsable:
        return b""
