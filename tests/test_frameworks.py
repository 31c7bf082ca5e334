"""The built-in descriptions of frameworks, and a repository's own."""

from pathlib import Path

import pytest

from governance.code.surfaces.catalog import BUILT_IN_FOLDER

BUILT_IN = sorted(Path(BUILT_IN_FOLDER).glob("*/*.yaml"))


@pytest.mark.parametrize("file", BUILT_IN, ids=lambda file: file.stem)
def test_a_built_in_framework_is_valid_and_its_examples_hold(repo, file):
    repo.write({f".gov/frameworks/{file.name}": file.read_bytes()})
    findings = repo.gov("check", "--format", "json").json["findings"]
    assert [f"{item['line']}: {item['message']}" for item in findings] == []
