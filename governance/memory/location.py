"""Where a clone keeps its memory store."""

from governance.repo.notes import local_path
from governance.repo.repository import Repository


def memory_file(repository: Repository) -> str:
    """Return the store's path. It is apart from the store so that a briefing can test for the file cheaply."""
    return local_path(repository, "memory.sqlite")
