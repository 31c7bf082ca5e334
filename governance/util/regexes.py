"""Runs a user's regular expression under a time limit."""

import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any

# Processor time, so a busy machine does not use it up. A sound regex needs a hundredth of this.
_SECONDS = 0.5
_SECONDS_PER_CHARACTER = 2e-6
#: After this many timeouts the regex is known to be unsound, and little more is spent on it. A detector is stopped.
MAX_TIMEOUTS = 3


class TimedRegex:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        # One allowance for all texts also stops a regex that is only just quick enough on each.
        self._credit = _SECONDS
        self._timeouts = 0

    @cached_property
    def compiled(self) -> Any:
        import regex

        return regex.compile(self._pattern, regex.MULTILINE)

    def matches(self, text: str) -> Sequence[Any]:
        """Return every match in a text. Raises TimeoutError if they take too long to find."""
        compiled = self.compiled  # Before the clock starts.
        earned = len(text) * _SECONDS_PER_CHARACTER
        most = _SECONDS if self._timeouts < MAX_TIMEOUTS else _SECONDS / 100
        started = time.process_time()
        try:
            found = list(compiled.finditer(text, timeout=min(self._credit, most) + earned))
        except (TimeoutError, MemoryError):
            self._timeouts += 1
            self._credit = _SECONDS
            raise TimeoutError from None
        self._credit = max(self._credit + earned - (time.process_time() - started), _SECONDS / 10)
        return found
