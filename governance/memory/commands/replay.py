"""`gov memory replay`."""

import os
import re
from collections.abc import Sequence

from governance.memory import replay as runs
from governance.memory.location import memory_file
from governance.memory.running import Writer
from governance.memory.secrets import scrub
from governance.memory.store import Store
from governance.repo.repository import discover

_SECRET_NAME = re.compile(r"SECRET|TOKEN|PASSW|CREDENTIAL|_KEY$", re.IGNORECASE)
_MIN_SECRET_LENGTH = 8


def replay(command: Sequence[str], patterns: Sequence[str], write: Writer) -> runs.ReplayOutcome:
    repository = discover()
    with Store(memory_file(repository)) as store:
        return runs.replay(repository, store.database, command, patterns, write, _holds_secret)


def _holds_secret(text: str) -> bool:
    values = (value for name, value in os.environ.items() if _SECRET_NAME.search(name))
    return any(len(value) >= _MIN_SECRET_LENGTH and value in text for value in values) or scrub(text) != text
