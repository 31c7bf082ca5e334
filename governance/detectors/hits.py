"""A file's matches, each with what may excuse it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from governance.code.facts import Facts, Marker
from governance.code.generated import GENERATED_HEADER, HEADER_LENGTH
from governance.code.languages import is_lenient, language_of
from governance.code.markers import Comment, read_markers
from governance.detectors.document import OPENER, ScannedText
from governance.detectors.languages import BY_EXTENSION, extension_of
from governance.detectors.matching import DetectorMatcher, is_mention
from governance.detectors.model import BLOCK, IGNORE, Hit
from governance.util.words import one_line

_MAX_TEXT_LENGTH = 200
_GENERATED = re.compile(GENERATED_HEADER)
_ALLOW = re.compile(rf"(?:{OPENER}|^[ \t]*\*)[ \t]*(@allow\b.*?)[ \t]*(?:\*/|-->|#\}})?[ \t]*$")
_NOT_CODE = re.compile(rf"\s*(?:$|(?!#\[|#include|#define){OPENER}|\*|<\?(?:php|xml[^>]*>)\s*$)")
_ATTRIBUTE = re.compile(r"\s*(?:@\w|#?\[.*\]\s*$)")


class FileScanner:
    def __init__(self, path: str, text: str) -> None:
        self._document = ScannedText(text, extension_of(path))
        # In these files the layout says more about what an `@allow` covers than their facts do.
        self._language = None if is_lenient(path) else language_of(path)

    def hits(self, matcher: DetectorMatcher) -> list[Hit] | None:
        """Return a detector's matches in the file, or None if it ran out of time."""
        document = self._document
        in_comments = matcher.plan.in_comments
        try:
            spans = matcher.spans(document)
        except TimeoutError:
            return None
        if not spans or self._generated:
            return []
        hits = []
        for start, end in spans:
            mention = bool(matcher.detector.regex) and in_comments != BLOCK and is_mention(document, (start, end))
            if mention and in_comments == IGNORE:
                continue
            line, column = document.place(start)
            text = one_line(document.text[start:end])[:_MAX_TEXT_LENGTH]
            hits.append(Hit(line=line, column=column, text=text, mention=mention, allowed=self._allowed_at(line)))
        return hits

    def _allowed_at(self, line: int) -> tuple[str, ...]:
        """Return the IDs in the `@allow` markers that cover a line."""
        ids: list[str] = []
        for marker in self.allows:
            if marker.first_line <= line <= marker.last_line:
                ids += marker.ids
        return tuple(ids)

    @cached_property
    def _facts(self) -> Facts:
        from governance.code.extract import extract

        assert self._language
        return extract(self._language, self._document.text.encode(), (), markers_only=False)

    @cached_property
    def _generated(self) -> bool:
        header = self._document.text[:HEADER_LENGTH]
        match = _GENERATED.search(header)
        if not match:
            return False
        if self._language:
            return self._facts.generated
        return all(map(_NOT_CODE.match, header[: match.end()].split("\n")))

    @cached_property
    def allows(self) -> list[Marker]:
        if "@allow" not in self._document.text:
            return []
        markers = self._facts.markers if self._language else self._markers_by_layout()
        return [marker for marker in markers if marker.kind == "allow" and not marker.fault]

    def _markers_by_layout(self) -> Iterator[Marker]:
        """Yield the markers of a file whose definitions gov does not read. Indentation shows what each covers."""
        document = self._document
        lines = document.text.split("\n")
        has_comments = document.extension in BY_EXTENSION and document.extension not in ("md", "markdown")
        first_code = next((row for row, line in enumerate(lines) if not _NOT_CODE.match(line)), len(lines))
        for row, line in enumerate(lines):
            if "@allow" not in line:
                continue
            match = _ALLOW.search(line)
            if not match:
                continue
            offset = document.line_starts[row] + match.start(1)
            if has_comments and not document.comment_around((offset, offset)):
                continue
            comment = Comment(match[1], line=row + 1, column=0, start=0, end=0)
            for marker, _ in read_markers([comment], ()):
                if row < first_code:
                    yield marker
                else:
                    yield marker._replace(first_line=row + 1, last_line=_end_of_block(lines, row) + 1)


def _end_of_block(lines: Sequence[str], row: int) -> int:
    """Return the last row of the first code at or after this row, with all that is indented under it."""

    def depth(line: str) -> int:
        return len(line) - len(line.lstrip())

    if _NOT_CODE.match(lines[row]):
        while row + 1 < len(lines) and (_NOT_CODE.match(lines[row]) or _ATTRIBUTE.match(lines[row])):
            row += 1
    block_depth = depth(lines[row])
    for later in range(row + 1, len(lines)):
        code = lines[later].strip()
        if code and depth(lines[later]) <= block_depth and not code.startswith(("{", ")")):
            return later - 1
    return len(lines) - 1
