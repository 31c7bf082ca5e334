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

_LONGEST_TEXT = 200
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
        """None if the detector ran out of time."""
        document, in_comments = self._document, matcher.plan.in_comments
        try:
            spans = matcher.spans(document)
        except TimeoutError:
            return None
        hits = []
        for span in spans if spans and not self._generated else ():
            mention = bool(matcher.detector.regex) and in_comments != BLOCK and is_mention(document, span)
            if not (mention and in_comments == IGNORE):
                line, column = document.place(span[0])
                allowed = tuple(id for m in self.allows if m.first_line <= line <= m.last_line for id in m.ids)
                text = one_line(document.text[slice(*span)])[:_LONGEST_TEXT]
                hits.append(Hit(line, column, text, mention, allowed))
        return hits

    @cached_property
    def _facts(self) -> Facts:
        from governance.code.extract import extract

        assert self._language
        return extract(self._language, self._document.text.encode(), (), markers_only=False)

    @cached_property
    def _generated(self) -> bool:
        header = self._document.text[:HEADER_LENGTH]
        if not (found := _GENERATED.search(header)):
            return False
        if self._language:
            return self._facts.generated
        return all(map(_NOT_CODE.match, header[: found.end()].split("\n")))

    @cached_property
    def allows(self) -> list[Marker]:
        if "@allow" not in self._document.text:
            return []
        markers = self._facts.markers if self._language else self._markers_by_layout()
        return [marker for marker in markers if marker.kind == "allow" and not marker.fault]

    def _markers_by_layout(self) -> Iterator[Marker]:
        """Where gov reads no definitions, indentation shows what a marker covers."""
        document = self._document
        lines = document.text.split("\n")
        has_comments = document.extension in BY_EXTENSION and document.extension not in ("md", "markdown")
        first_code = next((row for row, line in enumerate(lines) if not _NOT_CODE.match(line)), len(lines))
        for row, line in enumerate(lines):
            if "@allow" not in line or not (found := _ALLOW.search(line)):
                continue
            offset = document.line_starts[row] + found.start(1)
            if has_comments and not document.comment_around((offset, offset)):
                continue
            for marker, _ in read_markers([Comment(found[1], row + 1, 0, 0, 0)], ()):
                last = _end_of_block(lines, row)
                yield marker if row < first_code else marker._replace(first_line=row + 1, last_line=last + 1)


def _end_of_block(lines: Sequence[str], row: int) -> int:
    """The last row of the first code at or after this row, with all that is indented under it."""

    def depth(line: str) -> int:
        return len(line) - len(line.lstrip())

    if _NOT_CODE.match(lines[row]):
        while row + 1 < len(lines) and (_NOT_CODE.match(lines[row]) or _ATTRIBUTE.match(lines[row])):
            row += 1
    own = depth(lines[row])
    for later in range(row + 1, len(lines)):
        if (code := lines[later].strip()) and depth(lines[later]) <= own and code[0] not in "{)":
            return later - 1
    return len(lines) - 1
