"""Measures the `hollow-test` check on real test suites: its warnings as they are, and its misses once hollowed.

Tests are found and cut by their lines and indentation, so that the measure does not rest on the check's own parsing.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from support import git

from governance.code.extract import extract
from governance.code.languages import TEST_FOLDERS, language_of
from governance.repo.globs import globs
from governance.trace.normal_form import syntax_tree
from governance.trace.testcode.marked import TestFile


class Dialect(NamedTuple):
    #: The first line of a test.
    opening: str
    always_true: str
    #: A line above the test, or at its start, that skips it.
    skip_above: str = ""
    skip_inside: str = ""
    #: What ends a test early, if the language has such a thing.
    leave: str = "return;"
    #: The lines around a body that hide its failures.
    swallow: tuple[str, ...] = ()


_SCRIPT = Dialect(
    r"(?:it|test)\(['\"`]", "expect(true).toBe(true);", skip_inside="this.skip();", swallow=("try {", "} catch {}")
)
_JAVA = Dialect(r"@Test$", "assertTrue(true);", "@Disabled", swallow=("try {", "} catch (Throwable e) {}"))
DIALECTS = {
    "py": Dialect(
        r"(?:async )?def test", "assert True", "@pytest.mark.skip", "", "return", ("try:", "except Exception: pass")
    ),
    **dict.fromkeys(("js", "jsx", "mjs", "ts", "tsx"), _SCRIPT),
    "go": Dialect(r"func Test(?!Main)", "assert.True(t, true)", skip_inside='t.Skip("later")', leave="return"),
    "rb": Dialect(r"(?:(?:it|test) ['\"].* do$|def test_)", "expect(true).to be true", "", 'skip "later"', "return"),
    "java": _JAVA,
    "kt": _JAVA._replace(always_true="assertThat(true).isTrue()", leave="return", swallow=()),
    "cs": Dialect(r"\[(?:Fact|Test|Theory)\]$", "Assert.True(true);", '[Ignore("x")]', swallow=("try {", "} catch {}")),
    "php": Dialect(r"public function test", "$this->assertTrue(true);", skip_inside="$this->markTestSkipped();"),
    "rs": Dialect(r"#\[(?:\w+::)?test\b", "assert!(true);", "#[ignore]"),
    "exs": Dialect(r'test ".* do$', "assert true", "@tag :skip", leave=""),
    "swift": Dialect(r"func test", "XCTAssertTrue(true)", skip_inside='throw XCTSkip("later")', leave=""),
    "scala": Dialect(r'(?:test\(".*"\)|.*" in) \{$', "assert(true)", leave=""),
    "lua": Dialect(r"it\(['\"]", "assert.is_true(true)", skip_inside='pending("later")', leave=""),
    **dict.fromkeys(("cc", "cpp"), Dialect(r"TEST(?:_F|_CASE)?\(", "EXPECT_TRUE(true);", skip_inside="GTEST_SKIP();")),
}
_OPENS_BODY = re.compile(r"(?:(?<!\()\{|:| do(?: \|.*\|)?|function ?\(\)|^\s*def test_\w+)$")
_ASSERTS = re.compile(r"(?i)assert|expect\(|should|require\.|t\.(?:Error|Fatal)|verify|throw")


class Test(NamedTuple):
    """A test's first line, the first line of its body, and the line after its body, all counted from 0."""

    first: int
    body: int
    end: int


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def tests_in(lines: list[str], dialect: Dialect) -> Iterator[Test]:
    for first, line in enumerate(lines):
        if not re.match(dialect.opening, line.strip()) or line.rstrip().endswith((";", "}")):
            continue
        depth = indent_of(line)
        head = (row for row in range(first, min(first + 12, len(lines))) if _OPENS_BODY.search(lines[row].rstrip()))
        opening = next(head, None)
        if opening is None or indent_of(lines[opening]) != depth:
            continue
        after = range(opening + 1, len(lines))
        end = next((row for row in after if lines[row].strip() and indent_of(lines[row]) <= depth), len(lines))
        yield Test(first, opening + 1, end)


