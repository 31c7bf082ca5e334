"""Starts a gov command that outlives a hook, so that the hook need not wait for it."""

import os
import subprocess
import sys
import time

from governance.repo.notes import edited_note, local_path
from governance.repo.repository import Repository

_SECONDS_BETWEEN_WARMINGS = 600


def in_background(repository: Repository, *arguments: str, failing_as: str = "") -> None:
    """Start a gov command, and do not wait for it.

    Nobody sees its output, so if `failing_as` names an agent, an error is logged as a failure of that agent's hook.
    """
    # -P keeps a folder of the repository from standing in for gov.
    command = [sys.executable, "-P", "-m", "governance", *arguments]
    quiet = subprocess.DEVNULL
    environment = os.environ | {"GOV_HOOK_AGENT": failing_as}
    process = subprocess.Popen(
        command, cwd=repository.cwd, env=environment, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    )
    process.returncode = 0  # Nobody is going to wait for it.


def warm_indexes(repository: Repository) -> None:
    """Build the search indexes in the background, unless that was started recently.

    It asks for a briefing for the plan step, which builds every index that a prompt needs.
    """
    with edited_note(local_path(repository, "warming.json")) as note:
        if repository.git_folder and time.time() - note.get("at", 0) > _SECONDS_BETWEEN_WARMINGS:
            note["at"] = time.time()
            in_background(repository, "context", "--step", "plan", "--task", "warm the indexes", "--budget", "1")
