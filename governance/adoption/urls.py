"""Finds the routes and pages that a URL in a test's code asks for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from governance.adoption.handlers import Handler
from governance.code.surfaces.model import PAGE, ROUTE

#: Stands for a segment that is a route's parameter, or that a test computes.
_ANY = "*"
_STRING = re.compile(r"""(["'`])((?:[$#]?\{[^{}\n]*\}|(?!\1)[^\n\\])*)\1""")
_COMPUTED = re.compile(r"[$#]?\{[^{}]*\}|%[sdv]|\$[\w>-]+")
_JOINED = re.compile(r"""(["'`])\s*[+.]\s+[^"'`\n,]*?\s[+.]\s*\1|(["'`])\+[^"'`\n,+]*\+\2""")
_CONTINUED = re.compile(r"\s*(?:\+|\. )")
_AFTER_A_BASE = re.compile(r"[\w)] ?(?:\+| \.)$|(?:\.|->)\w*[uU]rl\($")
_HOST = re.compile(r"^https?://(?:localhost|127\.0\.0\.1|testserver|\*)[^/]*")
_URL = re.compile(r"\*?/[\w~*./@:%,=-]*|[\w*-]+(?:/[\w~*.-]*)+")
_PARAMETER = re.compile(r"[{<\[:*$(]|^_")
_OPTIONAL = re.compile(r"\((?!\?P)[^()]*\)")
_METHOD = re.compile(r"(?i)(?<![a-z])(get|post|put|patch|delete)(?:_?json|async|asjsonasync)?\b")
_METHOD_OPTION = re.compile(r"""(?i)\bmethod["']?\s*[:=]\s*["'](\w+)""")
_PAGE_VISIT = re.compile(r"\b(?:goto|visit|navigate|navigateTo)\b")
#: Stands for the method where a browser opens a URL.
_VISIT = "VISIT"
_REACH = 200
_FAR = 100
_CHECK = re.compile(
    r"(?i)redirect|location|waitForURL|toHaveURL|\bimport\b|\bfrom$|\brequire\(|mock\(|assert(?:Not)?Contains"
)


class Request(NamedTuple):
    #: In upper case, or empty where the code does not show it.
    method: str
    url: str


def method_before(line: str) -> str:
    """Return the HTTP method that the start of a line names last."""
    methods = _METHOD.findall(line)
    if methods:
        return str(methods[-1]).upper()
    return _VISIT if _PAGE_VISIT.search(line) else ""


def is_only_checked(line: str) -> bool:
    """Return whether what follows the start of a line is compared or imported, and not requested."""
    return bool(_CHECK.search(line))


def requests_in(code: str) -> Iterator[Request]:
    """Yield each string that looks like the path of a URL, with `*` for what is computed."""
    code = _JOINED.sub("{}", code)
    for string in _STRING.finditer(code):
        url = _HOST.sub("", _COMPUTED.sub(_ANY, string[2])).partition("?")[0]
        before = text_before(code, string.start())
        if not _URL.fullmatch(url) or is_only_checked(before):
            continue
        if url.endswith("/") and _CONTINUED.match(code, string.end()):
            url += _ANY
        if url.startswith("/") and _AFTER_A_BASE.search(before):
            url = _ANY + url
        yield Request(method_before(before) or _method_option(code, string.start(), string.end()), url)


def with_bases(code: str, bases: Mapping[str, str]) -> str:
    """Return code in which each named URL is written out wherever a string continues it."""
    for name, url in bases.items():
        if name in code:
            named = rf"(?:[\w$]+(?:->|\.|::))?\$?\b{name}\b"
            code = re.sub(rf"[$#]?\{{{named}\}}", url, code)
            code = re.sub(rf"""{named} ?[.+] ?f?(["'`])""", rf"\g<1>{url}", code)
    return code


def _method_option(code: str, start: int, end: int) -> str:
    """Return the `method` among the options of the call that holds a string, as in `fetch(url, {method: "PUT"})`."""
    _, _, before = code[max(0, start - _REACH) : start].rpartition("(")
    after, _, _ = code[end : end + _REACH].partition(")")
    option = _METHOD_OPTION.search(f"{before} {after}")
    return option[1].upper() if option else ""


def text_before(code: str, position: int) -> str:
    """Return the start of the line at a position. If that is blank, the line before comes with it."""
    head = code[max(0, position - _REACH) : position]
    return head.rstrip().rpartition("\n")[2]


class _Route(NamedTuple):
    method: str
    segments: tuple[str, ...]
    handler: Handler


class Routes:
    def __init__(self, handlers: Sequence[Handler]) -> None:
        self._by_literal: dict[str, list[_Route]] = defaultdict(list)
        for handler in handlers:
            if handler.kind not in (ROUTE, PAGE):
                continue
            for name in handler.names:
                route = _route(name, handler)
                for literal in set(route.segments) - {_ANY}:
                    self._by_literal[literal].append(route)

    def serving(self, request: Request) -> list[Handler]:
        """Return the handlers whose route fits a request best. A test may leave a prefix to its client."""
        segments = tuple(_ANY if _ANY in segment else segment for segment in _segments(request.url))
        is_relative = not request.url.startswith("/")
        if request.url.startswith(f"{_ANY}/"):
            segments = segments[1:]
        fits: dict[Handler, tuple[int, ...]] = {}
        for segment in segments:
            for route in self._by_literal.get(segment, ()):
                fit = _fit(route, request.method, segments, is_relative)
                if fit:
                    fits[route.handler] = max(fit, fits.get(route.handler, fit))
        best = max(fits.values(), default=None)
        return [handler for handler, fit in fits.items() if fit == best]


def _route(name: str, handler: Handler) -> _Route:
    method, _, path = name.partition(" ") if not name.startswith("/") else ("", "", name)
    while _OPTIONAL.search(path):
        path = _OPTIONAL.sub("", path)
    segments = tuple(_ANY if _PARAMETER.search(segment) else segment for segment in _segments(path))
    return _Route(_VISIT if handler.kind == PAGE else method, segments, handler)


def _segments(path: str) -> list[str]:
    """Return a path's segments, without the format at its end."""
    return [segment for segment in re.sub(r"\.(?:json|xml|rss|atom|csv)$", "", path).split("/") if segment]


def _fit(route: _Route, method: str, segments: tuple[str, ...], is_relative: bool) -> tuple[int, ...] | None:
    """Return how well a route fits a request, as a key to compare, or None if it does not."""
    skipped = len(route.segments) - len(segments)
    if skipped < 0 or not _accepts(route, method):
        return None
    if _ANY in route.segments[:skipped] and not is_relative:
        return None
    pairs = list(zip(route.segments[skipped:], segments, strict=True))
    if any(wanted not in (_ANY, given) for wanted, given in pairs):
        return None
    literals = sum(wanted != _ANY for wanted, _ in pairs)
    # With neither a method nor the whole path, one word is too little: it may be any string with a slash.
    needed = 2 if skipped and not method else 1
    if literals < needed:
        return None
    # What follows an object's own URL may belong to any kind of object, however long its path is.
    return literals, -_FAR if _ANY in route.segments[:skipped] else -skipped


def accepts(handler: Handler, method: str) -> bool:
    """Return whether any of a handler's routes answers to a method."""
    return any(_accepts(_route(name, handler), method) for name in handler.names)


def _accepts(route: _Route, method: str) -> bool:
    if route.method == _VISIT:
        return method == _VISIT
    if method == _VISIT:
        return route.method in ("", "GET")
    return not method or route.method in ("", method)
