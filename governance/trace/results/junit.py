"""Reads a JUnit XML report into rows, without knowing which runner wrote it."""

import re
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from governance.errors import UsageError
from governance.util.encoding import NotText, decode
from governance.util.words import clipped

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"
MAX_REPORT_BYTES = 256 << 20
_MAX_DEPTH = 200

_HOW_TO_WRITE = (
    "run the tests again, to the end, with `pytest --junitxml=FILE`, "
    "`vitest run --reporter=junit --outputFile=FILE` or `gotestsum --junitfile FILE`"
)
_OUTCOMES = {"failure": FAILED, "error": FAILED, "skipped": SKIPPED}
_NOT_RUN = ("skipped", "disabled", "notrun", "untested", "pending", "todo")
# XML forbids these, and some runners copy them in with a test's coloured output.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[0-8bcef]|1[0-9a-f])|0*27);", re.IGNORECASE)
#: The lines with which Go, jest and PHPUnit open a failure, before they say anything of it.
_HEADING = re.compile(r"=== |--- |● |Error$|[\w\\]+::\w+(?:$| with data set)")
_MESSAGE_WIDTH, _TEXT_KEPT = 200, 20_000


class ReportRow(NamedTuple):
    #: The names of the suites around it, the outermost first.
    suites: tuple[str, ...]
    classname: str
    name: str
    file: str
    #: Its line in the report, and the number of its suite there.
    line: int
    suite_number: int
    #: The machine that ran it. Playwright gives the project here.
    host: str
    state: str = PASSED
    #: Why it failed or was skipped, on one line.
    message: str = ""
    #: All that is said of its failure, which often holds a stack trace.
    detail: str = ""

    @property
    def suite(self) -> str:
        return self.suites[-1] if self.suites else ""


class NoReport(UsageError):
    """Well-formed XML of another kind, such as a coverage report."""


def read_report(name: str, content: bytes) -> list[ReportRow]:
    try:
        text = decode(content).clean
    except NotText as error:
        raise UsageError(f"{name}:1: this is no JUnit report: {error}", _HOW_TO_WRITE) from None
    if not text.strip():
        raise UsageError(f"{name}:1: the report is empty", _HOW_TO_WRITE)
    return _Reader(name).read(_CONTROLS.sub("", text))


class _Reader:
    def __init__(self, name: str) -> None:
        self._name = name
        self._rows: list[ReportRow] = []
        self._open: list[tuple[str, dict[str, str]]] = []
        self._suite_number = 0
        self._element_text = ""
        self._blank_lines = 0
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._refuse_doctype

    def read(self, text: str) -> list[ReportRow]:
        body = text.lstrip()
        self._blank_lines = text.count("\n", 0, len(text) - len(body))
        try:
            self._parser.Parse(body, True)
        except expat.ExpatError as error:
            cause = f"the report is not well-formed XML: {expat.ErrorString(error.code)}"
            raise UsageError(f"{self._name}:{error.lineno + self._blank_lines}: {cause}", _HOW_TO_WRITE) from None
        return self._rows

    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._blank_lines

    def _place(self) -> str:
        return f"{self._name}:{self._line()}"

    def _refuse_doctype(self, root: str, *_: object) -> NoReturn:
        self._check_root(root)
        raise UsageError(f"{self._place()}: a report may hold no DTD or entities", "remove the `<!DOCTYPE>` from it")

    def _check_root(self, tag: str) -> None:
        if tag not in ("testsuites", "testsuite"):
            raise NoReport(f"{self._place()}: this is no JUnit report: it opens with `<{tag}>`", _HOW_TO_WRITE)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open:
            self._check_root(tag)
        if len(self._open) >= _MAX_DEPTH:
            raise UsageError(f"{self._place()}: the report is nested deeper than {_MAX_DEPTH} levels", _HOW_TO_WRITE)
        if tag == "testsuite":
            self._suite_number += 1
        elif tag == "testcase":
            self._rows.append(self._row(attributes))
        self._open.append((tag, attributes))
        self._element_text = ""

    def _row(self, attributes: dict[str, str]) -> ReportRow:
        suites = [found for tag, found in self._open if tag == "testsuite"]
        suite = suites[-1] if suites else {}
        files = [found.get("file") or found.get("filepath") for found in (attributes, *reversed(suites))]
        host = suite.get("hostname", "")
        return ReportRow(
            suites=tuple(found.get("name", "") for found in suites),
            classname=attributes.get("classname", ""),
            name=attributes.get("name", "").removeprefix(f"[{host}] "),
            file=next(filter(None, files), ""),
            line=self._line(),
            suite_number=self._suite_number,
            host=host,
            state=SKIPPED if attributes.get("status", "").lower() in _NOT_RUN else PASSED,
        )

    def _text(self, text: str) -> None:
        if len(self._element_text) < _TEXT_KEPT:
            self._element_text += text

    def _end(self, tag: str) -> None:
        _, attributes = self._open.pop()
        if tag not in _OUTCOMES:
            return
        parent_tag, _ = self._open[-1]
        if parent_tag == "testsuite" and _OUTCOMES[tag] == FAILED:
            # The suite itself failed, outside any test.
            self._rows.append(self._row({}))
        elif parent_tag != "testcase" or self._rows[-1].state == FAILED:
            return
        message = _message(attributes.get("message", ""), self._element_text)
        self._rows[-1] = self._rows[-1]._replace(state=_OUTCOMES[tag], message=message, detail=self._element_text)


def _message(summary: str, text: str) -> str:
    """Return an outcome's most telling line. Two runners' summaries say nothing, and leave the cause to the text."""
    lines = (text if summary in ("", "Failed", "collection failure") else summary).splitlines()
    lines = [line for line in lines if line.strip() and not _HEADING.match(line.strip())]
    if summary == "collection failure":
        lines = [line.removeprefix("E ") for line in lines[-1:]]
    return clipped(lines[0], _MESSAGE_WIDTH) if lines else ""
