"""Turns what `go test -json` prints into a JUnit report, laid out as gotestsum's."""

import json
import re
from collections.abc import Iterable
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from governance.tasks.junit_xml import report_of

#: Before Go 1.24, a package that does not build gets this line and no event.
_NOT_BUILT = re.compile(r"FAIL\s+(\S+) \[(?:build|setup) failed\]")
_TAGS = {"run": "failure", "fail": "failure", "skip": "skipped"}


class _Test(NamedTuple):
    package: str
    #: Empty for an event of the package itself.
    name: str


def junit_of(lines: Iterable[bytes], plain: IO[bytes]) -> bytes | None:
    """Return the report, or None if no package was tested.

    `plain` gets what `go test` would have printed without `-json`.
    """
    states: dict[_Test, str] = {}
    outputs: dict[_Test, list[str]] = {}
    for line in lines:
        event = _event(line.decode(errors="replace"))
        action = event.get("Action")
        output = str(event.get("Output", ""))
        test = _Test(package=str(event.get("Package", "")), name=str(event.get("Test", "")))
        if test.name:
            outputs.setdefault(test, []).append(output)
        else:
            plain.write(output.encode(errors="replace"))
        if test.package and action in ("run", "pass", "fail", "skip") and states.get(test) != "fail":
            states[test] = str(action)
            if action == "fail":
                plain.write("".join(outputs.get(test, ())).encode(errors="replace"))
    return _report(states, outputs) if states else None


def _report(states: dict[_Test, str], outputs: dict[_Test, list[str]]) -> bytes:
    # A test that began and never ended crashed its package.
    with_failed_test = {test.package for test, state in states.items() if test.name and state in ("run", "fail")}
    root = Element("testsuites")
    packages = dict.fromkeys(test.package for test in states)
    suites = {package: SubElement(root, "testsuite", name=package) for package in packages}
    for test, state in states.items():
        if test.name or (state == "fail" and test.package not in with_failed_test):
            case = SubElement(suites[test.package], "testcase", classname=test.package, name=test.name or "TestMain")
            if state in _TAGS:
                SubElement(case, _TAGS[state]).text = "".join(outputs.get(test, ["the package failed"]))
    return report_of(root)


def _event(line: str) -> dict[str, Any]:
    if failed := _NOT_BUILT.match(line):
        return {"Action": "fail", "Package": failed[1], "Output": line}
    try:
        event = json.loads(line) if line.startswith("{") else {}
    except (ValueError, RecursionError):
        event = {}
    return event if "Action" in event else {"Output": line}
