"""Runs a command beside the mock model, with no network but loopback and no environment but the one given.

`run` starts this file as a program in new namespaces. There it is process 1, so whatever a client leaves running ends
with it. Run with no argument, it tells by its exit code whether this machine can make the namespaces.
"""

import contextlib
import functools
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from mock_model import MockModel

#: A conversation takes seconds. This only keeps one that hangs from holding up the whole run.
_LIMIT_SECONDS = 900
SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin"


class Outcome(NamedTuple):
    code: int
    output: str
    #: Each request that the model got, as JSON text. A request holds the whole conversation so far.
    requests: list[str]
    #: The watched files, as they were at each request.
    files: list[dict[str, str]]


def _isolated(environment, *arguments):
    unshare = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    if os.geteuid() != 0:
        unshare.append("--map-root-user")
    variables = [f"{name}={value}" for name, value in environment.items()]
    return [*unshare, "env", "-i", *variables, sys.executable, "-B", __file__, *arguments]


@functools.cache
def is_available():
    if not shutil.which("unshare"):
        return False
    return subprocess.run(_isolated({"PATH": SYSTEM_PATH}, "--try"), capture_output=True).returncode == 0


def run(command, *, root, environment, stdin="", steps=(), watched=(), cwd=""):
    job = {"command": command, "root": str(root), "cwd": cwd, "stdin": stdin, "steps": steps, "watched": watched}
    done = subprocess.run(
        _isolated(environment, "--job"), input=json.dumps(job), capture_output=True, text=True, timeout=_LIMIT_SECONDS
    )
    assert done.returncode == 0, done.stderr
    return Outcome(**json.loads(done.stdout))


def _raise_loopback():
    interfaces = [name for _, name in socket.if_nameindex()]
    if interfaces != ["lo"]:
        sys.exit(f"the network is not loopback alone: {interfaces}")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


def _wait_for_gov():
    """Wait for the hooks that the client did not wait for, and for the work that they left in the background."""
    while True:
        running = []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                words = (process / "cmdline").read_bytes().replace(b"\0", b" ")
                if b"gov hook " in words or b"governance hook " in words or b"governance memory " in words:
                    running.append(process)
        if not running:
            return
        os.wait()


def _do(job):
    model = MockModel(job["steps"], job["root"], job["watched"])
    threading.Thread(target=model.serve_forever, daemon=True).start()
    folder = os.path.normpath(os.path.join(job["root"], job["cwd"]))
    # A file, since a process that the client leaves running would hold a pipe open.
    with open(os.path.join(os.environ["HOME"], "output.log"), "w+", errors="replace") as log:
        done = subprocess.run(job["command"], cwd=folder, input=job["stdin"].encode(), stdout=log, stderr=log)
        _wait_for_gov()
        log.seek(0)
        output = log.read()
    requests = [json.dumps(request["body"], ensure_ascii=False) for request in model.requests]
    return Outcome(done.returncode, output, requests, [request["files"] for request in model.requests])


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(not is_available())
    _raise_loopback()
    if sys.argv[1] == "--job":
        json.dump(_do(json.load(sys.stdin))._asdict(), sys.stdout)
