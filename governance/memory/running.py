"""Runs a command in the foreground, passing its output on as it comes."""

import os
import select
import signal
import stat
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from typing import IO, NamedTuple

from governance.errors import GovError

_MAX_BYTES = 4 << 20
#: How long a pipe may take to close, before it is taken to have something to say.
_PIPE_SECONDS = 0.1

#: The stream, 1 or 2, and some of its bytes.
Chunk = tuple[int, bytes]
Writer = Callable[[int, bytes], None]


class RunResult(NamedTuple):
    code: int
    #: None unless it is the whole output.
    chunks: list[Chunk] | None


def has_input() -> bool:
    """Return whether standard input may hold anything, without reading it. A terminal counts as empty."""
    try:
        status = os.fstat(0)
    except OSError:
        return False
    if stat.S_ISREG(status.st_mode):
        return status.st_size > 0
    if os.isatty(0) or os.path.samestat(status, os.stat(os.devnull)):
        return False
    if sys.platform == "win32" or stat.S_ISCHR(status.st_mode) or not select.select([0], [], [], _PIPE_SECONDS)[0]:
        return True
    import fcntl
    import termios

    try:
        # Ready to be read, with no byte waiting, is the end of the input.
        return any(fcntl.ioctl(0, termios.FIONREAD, bytes(4)))
    except OSError:
        return True


def run(command: Sequence[str], write: Writer | None) -> RunResult:
    """Run a command. With `write`, its output is captured and its input is empty; without, it has gov's streams."""
    pipe, nothing = (subprocess.PIPE, subprocess.DEVNULL) if write else (None, None)
    try:
        process = subprocess.Popen(command, stdin=nothing, stdout=pipe, stderr=pipe)
    except OSError as error:
        failure = GovError(f"cannot run `{command[0]}`: {error.strerror}", "for a pipeline, use `-- sh -c 'COMMAND'`")
        failure.exit_code = 127 if isinstance(error, FileNotFoundError) else 126  # As a shell would.
        raise failure from None
    chunks: list[Chunk] = []
    incomplete = threading.Event()

    def copy(stream: int, source: IO[bytes], write: Writer) -> None:
        size = 0
        try:
            # If nobody reads on, closing the source tells the command so.
            with source:
                while content := os.read(source.fileno(), 1 << 16):
                    size += len(content)
                    if size > _MAX_BYTES:
                        incomplete.set()
                    else:
                        chunks.append((stream, content))
                    write(stream, content)
        except OSError:
            incomplete.set()

    def stop(number: int, _: object) -> None:
        incomplete.set()
        process.send_signal(number)

    streams = [(1, process.stdout), (2, process.stderr)] if write else []
    threads = [threading.Thread(target=copy, args=(*stream, write), daemon=True) for stream in streams]
    handler = signal.signal(signal.SIGTERM, stop)
    try:
        for thread in threads:
            thread.start()
        code = process.wait()
    finally:
        signal.signal(signal.SIGTERM, handler)
        process.terminate()
    for thread in threads:
        thread.join()
    return RunResult(code if code >= 0 else 128 - code, None if incomplete.is_set() else chunks)
