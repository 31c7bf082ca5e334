"""Of a file that a runner shares with other tools, a lock holds the runner's section alone."""

import pytest

from governance.tasks.parts import RUNNER, LockedPart, section

SHARED_FILES = [
    ("setup.cfg", "[flake8]\nselect = OTHER\n[tool:pytest]\naddopts = RUNNER\n[mypy]\nfiles = OTHER\n"),
    ("tox.ini", "[pytest]\naddopts = RUNNER\n[tox]\nenvlist = OTHER\n"),
    ("web/package.json", '{"scripts": {"test": "RUNNER", "build": "OTHER"}, "version": "OTHER"}'),
    ("package.json", '{"jest": {"testRegex": "RUNNER"}, "name": "OTHER"}'),
    ("vite.config.ts", "export default {base: 'OTHER', test: {env: {a: 1}, dir: 'RUNNER'}, mode: 'OTHER'}"),
    ("gov.yaml", "test_command: RUNNER\nexclude: [OTHER]\n"),
]


@pytest.mark.parametrize(("path", "text"), SHARED_FILES)
def test_only_a_change_to_the_runner_s_section_counts(path, text):
    part = LockedPart(path, RUNNER)
    assert section(part, text.replace("OTHER", "changed")) == section(part, text)
    assert section(part, text.replace("RUNNER", "changed")) != section(part, text)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("package.json", '{"scripts": '),
        ("package.json", "[]"),
        ("pyproject.toml", "[tool.pytest"),
        ("vite.config.ts", "export default {test: {dir: 'a'"),
        ("gov.yaml", "test_command: [a\n"),
    ],
)
def test_a_file_that_does_not_parse_counts_whole(path, text):
    assert section(LockedPart(path, RUNNER), text) == text


def test_a_file_without_a_runner_s_section_counts_for_nothing():
    assert section(LockedPart("vite.config.ts", RUNNER), "export default {base: '/'}") == ""
