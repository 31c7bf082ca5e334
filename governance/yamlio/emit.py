"""Writes data as tidy YAML that every parser, of version 1.1 or 1.2, reads back exactly."""

import re
from collections.abc import Mapping
from typing import Any

#: A fragment is written as the value of this key, which is then removed.
_KEY = "key"


def dump(data: Mapping[str, Any]) -> str:
    """Return a document. Values are strings, booleans, numbers (to six places), lists and mappings."""
    if not data:
        return ""
    return _render(data) + "\n"


def item(value: Any, indent: int) -> str:
    """Return `- value`, for a dash that stands `indent` columns in. The first line is not indented."""
    nested = after_colon([value], indent=0)
    unnested = nested.replace("\n  ", "\n").removeprefix("\n")
    return _indent_later_lines(unnested, indent)


def after_colon(value: Any, indent: int) -> str:
    """Return what follows the colon of a key that stands `indent` columns in."""
    text = _render({_KEY: value}).removeprefix(f"{_KEY}:")
    return _indent_later_lines(text, indent)


def inline(value: Any, *, bracketed: bool = False) -> str:
    """Return a value on one line. `bracketed` says that it stands inside `[]` or `{}`."""
    if bracketed or isinstance(value, Mapping | list | tuple):
        return _render([value], flow=True).removeprefix("[").removesuffix("]")
    return _render({_KEY: value}, allow_literal=False).removeprefix(f"{_KEY}: ")


def _render(data: Any, *, flow: bool = False, allow_literal: bool = True) -> str:
    from governance.yamlio.emitter import render

    return render(data, flow=flow, allow_literal=allow_literal).removesuffix("\n")


def _indent_later_lines(text: str, indent: int) -> str:
    return re.sub(r"\n(?=.)", "\n" + " " * indent, text)
