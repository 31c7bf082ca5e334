"""Keeps what users wrote from acting on a terminal or a CI log."""

import re

_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_WORKFLOW_COMMAND = re.compile(r"^(\s*):(?=:)|#(?=#(?:vso)?\[)", re.MULTILINE)


# @story inert-text
def escape_controls(text: str) -> str:
    """Show control characters as escapes, and break up what a CI runner would take for a command."""
    # Compiling that pattern takes 2 ms, and plain text does not need it.
    if not text.replace("\n", "").isprintable():
        text = re.sub(_CONTROL, lambda match: ascii(match.group()).strip("'"), text)
    return _WORKFLOW_COMMAND.sub(lambda match: match.group() + " ", text)


def escape_json(document: str) -> str:
    """Escape `##[` in JSON, since a CI runner finds it anywhere in a line. JSON escapes control characters itself."""
    return document.replace("##[", "#\\u0023[").replace("##vso[", "#\\u0023vso[")
