"""Shared memory, against a real PostgreSQL server with pgvector."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid

import pytest
from conftest import Repo
from conversations import FILES, read, run, user, write
from hook_events import Agent, context_of

import governance
from governance.memory.commands import extract as extract_command
from governance.memory.commands import sync as sync_command
from governance.memory.slices import Slice, SliceSource
from governance.memory.store import Store
from governance.search import embedding

psycopg = pytest.importorskip("psycopg")
from governance.memory.shared import sync as sharing  # noqa: E402

PROGRAMS = os.environ.get("POSTGRES_BIN", "")
pytestmark = pytest.mark.skipif(not PROGRAMS, reason="POSTGRES_BIN names no folder with PostgreSQL and pgvector")

DECISION = "We decided to keep sessions in Postgres."
TALK = [user(DECISION), user("Where is the sales tax added?"), read("src/tax.py")]


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        # @allow no-timed-tests a server gives no sign when it is ready, and no result depends on the pause
        time.sleep(0.05)
    pytest.fail("the server never got there")


class Postgres:
    def __init__(self, folder):
        self.folder = folder
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        command = [
            f"{PROGRAMS}/initdb",
            "-D",
            folder,
            "-U",
            "gov",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
            "--no-locale",
        ]
        subprocess.run(command, user=self.user, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        # An address of its own keeps other tests from taking the port while the server is down.
        self.host = "127.0.0.1" if sys.platform == "darwin" else "127.0.0.23"
        with socket.create_server((self.host, 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"postgresql://gov@{self.host}:{self.port}/postgres"

    def start(self):
        """Start it, again if the processes of a killed one have not all gone yet."""
        command = [f"{PROGRAMS}/postgres", "-D", self.folder, "-h", self.host, "-p", str(self.port), "-k", "", "-F"]
        self.process = None

        def answers():
            if self.process is None or self.process.poll() is not None:
                self.process = subprocess.Popen(command, user=self.user, cwd=self.folder, stderr=subprocess.DEVNULL)
            try:
                return self.ask("SELECT 1")
            except psycopg.OperationalError:
                return False

        wait_until(answers)

    def stop(self, how=signal.SIGQUIT):
        self.process.send_signal(how)
        self.process.wait()

    def ask(self, query, *values):
        with psycopg.connect(self.url, autocommit=True) as db:
            cursor = db.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="module")
def server():
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(folder)
        postgres.start()
        yield postgres
        postgres.stop()


@pytest.fixture
def background(monkeypatch):
    """The syncs that would have been started. The wait is long, so that a busy machine changes no result."""
    started = []
    for module in (sync_command, extract_command):
        monkeypatch.setattr(module, "in_background", lambda *arguments, **_: started.append(arguments[1:]))
    monkeypatch.setattr(sharing, "BRIEFING_WAIT", 120)
    return started


@pytest.fixture
def clone(repo, server, background, monkeypatch):
    """Makes clones of a project that no other test has."""
    repo.commit(
        {**FILES, "gov.yaml": "search: {mode: lexical}\nworkspaces: [apps/*]\n", "apps/a/x": "", "apps/b/x": ""}
    )
    monkeypatch.setenv("GOV_MEMORY_URL", server.url)
    name = uuid.uuid4().hex

    def clone(origin="https://example.com/acme/{}.git"):
        made = Repo(repo.root.parent / uuid.uuid4().hex)
        repo.git("clone", "-q", ".", made.root)
        made.git("remote", "set-url", "origin", origin.format(name))
        return made

    clone.project = f"example.com/acme/{name}"
    return clone


def learn(repo, steps):
    return repo.gov("memory", "extract", write(repo, steps, name=uuid.uuid4().hex), "--format", "json").json


def told(repo, prompt):
    answer = Agent(repo, id=uuid.uuid4().hex).send("prompt", prompt=prompt)
    lines = context_of(answer).partition("(not reviewed)\n")[2].splitlines() if answer else []
    return [line.split(": ", 1)[1] for line in lines if line.startswith("- [")]


def fill(repo, name, count, text="notes/{name}{n}.md"):
    texts = [text.format(name=name, n=n) for n in range(count)]
    with Store(repo.root / ".git/gov/memory.sqlite") as store:
        store.add(
            Slice("answer", text, f"ledger {text}", source=SliceSource("", n, name)) for n, text in enumerate(texts)
        )


def stored(repo):
    with Store(repo.root / ".git/gov/memory.sqlite") as store:
        return len(store.slices())


def entries(server, clone):
    return server.ask("SELECT body FROM gov_memory_entry WHERE project = %s", clone.project)


# @scenario memory-share/handed-on
def test_a_new_clone_gets_what_its_own_files_support(clone, server):
    assert learn(author := clone(), TALK)["notes"] == []
    teammate = clone("git@example.com:Acme/{}")
    assert told(teammate, "Expire old sessions") == [DECISION]
    assert told(teammate, "where is sales tax added") == ["Earlier work used src/tax.py"]
    teammate.write({"src/tax.py": "moved = True\n"})
    assert told(teammate, "where is sales tax added") == []
    assert str(author.root.parent) not in str(entries(server, clone))


def test_habits_add_up_over_the_team(clone):
    for _ in range(3):
        learn(clone(), [user("Mend the invoices"), run("make test")])
    assert "`make test`" in context_of(Agent(clone()).send("start"))


# @scenario memory-share/sealed
def test_projects_and_workspaces_are_sealed(clone):
    learn(clone(), [user(DECISION), run("cd apps/a && npm test")])
    other, same = clone("https://example.com/acme/{}-other"), clone()
    assert other.gov("memory", "search", "--format", "json").json["results"] == []
    other.gov("memory", "forget", "--all")
    handed = [same.gov("context", "--task", "Run the tests", cwd=folder).out for folder in ("apps/a", "apps/b", "")]
    assert ["npm test" in text for text in handed] == [True, False, False]


# @scenario memory-share/forget
def test_forgetting_reaches_everyone_and_lasts(clone, server, monkeypatch):
    author, teammate, offline = clone(), clone(), clone()
    id = learn(author, [user(DECISION)])["slices"][0]["id"]
    with monkeypatch.context() as patch:
        patch.delenv("GOV_MEMORY_URL")
        learn(offline, [user(DECISION)])
    assert teammate.gov("memory", "forget", id).code == 0
    assert offline.gov("memory", "sync").code == 0
    assert [told(repo, "Expire old sessions") for repo in (author, teammate, offline, clone())] == [[]] * 4
    assert entries(server, clone) == [(None,)]
    assert b"Postgres" not in (author.root / ".git/gov/memory.sqlite").read_bytes()


def test_a_record_on_one_branch_takes_nothing_from_teammates(clone):
    author = clone()
    assert author.run("sh", "-c", learn(author, [user(DECISION)])["slices"][0]["offer"]).code == 0
    author.gov("memory", "sync")
    assert (stored(author), told(clone(), "Expire old sessions")) == (0, [DECISION])


def test_only_the_user_names_the_server_and_the_projects(clone, server, monkeypatch, tmp_path):
    monkeypatch.delenv("GOV_MEMORY_URL")
    settings = f"shared_memory:\n  url: {server.url}\n"
    author = clone().write({"config/gov/config.yaml": settings, "gov.yaml": f"memory:\n  url: {server.url}\n"})
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", "config")
    learn(author, [user(DECISION)])
    assert author.gov("memory", "sync").code == 2
    Repo(tmp_path).write({".config/gov/config.yaml": f"{settings}  projects: [example.com/other/*]\n"})
    assert author.gov("memory", "sync").code == 2
    Repo(tmp_path).write({".config/gov/config.yaml": f"{settings}  projects: [example.com/acme/*]\n"})
    assert author.gov("memory", "sync", "--format", "json").json["sent"] == 1


@pytest.mark.parametrize(
    "url", ["postgres:/me:swordfish@db", "postgresql://me:swordfish@[db", "{}?password=swordfish&x=1"]
)
def test_a_bad_address_is_reported_without_its_password(clone, server, monkeypatch, url):
    monkeypatch.setenv("GOV_MEMORY_URL", url.format(server.url))
    result = clone().gov("memory", "sync")
    assert (result.code, "its address is malformed" in result.err, "swordfish" in result.err) == (1, True, False)


def test_malformed_entries_are_passed_over(clone, server):
    learn(clone(), [user(DECISION)])
    good = json.loads(entries(server, clone)[0][0])
    changes = [{"text": 7}, {"type": "order"}, {"paths": ["../x"]}, {"time": "now"}, {"text": "\ud800"}, {"extra": 1}]
    for n, body in enumerate(["7", "{", *(json.dumps(good | {"text": "Other."} | change) for change in changes)], 2):
        server.ask("INSERT INTO gov_memory_entry VALUES (%s, %s, 'x', %s, %s)", clone.project, n, str(n), body)
    assert clone().gov("memory", "sync", "--format", "json").json["received"] == 1


# @scenario memory-share/outage
def test_a_silent_server_is_left_to_the_background(clone, background, monkeypatch):
    learn(author := clone(), [user(DECISION)])
    monkeypatch.setattr(sharing, "BRIEFING_WAIT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("GOV_MEMORY_URL", f"postgresql://gov@127.0.0.1:{silent.getsockname()[1]}/postgres")
        assert [told(author, "Expire old sessions") for _ in range(2)] == [[DECISION]] * 2
    assert background == [("memory", "sync")]


def syncing(repo):
    command = [sys.executable, "-m", "governance", "memory", "sync"]
    return subprocess.Popen(command, cwd=repo.root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


# @scenario memory-share/outage
def test_a_server_killed_in_mid_write_loses_nothing(clone, server):
    learn(author := clone(), [user(DECISION)])
    fill(author, "a", 50)
    with psycopg.connect(server.url) as blocker:
        # The writer stops at this row's number, with half of its entries written.
        blocker.execute("ALTER TABLE gov_memory_entry DROP CONSTRAINT IF EXISTS gov_memory_entry_project_fkey")
        blocker.commit()
        blocker.execute("INSERT INTO gov_memory_entry VALUES (%s, 25, 'x', 'x')", (clone.project,))
        writer = syncing(author)
        waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'transactionid'"
        wait_until(lambda: server.ask(waiting))
        ((backend,),) = server.ask(waiting)
        os.kill(backend, signal.SIGKILL)
        server.stop(signal.SIGKILL)
        blocker.close()
    try:
        assert writer.wait() == 1
        assert "cannot use the shared memory" in learn(author, [user("Use port 8080.")])["notes"][0]
        assert told(author, "Which port?") == ["Use port 8080."]
    finally:
        server.start()
    assert len(entries(server, clone)) == 1
    assert author.gov("memory", "sync", "--format", "json").json["sent"] == 51
    assert clone().gov("memory", "sync", "--format", "json").json["received"] == 52


def test_eight_writers_at_once_on_a_new_database(clone, server, monkeypatch):
    server.ask("CREATE DATABASE crowd")
    monkeypatch.setenv("GOV_MEMORY_URL", server.url.removesuffix("postgres") + "crowd")
    team = [clone() for _ in range(8)]
    for n, repo in enumerate(team):
        fill(repo, f"w{n}-", 30)
        fill(repo, "common", 10)
    assert [writer.wait() for writer in [syncing(repo) for repo in team]] == [0] * 8
    for repo in team:
        repo.gov("memory", "sync")
    assert [stored(repo) for repo in team] == [8 * 30 + 10] * 8


def test_a_server_that_lost_the_project_is_filled_again(clone, server):
    learn(author := clone(), [user(DECISION)])
    server.ask("DELETE FROM gov_memory_entry WHERE project = %s", clone.project)
    server.ask("DELETE FROM gov_memory_project WHERE name = %s", clone.project)
    author.gov("memory", "sync")
    assert told(clone(), "Expire old sessions") == [DECISION]


def test_a_clone_far_behind_takes_the_nearest_by_meaning(clone, repo, background, monkeypatch, real_model):
    if not embedding.locate(embedding.DEFAULT_MODEL, "."):
        embedding.download(embedding.DEFAULT_MODEL)
    monkeypatch.setattr(sharing, "_BATCH_SIZE", 10)
    monkeypatch.setattr(sharing, "_MOST_USEFUL", 2)
    repo.commit({"gov.yaml": "version: 1\n"})
    learn(author := clone(), [user("Where are pictures scaled down?"), read("src/tax.py")])
    learn(author, [user("We decided to store pictures in S3.")])
    fill(author, "a", 20)
    author.gov("memory", "sync")
    container = clone()
    assert "Earlier work used src/tax.py" in told(container, "Where are images resized?")
    assert (stored(container), background) == (4, [("memory", "sync")])
    assert container.gov("memory", "sync", "--format", "json").json["received"] == 18


def test_a_program_hands_over_a_conversation(clone, background):
    messages = [{"role": "user", "content": DECISION}]
    governance.remember_conversation(messages, author := clone().root, conversation="one")
    assert background == [("memory", "sync")]
    assert governance.get_briefing("Expire old sessions", clone().root) == ""
    governance.remember_conversation(messages, author, conversation="one", wait=True)
    assert DECISION in governance.get_briefing("Expire old sessions", clone().root)
