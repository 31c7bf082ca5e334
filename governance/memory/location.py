"""Where memory and its settings are. This is apart from the store so that a briefing can test for them cheaply."""

import os

from governance.repo.notes import local_path
from governance.repo.repository import Repository


def memory_file(repository: Repository) -> str:
    return local_path(repository, "memory.sqlite")


def settings_path() -> str:
    """Return the path of the user's own settings."""
    # A relative folder would lead into whichever repository is the current one.
    folder = os.environ.get("XDG_CONFIG_HOME", "")
    return os.path.join(folder if os.path.isabs(folder) else os.path.expanduser("~/.config"), "gov", "config.yaml")


def may_have_memory(repository: Repository) -> bool:
    """Return whether this clone has a store, or the user may have named a shared one."""
    may_share = bool(os.environ.get("GOV_MEMORY_URL")) or os.path.exists(settings_path())
    return os.path.exists(memory_file(repository)) or (may_share and bool(repository.git_folder))
