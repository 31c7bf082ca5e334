"""Finds the tests that a file holds, by a function's name or by a title, and writes a marker on one."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from governance.code.extract import extract
from governance.code.facts import CLASS, FUNCTION, METHOD, Definition, Facts
from governance.code.languages import Language
from governance.code.marking import MarkerTarget, with_marker, with_markers_above
from governance.code.normalise import source_or_nothing
from governance.errors import Refused
from governance.findings import did_you_mean
from governance.trace.results.calls import ANY
from governance.trace.results.titles import Titles

_FAMILIES_WITH_TITLES = ("javascript", "ruby", "go")
_TEST_NAME = re.compile(r"test|Test(?!Main$)(?![a-z])")
_TEST_ATTRIBUTE = re.compile(r"(?:@|\[|::|\.)(?:\w*Test|test|rstest|Fact|Theory|TestMethod|TestCase|TestFactory)\b")
_FIXTURE = re.compile(r"@[\w.]*fixture\b")
_MAX_LISTED = 8


class ExistingTest(NamedTuple):
    #: Its dotted symbol, or its title after those of the groups around it. A computed part is `*`.
    name: str
    own_name: str
    first_line: int
    last_line: int
    #: Whether it is a class or a `describe` around tests.
    is_group: bool = False
    #: Whether a call declares it, and not a definition.
    is_titled: bool = False


def tests_in(language: Language, source: bytes, facts: Facts) -> list[ExistingTest]:
    """Return a file's tests and groups of tests, in the order of their lines."""
    tests = []
    if language.family not in ("javascript", "ruby"):
        tests += _defined_tests(language, source, facts)
    if language.family in _FAMILIES_WITH_TITLES:
        for block in Titles(language, source).blocks:
            name, own_name = block.title.replace(ANY, "*"), block.own_title.replace(ANY, "*")
            tests.append(ExistingTest(name, own_name, block.lines[0], block.lines[-1], block.group, is_titled=True))
    return sorted(tests, key=lambda test: (test.first_line, -test.last_line))


def _defined_tests(language: Language, source: bytes, facts: Facts) -> Iterator[ExistingTest]:
    lines = source.decode(errors="replace").split("\n")
    functions = {item.symbol: item for item in facts.definitions if item.kind in (FUNCTION, METHOD)}
    outermost = [item for item in functions.values() if item.symbol.rpartition(".")[0] not in functions]
    tests = [item for item in outermost if _is_test(language, item, lines)]
    for item in facts.definitions:
        is_group = item.kind == CLASS and any(test.symbol.startswith(f"{item.symbol}.") for test in tests)
        if is_group or item in tests:
            yield ExistingTest(item.symbol, item.name, item.first_line, item.last_line, is_group)


def _is_test(language: Language, function: Definition, lines: Sequence[str]) -> bool:
    head = "\n".join(lines[function.first_line - 1 : function.line])
    if _TEST_ATTRIBUTE.search(head):
        return True
    if language.family in ("jvm", "csharp", "rust") or _FIXTURE.search(head):
        return False
    # PHPUnit also reads `@test` in the comment above.
    above = "\n".join(lines[max(0, function.first_line - 4) : function.first_line - 1])
    return bool(_TEST_NAME.match(function.name) or re.search(r"\* @test\b", above))


def matching_tests(tests: Sequence[ExistingTest], typed: str) -> list[ExistingTest]:
    """Return the tests that a name, a title or a line fits best."""
    wanted = _plain(typed)
    readings: tuple[Callable[[ExistingTest], bool], ...] = (
        lambda test: test.name == typed,
        lambda test: test.own_name == typed,
        lambda test: bool(wanted) and wanted in (_plain(test.name), _plain(test.own_name)),
        lambda test: bool(wanted) and not typed.isdigit() and _plain(test.name).endswith(f" {wanted}"),
    )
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


def find_test(tests: Sequence[ExistingTest], path: str, typed: str) -> ExistingTest:
    """Return the one test that a name, a title or a line means."""
    found = matching_tests(tests, typed)
    if len(found) == 1:
        return found[0]
    if found:
        listed = ", ".join(f"{path}:{test.first_line} ({test.name})" for test in found[:_MAX_LISTED])
        raise Refused(f"`{typed}` names several tests in {path}", f"choose by its line: {listed}")
    names = list(dict.fromkeys(test.own_name for test in tests if not test.is_group))
    hint = "gov finds no test in that file: write the marker by hand"
    if names:
        hint = did_you_mean(typed, names) or f"it has {', '.join(f'`{name}`' for name in names[:_MAX_LISTED])}"
    raise Refused(f"{path} has no test named `{typed}`", hint)


class MarkedTests:
    """One file's tests while markers are written into it. A test is known by its position, which no marker changes."""

    def __init__(self, language: Language, path: str, content: bytes) -> None:
        self._language = language
        self._path = path
        self._read(content)

    def _read(self, content: bytes) -> None:
        self.content = content
        self._source = source_or_nothing(content)
        self._facts = extract(self._language, content, (), markers_only=False)
        self.tests = tests_in(self._language, self._source, self._facts)

    def scenarios_on(self, position: int) -> list[str]:
        """Return the IDs in the `@scenario` markers that stand on a test itself."""
        markers = [marker for marker in self._facts.markers if marker.kind == "scenario"]
        test = self.tests[position]
        if test.is_titled and markers:
            titles = Titles(self._language, self._source)
            markers = [marker for marker in markers if _stands_on(titles, marker.line, test)]
        else:
            markers = [marker for marker in markers if marker.symbol == test.name]
        return [id for marker in markers for id in marker.ids]

    def mark(self, position: int, reference: str) -> None:
        """Put a scenario's marker on a test."""
        test, before, marker = self.tests[position], self.content, f"@scenario {reference}"
        self._read(with_markers_above(self._language, before, [(test.first_line, marker)]))
        if reference in self.scenarios_on(position):
            return
        self._read(before)
        if test.is_titled:
            message = f"a comment above `{test.own_name}` in {self._path} would cover something else"
            raise Refused(message, "give the test a line of its own")
        self._read(with_marker(self._language, self._path, before, MarkerTarget(test.name), marker))


def _stands_on(titles: Titles, marker_line: int, test: ExistingTest) -> bool:
    """Return whether a test is the outermost that a marker covers."""
    covered = titles.marked(marker_line)
    if not covered:
        return False
    return covered[0].lines[0] == test.first_line and covered[0].title.replace(ANY, "*") == test.name
