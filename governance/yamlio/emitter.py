"""Writes data through ruamel.yaml's emitter. Use `emit`, which loads this module only when it writes."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.emitter import Emitter
from ruamel.yaml.tag import Tag

#: Words that some version of YAML takes for a boolean or a null.
_KEYWORDS = frozenset(("y", "n", "yes", "no", "on", "off", "true", "false", "null"))
_SYNTAX = re.compile(r": | #|[: ]$")
#: YAML 1.1 refuses more inside brackets than 1.2, which is the version that ruamel.yaml checks for.
_FLOW_SYNTAX = re.compile(r"[,\[\]{}:?]")
_UNLIMITED_WIDTH = 1 << 30
_STRING_TAG = Tag(suffix="tag:yaml.org,2002:str")
#: No tag is written, whatever the style.
_IMPLICIT = (True, True, True)


class _Emitter(Emitter):
    def write_double_quoted(self, text: Any, split: Any = True) -> None:
        """Escape invisible characters, which ruamel.yaml would write as they are, and keep the rest readable."""
        escaped = "".join(map(_escaped, text))
        self.write_indicator(f'"{escaped}"', need_whitespace=True)


def _escaped(character: str) -> str:
    if character in '"\\':
        return "\\" + character
    return character if character.isprintable() else character.encode("unicode_escape").decode()


def render(data: Any, *, flow: bool = False, allow_literal: bool = True) -> str:
    """Return a mapping or a list as a document. `flow` puts it in brackets, on one line."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Emitter = _Emitter
    yaml.width = _UNLIMITED_WIDTH
    if not flow:
        yaml.indent(mapping=2, sequence=4, offset=2)
    start = [events.StreamStartEvent(), events.DocumentStartEvent()]
    body = _events(data, flow=flow, allow_literal=allow_literal and not flow)
    end = [events.DocumentEndEvent(), events.StreamEndEvent()]
    stream = io.StringIO()
    yaml.emit([*start, *body, *end], stream)
    return stream.getvalue()


def _events(value: Any, *, flow: bool, allow_literal: bool) -> Iterator[events.Event]:
    if isinstance(value, Mapping):
        yield events.MappingStartEvent(anchor=None, tag=None, implicit=True, flow_style=flow)
        for key, child in value.items():
            yield from _events(key, flow=flow, allow_literal=False)
            yield from _events(child, flow=flow, allow_literal=allow_literal)
        yield events.MappingEndEvent()
    elif isinstance(value, list | tuple):
        yield events.SequenceStartEvent(anchor=None, tag=None, implicit=True, flow_style=flow)
        for child in value:
            yield from _events(child, flow=flow, allow_literal=allow_literal)
        yield events.SequenceEndEvent()
    elif isinstance(value, str):
        style = _style(value, flow=flow, allow_literal=allow_literal)
        yield events.ScalarEvent(anchor=None, tag=_STRING_TAG, implicit=_IMPLICIT, value=value, style=style)
    else:
        yield events.ScalarEvent(anchor=None, tag=None, implicit=_IMPLICIT, value=_number_or_boolean(value))


def _number_or_boolean(value: float) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").removesuffix(".")
    return str(value).lower()


def _style(text: str, *, flow: bool, allow_literal: bool) -> str | None:
    """Return the quote or `|` that a string needs, or None if every parser reads it as a string without."""
    if allow_literal and _suits_a_literal_block(text):
        return "|"
    if not text.isprintable():
        return '"'
    has_syntax = _SYNTAX.search(text) or (flow and _FLOW_SYNTAX.search(text))
    if text and text[0].isalpha() and not has_syntax and text.lower() not in _KEYWORDS:
        return None
    if '"' in text or "\\" in text:
        return "'"
    return '"'


def _suits_a_literal_block(text: str) -> bool:
    """Return whether a string can go below a `|`. Editors trim lines and files, so it must not depend on their ends."""
    if "\n" not in text or text[0].isspace() or text.endswith("\n\n"):
        return False
    return all(line.isprintable() and not line.endswith(" ") for line in text.split("\n"))
