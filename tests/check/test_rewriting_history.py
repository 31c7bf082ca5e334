"""Rewording, amending and reverting, under the real hook."""

import pytest
from test_staged import DECISION, DRIFT, MARKED, SPEC, STRAY, commit, hook

PATH = "decisions/secrets.yaml"
DELETED = f"deleted-decision {PATH} secrets"


@pytest.fixture
def governed(repo):
    return hook(repo.commit({"specs/help.yaml": SPEC, "app.py": MARKED}))


def push(repo):
    repo.git("update-ref", f"refs/remotes/origin/{repo.git('branch', '--show-current').strip()}", "HEAD")
    return repo


def test_a_commit_of_no_content_is_not_refused_for_an_old_error(governed):
    governed.commit({"stray.py": STRAY})
    assert commit(governed, "--amend") == commit(governed, "--allow-empty") == [f"warning {DRIFT}"]
    assert governed.findings("--staged") == [f"error {DRIFT}"]


def test_amending_takes_a_decision_out_of_the_commit_that_made_it(governed):
    governed.commit({PATH: DECISION, "notes.txt": "x"}).stage({PATH: None})
    assert commit(governed) == [f"error {DELETED}"]
    governed.git("config", "alias.redo", "commit --amend")
    assert governed.run("git", "redo", "-m", "change").code == 0


def test_amending_the_first_commit(repo):
    hook(repo.commit({PATH: DECISION, "notes.txt": "x"})).stage({PATH: None})
    assert commit(repo, "--amend") == []


def test_amending_may_turn_a_new_decision_back_into_a_proposal(governed):
    governed.commit({PATH: DECISION}).stage({PATH: DECISION + "status: proposed\n"})
    assert commit(governed, "--amend") == []


def test_amending_does_not_excuse_an_older_decision_or_a_pushed_one(governed):
    governed.commit({PATH: DECISION, "notes.txt": "x"})
    push(governed).stage({PATH: None})
    assert commit(governed, "--amend") == [f"error {DELETED}"]
    governed.commit({PATH: DECISION, "notes.txt": "y"}).stage({PATH: None})
    assert commit(governed, "--amend") == [f"error {DELETED}"]


@pytest.mark.parametrize(("pushed", "expected"), [(False, []), (True, [f"error {DELETED}"])])
def test_reverting_the_commit_that_made_a_decision(governed, pushed, expected):
    governed.commit({PATH: DECISION}).commit({"notes.txt": "x"})
    if pushed:
        push(governed)
    governed.git("revert", "-n", "HEAD~1")
    assert governed.findings() == expected
    assert commit(governed) == expected


@pytest.mark.parametrize("where", ["a branch", "main, ahead of the remote"])
def test_a_later_commit_may_drop_an_unpublished_decision_with_a_warning(governed, where):
    old = "question: Which queue is used?\nrecommendation: Redis\nwrong_pattern: Kafka\nsearched: []\n"
    governed.commit({"decisions/queue.yaml": old})
    if where == "a branch":
        governed.git("switch", "-qc", "feature")
    else:
        push(governed)
    governed.commit({PATH: DECISION}).stage({PATH: None, "decisions/queue.yaml": None})
    assert commit(governed) == ["error deleted-decision decisions/queue.yaml queue", f"warning {DELETED}"]


def test_a_squash_merge_publishes_a_decision(governed):
    governed.git("switch", "-qc", "feature")
    governed.commit({PATH: DECISION, "notes.txt": "x"}).git("switch", "-q", "main")
    governed.git("merge", "--squash", "feature")
    governed.commit({"other.txt": "x"}).git("switch", "-q", "feature")
    assert commit(governed.stage({PATH: None})) == commit(governed, "--amend") == [f"error {DELETED}"]
