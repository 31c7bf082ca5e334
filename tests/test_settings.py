"""gov.yaml."""

import pytest

from governance.session.state import Session


def settings_of(repo, text):
    with Session(repo.write({"gov.yaml": text}).root) as session:
        return session.work_tree().settings


def test_every_key_is_read_the_same_cold_and_warm(repo):
    text = """
        version: 1
        requires: 0.1
        records: ./docs/gov/
        exclude: vendor/**
        tests: []
        workspaces: [clients/*]
        Inherit: no
        markers: 'REQ: (?P<id>\\w{1,9})'
        severity: {Drift: off, unknown_id: Warning}
        test_command: [pytest, -q]
        agent: {command: [my-agent], timeout: 60}
        search: {mode: lexical}
        memory:
    """
    cold = settings_of(repo, text)
    assert cold[:6] == ("docs/gov", ("vendor/**",), (), ("clients/*",), False, (r"REQ: (?P<id>\w{1,9})",))
    assert cold.severity == {"drift": "off", "unknown-id": "warning"}
    assert (cold.search, cold.lines["inherit"]) == ({"mode": "lexical"}, 7)
    assert settings_of(repo, text) == cold


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "tests:\n"])
def test_empty_settings_are_the_defaults(repo, text):
    assert settings_of(repo, text)[:6] == ("", (), None, (), True, ())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("exlude: [a]", "gov.yaml:1:1: unknown key `exlude`\n  help: did you mean `exclude`?"),
        ("severity: {drfit: off}", "did you mean `drift`?"),
        ("severity: {drift: warn}", "did you mean `warning`?"),
        ("test_command: [pytest, {paths: web, command: jest}]", "mixes the words of one command"),
        ("test_command: [{paths: web}]", "`command` is missing"),
        ("test_command: [{paths: [], command: jest}]", "`paths` is empty"),
        ("test_command:\n  - command: jest", "`paths` is missing"),
        ("inherit: maybe", "`inherit` must be true or false"),
        ("markers: ['(']", "is not a regular expression"),
        ("markers: ['REQ-\\d+']", "has no group named `id`"),
        ("records: ../elsewhere", "inside the repository"),
        ("records: a/../..", "inside the repository"),
        ("records: /etc", "inside the repository"),
        ("records: .git/x", "inside the repository"),
        ("requires: newest", "`requires` must be a version"),
        ("version: 2", "reads format version 1, not 2"),
        ("inherit: no\n---\ninherit: yes", "a second document"),
        ("just words", "must be a mapping"),
        ("exclude: [a", "gov.yaml:1:10:"),
    ],
)
def test_bad_settings_exit_2(repo, text, said):
    result = repo.write({"gov.yaml": text}).gov("check")
    assert (result.code, result.err.count("error:"), result.err.count("help:")) == (2, 1, 1)
    assert said in result.err


def test_every_problem_is_reported(repo):
    result = repo.write({"gov.yaml": "records: ..\ninherit: maybe\n"}).gov("check")
    assert [line.split()[1] for line in result.err.splitlines()[::2]] == ["gov.yaml:1:10:", "gov.yaml:2:10:"]


def test_an_older_gov_says_only_that(repo):
    result = repo.write({"gov.yaml": "hologram: on\nrequires: '>=99.10'\n"}).gov("check")
    assert result.code == 2
    assert "requires gov 99.10 or later" in result.err
    assert "hologram" not in result.err
