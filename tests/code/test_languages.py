"""Every language is held to the same cases. Each has a small project in tests/languages/NAME.txt.

A project is a series of files, each opened by a line `=== PATH`, and then its expectations:

    === expect
    link PATH SYMBOL KIND      one line for each link of the story `faq`; a file's SYMBOL is None
    drift PATH SYMBOL          one line for each finding
    mark PATH:SYMBOL           one of those findings, to be cured with `gov spec link`

Each project has a marker above an attribute, one on a nested definition, one in a string, test code by the
language's conventions, a helper in another file that inherits cover, and an orphan that shares a used name.
"""

from pathlib import Path

import pytest
from samples import drift, language_project, spec

from governance.code.languages import LANGUAGES

PROJECTS = {path.stem: path for path in sorted((Path(__file__).parents[1] / "languages").glob("*.txt"))}


@pytest.fixture(params=PROJECTS)
def expected(request, repo):
    files, rows = language_project(PROJECTS[request.param])
    repo.write({"specs/s.yaml": spec("faq")} | files)
    return {kind: sorted(value for key, value in rows if key == kind) for kind in ("link", "drift", "mark")}


def test_every_language_has_a_project():
    assert {language.name for language in LANGUAGES if language.grammar} <= PROJECTS.keys()


def test_links_and_drift(repo, expected):
    (story,) = repo.gov("trace", "--format", "json").json["stories"]
    assert sorted(f"{link['path']} {link['symbol']} {link['kind']}" for link in story["links"]) == expected["link"]
    assert drift(repo) == expected["drift"] != []


def test_a_written_marker_cures_drift(repo, expected):
    (target,) = expected["mark"]
    assert repo.gov("spec", "link", "faq", target).code == 0
    assert drift(repo) == [line for line in expected["drift"] if line != target.replace(":", " ", 1)]


def test_adoption_is_clean_however_the_files_are_saved(repo, expected):
    assert repo.gov("init").code == 0
    for path in {line.split()[0] for line in expected["drift"] + expected["link"]}:
        repo.write({path: repo.read(path).replace("\n", "\r\n").encode("utf-8-sig")})
    assert repo.findings() == []
