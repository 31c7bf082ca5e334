"""Vue and Svelte files: script blocks inside markup."""

import re
from collections.abc import Iterator

_SCRIPT = re.compile(
    rb"<!--.*?-->|<script\b(?:[^>\"']|\"[^\"]*\"|'[^']*')*>(.*?)</script\s*>", re.DOTALL | re.IGNORECASE
)
_NOT_TEMPLATE = re.compile(rb"<!--.*?-->|<style\b.*?</style\s*>", re.DOTALL | re.IGNORECASE)
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*(?:\.\w+)*|(?<=\.\.\.)\w+")
_HYPHENATED = re.compile(r"[a-z]\w*(?:-\w+)+|(?<=<)[a-z]\w*")
_BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def split_component(source: bytes) -> tuple[bytes, bytes]:
    """Return the scripts and the markup, each with the other blanked out so that every offset still holds."""
    scripts, markup = bytearray(source.translate(_BLANK)), bytearray(source)
    for found in _SCRIPT.finditer(source):
        code = found.group(1)
        if code is not None:
            start, end = found.span(1)
            scripts[start:end] = code
            markup[start:end] = code.translate(_BLANK)
    return bytes(scripts), bytes(markup)


def names_in(markup: bytes) -> Iterator[str]:
    """Yield every name that the template could mean. `<user-card>` may be `UserCard`, and `v-focus` is `vFocus`."""
    text = _NOT_TEMPLATE.sub(b"", markup).decode(errors="replace")
    yield from _NAME.findall(text)
    for name in _HYPHENATED.findall(text):
        capitalised = "".join(part[:1].upper() + part[1:] for part in name.split("-"))
        yield from (capitalised, name[0] + capitalised[1:])
