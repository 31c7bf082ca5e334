"""Finds the code that a worksheet's surfaces name, and writes the markers that claim it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from governance.adoption.handlers import Handler
from governance.adoption.worksheet import Entry
from governance.code.facts import Marker
from governance.code.languages import language_of
from governance.code.marking import MarkerTarget, find_definition, with_marker
from governance.code.roles import SOURCE
from governance.errors import Refused
from governance.findings import did_you_mean
from governance.repo.files import read_file
from governance.spec.scenario_link import reference_from
from governance.spec.targets import LinkPlace
from governance.trace.analysis import Analysis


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
        # A function that is named again by another registration is still the same handler.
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

    def _definition(self, path: str, symbol: str) -> LinkPlace:
        language = language_of(path)
        if language is None or self._analysis.codebase.roles.get(path) != SOURCE:
            raise Refused(f"{path} is not the product's own source code", "delete the line")
        definition = find_definition(self._analysis.sources.facts(path), path, symbol)
        return LinkPlace(path, language, MarkerTarget(definition.symbol))


class StoryMarkers:
    """The `@story` and `@untraced` markers of one worksheet, on top of some files that are changed already."""

    def __init__(self, analysis: Analysis, contents: Mapping[str, bytes]) -> None:
        self._analysis = analysis
        self._written: set[tuple[LinkPlace, str]] = set()
        self.contents = dict(contents)

    def __len__(self) -> int:
        return len(self._written)

    def claim(self, place: LinkPlace, full_id: str) -> None:
        reference = reference_from(self._analysis, place.path, full_id)
        present = {id.casefold() for marker in self._markers_on(place, "story") for id in marker.ids}
        if present.isdisjoint((reference.casefold(), full_id.casefold())):
            self._write(place, f"@story {reference}")

    def exempt(self, place: LinkPlace, reason: str) -> None:
        if not self._markers_on(place, "untraced"):
            self._write(place, f"@untraced {reason}")

    def _markers_on(self, place: LinkPlace, kind: str) -> list[Marker]:
        markers = self._analysis.sources.facts(place.path).markers
        return [marker for marker in markers if marker.kind == kind and place.target.has(marker)]

    def _write(self, place: LinkPlace, marker: str) -> None:
        if (place, marker) in self._written:
            return
        path = place.path
        content = self.contents.get(path) or read_file(self._analysis.state.snapshot.repository, path) or b""
        frameworks = self._analysis.frameworks.of_family(place.language.family)
        self.contents[path] = with_marker(place.language, path, content, place.target, marker, frameworks)
        self._written.add((place, marker))
