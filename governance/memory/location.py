"""Where a clone keeps its memory store."""

from governance.repo.notes import local_path
from governance.repo.repository import Repository


def memory_file(repository: Repository) -> str:
    """Named here so that a briefing can see that there is none without loading what reads it."""
    return local_path(repository, "memory.sqlite")
