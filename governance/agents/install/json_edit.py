"""Adds to JSON and takes away from it in the source, so that a removal undoes an addition to the byte."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from governance.errors import Refused

Pointer = Sequence[str | int]

_STRING = r'"(?:[^"\\]|\\.)*"'
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(?P<comment>//[^\r\n]*|/\*.*?\*/)", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|[{{}}\[\]]|[^\s,:{{}}\[\]]+")
_BLANK = " \t\r\n"


class _Span(NamedTuple):
    #: Where its key starts, if it has one.
    start: int
    end: int
    children: dict[str | int, "_Span"]


class JsonEditor:
    def __init__(self, path: str, source: str, newline: str = "\n", *, comments: bool = False) -> None:
        self._path = path
        self._newline = newline
        self._allows_comments = comments
        self._load(source)
        indented = re.search(r'[\r\n]([ \t]+)"', self._bare)
        self._unit = indented[1] if indented else "  "
        self._one_line = bool(self.data) and not re.search(r"[\r\n]", self._bare.strip())

    def get(self, pointer: Pointer) -> Any:
        data = self.data
        for step in pointer:
            data = data[step]
        return data

    def add(self, pointer: Pointer, value: Any, key: str | None = None) -> str | None:
        """Put a value last in a list or an object. If that was empty, return the blank space that it held."""
        source = self.source
        container = self._span(pointer)
        last = max(container.children.values(), key=lambda child: child.start, default=None)
        closing_bracket = container.end - 1
        content_end = len(source[:closing_bracket].rstrip(_BLANK))
        outer_indent = self._indent(container.start)
        indent = outer_indent + self._unit
        if last and self._starts_line(last.start):
            indent = self._indent(last.start)

        text = json.dumps(value, indent=None if self._one_line else self._unit)
        if key is not None:
            text = f"{json.dumps(key)}: {text}"
        gap = self._gap(indent)
        text = gap + text.replace("\n", gap)
        if last:
            comments = source[last.end : content_end]
            self._load(source[: last.end] + "," + comments + text + source[content_end:])
            return None
        self._load(source[:content_end] + text + self._gap(outer_indent) + source[closing_bracket:])
        return source[content_end:closing_bracket]

    def remove(self, pointer: Pointer, blank: str | None = None) -> None:
        """Take a value out, with its comma.

        `blank` is what `add` returned. It is put back if this leaves the list or the object empty.
        """
        source = self.source
        container = self._span(pointer[:-1])
        removed = container.children[pointer[-1]]
        closing_bracket = container.end - 1
        start = len(source[: removed.start].rstrip(_BLANK))
        end = removed.end
        json_before = self._bare[:start].rstrip()
        json_after = self._bare[end:].lstrip()
        head = source[:start]
        tail = source[end:]
        if json_after.startswith(","):
            comma = len(self._bare) - len(json_after)
            tail = source[end:comma] + source[comma + 1 :]
        elif json_before.endswith(","):
            comma = len(json_before) - 1
            head = source[:comma] + source[comma + 1 : start]
        elif blank is not None and not source[end:closing_bracket].strip():
            tail = blank + source[closing_bracket:]
        # What followed on the same line must not end up inside a comment.
        ends_in_line_comment = len(json_before) < start and not head.endswith("*/")
        if ends_in_line_comment and not re.match(r"[ \t]*[\r\n]", tail):
            head += self._newline
        self._load(head + tail)

    def _load(self, source: str) -> None:
        self.source = source
        #: The source with spaces in place of its comments, so that offsets are the same in both.
        self._bare = source
        if self._allows_comments:
            self._bare = _STRING_OR_COMMENT.sub(_blank_out_comment, source)
        help = "fix it and try again; nothing was changed"
        try:
            self.data = json.loads(self._bare, object_pairs_hook=_reject_repeated_keys)
        except json.JSONDecodeError as error:
            cause = "this agent allows no comments" if source[error.pos :].startswith(("//", "/*")) else error.msg
            raise Refused(f"{self._path}:{error.lineno}:{error.colno}: not valid JSON: {cause}", help) from None
        except RecursionError:
            raise Refused(f"{self._path} is nested too deeply", help) from None
        except ValueError as error:
            raise Refused(f"{self._path}: {error}", help) from None
        if not isinstance(self.data, dict):
            raise Refused(f"{self._path} holds no JSON object", help)

    def _span(self, pointer: Pointer) -> _Span:
        tokens = _TOKEN.finditer(self._bare)
        first = next(tokens)
        span = _read_span(first, tokens, start=first.start())
        for step in pointer:
            span = span.children[step]
        return span

    def _gap(self, indent: str) -> str:
        return " " if self._one_line else self._newline + indent

    def _line_before(self, index: int) -> str:
        last_break = max(self.source.rfind("\r", 0, index), self.source.rfind("\n", 0, index))
        return self.source[last_break + 1 : index]

    def _starts_line(self, index: int) -> bool:
        return not self._line_before(index).strip()

    def _indent(self, index: int) -> str:
        line = self._line_before(index)
        return line.removesuffix(line.lstrip(" \t"))


def _read_span(first: re.Match[str], tokens: Iterator[re.Match[str]], *, start: int) -> _Span:
    """Return the span of the value whose first token is `first`, and consume the rest of its tokens."""
    children: dict[str | int, _Span] = {}
    if first.group() not in ("{", "["):
        return _Span(start, first.end(), children)
    token = next(tokens)
    while token.group() not in ("}", "]"):
        if first.group() == "{":
            key = json.loads(token.group())
            children[key] = _read_span(next(tokens), tokens, start=token.start())
        else:
            index = len(children)
            children[index] = _read_span(token, tokens, start=token.start())
        token = next(tokens)
    return _Span(start, token.end(), children)


def _blank_out_comment(match: re.Match[str]) -> str:
    if match["comment"]:
        return re.sub(r"[^\r\n]", " ", match["comment"])
    return match.group()


def _reject_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        # A repeated key is a common way to write comments, and harmless unless gov has to edit below it.
        if key in data and isinstance(value, dict | list):
            raise ValueError(f"the key `{key}` is there twice, and only the last one counts")
        data[key] = value
    return data
