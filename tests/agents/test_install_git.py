"""Real commits through each kind of wiring. Husky and lefthook take part where they are on PATH."""

import os
import sys

import pytest
from conftest import Repo
from wiring import (
    MINE,
    PRE_COMMIT,
    hide_gov,
    husky,
    lefthook,
    pre_commit,
    prek,
    round_trip,
    script,
    succeeds,
    tool,
    tree,
)

DRIFT = {"stray.py": "def stray():\n    return 1\n"}
SPEC = {"specs/a.yaml": "goal: Help\nstories:\n- {id: faq, want: answers}\n"}
MARKED = "# @story faq\ndef faq():\n    return 0\n"


def shell_hook(repo):
    script(repo, ".git/hooks/pre-commit", f"#!/bin/sh -e\n{MINE}\nexit 0")


def python_hook(repo):
    script(repo, ".git/hooks/pre-commit", f"#!{sys.executable}\nimport os\nos.system({MINE!r})\n")


def linked_hook(repo):
    script(repo, "tools/check.sh", f"#!/bin/sh\n{MINE}\n")
    (repo.root / ".git/hooks").mkdir()
    (repo.root / ".git/hooks/pre-commit").symlink_to("../../tools/check.sh")


def hooks_path(repo):
    script(repo, ".githooks/pre-commit", f"#!/usr/bin/env bash\n{MINE}\n")
    repo.git("config", "core.hooksPath", ".githooks")


def commit(repo, files):
    return repo.stage(files).run("git", "commit", "-m", "change")


def blocked(result, code="drift"):
    return result.code != 0 and f"error[{code}]" in result.out + result.err


# @scenario install/commits
# @scenario install/without-gov
@pytest.mark.parametrize(
    "setup", [None, shell_hook, python_hook, linked_hook, hooks_path, pre_commit, prek, husky, lefthook]
)
def test_commits_and_merges_are_checked(repo, setup, monkeypatch, tmp_path):
    if setup:
        setup(repo)
    succeeds(repo, "init")
    before, hooks = tree(repo.commit(SPEC | {"a.py": MARKED, "b.py": MARKED})), tree(Repo(repo.root / ".git/hooks"))
    succeeds(repo, "install", "git")
    assert succeeds(repo, "install", "git").startswith("already installed")
    if setup is lefthook:
        tool(repo, "lefthook", "install")
    assert commit(repo, {}).code == 0
    assert not setup or repo.read(".git/ran") == "mine\n"
    assert blocked(commit(repo, DRIFT))

    assert blocked(commit(repo, {"stray.py": None, "a.py": None, "b.py": None}), "gap")

    # Each branch is sound alone, and together they leave the story without code.
    repo.stage({"b.py": MARKED}).git("switch", "-qc", "side")
    repo.commit().git("switch", "-q", "main")
    assert blocked(repo.commit({"b.py": None}).run("git", "merge", "side", "-m", "merge"), "gap")
    repo.git("merge", "--abort")
    repo.commit({"b.py": MARKED})

    with monkeypatch.context() as patch:
        hide_gov(patch, tmp_path)
        assert commit(repo, DRIFT).code == 0

    succeeds(repo.write({"stray.py": None}), "uninstall", "git")
    assert tree(repo) == before
    assert setup is lefthook or tree(Repo(repo.root / ".git/hooks")) == hooks
    assert commit(repo, {"other.py": "def other():\n    return 2\n"}).code == 0


def test_a_chained_hook_still_refuses(repo):
    script(repo, ".git/hooks/pre-commit", f"#!{sys.executable}\nraise SystemExit('mine says no')\n")
    succeeds(repo, "install", "git")
    result = commit(repo, {})
    assert result.code == 1 and "mine says no" in result.err


def test_a_hook_that_was_off_stays_off(repo):
    succeeds(repo.write({".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n"}), "install", "git")
    assert commit(repo, {}).code == 0


def test_a_linked_worktree_installs_for_all_and_an_older_branch_is_left_alone(repo, tmp_path):
    repo.commit().git("worktree", "add", "-q", str(tmp_path / "linked"))
    linked = Repo(tmp_path / "linked")
    succeeds(linked, "install", "git")
    assert blocked(commit(linked, DRIFT))
    assert commit(repo, DRIFT).code == 0
    succeeds(linked, "uninstall", "git")
    assert os.listdir(repo.root / ".git/hooks") == []


def test_hooks_shared_with_other_repositories_are_refused(repo, tmp_path):
    repo.git("config", "core.hooksPath", str(tmp_path / "shared"))
    result = repo.gov("install", "git")
    assert result.code == 1 and "other repositories may share" in result.err
    assert os.listdir(tmp_path) == ["repo"] and not tree(repo)


def test_a_hook_that_goes_by_its_name_is_not_renamed(repo):
    script(repo, ".git/hooks/pre-commit", "#!/usr/bin/env ruby\nrun(File.basename($0))\n")
    assert "cannot be edited or renamed" in repo.gov("install", "git").err


@pytest.mark.parametrize(
    ("path", "old"),
    [
        (".pre-commit-config.yaml", PRE_COMMIT.replace("\n", "\r\n")),
        (".pre-commit-config.yaml", "\ufeffrepos: []  # none yet"),
        (".pre-commit-config.yaml", "repos:\n  # a - b\n  - repo: x\n    note: |\n      text\n\nci: {}\n"),
        (".pre-commit-config.yaml", ""),
        ("prek.toml", ""),
        ("prek.toml", '\ufeff# Ours.\r\n[[repos]]\r\nrepo = "builtin"\r\nhooks = [{id = "check-toml"}]'),
        ("lefthook.yml", "# Nothing yet.\n"),
        ("lefthook.yml", "pre-commit:\npre-push: {}"),
        (".lefthook.yaml", "pre-commit:\n    jobs:\n        - run: 'a'\n"),
        ("lefthook.yml", "pre-commit:\n  commands: {}\n"),
        (".husky/pre-commit", '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\nnpm test'),
    ],
)
def test_a_managers_file_is_restored(repo, path, old):
    assert b"gov trace --staged" in round_trip(repo.write({path: old.encode()}), "git", path)
    assert "note: run `" in succeeds(repo, "install", "git")


@pytest.mark.parametrize("old", ["repos: [", "repos: [{repo: x}]\n", "repos: x\n", "repos:\n\t- repo: x\n", "- a\n"])
def test_a_managers_file_that_cannot_take_the_entry_is_left_alone(repo, old):
    before = tree(repo.write({".pre-commit-config.yaml": old}))
    result = repo.gov("install", "git")
    assert result.code == 1 and ".pre-commit-config.yaml" in result.err
    assert tree(repo) == before


@pytest.mark.parametrize(("old", "cause"), [("repos = [", "not valid TOML"), ("repos = []\n", "by hand")])
def test_a_prek_file_that_cannot_take_the_entry_is_left_alone(repo, old, cause):
    before = tree(repo.write({"prek.toml": old}))
    result = repo.gov("install", "git")
    assert result.code == 1 and "prek.toml" in result.err and cause in result.err
    assert tree(repo) == before


def test_the_published_hook_is_not_doubled(repo):
    old = "repos:\n- repo: ../gov\n  rev: v1\n  hooks:\n  - id: gov-trace\n"
    succeeds(repo.write({".pre-commit-config.yaml": old}), "install", "git")
    assert repo.read(".pre-commit-config.yaml") == old
