"""How a typed command line is split and understood."""

import pytest

from governance.memory.extraction import shell


@pytest.mark.parametrize(
    ("typed", "text", "masked"),
    [
        ("pytest -q", "pytest -q", False),
        ("ruff check . && pytest 2>&1 | tail -5", "ruff check . && pytest", True),
        ("pytest > out.log -q", "pytest -q", False),
        ("pytest -k 'a; b | c > d '", "pytest -k 'a; b | c > d '", False),
        ("# first the types; then the tests\nmypy .\npytest", "mypy . && pytest", True),
        ("mypy . | sort | tail\npytest > out.log", "mypy . && pytest", True),
        ("pytest || true", "pytest", True),
    ],
)
def test_a_line_is_reduced_to_the_commands_that_do_the_work(typed, text, masked):
    command = shell.parse(typed)
    assert (command.text, command.purpose, command.masked) == (text, shell.TESTS, masked)


def test_leading_changes_of_folder_are_joined():
    command = shell.parse("cd web && cd 'my app'; npm test")
    assert (command.cd, command.text) == ("web/my app", "npm test")


@pytest.mark.parametrize(
    "typed", ['pytest "$(cat list)"', "pytest `cat list`", "python <<EOF\npass\nEOF", "pytest &", "pytest || make test"]
)
def test_a_line_that_does_not_show_what_ran_is_not_understood(typed):
    assert shell.parse(typed) == shell.ShellCommand("")
