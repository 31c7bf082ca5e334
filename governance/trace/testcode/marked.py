"""Reads the tests that a file's markers are on."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from governance.code.facts import Marker
from governance.code.languages import language_of
from governance.repo.globs import globs
from governance.trace.normal_form import words_in, words_in_text
from governance.trace.testcode.blocks import GROUP, TEST, Block, Outline
from governance.trace.testcode.hollow import why_hollow
from governance.trace.testcode.skips import Skip, Skips
from governance.trace.testcode.steps import Step, steps_of

_GHERKIN_HEADING = re.compile(rb"(?m)^[ \t]*(?:Scenario(?: Outline| Template)?|Example|Feature|Rule):(?P<title>.*)")
_GHERKIN_SKIP = re.compile(rb"(?m)^[^#\n]*?(@(?:skip|ignore|wip|pending|disabled|manual))\b")
#: The runners of these families find a test by the name of its file.
_FOUND_BY_FILE_NAME = ("python", "javascript", "go", "ruby", "elixir", "php")


class MarkedTest(NamedTuple):
    path: str
    line: int
    name: str
    steps: Step
    skips: list[Skip]

    @property
    def place(self) -> tuple[str, int, int]:
        return self.path, self.line, 1


class TestFile:
    def __init__(self, path: str, source: bytes) -> None:
        language = language_of(path)
        assert language
        self._path = path
        self._source = source
        self._language = language
        self._read: dict[Block, MarkedTest] = {}

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._language, self._source)

    @cached_property
    def _skips(self) -> Skips:
        return Skips(self._outline)

    def idle_tests(self, markers: Sequence[Marker]) -> dict[int, tuple[str, bool]]:
        """Return, by the line of each marker none of whose tests can fail, the cause and whether that is a skip."""
        if not self._language.grammar or not self._source:
            return {}
        idle = {}
        for marker in markers:
            causes = [self._why_idle(test) for test in self._outline.marked(marker)]
            if causes and all(causes) and causes[0]:
                idle[marker.line] = causes[0]
        return idle

    def _why_idle(self, test: Block) -> tuple[str, bool] | None:
        skip = next((skip for skip in self._skips.of(test) if skip.is_certain), None)
        if skip:
            return f"is skipped by {skip.text}", True
        cause = why_hollow(self._outline, test)
        return (cause, False) if cause else None

    def tests_of(self, marker: Marker) -> list[MarkedTest]:
        """Return the tests that a marker is on. Where none can be told, all that it covers counts as one."""
        if not self._language.grammar:
            return [self._as_text(marker)]
        blocks = self._outline.marked(marker)
        if not blocks:
            return [self._as_statements(marker)]
        for block in blocks:
            if block not in self._read:
                skips = self._skips.of(block) + self._unfound(block)
                steps = steps_of(self._outline, block)
                self._read[block] = MarkedTest(self._path, block.first_line, block.name, steps, skips)
        return [self._read[block] for block in blocks]

    def _unfound(self, test: Block) -> list[Skip]:
        """Return the names, of a test or around it, by which a runner would not find it."""
        names = []
        if test.kind not in (TEST, GROUP):
            names.append("its name")
        language = self._language
        outer = test.parent
        if language.family == "python" and outer and not outer.name.startswith("Test"):
            is_subclass = outer.name_node and self._source.startswith(b"(", outer.name_node.end_byte)
            if not is_subclass:
                names.append("its class's name")
        patterns = tuple(pattern for pattern in language.tests if not pattern.endswith("/"))
        if language.family in _FOUND_BY_FILE_NAME and not globs((*patterns, "__tests__/")).matches(self._path):
            names.append("its file's name")
        return [Skip(name, is_certain=False) for name in names]

    def _as_statements(self, marker: Marker) -> MarkedTest:
        words = []
        for statement in self._outline.root.named_children:
            if marker.first_line <= statement.start_point[0] + 1 <= marker.last_line:
                words += [word.text for word in words_in(statement, self._source)]
        return MarkedTest(self._path, marker.line, "", Step(words, [], is_check=False), skips=[])

    def _as_text(self, marker: Marker) -> MarkedTest:
        """Return the Gherkin scenario below a marker. In any other format, or above a feature, it is the file."""
        text = self._source
        name = ""
        below = b"\n".join(text.split(b"\n")[marker.line - 1 :])
        first, *others = [*_GHERKIN_HEADING.finditer(below), None]
        above_headings = text.partition(b"Feature:")[0] + below[: first.start()] if first else b""
        skips = [Skip(f"`{tag.decode()}`", is_certain=True) for tag in _GHERKIN_SKIP.findall(above_headings)]
        if first and b"Feature:" not in first[0]:
            name = first["title"].decode(errors="replace").strip()
            text = below[first.end() : others[0].start() if others[0] else None]
        lines = [line for line in text.split(b"\n") if not line.lstrip().startswith(b"@")]
        rows = [[word.text for word in words_in_text(line)] for line in lines]
        steps = [Step(words, [], is_check=False) for words in rows if words]
        return MarkedTest(self._path, marker.line, name, Step([], steps, is_check=False), skips)
