"""Finds a file's test by its name, its title or its line, and writes a scenario's marker on it."""

import re
from collections.abc import Callable, Sequence

from governance.code.extract import extract
from governance.code.languages import Language
from governance.code.marking import MarkerTarget, find_definition, with_marker, with_markers_above
from governance.code.normalise import source_or_nothing
from governance.errors import Refused
from governance.findings import did_you_mean
from governance.trace.testcode.blocks import GROUP, TEST, Block, Outline

_MAX_LISTED = 8


def named_blocks(outline: Outline) -> list[Block]:
    """Return a file's tests, and the groups that hold any."""
    return [block for block in outline.blocks if block.kind == TEST or (block.kind == GROUP and outline.tests(block))]


def matching_tests(tests: Sequence[Block], typed: str) -> list[Block]:
    """Return the tests that a name, a title or a line fits best."""
    wanted = _plain(typed)
    readings: list[Callable[[Block], bool]] = [lambda test: test.full_name == typed, lambda test: test.name == typed]
    if wanted and not typed.isdecimal():
        readings.append(lambda test: wanted in (_plain(test.full_name), _plain(test.name)))
        readings.append(lambda test: _plain(test.full_name).endswith(f" {wanted}"))
    for fits in readings:
        if found := list(filter(fits, tests)):
            return found
    if typed.isdecimal():
        # The last test around a line is the innermost.
        return [test for test in tests if test.first_line <= int(typed) <= test.last_line][-1:]
    return []


def _plain(name: str) -> str:
    """Return a name's words, without the separators and the `test` before them, which runners print differently."""
    return " ".join(re.findall(r"[^\W_]+", name.casefold())).removeprefix("test ")


class MarkedTests:
    """One file's tests while markers are written into it. A test is known by its position, which no marker changes."""

    def __init__(self, language: Language, path: str, content: bytes) -> None:
        self._language = language
        self._path = path
        self._read(content)

    def _read(self, content: bytes) -> None:
        self.content = content
        self._outline = Outline(self._language, source_or_nothing(content))
        self._markers = extract(self._language, content, (), markers_only=True).markers
        self.tests = named_blocks(self._outline)

    def find(self, typed: str) -> int:
        """Return the position of the one test that a name, a title or a line means."""
        found = matching_tests(self.tests, typed)
        if len(found) == 1:
            return self.tests.index(found[0])
        if found:
            listed = ", ".join(f"{self._path}:{test.first_line} ({test.full_name})" for test in found[:_MAX_LISTED])
            raise Refused(f"`{typed}` names several tests in {self._path}", f"choose by its line: {listed}")
        names = list(dict.fromkeys(test.name for test in self._outline.tests()))
        hint = "gov finds no test in that file: write the marker by hand"
        if names:
            hint = did_you_mean(typed, names) or f"it has {', '.join(f'`{name}`' for name in names[:_MAX_LISTED])}"
        raise Refused(f"{self._path} has no test named `{typed}`", hint)

    def scenarios_on(self, position: int) -> list[str]:
        """Return the IDs in the `@scenario` markers that cover a test, or a group's tests, and nothing else."""
        block = self.tests[position]
        tests = [block] if block.kind == TEST else self._outline.tests(block)
        markers = [marker for marker in self._markers if marker.kind == "scenario"]
        return [id for marker in markers if self._outline.marked(marker) == tests for id in marker.ids]

    def mark(self, position: int, reference: str) -> None:
        """Put a scenario's marker on a test."""
        test, before, marker = self.tests[position], self.content, f"@scenario {reference}"
        marked = with_markers_above(self._language, before, [(test.first_line, marker)])
        if not source_or_nothing(before)[: test.start].strip():
            marked = self._on_first_statement(test, marker) or marked
        self._read(marked)
        if reference not in self.scenarios_on(position):
            self._read(before)
            message = f"a comment above `{test.name}` in {self._path} would cover something else"
            raise Refused(message, "give the test a line of its own")

    def _on_first_statement(self, test: Block, marker: str) -> bytes | None:
        """Return the file with a marker on the definition that opens it, above which one would be the file's."""
        facts = extract(self._language, self.content, (), markers_only=False)
        if all(definition.first_line != test.first_line for definition in facts.definitions):
            return None
        symbol = find_definition(facts, self._path, str(test.first_line)).symbol
        return with_marker(self._language, self._path, self.content, MarkerTarget(symbol), marker)
