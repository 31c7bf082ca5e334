"""Turns what `jest --json` writes into a JUnit report, laid out as vitest's. Jest itself can write no JUnit."""

import json
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from governance.tasks.junit_xml import report_of


def junit_of_jest(content: bytes) -> bytes | None:
    """Return the report, or None if jest was cut short while it wrote."""
    root = Element("testsuites")
    try:
        root.extend([_suite(file) for file in json.loads(content)["testResults"]])
    except (ValueError, LookupError, TypeError):
        return None
    return report_of(root)


def _suite(file: dict[str, Any]) -> Element:
    path = file["name"]
    suite = Element("testsuite", name=path, file=path)
    tests = file["assertionResults"]
    for test in tests:
        name = " > ".join([*test["ancestorTitles"], test["title"]])
        case = SubElement(suite, "testcase", classname=path, name=name)
        if test["status"] == "failed":
            SubElement(case, "failure").text = "\n".join(test["failureMessages"])
        elif test["status"] != "passed":
            SubElement(case, "skipped")
    if file["status"] == "failed" and not any(test["status"] == "failed" for test in tests):
        case = SubElement(suite, "testcase", classname=path, name=path)
        SubElement(case, "failure").text = file["message"]
    return suite
