"""Runs a command that the user configured, and leaves none of its processes behind."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, NamedTuple

from governance.errors import UsageError

_GRACE_SECONDS = 2
_TAIL_BYTES, _TAIL_LINES = 4000, 25
#: Ends the group once its standard input closes, which happens even if gov is killed outright.
_WATCHDOG = "import os, sys; sys.stdin.read(); os.killpg(int(sys.argv[1]), 9)"


class Ended(NamedTuple):
    code: int
    timed_out: bool


def run_command(
    command: str | Sequence[str],
    folder: str,
    log: IO[bytes],
    *,
    environment: Mapping[str, str],
    feed: str = "",
    timeout: float | None = None,
) -> Ended:
    """Run a string through the shell, or a list as it is. Both output streams go to `log`."""
    with tempfile.TemporaryFile() as source:
        source.write(feed.encode(errors="replace"))
        source.seek(0)
        try:
            process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                cwd=folder,
                env=os.environ | dict(environment),
                stdin=source,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UsageError(f"cannot run `{command[0]}`: {cause}", "install it, or correct gov.yaml") from None
    if timeout:
        timeout = min(timeout, threading.TIMEOUT_MAX)
    with _watched(process):
        try:
            return Ended(code=process.wait(timeout), timed_out=False)
        except subprocess.TimeoutExpired:
            return Ended(code=1, timed_out=True)


def tail_of(log: IO[bytes]) -> str:
    """Return the last lines that a command printed."""
    size = log.seek(0, os.SEEK_END)
    log.seek(max(0, size - _TAIL_BYTES))
    lines = log.read().decode(errors="replace").strip().splitlines()
    return "\n".join(lines[-_TAIL_LINES:])


@contextlib.contextmanager
def _watched(process: "subprocess.Popen[bytes]") -> Iterator[None]:
    if sys.platform == "win32":
        try:
            yield
        finally:
            if process.poll() is None:
                subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
        return
    watchdog = [sys.executable, "-IS", "-c", _WATCHDOG, str(process.pid)]
    with subprocess.Popen(watchdog, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True):
        try:
            yield
        finally:
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGTERM)
                process.wait(_GRACE_SECONDS)
    process.wait()
