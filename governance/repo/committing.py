"""What the `git commit` that runs gov as its hook is doing."""

import os

_AMEND_FLAGS = {"--am", "--ame", "--amen", "--amend"}


def is_committing() -> bool:
    """Return whether a commit is being made. Git names the index for its commit hooks, and for nothing else."""
    return "GIT_INDEX_FILE" in os.environ


def is_amending() -> bool:
    """Return whether that commit replaces HEAD. Git does not tell its hooks, so its command line is read."""
    if not is_committing():
        return False
    import psutil

    try:
        for process in psutil.Process().parents():
            if process.name().removesuffix(".exe") == "git":
                return not _AMEND_FLAGS.isdisjoint(process.cmdline())
    except psutil.Error:
        pass
    return False
