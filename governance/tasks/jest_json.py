"""Turns what `jest --json` writes into a JUnit report, laid out as vitest's. Jest itself can write no JUnit."""

import json
import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

_COLOURS_AND_INVALID = re.compile("\x1b\\[[0-9;]*m|[\ud800-\udfff\ufffe\uffff]")


def junit_of_jest(content: bytes) -> bytes | None:
    """Return the report, or None if jest was cut short while it wrote."""
    root = Element("testsuites")
    try:
        root.extend([_suite(file) for file in json.loads(content)["testResults"]])
    except (ValueError, LookupError, TypeError):
        return None
    return tostring(root, encoding="unicode").encode(errors="replace")


def _suite(file: dict[str, Any]) -> Element:
    path = file["name"]
    suite = Element("testsuite", name=path, file=path)
    tests = file["assertionResults"]
    for test in tests:
        name = " > ".join([*test["ancestorTitles"], test["title"]])
        case = SubElement(suite, "testcase", classname=path, name=name)
        if test["status"] == "failed":
            _add_failure(case, "\n".join(test["failureMessages"]))
        elif test["status"] != "passed":
            SubElement(case, "skipped")
    if file["status"] == "failed" and not any(test["status"] == "failed" for test in tests):
        _add_failure(SubElement(suite, "testcase", classname=path, name=path), file["message"])
    return suite


def _add_failure(case: Element, text: str) -> None:
    SubElement(case, "failure").text = _COLOURS_AND_INVALID.sub("", text)
