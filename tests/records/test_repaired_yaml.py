"""The `repaired-yaml` warning, and `gov check --fix`."""

import errno
import os

import pytest
from ruamel.yaml import YAML

RULE = "rules/a.yaml"
WARNING = f"warning repaired-yaml {RULE} a"
TYPED = "# top\ntext: Cache: never  # why\nkind:guideline\n"
FIXED = "# top\ntext: 'Cache: never'  # why\nkind: guideline\n"


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        (TYPED, FIXED),
        ("text: `gov` runs", "text: '`gov` runs'\n"),
        ("text: t\npaths: [*.yaml, !gen/**]  # c\n", "text: t\npaths: ['*.yaml', '!gen/**']  # c\n"),
        ("text: t\npaths:\n\t- rules/  # c\n", "text: t\npaths:\n  - rules/  # c\n"),
        ("text: t\npaths:\n\xa0\xa0- rules/\n", "text: t\npaths:\n  - rules/\n"),
        ("text: t\n\x1a", "text: t\n"),
    ],
)
def test_repaired_syntax_warns_until_it_is_fixed(repo, typed, fixed):
    repo.write({RULE: typed.encode()})
    shown = repo.gov("show", "a", "--format", "json").json
    assert repo.findings(command="check") == repo.findings() == [WARNING]
    assert repo.findings("--fix", command="check") == []
    assert repo.read(RULE) == fixed
    assert YAML(typ="safe", pure=True).load(fixed)["text"]
    assert repo.gov("show", "a", "--format", "json").json == shown


@pytest.mark.parametrize(
    "typed",
    [
        "Text: no\nKind: Guideline\npaths: rules/, rules/*.yaml",
        "text: 1.10\nx-links: [https://example.com/a]\n",
        "text: |\n  one\n  \xa0two\n  \tthree\n",
        "text:\n  - t\n",
    ],
)
def test_valid_yaml_neither_warns_nor_changes(repo, typed):
    before = repo.write({RULE: typed.encode()}).contents()
    assert repo.findings(command="check") == repo.findings("--fix", command="check") == []
    assert repo.contents() == before


def test_the_warning_points_to_the_first_repair_and_the_fix_names_the_file(repo):
    (warning,) = repo.write({RULE: TYPED}).gov("check", "--format", "json").json["findings"]
    assert warning["line"] == 2 and "this line and 1 other" in warning["message"]
    assert repo.gov("check", "--fix").err == f"fixed the YAML syntax of {RULE}\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_fix_keeps_encoding_and_line_endings(repo, encoding):
    def saved(text):
        return f"{text}# é\n".replace("\n", "\r\n").encode(encoding)

    repo.write({RULE: saved(TYPED)}).gov("check", "--fix")
    assert (repo.root / RULE).read_bytes() == saved(FIXED)


def test_the_fix_leaves_alone_what_it_cannot_read_or_was_told_to_ignore(repo):
    before = repo.write({RULE: "text: a: b\nwhy: 'open\n"}).contents()
    assert repo.findings("--fix", command="check") == [f"error invalid {RULE} a"]
    assert repo.contents() == before
    before = repo.write({RULE: TYPED, "gov.yaml": "severity: {repaired-yaml: off}\n"}).contents()
    assert repo.findings("--fix", command="check") == []
    assert repo.contents() == before


def test_the_fix_writes_all_files_or_none(repo, monkeypatch):
    def replace(source, target, real=os.replace):
        if target.endswith("b.yaml"):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(source, target)

    before = repo.write({RULE: TYPED, "rules/b.yaml": "text: b: c\n"}).contents()
    monkeypatch.setattr(os, "replace", replace)
    assert repo.gov("check", "--fix").code == 1
    assert repo.contents() == before
