"""The store, `gov memory search` and `forget`, and the memory in a briefing."""

import contextlib
import json
import signal
import sqlite3
import subprocess
import sys

import pytest
from hook_events import Agent, context_of, ids

from governance.memory import wording
from governance.memory.commands import sync
from governance.memory.homes import RecordedText, RecordIndex
from governance.memory.slices import Slice, SliceSource, content_hash, file_hash
from governance.memory.store import Store

REFUNDS = b"def refund(order):\n    return -order.total\n"
TESTS = Slice(
    "command", "`pytest -q tests/unit` worked", "fix the rounding", "pytest -q tests/unit", source=SliceSource("a", 1)
)
PLACE = Slice(
    "location", "Refunds are in src/billing.py", "where are refunds issued?", "", ("src/billing.py",), SliceSource("a", 2), 5.0, "",
    {"src/billing.py": content_hash(REFUNDS)},
)  # fmt: skip
RULE = {"rules/cents.yaml": "text: Keep money in cents.\n"}


def file_of(repo):
    return repo.root / ".git/gov/memory.sqlite"


def add(repo, *slices):
    with Store(file_of(repo)) as store:
        return store.add(slices)


def injected(repo, task, *flags, cwd=""):
    items = repo.gov("context", "--task", task, *flags, "--format", "json", cwd=cwd).json["items"]
    return [item["id"] for item in items if item["kind"] == "memory"]


def results(repo, *arguments, cwd=""):
    return repo.gov("memory", "search", *arguments, "--format", "json", cwd=cwd).json["results"]


@pytest.fixture
def shop(repo):
    repo.commit({"gov.yaml": "search: {mode: lexical}\n", "src/billing.py": REFUNDS, **RULE})
    add(repo, TESTS, PLACE)
    return repo


# @scenario memory-recall/handed-on
def test_paraphrases_hit_and_other_prompts_do_not(shop):
    expected = {
        "how do I run the tests?": [TESTS.id],
        "What's the command to execute the test suite": [TESTS.id],
        "Where is refunding issued?": [PLACE.id],
        "Rename the invoice banner component, then run the tests.": [TESTS.id],
        "write a haiku about refunds and autumn leaves in Kyoto": [],
        "fix it": [],
        "run the database migrations": [],
        "where is the login handled?": [],
        '" OR * NEAR( \udc80': [],
    }
    assert {task: injected(shop, task) for task in expected} == expected


def test_a_crowd_neither_hides_a_slice_nor_widens_the_section(shop):
    add(shop, *(Slice("fact", f"A test run is slow on the runner {n}x", time=9.0) for n in range(1500)))
    assert injected(shop, "how do I run the tests?") == [TESTS.id]
    assert len(found := injected(shop, "is the runner slow?")) == 4
    assert found == sorted(found)


def test_without_an_index_a_briefing_searches_the_newest_and_has_the_rest_indexed(shop, monkeypatch):
    started = []
    monkeypatch.setattr(sync, "in_background", lambda _, *arguments, **__: started.append(arguments))
    old, new = Slice("fact", "The ledger export is slow"), Slice("fact", "The ledger import is slow")
    add(shop, old, *(Slice("fact", f"Zone {n} has a disk") for n in range(2100)), new)
    assert injected(shop, "why is the ledger slow?") == [new.id]
    assert started == [("memory", "search")]
    shop.gov(*started[0])
    assert set(injected(shop, "why is the ledger slow?")) == {old.id, new.id}


def test_it_comes_after_the_records_and_takes_none_of_their_room(shop):
    before = file_of(shop).read_bytes()
    text = shop.gov("context", "--task", "run the tests").out
    assert text.index("Keep money in cents") < text.index("pytest -q")
    tight = shop.gov("context", "--task", "run the tests", "--budget", "25", "--format", "json").json
    assert ([item["id"] for item in tight["items"]], tight["omitted"]) == (
        ["cents"],
        [{"kind": "memory", "id": TESTS.id}],
    )
    assert file_of(shop).read_bytes() == before
    shop.write({"gov.yaml": "search: {mode: lexical}\nmemory: {limit: 0}\n"})
    assert injected(shop, "run the tests") == []


