"""Writes a scenario as a test that fails until it is filled in."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from governance.records.model import Scenario, Story
from governance.util.words import one_line, slug

#: What a generated test holds until it is filled in. It is split so that this file does not hold it.
UNFILLED = "gov: this test is " + "not filled in yet"

SCRIPT_ENDINGS = (".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs")

_STEPS = ("given", "when", "then")


class Stub(NamedTuple):
    scenario: Scenario
    #: The scenario's own ID, and the whole reference that the marker gives.
    id: str
    reference: str


class TestFramework(NamedTuple):
    #: The endings that a file of it may have.
    endings: tuple[str, ...]
    #: The test's name, from its story's ID and its scenario's.
    name: Callable[[str, str], str]
    test: Callable[[Stub, str], list[str]]
    #: The blank lines before a test.
    gap: int = 1
    #: The module that a script imports `test` from, if it must.
    module: str = ""


def _plain(text: str) -> str:
    """Return one line with nothing that could end a comment, or that a compiler refuses in one."""
    return one_line("".join(c if c.isprintable() else " " for c in text))


def _steps(scenario: Scenario) -> Iterator[str]:
    """Yield each step, starting with its keyword so that no text can open a comment and be read as a marker."""
    for step in _STEPS:
        for position, text in enumerate(filter(None, map(_plain, scenario.texts(step)))):
            keyword = "And" if position else step.title()
            yield f"{keyword} {text}"


def _words(story: str, id: str) -> list[str]:
    """Return the words of a test's name, with only the letters and digits that every language allows in one."""
    return ["".join(c for c in word if c.isalpha() or c.isdecimal()) for word in slug(f"{story} {id}", 200).split("-")]


def _pytest(stub: Stub, name: str) -> list[str]:
    steps = [f"    # {step}" for step in _steps(stub.scenario)]
    return [f"# @scenario {stub.reference}", f"def {name}():", *steps, f'    raise NotImplementedError("{UNFILLED}")']


def _script(stub: Stub, name: str, function: str = "()") -> list[str]:
    # The runner obeys these wherever they stand in a file.
    steps = [re.sub(r"@(?=vitest-|jest-|jsx|module-tag)", "@ ", f"  // {step}") for step in _steps(stub.scenario)]
    body = [*steps, f'  throw new Error("{UNFILLED}");']
    return [f"// @scenario {stub.reference}", f'test("{name}", {function} => {{', *body, "});"]


def _playwright(stub: Stub, name: str) -> list[str]:
    return _script(stub, name, function="async ({ page })")


def _go(stub: Stub, name: str) -> list[str]:
    body = [*(f"\t// {step}" for step in _steps(stub.scenario)), f'\tt.Fatal("{UNFILLED}")']
    return [f"// @scenario {stub.reference}", f"func {name}(t *testing.T) {{", *body, "}"]


def _gherkin(stub: Stub, name: str) -> list[str]:
    # The last step has no definition, so the scenario fails even where the others have one.
    steps = [f"    {step}" for step in (*_steps(stub.scenario), f"And {UNFILLED}")]
    return [f"  # @scenario {stub.reference}", f"  Scenario: {name}", *steps]


def _pytest_name(story: str, id: str) -> str:
    return "_".join(["test", *_words(story, id)])


def _go_name(story: str, id: str) -> str:
    return "Test" + "".join(word.capitalize() for word in _words(story, id))


def _prose_name(story: str, id: str) -> str:
    return f"{story}: {id}".replace("-", " ")


FRAMEWORKS = {
    "pytest": TestFramework(endings=(".py",), name=_pytest_name, test=_pytest, gap=2),
    "vitest": TestFramework(endings=SCRIPT_ENDINGS, name=_prose_name, test=_script, module="vitest"),
    "jest": TestFramework(endings=SCRIPT_ENDINGS, name=_prose_name, test=_script),
    "playwright": TestFramework(endings=SCRIPT_ENDINGS, name=_prose_name, test=_playwright, module="@playwright/test"),
    "go": TestFramework(endings=("_test.go",), name=_go_name, test=_go),
    "gherkin": TestFramework(endings=(".feature",), name=_prose_name, test=_gherkin),
}


def header(framework: str, story: Story, package: str) -> list[str]:
    """Return the lines that a new file starts with."""
    if framework == "gherkin":
        return [f"Feature: {story.id}", f"  I want {_plain(story.text('want'))}"]
    if FRAMEWORKS[framework].module:
        return [_import(framework)]
    if framework == "go":
        return [f"package {package}", "", 'import "testing"']
    return []


def with_imports(framework: str, lines: list[str]) -> list[str]:
    """Return a file's lines with the imports that the new tests need."""
    text = "\n".join(lines)
    if framework == "go" and not re.search(r'(?m)^\s*(?:import\s*\(?\s*)?"testing"', text):
        after = next((n for n, line in enumerate(lines, 1) if re.match(r"package\s+\w+\s*(?:$|//|;)", line)), 0)
        return [*lines[:after], "", 'import "testing"', *lines[after:]]
    bound = r"(?m)^\s*import\s[^;'\"]*\btest\b(?!\s+as\b)|^(?:export )?(?:const|let|var)\s+(?:\{[^}]*)?\btest\b"
    if FRAMEWORKS[framework].module and not re.search(bound, text):
        return _after_import(lines, _import(framework))
    return lines


def _import(framework: str) -> str:
    return f'import {{ test }} from "{FRAMEWORKS[framework].module}";'


def _after_import(lines: list[str], statement: str) -> list[str]:
    """Add a statement after the first import, or else at the end.

    At the top it would change what a first marker covers.
    """
    ends = (n for n, line in enumerate(lines, 1) if re.match(r"""(?:import\b.*|\} from )["'][^"']+["'];?\s*$""", line))
    after = next(ends, len(lines))
    return [*lines[:after], statement, *lines[after:]]


def tests_for(framework: str, story: Story, stubs: Sequence[Stub], taken: str) -> list[str]:
    """Return the lines to add. No test gets a name that is in `taken`, the text of the files that share its names."""
    chosen = FRAMEWORKS[framework]
    lines: list[str] = []
    for stub in stubs:
        name, number = chosen.name(story.id, stub.id), 1
        while re.search(rf"(?<!\w){re.escape(name)}(?!\w| \w)", taken):
            number += 1
            name = chosen.name(story.id, f"{stub.id}-{number}")
        taken += f"\n{name}"
        lines += [""] * chosen.gap
        lines += chosen.test(stub, name)
    return lines
