"""Settings and records in a subfolder are named, with a cure that works."""

import pytest

APP = {
    "app/specs/shop.yaml": "stories: [{id: totals, want: add up a basket}]\n",
    "app/rules/sleep.yaml": "text: Never sleep.\ndetect: [{regex: 'sleep\\(', bad: 'sleep(1)'}]\n",
    "app/basket.py": "sleep(1)\n",
}


# @scenario misplaced-records/subfolder
def test_records_in_a_subfolder_are_named_until_it_is_a_workspace(repo):
    repo.commit(APP)
    assert repo.findings() == repo.findings(command="check") == ["warning invalid app/rules/sleep.yaml app"]
    assert "does not read app/rules/, app/specs/" in repo.gov("trace").out
    assert repo.commit({"gov.yaml": "workspaces: [app]\n"}).findings() == [
        "error gap app/specs/shop.yaml app:totals",
        "error rule-violation app/basket.py app:sleep",
    ]


def test_settings_in_a_subfolder_are_named(repo):
    repo.commit({"gov.yaml": "workspaces: [app]\n", "app/gov.yaml": "severity: {drift: off}\n"})
    assert repo.findings() == repo.findings(cwd="app") == ["warning invalid app/gov.yaml app"]


@pytest.mark.parametrize("command", [("trace",), ("init",), ("context",), ("decide", "Where are secrets?")])
def test_no_command_runs_below_settings_that_it_would_ignore(repo, command):
    before = repo.commit(APP | {"app/gov.yaml": "version: 1\n"}).contents()
    result = repo.gov(*command, cwd="app/specs")
    assert result.code == 2 and "app/gov.yaml is not read" in result.err and "`workspaces`" in result.err
    assert repo.contents() == before


def test_other_tools_files_and_examples_draw_nothing(repo):
    files = {
        "gov.yaml": "exclude: [examples/]\nrecords: docs/gov\n",
        "docs/gov/rules/kind.yaml": "text: Be kind.\n",
        "examples/app/gov.yaml": "version: 1\n",
        "tests/data/gov.yaml": "version: 1\n",
        "tests/data/specs/shop.yaml": APP["app/specs/shop.yaml"],
        "monitoring/rules/alerts.yml": "groups:\n  - name: api\n    rules: [{alert: Down, annotations: {text: down}}]\n",
        "api/specs/openapi.yaml": "openapi: 3.1.0\npaths:\n  /stories: {}\n",
    }
    assert repo.commit(files).findings() == []
