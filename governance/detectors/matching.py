"""Runs one detector over one text."""

import re
from typing import Any

from governance.detectors.document import OPENER, ScannedText, Span, span_of
from governance.detectors.languages import BY_NAME
from governance.detectors.model import Detector, DetectorPlan
from governance.util.regexes import TimedRegex

_MARKER = re.compile(rf"(?:{OPENER}|^[ \t]*(?:\*|\"\"\"|''')?)[ \t]*@(?:allow|decision|story|scenario|untraced)\b")


class DetectorMatcher:
    def __init__(self, detector: Detector, plan: DetectorPlan) -> None:
        self.detector = detector
        self.plan = plan
        self.regex = TimedRegex(detector.regex)

    def spans(self, document: ScannedText) -> list[Span]:
        """Return where the detector matches. Raises TimeoutError if a regex runs out of time."""
        if not document.may_match(self.plan):
            return []
        if self.detector.regex:
            return [span for span in self._searched(document.text) if not _in_marker(document.text, span)]
        spans: list[Span] = []
        for grammar, pattern in self.plan.patterns:
            if document.extension in BY_NAME[grammar].extensions:
                spans += map(span_of, document.tree(grammar).find_all(pattern=pattern))
        return spans

    def _searched(self, text: str) -> list[Span]:
        return [_trimmed(match) for match in self.regex.matches(text)]


def is_mention(document: ScannedText, span: Span) -> bool:
    """Return whether a match is inside a comment. One that takes in the opening, as `# *noqa` does, is not."""
    comment = document.comment_around(span)
    if comment is None:
        return False
    start, _ = span
    comment_start, _ = comment
    return start > comment_start


def _trimmed(match: Any) -> Span:
    """Return a match's span without leading white space, which could put it on a blank line above."""
    text = match[0].lstrip() or match[0]
    return match.end() - len(text), match.end()


def _in_marker(text: str, span: Span) -> bool:
    """Return whether a match starts in a marker, whose ID and reason may well name what the detector looks for."""
    start, _ = span
    line_start = text.rfind("\n", 0, start) + 1
    line_end = text.find("\n", start)
    if line_end < 0:
        line_end = len(text)
    line = text[line_start:line_end]
    if "@" not in line:
        return False
    marker = _MARKER.search(line)
    return marker is not None and line_start + marker.start() <= start
