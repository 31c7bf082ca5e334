"""Data as tidy YAML that every parser, of version 1.1 or 1.2, reads back exactly."""

import re
from collections.abc import Mapping
from typing import Any

#: Words that some version of YAML takes for a boolean or a null.
_KEYWORDS = frozenset(("y", "n", "yes", "no", "on", "off", "true", "false", "null"))
_SYNTAX = re.compile(r": | #|[: ]$")
_FLOW_SYNTAX = re.compile(r"[,\[\]{}:?]")
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "\\": "\\\\"}


def dump(data: Mapping[str, Any]) -> str:
    """A document. Values are texts, booleans, numbers (to six places), lists and mappings."""
    return "".join(f"{pair(key, value, 0)}\n" for key, value in data.items())


def pair(key: str, value: Any, indent: int) -> str:
    """`key: value`, for a key that stands `indent` columns in. The first line is not indented."""
    return f"{inline(key)}:{after_colon(value, indent)}"


def item(value: Any, indent: int) -> str:
    """`- value`, for a dash that stands `indent` columns in. The first line is not indented."""
    if isinstance(value, Mapping) and value:
        return "- " + _below(indent + 2).join(pair(key, each, indent + 2) for key, each in value.items())
    return f"-{after_colon(value, indent)}"


def after_colon(value: Any, indent: int) -> str:
    below = _below(indent + 2)
    if isinstance(value, Mapping) and value:
        return "".join(below + pair(key, each, indent + 2) for key, each in value.items())
    if isinstance(value, list | tuple) and value:
        return "".join(below + item(each, indent + 2) for each in value)
    if isinstance(value, str) and _suits_a_block(value):
        lines = value.removesuffix("\n").split("\n")
        header = " |" if value.endswith("\n") else " |-"
        return header + "".join(below + line if line else "\n" for line in lines)
    return f" {inline(value)}"


def inline(value: Any, *, bracketed: bool = False) -> str:
    """A value on one line. `bracketed` says that it stands inside `[]` or `{}`."""
    if isinstance(value, Mapping):
        pairs = (f"{inline(k, bracketed=True)}: {inline(v, bracketed=True)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(inline(each, bracketed=True) for each in value) + "]"
    if isinstance(value, bool | int):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").removesuffix(".")
    text: str = value
    if not text.isprintable():
        return '"' + "".join(map(_escaped, text)) + '"'
    special = _SYNTAX.search(text) or (bracketed and _FLOW_SYNTAX.search(text))
    if text[:1].isalpha() and not special and text.lower() not in _KEYWORDS:
        return text
    return "'" + text.replace("'", "''") + "'" if '"' in text or "\\" in text else f'"{text}"'


def _below(indent: int) -> str:
    return "\n" + " " * indent


def _suits_a_block(text: str) -> bool:
    """Editors trim the ends of lines and of files, so a text that depends on those is quoted instead."""
    lines = text.removesuffix("\n").split("\n")
    tidy = all(line.isprintable() and not line.endswith(" ") for line in lines)
    return "\n" in text and tidy and bool(lines[0][:1].strip() and lines[-1])


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isprintable():
        return character
    return f"\\u{ord(character):04x}" if ord(character) < 0x10000 else f"\\U{ord(character):08x}"
