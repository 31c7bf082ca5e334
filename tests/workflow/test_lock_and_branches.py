"""The lock beside merges, rebases and teammates, and `gov task list`."""

import pytest
from conftest import Repo
from shop import CODE, PROJECT, TEST, locked, project, refused, task

FILE = "tests/test_money.py"
OLD = PROJECT[FILE].removeprefix("\n")
THEIRS = "\n\ndef test_theirs():\n    assert price(2) == 2\n"
ERROR = [f"error locked-test {FILE} {FILE}"]


def softened(repo):
    return repo.read(FILE).replace("== expected", "is not None")


@pytest.fixture
def working(repo):
    """A task on `feature` that added its test to a file of the main branch."""
    locked(project(repo), files={FILE: OLD + TEST, "tests/test_basket.py": ""})
    return repo


def on_main(repo, content):
    repo.git("switch", "-q", "main")
    repo.commit({FILE: content}).git("switch", "-q", "feature")


@pytest.mark.parametrize("command", [("merge", "--no-edit"), ("rebase",)])
def test_the_main_branchs_edit_of_a_locked_file_is_taken_in(working, command):
    for comment in ("# Ours.\n", "# Still ours.\n"):
        on_main(working, comment + OLD)
        working.git(*command, "main")
        assert working.findings() == working.findings("--since", "main") == []
    honest = working.read(FILE)
    assert working.write({FILE: softened(working)}).findings() == ERROR
    assert working.write({FILE: comment + OLD}).findings() == ERROR
    assert task(working.write({FILE: honest, "shop/basket.py": CODE}), "next")["step"] == "review"


def test_a_rebased_task_passes_in_a_clone_that_never_saw_the_locked_commit(working):
    on_main(working, "# Ours.\n" + OLD)
    working.git("rebase", "main")
    clone = Repo(working.root.parent / "clone")
    working.git("clone", "-q", working.root.as_uri(), str(clone.root))
    clone.git("switch", "-q", "--detach")
    assert clone.findings("--since", "origin/main") == []
    assert clone.write({FILE: softened(clone)}).findings() == ERROR


def test_a_conflict_may_be_settled_by_keeping_both_tests(working):
    on_main(working, OLD + THEIRS)
    assert working.run("git", "merge", "main").code == 1
    assert working.stage({FILE: OLD + THEIRS}).findings("--staged") == ERROR
    assert working.stage({FILE: OLD + THEIRS + TEST}).findings("--staged") == []


def test_a_line_that_both_sides_added_counts_once(repo):
    locked(project(repo), files={FILE: "import math\n" + OLD + TEST, "tests/test_basket.py": ""})
    on_main(repo, "import math\nimport os\n" + OLD)
    repo.run("git", "merge", "--no-commit", "main")
    assert repo.stage({FILE: "import math\nimport os\n" + OLD + TEST}).findings("--staged") == []


def test_lines_cannot_be_reordered_while_the_main_branch_stands_still(working):
    assert working.write({FILE: TEST + "\n" + OLD}).findings() == ERROR


@pytest.mark.parametrize("target", ["main", "develop", "release"])
def test_a_task_that_was_merged_while_open_binds_only_its_own_branch(working, target):
    working.git("switch", "-qC", target, "main")
    working.git("merge", "--squash", "feature")
    working.commit().git("update-ref", f"refs/remotes/origin/{target}", "HEAD")
    working.git("switch", "-qc", "teammate")
    assert working.stage({FILE: OLD + TEST + THEIRS}).findings("--staged") == []
    working.git("switch", "-q", "--detach")
    assert working.findings() == []
    working.git("reset", "-q", "--hard")
    working.git("switch", "-q", "feature")
    assert working.write({FILE: softened(working)}).findings() == ERROR


def test_a_teammates_addition_to_the_tasks_own_file_comes_back_from_the_main_branch(repo):
    locked(project(repo))
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "feature")
    repo.commit({"tests/test_basket.py": TEST + THEIRS}).git("switch", "-q", "feature")
    repo.git("merge", "-q", "main")
    assert repo.findings() == []


@pytest.mark.parametrize("move", [("switch", "-c", "other"), ("branch", "-m", "renamed"), ("switch", "--detach")])
def test_the_lock_follows_the_work_to_another_name(working, move):
    working.git("branch", "backup")
    working.git(*move)
    assert working.stage({FILE: softened(working)}).findings("--staged") == ERROR


def test_a_teammate_may_reuse_the_name_of_a_merged_branch(working, monkeypatch):
    working.git("branch", "-f", "main")
    monkeypatch.setenv("GIT_AUTHOR_EMAIL", "teammate@example.com")
    assert working.stage({FILE: OLD + TEST + THEIRS}).findings("--staged") == []


