"""What release 0.2 added to the stored files must open in every later version. format_2/ is never edited."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import conversations
import pytest
from shop import task

STORED = Path(__file__).with_name("format_2")
SOURCE = "docs/adr/0001-use-postgres.md"


@pytest.fixture
def stored(repo):
    shutil.copytree(STORED / "repository", repo.root, dirs_exist_ok=True)
    the_tasks_code = {"shop/basket.py": repo.read("shop/basket.py")}
    repo.commit({"shop/basket.py": None}).git("switch", "-qc", "totals")
    repo.write(the_tasks_code)
    (repo.root / ".git/gov").mkdir()
    with contextlib.closing(sqlite3.connect(repo.root / ".git/gov/memory.sqlite")) as store:
        store.executescript((STORED / "memory.sql").read_text(encoding="utf-8"))
    return repo


def test_its_framework_its_rule_and_its_baselined_surface_hold(stored):
    commands = stored.read("shop/cli.py")
    assert stored.findings() == []
    stored.commit({"shop/cli.py": commands.replace('    "refund": lambda: 0,\n', "")})
    stored.write({"shop/cli.py": commands.replace("}", '    "stars": lambda: print("stars"),\n}')})
    stored.write({"src/tax.py": stored.read("src/tax.py").replace("0.2", "0.25")})
    assert stored.findings() == ["error rule-violation src/tax.py migrate", "error unclaimed shop/cli.py shop stars"]


def test_its_import_still_follows_the_source(stored):
    stored.write({SOURCE: stored.read(SOURCE).replace("Orders", "Carts")})
    assert stored.findings() == [f"warning source-changed decisions/use-postgres.yaml {SOURCE}"]
    assert stored.gov("import", "adr", "docs/adr", "--update").code == 0
    assert "Carts go in it." in stored.read("decisions/use-postgres.yaml")


def test_its_dismissal_holds(stored):
    def contradictions():
        items = stored.gov("curate", "--format", "json").json["items"]
        return [item["ids"] for item in items if item["kind"] == "contradiction"]

    assert contradictions() == []
    shutil.rmtree(stored.root / ".gov/dismissed")
    assert contradictions() == [["no-tabs", "tabs"]]


def test_its_open_task_is_still_locked_and_closes_despite_an_old_failure(stored):
    test = stored.read("tests/test_money.py")
    stored.write({"tests/test_money.py": test.replace("== expected", "is not None")})
    assert stored.findings() == ["error locked-test tests/test_money.py tests/test_money.py"]
    assert task(stored.write({"tests/test_money.py": test}), "next")["status"] == "closed"


def test_its_memory_opens_and_what_was_forgotten_stays_so(stored):
    def types():
        return sorted(each["type"] for each in stored.gov("memory", "search", "--format", "json").json["results"])

    assert types() == ["command", "correction", "decision", "location", "location", "preference"]
    assert stored.gov("memory", "extract", conversations.write(stored, conversations.FIRST)).code == 0
    assert "goal" not in types()


def test_its_hooks_server_and_skill_can_be_uninstalled(stored):
    assert stored.gov("uninstall", "gemini").code == 0
    assert stored.git("ls-files", "--deleted").split() == [
        ".agents/skills/gov-lesson/SKILL.md",
        ".gemini/settings.json",
        ".gov/installed.yaml",
    ]
