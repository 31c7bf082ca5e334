"""Whatever happens to the cache, a run gives the answer that a cold one gives."""

import contextlib
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from samples import spec

import governance
from governance.code import codebase, store
from governance.repo import snapshot
from governance.repo.cache import Cache

TRACE = [sys.executable, "-m", "governance", "trace", "--format", "json"]
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals, terminals or file times")


def answer(repo, *flags):
    result = repo.gov("trace", *flags, "--format", "json")
    assert (result.code in (0, 1), result.err) == (True, "")
    return result.json


def cold(repo, *flags):
    folder = repo.root.parent / "cold"
    shutil.rmtree(folder, ignore_errors=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GOV_CACHE_DIR", str(folder))
        return answer(repo, *flags)


def databases(repo):
    return sorted((repo.root / ".git/gov/cache").glob("*.sqlite"))


def start(repo, command=TRACE, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen(command, cwd=repo.root, text=True, **options)


def finish(process):
    out, err = process.communicate(timeout=120)
    assert (process.returncode, err or "") == (1, "")
    return json.loads(out)


@pytest.fixture(scope="module")
def first_answer():
    """Every chain is the same, so one cold run serves all."""
    return {}


@pytest.fixture
def chain(repo, first_answer):
    """Enough files for a parallel parse. Each uses the next, so losing one link changes the answer."""
    files = {f"m{n}.py": f"from m{n + 1} import f{n + 1}\ndef f{n}(): f{n + 1}()\n" for n in range(80)}
    files["main.py"] = "from m0 import f0\n# @story faq\ndef main(): f0()\ndef orphan(): pass\n"
    repo.commit({**files, "specs/a.yaml": spec("faq")})
    first_answer.update(first_answer or cold(repo))
    repo.expected = first_answer
    assert [finding["subject"] for finding in repo.expected["findings"]] == ["orphan"]
    return repo


@pytest.fixture
def parsed(monkeypatch):
    """The paths that are parsed."""
    paths, parse = [], store.FactStore._parse
    monkeypatch.setattr(
        store.FactStore, "_parse", lambda self, work: paths.extend(w.path for w in work) or parse(self, work)
    )
    return paths


def assert_recovers(repo, parsed):
    assert answer(repo) == repo.expected
    assert answer(repo, "--staged")["summary"] == repo.expected["summary"]
    parsed.clear()
    assert answer(repo) == repo.expected
    assert parsed == []


# @scenario cache/concurrent
@pytest.mark.parametrize("damaged", [False, True])
def test_concurrent_runs_agree(chain, parsed, damaged):
    if damaged:
        answer(chain)
        databases(chain)[0].write_bytes(b"not a database" * 999)
    assert [finish(process) for process in [start(chain) for _ in range(3)]] == [chain.expected] * 3
    assert_recovers(chain, parsed)


KILLED = """
import os, signal, sys
from governance.cli.main import main
from governance.repo import cache

connect, left = cache._connect, int(sys.argv.pop())

def die_in_a_write(statement):
    global left
    left -= statement.startswith("INSERT")
    if not left:
        os.kill(os.getpid(), signal.SIGKILL)

def watched(file):
    db = connect(file)
    db.set_trace_callback(die_in_a_write)
    return db

cache._connect = watched
main()
"""


# @scenario cache/damage
@posix
@pytest.mark.parametrize("rows", [1, 40])
def test_a_run_killed_in_a_write_leaves_no_harm_and_no_workers(chain, parsed, rows):
    process = start(chain, [sys.executable, "-c", KILLED, "trace", str(rows)])
    process.communicate(timeout=120)  # The pipes close only when every worker has gone too.
    assert process.returncode == -9
    assert_recovers(chain, parsed)


DAMAGE = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2 + 7],
    "header": lambda data: b"\xff" * 100 + data[100:],
    "schema": lambda data: data.replace(b"checksum INTEGER", b"che\xffksum INTEGER"),
    "middle": lambda data: data[: len(data) // 3] + b"\xa5" * (len(data) // 3) + data[len(data) // 3 * 2 :],
    "values": lambda data: data.replace(b"orphan", b"orphax"),
}


# @scenario cache/damage
@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_cache_is_rebuilt(chain, parsed, kind):
    answer(chain)
    (file,) = databases(chain)
    damaged = DAMAGE[kind](file.read_bytes())
    assert damaged != file.read_bytes()
    file.write_bytes(damaged)
    assert_recovers(chain, parsed)


# @scenario cache/unusable
@pytest.mark.parametrize("obstacle", ["file for folder", "folder for file", "read-only", "full", "locked"])
def test_an_unusable_cache_costs_only_time(chain, monkeypatch, obstacle):
    """Permissions do not bind root, so SQLite itself is made to refuse."""
    answer(chain)
    (file,), connect = databases(chain), sqlite3.connect
    chain.write({f"new{n}.py": "".join(f"def f{n}_{k}(): pass\n" for k in range(40)) for n in range(12)})
    expected = cold(chain)

    def full(name, **options):
        db = connect(name, **options)
        db.execute("PRAGMA max_page_count = 2")
        return db

    with contextlib.closing(connect(file)) as other:
        if obstacle == "file for folder":
            shutil.rmtree(file.parent.parent)
            file.parent.parent.write_text("in the way")
        elif obstacle == "folder for file":
            file.unlink()
            file.mkdir()
        elif obstacle == "read-only":
            monkeypatch.setattr(
                sqlite3,
                "connect",
                lambda name, **options: connect(
                    name if name == ":memory:" else f"{file.as_uri()}?mode=ro", uri=True, **options
                ),
            )
        elif obstacle == "full":
            monkeypatch.setattr(sqlite3, "connect", full)
        else:
            monkeypatch.setattr("governance.repo.cache._LOCK_WAIT_SECONDS", 0.01)
            other.execute("BEGIN IMMEDIATE")
        assert answer(chain) == expected


# @scenario cache/unusable
@posix
@pytest.mark.parametrize("warm", [False, True])
def test_a_read_only_git_folder_costs_only_time(chain, warm):
    # Permissions bind root only once it gives up the right to override them.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if bound and not (shutil.which("setpriv") and chain.run(*bound, "true").code == 0):
        pytest.skip("permissions do not bind this user")
    if warm:
        answer(chain)
    chain.run("chmod", "-R", "a-w", ".git")
    try:
        assert "denied" in chain.run(*bound, "env", "LC_ALL=C", "touch", ".git/probe").err
        chain.write({"main.py": chain.read("main.py").replace("orphan", "strays")})
        assert finish(start(chain, [*bound, *TRACE])) == cold(chain) != chain.expected
    finally:
        chain.run("chmod", "-R", "u+w", ".git")


def test_a_held_lock_is_waited_for_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr("governance.repo.cache._LOCK_WAIT_SECONDS", 0.01)
    with contextlib.closing(Cache(str(tmp_path))) as cache:
        with contextlib.closing(sqlite3.connect(next(tmp_path.glob("*.sqlite")))) as other:
            other.execute("BEGIN IMMEDIATE")
            cache.put("section", "refused", 1)
        assert cache._db.execute("PRAGMA busy_timeout").fetchone() == (0,)
        cache.put("section", "kept", 2)
        assert cache.get_all("section", ["refused", "kept"]) == {"kept": 2}


# @scenario cache/upgrade
def test_an_upgrade_of_gov_or_a_grammar_starts_cold(chain, tmp_path):
    site = tmp_path / "site"
    shutil.copytree(Path(governance.__file__).parent, site / "governance")

    def builds():
        assert finish(start(chain, env={**os.environ, "PYTHONPATH": str(site)})) == chain.expected
        return len(databases(chain))

    (grammar := site / "tree_sitter_python-98.0.dist-info").mkdir()
    assert (builds(), builds()) == (1, 1)
    grammar.rename(site / "tree_sitter_python-99.0.dist-info")
    assert builds() == 2
    with (site / "governance/code/extract.py").open("a") as file:
        file.write("# A later release.\n")
    assert builds() == 3


# @scenario cache/same-size
@posix
def test_an_edit_that_keeps_size_and_mtime_is_seen(chain, monkeypatch):
    monkeypatch.setattr(snapshot, "_SETTLED_NS", 0)
    file = chain.root / "main.py"
    before = file.stat()
    answer(chain)
    with contextlib.closing(sqlite3.connect(databases(chain)[0])) as db:
        assert any(
            name.startswith(b"stat %d " % before.st_ctime_ns) for (name,) in db.execute("SELECT name FROM entry")
        )
    while file.stat().st_ctime_ns == before.st_ctime_ns:
        file.write_bytes(file.read_bytes().replace(b"orphan", b"strays"))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (file.stat().st_size, file.stat().st_mtime_ns) == (before.st_size, before.st_mtime_ns)
    assert chain.findings() == ["error drift main.py strays"]


# @scenario cache/progress
@posix
def test_a_cold_parse_shows_progress_on_a_terminal(chain):
    def shown():
        screen, terminal = os.openpty()
        assert finish(start(chain, stderr=terminal)) == chain.expected
        os.write(terminal, b"$")
        text = b""
        while not text.endswith(b"$"):
            text += os.read(screen, 4096)
        os.close(terminal)
        os.close(screen)
        return text.decode().split("\r\x1b[K")

    assert shown() == ["", "parsing: 24 of 82", "parsing: 48 of 82", "parsing: 72 of 82", "$"]
    assert shown() == ["$"]


class Project:
    """Random files over few names, so that imports often resolve, clash and break."""

    NAMES = ("Load", "Save", "Parse", "Draw", "Send")
    STEMS = ("a", "b", "c", "d")
    FOLDERS = ("one", "two", "one/sub")

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def path(self, kind):
        pick = self.pick
        special = {"py": ("__init__", "__init__", "test_a"), "ts": ("index", "index", "a.test"), "go": ("a_test",)}
        root = {"py": pick(("", "", "src/")), "ts": "web/", "go": "svc/"}[kind]
        return f"{root}{pick(self.FOLDERS)}/{pick(self.STEMS + special[kind])}.{kind}"

    def line(self, path):
        pick = self.pick
        name, other, stem, folder = pick(self.NAMES), pick(self.NAMES), pick(self.STEMS), pick(self.FOLDERS)
        marker = pick(("", "", "", "@story faq", "@story shop"))
        if path.endswith(".py"):
            module = pick((f".{stem}", ".", folder.replace("/", "."), f"{folder.replace('/', '.')}.{stem}"))
            imports = (f"from {module} import {pick((name, '*', stem, f'{name} as {other}'))}", f"__all__ = ['{name}']")
            code = (
                f"# {marker}\ndef {name}(): {pick(('', f'{stem}.', 'x.'))}{other}()",
                f"# {marker}\nclass {name}({other}):\n    def {other}(self): self.{name}()",
            )
        elif path.endswith(".ts"):
            module = pick((f"./{stem}", ".", f"@/{stem}", f"@/{folder}", f"../{folder}", "kit"))
            imports = (
                f"import {{ {name} }} from '{module}';",
                f"import * as ns from '{module}';",
                f"export * from '{module}';",
                f"export {{ {name} as {other} }} from '{module}';",
            )
            code = (f"// {marker}\nexport function {name}() {{ {pick(('', 'ns.'))}{other}(); }}",)
        else:
            imports = code = (
                f"// {marker}\nfunc {pick(('', '', '(t T) '))}{name}() {{ {pick(('', 'one.', 'sub.', 'x.'))}{other}() }}",
                f"// {marker}\ntype T struct{{}}",
            )
        return pick(pick((imports, code))) + "\n"

    def source(self, path):
        head = self.pick(
            ("",) * 15 + (f"{'#' if path.endswith('.py') else '//'} Code generated by x. DO NOT EDIT.\n\n",)
        )
        if path.endswith(".go"):
            head += f'package {path.split("/")[-2]}\nimport "example.com/svc/one"\nimport "example.com/svc/one/sub"\n'
        return head + "".join(self.line(path) for _ in range(self.random.randint(2, 6)))

    def surroundings(self):
        pick, name = self.pick, self.pick(self.NAMES)
        detector = pick(
            ({"regex": f"{name}\\("}, {"language": "py", "pattern": f"{name}()", "bad": f"{name}()", "good": "x()"})
        )
        return {
            "web/tsconfig.json": json.dumps(
                {"compilerOptions": {"paths": {"@/*": [pick(("./*", "./one/*", "./two/*"))]}}}
            ),
            "web/one/package.json": json.dumps({"name": pick(("kit", "other")), "main": pick(("a.ts", "index.ts"))}),
            "svc/go.mod": f"module example.com/{pick(('svc', 'svc', 'other'))}\n",
            "gov.yaml": "version: 1\n"
            + pick(
                ("", "exclude: [two/]\n", "tests: ['**/b.*']\n", "inherit: false\n", "markers: ['story (?P<id>faq)']\n")
            ),
            ".gitattributes": pick(("", "c.* linguist-generated\n", "two/** linguist-vendored\n")),
            "specs/a.yaml": spec(*pick((("faq", "shop"), ("faq",))), status=pick(("active", "done"))),
            "specs/b.yaml": json.dumps(
                {"goal": "More", "stories": [{"id": "more", "want": "more", "paths": [f"**/{pick(self.STEMS)}.go"]}]}
            ),
            "rules/r.yaml": json.dumps(
                {
                    "text": "Do it well.",
                    "why": "It broke.",
                    "detect": [detector],
                    "paths": [pick(("one/", "web/", "**"))],
                }
            ),
        }

    def first(self):
        paths = [self.path(kind) for kind in ("py", "ts", "go") for _ in range(22)]
        return {**{path: self.source(path) for path in paths}, **self.surroundings()}

    def change(self, repo):
        pick = self.pick
        kind = pick(("py", "ts", "go"))
        path = pick(sorted(file.relative_to(repo.root).as_posix() for file in repo.root.rglob(f"*.{kind}")))
        new, text = self.path(kind), repo.read(path)
        around, content = pick(list(self.surroundings().items()))
        return pick(
            (
                {path: self.source(path)},
                {path: text + self.line(path)},
                {path: text.replace(pick(self.NAMES), pick(self.NAMES))},
                {new: self.source(new)},
                {path: None},
                {path: None, new: text},
                {around: None if (repo.root / around).exists() and self.random.random() < 0.2 else content},
            )
        )


# @scenario cache/warm-equals-cold
@pytest.mark.parametrize("seed", range(int(os.environ.get("CACHE_SEEDS", "2"))))
def test_a_warm_run_equals_a_cold_one(repo, monkeypatch, seed):
    project, partial, update = Project(seed), [], codebase.Codebase._update

    def counted(self, everything):
        work = update(self, everything)
        partial.append(0 < work < len(self.files) // 2)
        return work

    monkeypatch.setattr(codebase.Codebase, "_update", counted)
    monkeypatch.setattr(store, "WORTH_A_POOL", 10_000)
    repo.commit(project.first())
    answer(repo)
    answers, incremental = set(), set()
    for step in range(16):
        for _ in range(project.pick((1, 1, 3))):
            repo.write(project.change(repo))
            project.pick((lambda: None, repo.stage, repo.stage, repo.commit))()
        flags = ("--staged",) if step % 2 else ()
        partial.clear()
        warm = answer(repo, *flags)
        incremental |= {flags} if partial[0] else set()
        assert warm == cold(repo, *flags), f"step {step}"
        answers.add(json.dumps(warm))
    assert incremental == {(), ("--staged",)}
    assert len(answers) > 8
