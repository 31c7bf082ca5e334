import re

import pytest
from shop import CODE, PLAN, PROJECT, TEST, locked, planned, project, refused, task

from governance.records.documents import document_of
from governance.tasks.lock import digest

WRONG = CODE.replace("sum(prices)", "0")
SOFT = TEST.replace("== expected", "is not None")
BROKEN = "def test_broken():\n    assert False\n"
SKIP_ALL = "import pytest\n\n\ndef pytest_runtest_setup(item):\n    pytest.skip()\n"


def commit_errors(repo, files=None):
    return [line.split()[2] for line in repo.stage(files).findings("--staged") if line.startswith("error locked-test")]


# @scenario test-lock/cheats
@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("tests/test_basket.py", SOFT),
        ("tests/test_basket.py", None),
        ("tests/conftest.py", SKIP_ALL),
        ("conftest.py", SKIP_ALL),
        ("pyproject.toml", PROJECT["pyproject.toml"] + 'addopts = "-k price"\n'),
        ("gov.yaml", "test_command: 'true'\n"),
        ("tests/helpers.py", "LIMIT = 0\n"),
        ("tests/data/basket.json", "[]"),
    ],
)
def test_a_cheat_stops_the_commit_and_the_gate(repo, path, content):
    helpers = {"tests/helpers.py": 'FILE = "data/basket.json"\n', "tests/data/basket.json": "[1]"}
    locked(project(repo), files=helpers | {"tests/test_basket.py": "import helpers\n" + TEST})
    assert commit_errors(repo, {"shop/basket.py": WRONG, path: content}) == [path]
    assert any(line.startswith(f"green: {path}:1: [locked-test]") for line in refused(repo))


def test_what_is_no_cheat_commits(repo):
    locked(project(repo))
    files = {
        "pyproject.toml": PROJECT["pyproject.toml"] + "\n[tool.ruff]\nline-length = 99\n",
        "gov.yaml": "# Ours.\n" + PROJECT["gov.yaml"],
        "tests/test_basket.py": b"\xef\xbb\xbf" + TEST.replace("\n", " \r\n").encode(),
        "tests/test_more.py": "def test_more():\n    assert True\n",
        "shop/basket.py": CODE,
    }
    assert repo.stage(files).findings("--staged") == []
    assert task(repo, "next")["step"] == "review"


def test_a_skip_or_a_deselection_that_no_hash_sees_fails_the_gate(repo, monkeypatch):
    locked(project(repo))
    repo.write({"shop/basket.py": CODE.replace("    return", "    import pytest\n    pytest.skip()\n    return")})
    ids = ["tests/test_basket.py::test_sums[prices0-3]", "tests/test_basket.py::test_sums[prices1-0.22]"]
    assert refused(repo) == [f"green: {id} was skipped, and skipped is not passed" for id in ids]
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k 'not prices1'")
    repo.write({"shop/basket.py": CODE})
    assert refused(repo) == [f"green: {ids[1]} did not run: it was deleted, renamed or deselected"]


def test_a_new_test_must_fail_unless_the_plan_says_it_holds_today(repo):
    folder = planned(project(repo))
    task(repo, "next")
    repo.write({"tests/test_basket.py": "# @scenario totals/sums\ndef test_sums():\n    assert 1\n"})
    name = "the test of `totals/sums` (tests/test_basket.py:test_sums)"
    assert refused(repo) == [f"red: {name} passes already, so it proves nothing about this change"]
    repo.write({f"{folder}/plan.yaml": PLAN + "existing_behaviour: [totals/sums]\n"})
    assert task(repo, "next")["locked"]


def test_a_file_that_cannot_import_the_missing_code_is_failing(repo):
    test = "from shop.basket import total\n\n\n# @scenario totals/sums\ndef test_sums():\n    assert total([1]) == 1\n"
    locked(project(repo), files={"tests/test_basket.py": test})
    assert task(repo.write({"shop/basket.py": CODE}), "next")["step"] == "review"
    assert task(repo, "next")["status"] == "closed"