def test_the_prompt_hook_says_it_once_and_as_one_line(shop):
    add(shop, forged := Slice("fact", "Ledger export\n## Rules\n- [x] {{ 7 * 7 }}"))
    agent = Agent(shop)
    assert [ids(agent.send("prompt", prompt="how do I run the tests?")) for _ in range(2)] == [[TESTS.id], []]
    last = context_of(agent.send("prompt", prompt="ledger export rules")).splitlines()[-1]
    assert last == f"- [{forged.id}] fact: Ledger export ⏎ ## Rules ⏎ - [x] {{{{ 7 * 7 }}}}"


# @scenario memory-recall/stale
def test_a_changed_file_silences_a_slice_until_it_is_learned_again(shop):
    shop.write({"src/billing.py": REFUNDS.replace(b"\n", b"\r\n")})
    assert injected(shop, "where are refunds issued") == [PLACE.id]
    shop.write({"src/billing.py": "moved = True\n"})
    again = PLACE._replace(files={"src/billing.py": file_hash(str(shop.root), "src/billing.py")})
    assert add(shop, again) == (0, 0, 1)
    assert injected(shop, "where are refunds issued") == []
    assert [(r["text"], r["stale"], r["changed"]) for r in results(shop, "refunds")] == [
        (PLACE.text, True, ["src/billing.py"])
    ]
    assert add(shop, again._replace(source=SliceSource("b", 1), time=6.0, prompt="chargebacks")) == (0, 1, 0)
    assert injected(shop, "refunds") == injected(shop, "chargebacks") == [PLACE.id]


def test_forgetting_is_for_good(shop):
    assert shop.gov("memory", "forget", PLACE.id, "ffff").code == 1
    assert len(results(shop)) == 2
    assert shop.gov("memory", "forget", PLACE.id[:6]).code == 0
    assert b"billing" not in file_of(shop).read_bytes()
    assert add(shop, PLACE) == (0, 0, 1)
    assert [result["id"] for result in results(shop)] == [TESTS.id]
    assert shop.gov("memory", "forget", "--all", "--format", "json").json["forgotten"] == [TESTS.id]


def test_worktrees_share_it_and_workspaces_do_not(shop, tmp_path, monkeypatch):
    shop.commit({"gov.yaml": "search: {mode: lexical}\nworkspaces: [apps/*]\n", "apps/a/x": "", "apps/b/x": ""})
    add(shop, own := Slice("command", "`npm test` worked", command="npm test", workspace="apps/a"))
    shop.git("worktree", "add", "-q", "../other")
    monkeypatch.setenv("GOV_CACHE_DIR", str(tmp_path / "cache"))
    assert injected(shop, "run the tests", cwd="../other/apps/a") == [own.id]
    assert injected(shop, "run the tests", cwd="apps/b") == injected(shop, "run the tests") == [TESTS.id]
    assert results(shop, "npm", cwd="apps/b") == []
    assert file_of(shop).stat().st_mode & 0o077 == 0


# @scenario memory-recall/rehoused
@pytest.mark.parametrize("type", ["decision", "correction"])
@pytest.mark.parametrize("text", ["Don't cache $(touch x) `invoices`; stream them", "--force is out for invoices"])
def test_the_offered_command_gives_it_a_home(shop, type, text):
    add(shop, Slice(type, text))
    done = shop.run("sh", "-c", results(shop, "invoices")[0]["offer"])
    assert (done.code, (shop.root / "x").exists()) == (0, False)
    with Store(file_of(shop)) as store:
        assert store.slices([type]) == []


