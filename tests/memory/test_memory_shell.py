"""How a typed command line is split and understood."""

import pytest

from governance.memory.extraction import shell


@pytest.mark.parametrize(
    ("typed", "commands", "masked"),
    [
        ("pytest -q", ["pytest -q"], False),
        ("ruff check . && pytest 2>&1 | tail -5", ["ruff check .", "pytest"], True),
        ("pytest -q > out.log", ["pytest -q"], False),
        ("make test ARGS='a; b | c > d '", ["make test ARGS='a; b | c > d '"], True),
        ("# first the types; then the tests\nmypy .\npytest", ["mypy .", "pytest"], True),
        ("mypy . | tail\npytest > out.log", ["mypy .", "pytest"], True),
        ("pytest || true", ["pytest"], True),
    ],
)
def test_a_line_is_reduced_to_the_commands_that_do_the_work(typed, commands, masked):
    line = shell.parse(typed)
    assert (list(shell.project_commands(line)), line.masked) == (commands, masked)


def test_leading_changes_of_folder_are_joined():
    line = shell.parse("cd web && cd 'my app'; npm test")
    assert (line.cd, line.steps) == ("web/my app", ("npm test",))


@pytest.mark.parametrize(
    "typed", ['pytest "$(cat list)"', "pytest `cat list`", "python <<EOF\npass\nEOF", "pytest &", "pytest || make test"]
)
def test_a_line_that_does_not_show_what_ran_is_not_understood(typed):
    assert shell.parse(typed) == shell.CommandLine()