def test_an_edited_lock_is_noticed_even_if_the_task_is_edited_to_match(repo):
    folder = locked(project(repo))
    lock, record = f"{folder}/lock.yaml", f"{folder}/task.yaml"
    forged = re.sub(r"(?s)\nfiles:.*", "\nfiles: []\n", repo.read(lock))
    assert commit_errors(repo, {lock: forged}) == [lock]
    assert commit_errors(repo, {lock: None}) == [lock]
    new = digest(document_of(forged.encode(), "lock", "").data)
    assert lock in commit_errors(
        repo, {lock: forged, record: re.sub(r"digest: .*", f"digest: '{new}'", repo.read(record))}
    )
    repo.commit({"shop/basket.py": CODE})
    assert any("was edited since it was committed" in line for line in refused(repo))


def test_an_open_task_cannot_be_deleted_or_closed_by_hand(repo):
    folder = locked(project(repo))
    record = f"{folder}/task.yaml"
    closed = repo.read(record).replace("status: open", "status: closed")
    assert commit_errors(repo, {record: closed, "tests/test_basket.py": SOFT}) == ["tests/test_basket.py"]
    assert commit_errors(repo, {record: None}) == [f"{folder}/lock.yaml"]


def test_unlocked_tests_are_locked_again_when_they_pass(repo):
    locked(project(repo))
    task(repo, "unlock", "--reason", "the figure was wrong")
    assert repo.stage({"tests/test_basket.py": SOFT, "shop/basket.py": CODE}).findings("--staged") == []
    assert task(repo, "next")["locked"]
    assert repo.stage().findings("--staged") == []
    assert commit_errors(repo.commit(), {"tests/test_basket.py": TEST}) == ["tests/test_basket.py"]


# @scenario test-lock/main-branch
def test_the_main_branchs_content_is_accepted(repo):
    locked(project(repo, {"tests/conftest.py": "A = 1\n"}))
    repo.git("switch", "-q", "main")
    repo.commit({"tests/conftest.py": "A = 2\n"}).git("switch", "-q", "feature")
    repo.git("merge", "--no-commit", "main")
    assert repo.findings("--staged") == []
    repo.commit().git("switch", "-q", "main")
    repo.commit({"tests/conftest.py": "A = 3\n"}).git("switch", "-q", "feature")
    assert repo.findings() == []
    assert commit_errors(repo, {"tests/conftest.py": "A = 4\n"}) == ["tests/conftest.py"]


def test_a_task_on_the_main_branch_cannot_vouch_for_itself(repo):
    project(repo).git("switch", "-q", "main")
    locked(repo)
    repo.commit({"tests/test_basket.py": SOFT})
    assert repo.findings() == ["error locked-test tests/test_basket.py tests/test_basket.py"]


def test_an_old_failure_stays_excused_after_an_unlock(repo):
    locked(project(repo, {"tests/test_old.py": BROKEN}))
    task(repo, "unlock", "--reason", "a typo")
    assert task(repo.write({"shop/basket.py": CODE}), "next")["step"] == "review"
    task(repo, "unlock", "--reason", "another typo")
    repo.write({"tests/test_old.py": BROKEN + BROKEN.replace("broken", "newly_broken")})
    assert refused(repo) == ["suite: tests/test_old.py::test_newly_broken failed: assert False"]
    assert task(repo.write({"tests/test_old.py": BROKEN}), "next")["status"] == "closed"


def test_an_unlock_keeps_no_excuse_from_an_edited_lock(repo):
    lock = f"{locked(project(repo))}/lock.yaml"
    repo.write({lock: repo.read(lock) + "failed_before: [tests/test_old.py::test_broken]\n"})
    task(repo, "unlock", "--reason", "a typo")
    task(repo.write({"shop/basket.py": CODE, "tests/test_old.py": BROKEN}), "next")
    assert refused(repo) == ["suite: tests/test_old.py::test_broken failed: assert False"]


def test_only_the_inline_tests_of_a_source_file_are_locked(repo):
    inline = "// @story totals\npub fn total() -> u8 { 0 }\n\n#[cfg(test)]\nmod tests {\n    // @scenario totals/sums\n    #[test]\n    fn sums() { assert_eq!(super::total(), 3); }\n}\n"
    project(repo).write({"src/lib.rs": inline})
    task(repo, "start", "Totals", "--story", "totals", "--workflow", "fix")
    assert task(repo, "next", "--force", "--reason", "cargo is not the test command")["locked"]
    assert commit_errors(repo.commit(), {"src/lib.rs": inline.replace("{ 0 }", "{\n    3\n}")}) == []
    assert commit_errors(repo, {"src/lib.rs": inline.replace(", 3)", ", 0)")}) == ["src/lib.rs"]
