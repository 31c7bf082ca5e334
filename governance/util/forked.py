"""One piece of work in a forked process, for when a pool would take longer to start than the work does."""

import contextlib
import marshal
import os
import signal
from collections.abc import Callable
from typing import Any

from governance.util.parallel import can_fork, cores


class Forked:
    """Starts the work at once. It must return plain values, and must not use an open connection."""

    def __init__(self, work: Callable[[], Any]) -> None:
        self._child = 0
        if cores() < 2 or not can_fork():
            return
        self._reader, writer = os.pipe()
        try:
            self._child = os.fork()
        except OSError:
            os.close(self._reader)
        else:
            if not self._child:
                _work_and_exit(work, self._reader, writer)
        os.close(writer)

    def result(self) -> Any:
        """Wait, and return the result. None if the work failed or could not be started, or was stopped already."""
        if not self._child:
            return None
        with open(self._reader, "rb", closefd=False) as pipe:
            packed = pipe.read()
        self.stop()
        try:
            return marshal.loads(packed)
        except (EOFError, ValueError):
            return None

    def stop(self) -> None:
        if not self._child:
            return
        child, self._child = self._child, 0
        os.close(self._reader)
        with contextlib.suppress(ProcessLookupError, ChildProcessError):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _work_and_exit(work: Callable[[], Any], reader: int, writer: int) -> None:
    """Run in the child. Whatever goes wrong, it ends here, and the parent then meets the fault itself."""
    try:
        os.close(reader)
        with open(writer, "wb") as pipe:
            pipe.write(marshal.dumps(work()))
    finally:
        os._exit(0)