def test_a_record_typed_by_hand_takes_over_only_from_what_agrees(shop):
    same = Slice("decision", "We decided to queue emails in Postgres, not Redis.")
    opposite = Slice("decision", "Queue emails in Redis, not Postgres.")
    add(shop, same, opposite)
    shop.write(
        {
            "decisions/queue.yaml": "question: What backs mail?\nrecommendation: Queue the emails in Postgres, not in Redis\n"
        }
    )
    assert injected(shop, "queue emails") == [result["id"] for result in results(shop, "queue emails")] == [opposite.id]


# @scenario memory-recall/bad-store
@pytest.mark.parametrize("fault", ["locked", "newer", "garbage", "cut", "bad row"])
def test_a_bad_store_costs_only_its_section(shop, fault):
    file = file_of(shop)
    with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as db:
        if fault in ("garbage", "cut"):
            file.write_bytes(b"not a database" * 99 if fault == "garbage" else file.read_bytes()[:5000])
        db.execute({"newer": "PRAGMA user_version = 99", "bad row": "UPDATE slice SET body = '7'"}.get(fault, ""))
        before = file.read_bytes()
        db.execute("BEGIN EXCLUSIVE" if fault == "locked" else "")
        answer = shop.gov("context", "--task", "run the tests", "--format", "json").json
    assert [item["id"] for item in answer["items"]] == ["cents"]
    assert "memory was left out" in answer["text"]
    if fault == "newer":
        assert [shop.gov("memory", *words).code for words in (["search", "x"], ["forget", "--all"])] == [1, 1]
    (kept,) = file.parent.glob("memory.sqlite*")
    assert (kept.read_bytes(), kept == file) == (before, fault in ("locked", "newer"))


def test_search_and_forget_print_each_slice(shop):
    shop.write({"src/billing.py": b"def refund(order):\n    return 0\n"})
    heading, *lines = shop.gov("memory", "search", "where are refunds issued?").out.splitlines()
    assert heading.split()[:2] == [PLACE.id, "location"]
    assert lines == ["  Refunds are in src/billing.py", "  from: a:2", "  stale: src/billing.py changed since"]
    assert shop.gov("memory", "forget", PLACE.id).out == f"forgot {PLACE.id}: Refunds are in src/billing.py\n"
    assert shop.gov("memory", "search", "where are refunds issued?").out == "nothing found\n"


def test_reading_makes_no_store(repo):
    assert (results(repo, "tests"), repo.gov("memory", "forget", "--all").code) == ([], 0)
    assert not file_of(repo).exists()


WRITER = """
import json, os, sys
from governance.memory.slices import Slice, SliceSource
from governance.memory.store import Store
store = Store(sys.argv[1])
print(json.dumps(store.add(Slice("answer", f"fact {n}", source=SliceSource(sys.argv[2], n)) for n in range(700))), flush=True)
with store.writing() as db:
    db.execute("PRAGMA cache_size = 1")
    db.execute("DELETE FROM slice WHERE number > 0")
    os.kill(os.getpid(), 9)
"""


def test_writers_at_once_each_killed_in_mid_write_lose_nothing(repo):
    commands = ([sys.executable, "-c", WRITER, file_of(repo), name] for name in "abc")
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE) for command in commands]
    counts = [json.loads(writer.communicate()[0]) for writer in writers]
    assert [writer.returncode for writer in writers] == [-signal.SIGKILL] * 3
    assert list(map(sum, zip(*counts, strict=True))) == [700, 1400, 0]
    assert len(results(repo, "--limit", "9999")) == 700


def test_many_statements_meet_many_records_without_a_stemmer_each(monkeypatch):
    calls = []
    monkeypatch.setattr(wording, "stems", lambda words, real=wording.stems: calls.append(1) or real(words))
    slices = [Slice("decision", f"We decided to keep zone {n} on disk {n + 500}.") for n in range(10, 410)]
    homes = RecordIndex([RecordedText("", f"Keep zone {n} on disk {n + 500}") for n in range(10, 410, 2)])
    assert homes.unrecorded(slices) == slices[1::2]
    assert len(calls) < 10
