"""Runs one detector over one text."""

import re
import time
from functools import cached_property
from typing import Any

from governance.detectors.document import OPENER, ScannedText, Span, span_of
from governance.detectors.languages import BY_NAME
from governance.detectors.model import Detector, DetectorPlan

# Processor time, so a busy machine does not use it up. A sound regex needs a hundredth of this.
_SECONDS = 0.5
_SECONDS_PER_CHARACTER = 2e-6
_MARKER = re.compile(rf"(?:{OPENER}|^[ \t]*(?:\*|\"\"\"|''')?)[ \t]*@(?:allow|decision|story|scenario|untraced)\b")


class DetectorMatcher:
    def __init__(self, detector: Detector, plan: DetectorPlan) -> None:
        self.detector = detector
        self.plan = plan
        # One allowance for all files also stops a regex that is only just quick enough on each.
        self._credit = _SECONDS

    def spans(self, document: ScannedText) -> list[Span]:
        """Raises TimeoutError if a regex runs out of time."""
        if not document.may_match(self.plan):
            return []
        if self.detector.regex:
            return [span for span in self._searched(document.text) if not _in_marker(document.text, span)]
        return [
            span_of(node)
            for grammar, pattern in self.plan.patterns
            if document.extension in BY_NAME[grammar].extensions
            for node in document.tree(grammar).find_all(pattern=pattern)
        ]

    @cached_property
    def compiled(self) -> Any:
        import regex

        return regex.compile(self.detector.regex, regex.MULTILINE)

    def _searched(self, text: str) -> list[Span]:
        compiled, earned = self.compiled, len(text) * _SECONDS_PER_CHARACTER
        limit, started = min(self._credit, _SECONDS) + earned, time.process_time()
        try:
            spans = [_trimmed(found) for found in compiled.finditer(text, timeout=limit)]
        except (TimeoutError, MemoryError):
            self._credit = _SECONDS
            raise TimeoutError from None
        self._credit = max(self._credit + earned - (time.process_time() - started), _SECONDS / 10)
        return spans


def is_mention(document: ScannedText, span: Span) -> bool:
    """Inside a comment, and not aimed at one: `# *noqa` takes in the comment's opening."""
    comment = document.comment_around(span)
    return comment is not None and span[0] > comment[0]


def _trimmed(found: Any) -> Span:
    """A leading `\\s*` takes in blank lines, which would put the match on the wrong one."""
    matched = found[0]
    return found.end() - len(matched.lstrip() or matched), found.end()


def _in_marker(text: str, span: Span) -> bool:
    """A marker's ID and reason may well name what the detector looks for."""
    start, end = text.rfind("\n", 0, span[0]) + 1, text.find("\n", span[0])
    line = text[start : end if end >= 0 else None]
    marker = _MARKER.search(line) if "@" in line else None
    return marker is not None and start + marker.start() <= span[0]
