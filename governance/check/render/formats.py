"""The formats that a trace is exported in, beside the text and JSON that every command has."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from governance.trace.result import Trace

#: Each module has `render(trace, everything)`, which does its own escaping. It is imported on use.
EXPORTS = {
    "sarif": "governance.check.render.sarif",
    "github": "governance.check.render.github",
    "markdown": "governance.check.render.markdown",
    "mermaid": "governance.check.render.mermaid",
}
TRACE_FORMATS = ("text", "json", *EXPORTS)


def exported(format: str, trace: "Trace", everything: bool) -> str:
    document: str = import_module(EXPORTS[format]).render(trace, everything)
    return document
