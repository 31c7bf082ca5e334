"""What the program that runs gov as its hook is doing."""

import os
from collections.abc import Iterator

_AMEND_FLAGS = {"--am", "--ame", "--amen", "--amend"}
_ALL_FILES_FLAGS = {"--all-files", "-a"}


def is_committing() -> bool:
    """Return whether a commit is being made. Git names the index for its commit hooks, and for nothing else."""
    return "GIT_INDEX_FILE" in os.environ


def is_amending() -> bool:
    """Return whether that commit replaces HEAD. Git does not tell its hooks, so its command line is read."""
    if not is_committing():
        return False
    arguments = next((arguments for name, arguments in _callers() if name == "git"), [])
    return not _AMEND_FLAGS.isdisjoint(arguments)


def is_checking_all_files() -> bool:
    """Return whether `pre-commit run --all-files` started this run, outside a commit."""
    if is_committing() or "PRE_COMMIT" not in os.environ:
        return False
    return any("run" in arguments and not _ALL_FILES_FLAGS.isdisjoint(arguments) for _, arguments in _callers())


def _callers() -> Iterator[tuple[str, list[str]]]:
    """Yield the name and the command line of each process above this one, as far as they can be read."""
    import psutil

    try:
        for process in psutil.Process().parents():
            yield process.name().removesuffix(".exe"), process.cmdline()
    except psutil.Error:
        return