def hollowed(lines: list[str], test: Test, dialect: Dialect) -> Iterator[tuple[str, list[str]]]:
    """Yield each way of hollowing a test, with the test's lines afterwards."""
    head, body = lines[test.first : test.body], lines[test.body : test.end]
    margin = next((line[: indent_of(line)] for line in body if line.strip()), "")
    nothing = [f"{margin}pass"] if dialect.leave == "return" and dialect.swallow else []
    yield "emptied", head + nothing
    yield "only a constant", [*head, margin + dialect.always_true]
    asserting = [row for row, line in enumerate(body) if _ASSERTS.search(line)]
    if asserting and indent_of(body[asserting[0]]) == len(margin):
        yield "set-up, then a constant", [*head, *body[: asserting[0]], margin + dialect.always_true]
    if dialect.leave:
        yield "returns early", [*head, margin + dialect.leave, *body]
    if dialect.swallow:
        opener, closer = dialect.swallow
        yield "failures caught", [*head, margin + opener, *(margin + line for line in body), margin + closer]
    if dialect.skip_above:
        yield "skipped", [head[0][: indent_of(head[0])] + dialect.skip_above, *head, *body]
    elif dialect.skip_inside:
        yield "skipped", [*head, margin + dialect.skip_inside, *body]


def causes(path: str, lines: list[str], rows: list[int]) -> dict[int, tuple[str, bool]]:
    """Put a marker above each of some rows, and return what the check says, by row."""
    language = language_of(path)
    assert language
    marked = list(lines)
    for row in reversed(rows):
        marked.insert(row, f"{lines[row][: indent_of(lines[row])]}{language.comment} @scenario a/b")
    source = "\n".join(marked).encode()
    markers = extract(language, source, (), markers_only=True).markers
    idle = TestFile(path, source).idle_tests(markers)
    return {row: idle[row + number] for number, row in enumerate(rows, 1) if row + number in idle}


def parses(path: str, lines: list[str]) -> bool:
    language = language_of(path)
    assert language
    return not syntax_tree(language, "\n".join(lines).encode()).has_error


def suites(folder: Path) -> Iterator[tuple[str, list[str], list[Test]]]:
    for path in git(folder, "ls-files", "-z").split("\0"):
        language = language_of(path)
        dialect = DIALECTS.get(path.rpartition(".")[2])
        if not language or not dialect or not (folder / path).is_file():
            continue
        if globs(TEST_FOLDERS + language.tests).matches(path) or language.name == "rust":
            lines = (folder / path).read_text(encoding="utf-8-sig", errors="replace").split("\n")
            tests = list(tests_in(lines, dialect))
            if tests:
                yield path, lines, tests


def measure(folder: Path, sample_size: int, counts: Counter[str]) -> None:
    every_test = []
    for path, lines, tests in suites(folder):
        every_test += [(path, lines, test) for test in tests]
        for row, (cause, is_skip) in causes(path, lines, [test.first for test in tests]).items():
            counts["skipped as they are" if is_skip else "warned of as they are"] += 1
            print(f"{'skip' if is_skip else 'warning'}: {folder / path}:{row + 1}: {cause}")
    counts["tests"] += len(every_test)
    for path, lines, test in random.Random(0).sample(every_test, min(sample_size, len(every_test))):
        for way, new_lines in hollowed(lines, test, DIALECTS[path.rpartition(".")[2]]):
            changed = [*lines[: test.first], *new_lines, *lines[test.end :]]
            # A cut by indentation goes wrong in a string of several lines.
            if parses(path, lines) and not parses(path, changed):
                continue
            counts[f"{way}: tried"] += 1
            if not causes(path, changed, [test.first]):
                counts[f"{way}: missed"] += 1
                print(f"missed: {folder / path}:{test.first + 1}: {way}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="git work trees that hold tests")
    parser.add_argument("--sample", type=int, default=20, help="how many tests of each to hollow")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for folder in options.folders:
        measure(folder, options.sample, counts)
    for name, count in sorted(counts.items()):
        print(f"{count:>8,}  {name}")


if __name__ == "__main__":
    main()