def test_the_main_branch_may_move_a_locked_file(working):
    working.git("switch", "-q", "main")
    working.commit({FILE: None, "tests/test_prices.py": OLD}).git("switch", "-q", "feature")
    working.git("merge", "--no-commit", "main")
    assert working.findings("--staged") == []


def test_a_task_on_the_main_branch_binds_its_author_and_not_the_team(repo, monkeypatch):
    project(repo).git("switch", "-q", "main")
    locked(repo, files={FILE: OLD + TEST, "tests/test_basket.py": ""})
    with monkeypatch.context() as teammate:
        teammate.setenv("GIT_AUTHOR_EMAIL", "teammate@example.com")
        assert repo.stage({FILE: OLD + TEST + THEIRS}).findings("--staged") == []
        repo.commit()
    assert repo.findings() == []
    assert repo.write({FILE: softened(repo)}).findings() == ERROR


def test_the_gate_holds_the_lock_wherever_it_runs(working):
    id = task(working, "status")["id"]
    working.git("branch", "develop")
    working.git("switch", "-qc", "other")
    working.write({FILE: softened(working), "shop/basket.py": CODE})
    assert any("[locked-test]" in line for line in refused(working, "next", "--task-id", id))


def test_a_shallow_checkout_cannot_tell_whose_work_it_is(working):
    working.commit({FILE: softened(working)})
    clone = Repo(working.root.parent / "clone")
    working.git("clone", "-q", "--depth=1", working.root.as_uri(), str(clone.root))
    clone.git("switch", "-q", "--detach")
    assert clone.findings() == ERROR
    clone.git("remote", "remove", "origin")
    assert clone.findings() == [f"warning locked-test {FILE} {FILE}"]


def listed(repo, *flags):
    tasks = task(repo, "list", *flags)["tasks"]
    return sorted((each["branch"], each["status"], each["current"], each["branch_gone"]) for each in tasks)


# @scenario task-list/branch-gone
def test_the_list_has_every_branchs_task_and_says_whose_branch_is_gone(working):
    id = task(working, "status")["id"]
    working.git("switch", "-qc", "other", "main")
    task(working, "start", "Tidy up", "--workflow", "fix")
    assert listed(working.commit()) == [("feature", "open", False, False), ("other", "open", True, False)]

    working.git("switch", "-q", "main")
    working.git("merge", "-q", "feature")
    working.git("branch", "-d", "feature")
    assert listed(working) == [("feature", "open", False, True), ("other", "open", False, False)]
    note = f"note: task `{id}` is open, but its branch feature is gone; if its work is over, run `gov task close"
    for command in (("task", "list"), ("task", "status", "--task-id", id), ("trace",)):
        assert note in working.gov(*command).out

    task(working, "close", "--task-id", id, "--force", "--reason", "merged early")
    assert listed(working) == [("other", "open", False, False)]
    assert [row[1] for row in listed(working, "--all")] == ["closed", "open"]


def test_the_list_has_the_tasks_of_a_remotes_branches(working):
    working.git("switch", "-q", "main")
    clone = Repo(working.root.parent / "clone")
    working.git("clone", "-q", working.root.as_uri(), str(clone.root))
    assert listed(clone) == [("feature", "open", False, False)]

    clone.git("switch", "-q", "feature")
    task(clone, "close", "--force", "--reason", "not wanted")
    clone.commit().git("switch", "-q", "main")
    assert listed(clone) == []


def test_a_gate_says_that_a_locked_test_is_outside_the_sparse_checkout(working):
    working.commit({"shop/basket.py": CODE, "unit/test_other.py": "def test_other(): pass\n"})
    working.git("sparse-checkout", "set", "shop", "specs", "unit", ".gov")
    assert refused(working) == [
        f"green: the test of `totals/sums` ({FILE}:test_sums) did not run: {FILE} exists, but not in this sparse checkout"
    ]
    working.git("sparse-checkout", "add", "tests")
    assert task(working, "next")["step"] == "review"


def test_an_empty_list_and_a_broken_task(repo):
    assert repo.gov("task", "list").out == "no task is open: start one with `gov task start TITLE`\n"
    repo.write({".gov/tasks/x/task.yaml": "title: [\n"})
    assert task(repo, "list") == {"version": 1, "tasks": [], "broken_files": [".gov/tasks/x/task.yaml"]}
    assert "a task cannot be read: .gov/tasks/x/task.yaml:" in repo.gov("task", "list").out
