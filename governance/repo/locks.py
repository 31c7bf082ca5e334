"""Locks between processes. A lock is released when its process ends, however that happens."""

import contextlib
import os
import sys
from collections.abc import Iterator

HELD = "held"
#: Another process holds the lock.
BUSY = "busy"
#: The file system has no locks, as with some network ones.
UNSUPPORTED = "unsupported"

_POLL_SECONDS = 0.005


@contextlib.contextmanager
def lock(path: str, *, blocking: bool = True) -> Iterator[str]:
    """Lock a folder, or a file that is created if need be, and yield HELD, BUSY or UNSUPPORTED.

    Raises OSError if the path cannot be opened, which on Windows is so for every folder.
    """
    descriptor = _open(path)
    try:
        try:
            status = HELD if _acquire(descriptor, blocking) else BUSY
        except OSError:
            status = UNSUPPORTED
        yield status
    finally:
        os.close(descriptor)


def _acquire(descriptor: int, blocking: bool) -> bool:
    """Return whether the lock was taken. filelock is slow to import, and every agent hook locks its note."""
    if sys.platform == "win32":
        from filelock import lock_descriptor

        return lock_descriptor(descriptor, blocking=blocking, poll_interval=_POLL_SECONDS)
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX if blocking else fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _open(path: str) -> int:
    if os.path.isdir(path):
        return os.open(path, os.O_RDONLY)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    # Old files in gov's local folders are pruned, so one that is in use must look recent.
    with contextlib.suppress(OSError):
        os.utime(path)
    return os.open(path, os.O_WRONLY | os.O_CREAT, 0o666)
