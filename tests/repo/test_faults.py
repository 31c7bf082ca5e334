"""Kills, full disks, other writers, closed streams and Ctrl-C."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest
import shop
from conftest import Repo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks, and uses /dev/full")

FILES = {
    "decisions/round.yaml": "question: Where is money rounded?\nrecommendation: At the edge\n",
    ".gov/lessons/look.yaml": "date: 2026-01-01\ntext: Open the file first.\n",
    "CLAUDE.md": "- Never log a password.\n",
    "a.py": "def a():\n    return 1\n",
    "b.py": "def b():\n    return 2\n",
}
COMMANDS = {
    "init": ["init"],
    "link": ["spec", "link", "prices", "a.py:a", "b.py:b"],
    "supersede": ["decide", "Who rounds now?", "--recommend", "The core", "--supersedes", "round", "--id", "core"],
    "promote": ["lesson", "promote", "look"],
    "move": ["import", "rules", "CLAUDE.md", "--move"],
    "install": ["install", "claude"],
    "report": ["report", "-o", "report.html"],
}
NOT_REACHED = 99


def seen_by_git(repo):
    paths = repo.git("ls-files", "-coz", "--exclude-standard").split("\0")[:-1]
    return {p: "page" if p.endswith(".html") else repo.read(p) for p in paths if (repo.root / p).exists()}


def copied(repo):
    root = repo.root.with_name("copy")
    shutil.rmtree(root, ignore_errors=True)
    return Repo(shutil.copytree(repo.root, root))


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def with_fault(repo, arguments, number, fault):
    """The exit code of a run in which the fault comes before the numbered rename or deletion in the work tree."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    code, writes = 3, []

    def watch(event, details):
        path = str(details[event == "os.rename"]) if event in ("os.rename", "os.remove") else ""
        if path.startswith(f"{repo.root}/") and "/.git/" not in path:
            writes.append(path)
            if len(writes) == number:
                fault()

    try:
        sys.addaudithook(watch)
        code = repo.gov(*arguments).code
    finally:
        os._exit(code if len(writes) >= number else NOT_REACHED)


# @scenario safe-writes/killed
@pytest.mark.parametrize("name", COMMANDS)
def test_a_killed_command_is_completed_by_running_it_again(repo, name):
    shop.project(repo, FILES)
    (whole := copied(repo)).gov(*COMMANDS[name])
    before, after = seen_by_git(repo), seen_by_git(whole)
    for number in count(1):
        if (code := with_fault(copy := copied(repo), COMMANDS[name], number, kill)) == NOT_REACHED:
            break
        assert code == -signal.SIGKILL
        assert seen_by_git(copy).items() <= before.items() | after.items()
        copy.gov(*COMMANDS[name])
        assert seen_by_git(copy) == after
    assert number > 1


def test_a_killed_write_that_was_discarded_or_edited_is_not_completed(repo):
    shop.project(repo, FILES)
    for then in (lambda: repo.git("restore", "."), lambda: repo.write({"b.py": "def mine():\n    return 3\n"})):
        assert with_fault(repo, COMMANDS["link"], 2, kill) == -signal.SIGKILL
        then()
        left = seen_by_git(repo)
        assert repo.gov("lesson", "drop", "nothing").code == 1
        assert seen_by_git(repo) == left


# @scenario safe-writes/full-disk
@pytest.mark.parametrize("name", ["supersede", "move"])
def test_a_disk_that_fills_halfway_changes_nothing(repo, name):
    before = seen_by_git(shop.project(repo, FILES))
    for number in (1, 2, 3):
        assert with_fault(repo, COMMANDS[name], number, fill_disk) == 1
        assert seen_by_git(repo) == before


def test_a_failed_uninstall_leaves_the_hooks_runnable(repo):
    repo.write({".git/hooks/pre-commit": "#!/usr/bin/env python3\n"})
    (repo.root / ".git/hooks/pre-commit").chmod(0o755)
    assert shop.project(repo).gov("install", "git").code == 0

    def hooks():
        return {file.name: (file.read_text(), file.stat().st_mode) for file in (repo.root / ".git/hooks").iterdir()}

    before = hooks()
    assert with_fault(repo, ["uninstall", "git"], 1, fill_disk) == 1
    assert hooks() == before


def test_with_no_room_at_all_checks_work_and_writes_say_why_not(repo, monkeypatch):
    # coverage.py would have no room for its own file.
    monkeypatch.delenv("COVERAGE_PROCESS_START", raising=False)
    monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)
    before = seen_by_git(shop.project(repo))
    assert repo.run("sh", "-c", "ulimit -f 0; gov trace").code == 0
    result = repo.run("sh", "-c", "ulimit -f 0; gov lesson add 'Look first'")
    assert (result.code, result.err.rpartition(": File")[2]) == (1, " too large\n  help: nothing was changed\n")
    assert seen_by_git(repo) == before


@pytest.mark.parametrize("git_folder", ["unwritable", "on another disk"])
def test_drafts_do_without_the_git_folder(repo, monkeypatch, git_folder):
    def replace(source, target, real=os.replace):
        if ("/.git/" in source) != ("/.git/" in target):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        real(source, target)

    (whole := copied(shop.project(repo, FILES))).gov(*COMMANDS["promote"])
    if git_folder == "unwritable":
        repo.write({".git/gov": "a file"})
    else:
        monkeypatch.setattr(os, "replace", replace)
    assert repo.gov(*COMMANDS["promote"]).code == 0
    assert seen_by_git(repo) == seen_by_git(whole)


# @scenario safe-writes/at-once
def test_sixteen_writers_of_one_file_lose_nothing(repo):
    shop.project(repo)
    children = []
    for number in range(16):
        if not (child := os.fork()):
            try:
                repo.gov("spec", "new", f"s{number}", "--want", "more", "--file", "specs/shop.yaml")
            finally:
                os._exit(0)
        children.append(child)
    for child in children:
        os.waitpid(child, 0)
    assert sorted(map(int, re.findall(r"id: s(\d+)", repo.read("specs/shop.yaml")))) == list(range(16))
    assert repo.findings(command="check") == []


# @scenario plain-failures/streams
@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("gov trace >&- <&-", 0, ""),
        ("gov list story --format json >&- 2>&-", 0, ""),
        ("gov show nothing 2>/dev/full", 1, ""),
        ("gov trace >/dev/full", 2, "error: No space left on device"),
        ("gov --help >/dev/full", 2, "error: No space left on device"),
    ],
)
def test_a_closed_or_full_stream(repo, line, code, said):
    result = shop.project(repo).run("sh", "-c", line)
    assert (result.code, result.out, result.err.partition("\n  help: ")[0]) == (code, "", said)
    assert result.err.count("\n") <= 2


def test_a_closed_pipe(repo):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(["gov", "trace"], cwd=repo.root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("module", ["governance.findings", "typer", "governance.session.state"])
def test_ctrl_c_during_an_import(repo, module):
    script = f"""
import os, sys
sys.addaudithook(lambda event, details: event == "import" and details[0] == {module!r} and os.kill(os.getpid(), 2))
from governance.cli.main import main
main()
"""
    assert repo.run(sys.executable, "-c", script, "check") == (130, "", "")


def test_ctrl_c_as_a_worker_starts(repo):
    script = """
import os
from governance.util import parallel
parallel.cores = lambda: 2
os.register_at_fork(after_in_child=lambda: os.kill(os.getpid(), 2))
print(list(parallel.in_parallel(abs, [-1, -2])))
"""
    assert repo.run(sys.executable, "-c", script) == (0, "[1, 2]\n", "")
