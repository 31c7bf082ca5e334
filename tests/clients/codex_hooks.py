"""Prints the hooks that Codex finds in the current folder, each with the hash that trusting it would store."""

import json
import os
import subprocess
import sys


def ask(server, id, method, params):
    print(json.dumps({"id": id, "method": method, "params": params}), file=server.stdin, flush=True)
    return next(message for message in map(json.loads, server.stdout) if message.get("id") == id)["result"]


if __name__ == "__main__":
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen([sys.argv[1], "app-server"], text=True, **pipes)
    ask(server, 1, "initialize", {"clientInfo": {"name": "tests", "version": "1"}})
    print(json.dumps({"method": "initialized"}), file=server.stdin, flush=True)
    print(json.dumps(ask(server, 2, "hooks/list", {"cwds": [os.getcwd()]})["data"][0]["hooks"]))
