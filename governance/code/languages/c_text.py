"""C and C++ as text: what the preprocessor would hide from the grammar, and where braces really close.

Every rewriting keeps each byte's position and line.
"""

import re

_LITERAL = re.compile(
    rb"//(?:\\\n|[^\n])*+|/\*.*?\*/|R\"(\w*)\(.*?\)\1\"|\"(?:\\.|[^\"\\\n])*+\"|'(?:\\.[^'\n]{0,8}|[^'\\\n]{1,4})'",
    re.DOTALL,
)
_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(\w*)(?:[ \t]+\w+)?((?:\\\n|[^\n])*+)", re.MULTILINE)
_MACRO = rb"\b_*[A-Z][A-Z0-9_]{2,}+\b"
_ARGUMENTS = rb"(?:[ \t]*\((?:[^(){};]|\([^(){};]*+\))*+\))?+"
_DECORATIONS = [
    re.compile(pattern % {b"macro": _MACRO, b"call": _MACRO + _ARGUMENTS}, re.MULTILINE)
    for pattern in (
        rb"\b(?:class|struct)\s+(%(call)s)\s+(?!final\b)\w+\s*(?:final\s*)?[:{]",  # class EXPORT Page {
        rb"(?:\)|\bconst|\bnoexcept|\boverride)((?:\s+%(call)s)++)\s*[{;]",  # void f() LOCKED(m) {
        rb"^(%(call)s)[ \t]*$(?!\s*[{,=:])",  # BEGIN_NAMESPACE
        rb"^[ \t]*(?:(?:static|inline|extern)\s+)*(%(call)s)[ \t]+\w[\w:]*+[\s*&]+[\w~]",  # API int f()
    )
]
_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def code_of(source: bytes) -> bytes:
    """Return the source without comments, strings and characters."""
    return _LITERAL.sub(_erased, source)


def _erased(literal: re.Match[bytes]) -> bytes:
    return b"\\\n".join(part.translate(_SPACES) for part in literal.group().split(b"\\\n"))


def readable(source: bytes) -> bytes:
    """Return the source without conditions, the bodies of macros, and macros that decorate a declaration."""
    code, text = code_of(source), bytearray(source)
    for start, end in _dropped_branches(code):
        text[start:end] = source[start:end].translate(_SPACES)
    for found in _DIRECTIVE.finditer(code):
        start, end = found.start(), found.start() + len(found.group().rstrip())
        if found[1] == b"define" and text[start:end].strip():
            start = found.start(2)
            lines = code[start:end].split(b"\n")
            filler = b"\n".join([*(b"\\".rjust(len(line), b"0") for line in lines[:-1]), b"0" * len(lines[-1])])
            text[start:end] = b" " + filler[1:] if filler[:1] == b"0" else filler
        elif found[1] != b"include":
            text[start:end] = source[start:end].translate(_SPACES)
    code = _DIRECTIVE.sub(lambda found: found.group().translate(_SPACES), code)
    for pattern in _DECORATIONS:
        for start, end in (found.span(1) for found in pattern.finditer(code)):
            if b"@" not in source[start:end]:  # A comment in it may hold a marker.
                text[start:end] = source[start:end].translate(_SPACES)
    return bytes(text)


def _dropped_branches(code: bytes) -> list[tuple[int, int]]:
    """Return the spans of the branches to blank out.

    Where each branch of a condition opens or closes the same block, only the first can stay.
    """
    dropped: list[tuple[int, int]] = []
    conditions: list[list[int]] = []
    for found in _DIRECTIVE.finditer(code):
        if found[1].startswith(b"if"):
            conditions.append([found.start()])
        elif conditions and found[1].startswith(b"el"):
            conditions[-1].append(found.start())
        elif conditions and found[1] == b"endif":
            start, *others = conditions.pop()
            if others and code.count(b"{", start, others[0]) != code.count(b"}", start, others[0]):
                dropped.append((others[0], found.start()))
    return dropped


def blocks(text: bytes) -> dict[int, int] | None:
    """Return where each block of a readable text ends, by where it starts. None if the braces do not pair up."""
    ends: dict[int, int] = {}
    opened: list[int] = []
    for brace in re.finditer(rb"[{}]", code_of(text)):
        if brace.group() == b"{":
            opened.append(brace.start())
        elif opened:
            ends[opened.pop()] = brace.end()
        else:
            return None
    return None if opened else ends
