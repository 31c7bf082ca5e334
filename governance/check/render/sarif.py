"""A trace as SARIF 2.1.0, for code scanning."""

import json
from typing import Any
from urllib.parse import quote

from governance.finding_codes import CODES
from governance.findings import Finding
from governance.trace.render.findings import errors_first, with_help
from governance.trace.result import Trace
from governance.util.terminal import escape_controls, escape_json
from governance.version import __version__

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# GitHub keeps no more of a run, and does not say which it dropped.
_MAX_RESULTS = 5_000
# In a message, brackets make links and braces make placeholders.
_LITERAL = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


# @story ci-formats
def render(trace: Trace, everything: bool) -> str:
    shown, left_out = errors_first(trace.findings, None if everything else _MAX_RESULTS)
    notifications = [{"level": "note", "message": _message(note)} for note in (*trace.notes, *left_out)]
    run = {
        "tool": {"driver": {"name": "gov", "version": __version__, "rules": list(map(_rule, CODES))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, shown)),
    }
    return escape_json(json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}))


def _rule(code: str) -> dict[str, Any]:
    level, meaning = CODES[code].level, CODES[code].meaning
    return {
        "id": code,
        "shortDescription": {"text": meaning},
        "fullDescription": {"text": meaning},
        "help": {"text": f"{meaning} Each result says how to fix it, and `gov trace` checks again."},
        "defaultConfiguration": {"level": level},
    }


def _result(finding: Finding) -> dict[str, Any]:
    # A finding about a whole file has no line, and a result without one is not displayed.
    line = finding.line or 1
    location = {
        "artifactLocation": {"uri": quote(finding.path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": line, "startColumn": finding.column or 1, "endLine": line},
    }
    return {
        "ruleId": finding.code,
        "level": finding.severity,
        "message": _message(with_help(finding)),
        "locations": [{"physicalLocation": location}],
    }


def _message(text: str) -> dict[str, str]:
    return {"text": escape_controls(text).translate(_LITERAL)}
