"""Finds the code that a worksheet's surfaces name, and writes the markers that claim it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from governance.adoption.handlers import Handler
from governance.adoption.worksheet import Entry, Worksheet
from governance.code.languages import Language, language_of
from governance.code.marking import MarkerTarget, find_definition, with_marker, with_markers
from governance.code.roles import SOURCE
from governance.code.surfaces.framework import Framework
from governance.errors import Refused
from governance.findings import did_you_mean
from governance.repo.files import read_file
from governance.spec.scenario_link import reference_from
from governance.spec.targets import LinkPlace
from governance.trace.analysis import Analysis

#: A marker's text, after what it goes on.
_Mark = tuple[MarkerTarget, str]


class Places:
    """Finds a surface by its file and its name. Lines play no part, since markers move them."""

    def __init__(self, analysis: Analysis, handlers: Sequence[Handler]) -> None:
        self._analysis = analysis
        self._in_file: dict[str, list[Handler]] = defaultdict(list)
        for handler in handlers:
            self._in_file[handler.path].append(handler)

    def of(self, surface: Entry) -> Sequence[LinkPlace]:
        """Return where the markers for one of a worksheet's surfaces go."""
        at, name = surface["at"].strip(), surface.get("name")
        files = self._analysis.state.snapshot.files
        path, symbol = (at, "") if at in files or ":" not in at else at.rsplit(":", 1)
        if path not in files:
            raise Refused(f"the repository has no file `{path}`", "give `at` from the root, or draft again")
        if symbol.isdecimal():
            symbol = ""
        handlers = [handler for handler in self._in_file[path] if handler.symbol == symbol]
        named = [handler for handler in handlers if name == handler.name]
        named = named or [handler for handler in handlers if name in handler.names]
        if found := named or (handlers if symbol else []):
            return [place for handler in found for place in handler.places]
        if symbol:
            return [self._definition(path, symbol)]
        if not name:
            raise Refused(f"`{at}` names no definition", "give PATH:SYMBOL, or the surface's `name` too")
        hint = did_you_mean(name, [handler.name for handler in handlers])
        raise Refused(f"{path} has no surface named `{name}`", hint or "delete the line, or draft again")

    def targets_in(self, path: str) -> set[MarkerTarget]:
        """Return what has to be marked to claim every surface that a file handles."""
        return {place.target for handler in self._in_file[path] for place in handler.places}

    def _definition(self, path: str, symbol: str) -> LinkPlace:
        language = language_of(path)
        if language is None or self._analysis.codebase.roles.get(path) != SOURCE:
            raise Refused(f"{path} is not the product's own source code", "delete the line")
        definition = find_definition(self._analysis.sources.facts(path), path, symbol)
        return LinkPlace(path, language, MarkerTarget(definition.symbol))


class Claim(NamedTuple):
    #: Where the worksheet asks for it.
    pointer: str
    place: LinkPlace
    #: The story's full ID, or else the reason for `@untraced`.
    story: str = ""
    reason: str = ""


def write_claims(
    analysis: Analysis, places: Places, worksheet: Worksheet, claims: Sequence[Claim], contents: dict[str, bytes]
) -> int:
    """Put the claims' missing markers into `contents`, and return their number. What fails is reported."""
    by_file: dict[str, dict[_Mark, Claim]] = defaultdict(dict)
    for claim in claims:
        if marker := _missing_marker(analysis, claim):
            by_file[claim.place.path][claim.place.target, marker] = claim
    count = 0
    for path, marks in by_file.items():
        first = next(iter(marks.values()))
        language = first.place.language
        frameworks = analysis.frameworks.of_family(language.family)
        content = contents.get(path) or read_file(analysis.state.snapshot.repository, path) or b""
        marked, failures = _marked(path, language, content, list(marks), frameworks)
        texts = {marker for _, marker in marks}
        if failures and len(texts) == 1 and places.targets_in(path) <= {target for target, _ in marks}:
            # Where the grammar misreads a file, a marker on all of it claims just the same surfaces.
            with worksheet.reporting(first.pointer):
                contents[path] = with_marker(language, path, content, MarkerTarget(), texts.pop(), frameworks)
            count += 1
            continue
        for mark, error in failures.items():
            help = f"{error.help}; or give all surfaces of {path} to one story, which then marks the whole file"
            worksheet.report(marks[mark].pointer, error.message, help)
        contents[path] = marked
        count += len(marks)
    return count


def _marked(
    path: str, language: Language, content: bytes, marks: Sequence[_Mark], frameworks: Sequence[Framework]
) -> tuple[bytes, dict[_Mark, Refused]]:
    """Return a file with the markers that can be written, and why each of the others cannot."""
    at_once = with_markers(language, content, marks, frameworks)
    if at_once:
        return at_once, {}
    failures = {}
    for target, marker in marks:
        try:
            content = with_marker(language, path, content, target, marker, frameworks)
        except Refused as error:
            failures[target, marker] = error
    return content, failures


def _missing_marker(analysis: Analysis, claim: Claim) -> str | None:
    """Return the text of a claim's marker, or None if its place has it already."""
    path, target = claim.place.path, claim.place.target
    markers = [marker for marker in analysis.sources.facts(path).markers if target.has(marker) or marker.covers_file]
    if not claim.story:
        is_exempt = any(marker.kind == "untraced" for marker in markers)
        return None if is_exempt else f"@untraced {claim.reason}"
    reference = reference_from(analysis, path, claim.story)
    present = {id.casefold() for marker in markers if marker.kind == "story" for id in marker.ids}
    if reference.casefold() in present or claim.story.casefold() in present:
        return None
    return f"@story {reference}"
