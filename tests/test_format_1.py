"""What format 1 stored must open, whole, in every later version. The files in format_1/ are never edited."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest
from shop import task

STORED = Path(__file__).with_name("format_1")


@pytest.fixture
def stored(repo):
    shutil.copytree(STORED / "repository", repo.root, dirs_exist_ok=True)
    repo.commit().git("switch", "-qc", "totals")
    (repo.root / ".git/gov").mkdir()
    with contextlib.closing(sqlite3.connect(repo.root / ".git/gov/memory.sqlite")) as store:
        store.executescript((STORED / "memory.sql").read_text(encoding="utf-8"))
    return repo


def test_its_records_baseline_and_stamp_hold(stored):
    assert stored.findings() == []
    assert [
        result["id"] for result in stored.gov("decide", "Where are prices rounded?", "--format", "json").json["results"]
    ] == ["round-once"]
    assert "Open an export" in stored.gov("context", "--task", "report success of the export").out
    stored.git("mv", "shop/legacy.py", "shop/old.py")
    stored.write({"shop/old.py": stored.read("shop/old.py").replace("legacy_tax", "old_tax") + "print(1)\n"})
    stored.write({"specs/shop.yaml": stored.read("specs/shop.yaml").replace("two decimals", "three decimals")})
    assert stored.findings() == ["error rule-violation shop/old.py no-print", "error stale specs/shop.yaml prices"]


def test_its_open_task_is_still_locked_and_can_be_finished(stored):
    test = stored.read("tests/test_basket.py")
    stored.write({"tests/test_basket.py": test.replace("== 3", "")})
    assert stored.findings() == ["error locked-test tests/test_basket.py tests/test_basket.py"]
    code = "from shop.money import price\n\n\n# @story totals\ndef total(prices):\n    return price(sum(prices))\n"
    stored.write({"tests/test_basket.py": test, "shop/basket.py": code})
    assert [task(stored, "next")["status"] for _ in range(2)] == ["open", "closed"]
    assert [event["reason"] for event in task(stored, "status", "--task-id", "tidy")["overrides"]] == [
        "nobody is here to sign"
    ]


def test_its_memory_and_its_wiring_open(stored):
    found = stored.gov("memory", "search", "--format", "json").json["results"]
    assert sorted((each["type"], each["stale"]) for each in found) == [
        ("command", False),
        ("location", False),
        ("preference", False),
    ]
    assert "`pytest -q tests`" in stored.gov("context", "--task", "How do I run the tests?").out
    assert stored.gov("uninstall", "agents-md").code == 0 and not (stored.root / "AGENTS.md").exists()


def test_its_memory_is_converted_whole_and_once(stored):
    file = stored.root / ".git/gov/memory.sqlite"

    def rows():
        with contextlib.closing(sqlite3.connect(file)) as store:
            queries = ("SELECT * FROM slice", "SELECT id FROM forgotten", "SELECT * FROM run")
            return [store.execute(query).fetchall() for query in queries]

    with contextlib.closing(sqlite3.connect(file)) as store:
        store.executescript("INSERT INTO forgotten VALUES ('abcd'); INSERT INTO run VALUES ('key', 1, x'00', 'sum')")
    before = rows()
    assert "is computed in shop/legacy.py" in stored.gov("context", "--task", "Where is the legacy tax computed?").out
    converted = file.read_bytes()
    assert "I prefer short commit messages." in stored.gov("context", "--task", "Write a commit message").out
    assert (rows(), file.read_bytes()) == (before, converted)
