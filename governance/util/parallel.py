"""Spreads work over every core, or does it in this process where that is not possible."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

Job = TypeVar("Job")
JobResult = TypeVar("JobResult")

_MAX_WORKERS = 32

_inherited: list[Callable[[Any], Any]] = []


def cores() -> int:
    if sys.platform == "linux":
        return min(_MAX_WORKERS, len(os.sched_getaffinity(0)))
    return min(_MAX_WORKERS, os.cpu_count() or 1)


def in_parallel(
    work: Callable[[Job], JobResult], jobs: Sequence[Job], on_idle: Callable[[], object] | None = None
) -> Iterator[JobResult]:
    """Yield each job's result, in order. `work` is a module-level function. `on_idle` runs here while workers do."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    done = 0
    if cores() > 1 and len(jobs) > 1:
        try:
            context = multiprocessing.get_context("fork" if can_fork() else "spawn")
            pool = ProcessPoolExecutor(min(cores(), len(jobs)), mp_context=context, initializer=_start_worker)
            try:
                with _interrupts_held():
                    results = pool.map(work, jobs)
                if on_idle:
                    on_idle()
                for result in results:
                    done += 1
                    yield result
            finally:
                pool.shutdown(cancel_futures=True)
        except (OSError, NotImplementedError, BrokenExecutor):
            pass  # Some sandboxes allow no processes or semaphores. What is left is done here.
    yield from map(work, jobs[done:])


def in_forks(work: Callable[[Job], JobResult], jobs: Sequence[Job]) -> list[JobResult]:
    """Return each job's result, for work that reads this process's memory. It must not use an open connection."""
    if not can_fork():
        return list(map(work, jobs))
    _inherited.append(work)
    try:
        return list(in_parallel(_do_inherited, jobs))
    finally:
        _inherited.pop()


def _do_inherited(job: Any) -> Any:
    return _inherited[-1](job)


def can_fork() -> bool:
    import threading

    return sys.platform == "linux" and threading.active_count() == 1


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C. A worker inherits the block, so that none reaches it before it is ready to ignore it."""
    import signal

    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    import multiprocessing
    import signal
    import threading
    import time

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        while parent and (os.name == "nt" or os.getppid() == parent.pid) and parent.is_alive():
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
