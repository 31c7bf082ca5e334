"""What the code of each test says about the surfaces that it exercises. It depends on the file's content alone."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from governance.adoption.urls import is_only_checked, method_before, requests_in, text_before, with_bases
from governance.code.facts import CLASS, Facts
from governance.code.languages import Language
from governance.spec.existing_tests import ExistingTest, matching_tests, tests_in

_NAME = re.compile(r"[A-Za-z_]\w{2,}")
_ASSIGNMENT = re.compile(r"(?m)^[^=\n(]*?(\w+)(?:: \w+)? :?= (.*)$|\blet!?\(:(\w+)\)(.*)$")
_QUOTED_WORD = re.compile(r"""["'`]([\w:. -]+)["'`]""")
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
    #: The fields of each test's `Evidence`. Tests that prove a scenario already are left out.
    tests: Sequence[tuple[Any, ...]]
    #: The requests that each constant and helper function stands for.
    helpers: dict[str, list[tuple[str, str]]]
    #: The names outside its tests, which include what it imports and describes.
    context: str


def read_evidence(language: Language, source: bytes, facts: Facts) -> tuple[Any, ...]:
    """Return the fields of a test file's `FileEvidence`."""
    lines = source.decode(errors="replace").split("\n")
    found = tests_in(language, source, facts)
    tests = [test for test in found if not test.is_group]
    inside = {number for test in tests for number in range(test.first_line, test.last_line + 1)}
    outside = "\n".join(line for number, line in enumerate(lines, 1) if number not in inside)
    marked = {marker.line for marker in facts.markers if marker.kind == "scenario"}
    helpers = _helpers(facts, lines, inside, outside)
    bases = {name: url for name, ((method, url), *others) in helpers.items() if not method and not others}
    rows = []
    for test in tests:
        name = _unique_name(found, test)
        if name and marked.isdisjoint(range(test.first_line - 1, test.last_line + 1)):
            rows.append(tuple(_evidence(test, name, lines, bases)))
    return tuple(FileEvidence(rows, helpers, context=" ".join(dict.fromkeys(_NAME.findall(outside)))))


def _unique_name(tests: Sequence[ExistingTest], test: ExistingTest) -> str:
    """Return the shortest name that means only one test, or nothing if it has none that is written out."""
    if not test.own_name.strip("* "):
        return ""
    names = [name for name in (test.own_name, test.name) if name == name.strip()]
    return next((name for name in names if matching_tests(tests, name) == [test]), "")


def _evidence(test: ExistingTest, name: str, lines: Sequence[str], bases: Mapping[str, str]) -> Evidence:
    # The first line is the test's own name or title, unless it is the only one.
    first = test.first_line if test.last_line > test.first_line else test.first_line - 1
    code = with_bases("\n".join(lines[first : test.last_line]), bases)
    names = []
    for found in _NAME.finditer(code):
        before = text_before(code, found.start())
        if not is_only_checked(before):
            names.append((found[0], method_before(before)))
    requests = [(method, url) for method, url in requests_in(code)]
    strings = list(dict.fromkeys(_QUOTED_WORD.findall(code)))
    return Evidence(name, test.name, test.first_line, requests, list(dict.fromkeys(names)), strings)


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
