"""What the code of each test says about the surfaces that it exercises. It depends on the file's content alone."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from governance.adoption.urls import is_only_checked, method_before, requests_in, text_before, with_bases
from governance.code.facts import CLASS, Facts
from governance.code.languages import Language
from governance.trace.testcode.blocks import Block, Outline
from governance.trace.testcode.hollow import why_hollow
from governance.trace.testcode.skips import Skips

_NAME = re.compile(r"[A-Za-z_]\w{2,}")
_ASSIGNMENT = re.compile(r"(?m)^[^=\n(]*?(\w+)(?:: \w+)? :?= (.*)$|\blet!?\(:(\w+)\)(.*)$")
_QUOTED_WORD = re.compile(r"""["'`]([\w:. -]+)["'`]""")
#: These functions turn a route's name into its URL.
ROUTE_BY_NAME = ("reverse", "reverse_lazy", "url_for", "route")
_ROUTE_SETUP = re.compile(rf"\b(?P<variable>\w+) = (?P<call>(?:{'|'.join(ROUTE_BY_NAME)})\(.*)")
#: A helper with more URLs than this sets a scene, and does not stand for one request.
_MAX_HELPER_URLS = 2


class Evidence(NamedTuple):
    #: The shortest name that means only this test in its file.
    name: str
    full_name: str
    line: int
    #: Each request's method and URL, in order.
    requests: Sequence[tuple[str, str]]
    #: The names in its code, each with the HTTP method that stands before it, if any.
    names: Sequence[tuple[str, str]]
    #: Its short strings, which may name a route or a command.
    strings: Sequence[str]


class FileEvidence(NamedTuple):
    #: The fields of each test's `Evidence`. Left out are those that prove a scenario already, or cannot fail.
    tests: Sequence[tuple[Any, ...]]
    #: The requests that each constant and helper function stands for.
    helpers: dict[str, list[tuple[str, str]]]
    #: The names outside its tests, which include what it imports and describes.
    context: str


def read_evidence(language: Language, source: bytes, facts: Facts) -> tuple[Any, ...]:
    """Return the fields of a test file's `FileEvidence`."""
    lines = source.decode(errors="replace").split("\n")
    outline = Outline(language, source)
    tests = outline.tests()
    inside = {number for test in tests for number in range(test.first_line, test.last_line + 1)}
    outside = "\n".join(line for number, line in enumerate(lines, 1) if number not in inside)
    helpers = _helpers(facts, lines, inside, outside)
    bases = {name: url for name, ((method, url), *others) in helpers.items() if not method and not others}
    proving = {test for marker in facts.markers if marker.kind == "scenario" for test in outline.marked(marker)}
    own_names = Counter(block.name for block in outline.blocks)
    full_names = Counter(block.full_name for block in outline.blocks)
    skips = Skips(outline)
    named_routes = {
        number: found
        for number, line in enumerate(lines, 1)
        if number not in inside and (found := _ROUTE_SETUP.search(line))
    }

    rows = []
    for test in tests:
        is_idle = why_hollow(outline, test) or any(skip.is_certain for skip in skips.of(test))
        if test in proving or is_idle or not test.body or not test.name.strip() or full_names[test.full_name] > 1:
            continue
        name = test.name if own_names[test.name] == 1 else test.full_name
        body = outline.text(test.body)
        code = "\n".join([*_routes_set_up(named_routes, test, body), with_bases(body, bases)])
        rows.append(tuple(_evidence(test, name, code)))
    return tuple(FileEvidence(rows, helpers, context=" ".join(dict.fromkeys(_NAME.findall(outside)))))


def _routes_set_up(named_routes: Mapping[int, re.Match[str]], test: Block, body: str) -> list[str]:
    """Return the calls that name the routes in a test's variables. Each has its last value from above the test."""
    calls = {found["variable"]: found["call"] for line, found in named_routes.items() if line < test.first_line}
    return [call for variable, call in calls.items() if re.search(rf"\b{variable}\b", body)]


def _evidence(test: Block, name: str, code: str) -> Evidence:
    names = []
    for found in _NAME.finditer(code):
        before = text_before(code, found.start())
        if not is_only_checked(before):
            names.append((found[0], method_before(before)))
    requests = [(method, url) for method, url in requests_in(code)]
    strings = list(dict.fromkeys(_QUOTED_WORD.findall(code)))
    return Evidence(name, test.full_name, test.first_line, requests, list(dict.fromkeys(names)), strings)


def _helpers(facts: Facts, lines: Sequence[str], in_tests: set[int], outside: str) -> dict[str, list[tuple[str, str]]]:
    """Return the requests in each variable and function that stands outside the tests."""
    pieces = []
    for assigned, value, declared, block in _ASSIGNMENT.findall(outside):
        # A variable that holds a response stands for no request.
        if not any(request.method for request in requests_in(value or block)):
            pieces.append((assigned or declared, value or block))
    for definition in facts.definitions:
        if definition.kind != CLASS and definition.line not in in_tests:
            pieces.append((definition.name, "\n".join(lines[definition.line - 1 : definition.last_line])))
    helpers: dict[str, dict[tuple[str, str], None]] = {}
    for name, code in pieces:
        for method, url in requests_in(code):
            helpers.setdefault(name, {})[method, url] = None
    return {name: list(requests) for name, requests in helpers.items() if len(requests) <= _MAX_HELPER_URLS}
