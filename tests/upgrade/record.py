"""Writes recorded/ with the gov that this Python has, which must be release 0.1. CONTRIBUTING.md says how to run it."""

import contextlib
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import adopted
import commits
import interface
from adopted import RECORDED
from conftest import Repo

import governance


def new_repo(scratch):
    repo = Repo(Path(tempfile.mkdtemp(dir=scratch), "repo"))
    repo.root.mkdir()
    repo.git("init", "-q", "-b", "main", "--template=")
    return repo


def save_history(repo, name):
    (RECORDED / f"{name}.history").write_text(repo.git("fast-export", "--all"), encoding="utf-8")


def save_json(name, data):
    (RECORDED / f"{name}.json").write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


def save_clone(repo):
    for name in adopted.GIT_HOOKS:
        shutil.copyfile(repo.root / ".git/hooks" / name, RECORDED / name)
    with contextlib.closing(sqlite3.connect(repo.root / adopted.MEMORY)) as store:
        (version,) = store.execute("PRAGMA user_version").fetchone()
        statements = [*store.iterdump(), f"PRAGMA user_version = {version};"]
    dump = "\n".join(statements).replace(str(repo.root.parent), "")
    (RECORDED / "memory.sql").write_text(dump + "\n", encoding="utf-8")


def record(scratch):
    def shop():
        return adopted.restore_shop(new_repo(scratch))

    original = new_repo(scratch)
    adopted.adopt_shop(original)
    save_history(original, "shop")
    save_clone(original)
    save_json("memory", shop().gov("memory", "search", "--limit", 50, "--format", "json").json["results"])
    for runner in adopted.RUNNERS:
        repo = new_repo(scratch)
        adopted.lock_with_runner(repo, runner)
        save_history(repo, runner)
    save_json("errors", {name: commits.errors_of(shop(), name) for name in commits.COMMITS})
    save_json("answers", {session: interface.answers(shop(), session) for session in interface.SESSIONS})
    declared = {
        "command line": list(interface.command_line()),
        "python": list(interface.python_names()),
        "mcp": interface.mcp_tools(shop()),
    }
    save_json("interface", declared)


def main():
    if governance.__version__ != "0.1.0":
        sys.exit(f"this Python has gov {governance.__version__}, not 0.1.0")
    os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1", HF_HUB_OFFLINE="1")
    for role in ("AUTHOR", "COMMITTER"):
        os.environ.update({f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.com"})
    with tempfile.TemporaryDirectory() as scratch:
        record(scratch)


if __name__ == "__main__":
    main()
