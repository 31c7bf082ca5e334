"""The `unclaimed` check: new ways into the product that name no story."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from governance.code.codebase import Codebase
from governance.code.languages import language_of
from governance.code.nodes import place_of
from governance.code.sources import Sources
from governance.code.surfaces.linked import Entrance
from governance.code.surfaces.model import JOB, PROGRAM
from governance.findings import DOUBT, Finding, finding
from governance.trace.baseline import Baseline, BaselineEntry
from governance.trace.claims import Claim, handler_node
from governance.trace.new_surfaces import new_entrances, possibly_new
from governance.trace.surfaces import Surfaces

CODE = "unclaimed"
_CATCH_ALL = re.compile(r"/?(?:\{?\*\w*\}?|\(\.\*\))")
_TO_BLOCK = "this only warns; to make it block, put `severity: {unclaimed: error}` in gov.yaml"


class NewSurfaces:
    """The registrations that are new since the base, and that have no claim or only a doubtful one."""

    def __init__(self, surfaces: Surfaces, base: Sources, link_base: Callable[[], Codebase]) -> None:
        self._surfaces = surfaces
        self._base = base
        candidates = possibly_new(surfaces.codebase, base, surfaces.entrances)
        suspects = [entrance for entrance in candidates if self._lacks_claim(entrance)]
        self._all_new: set[Entrance] = set()
        if suspects:
            self._all_new = new_entrances(surfaces.codebase, link_base())
        self.entrances = [item for item in suspects if item in self._all_new and not self._is_plumbing(item)]

    def _lacks_claim(self, entrance: Entrance) -> bool:
        claims = self._surfaces.claims(entrance)
        if not claims:
            return not self._surfaces.is_inherited(entrance)
        return all(claim.encloses and not self._was_written_for(claim, entrance) for claim in claims)

    def _was_written_for(self, claim: Claim, entrance: Entrance) -> bool:
        """Return whether a marker is on a new definition that holds no other handler, as a command's constructor."""
        path = claim.cover.path
        marker = claim.cover.marker
        if marker is None or marker.symbol is None:
            return False
        is_new = all(definition.symbol != marker.symbol for definition in self._base.facts(path).definitions)
        return is_new and marker.symbol in marker.covers and self._handlers_of[claim] == {handler_node(entrance)}

    @cached_property
    def _handlers_of(self) -> dict[Claim, set[str]]:
        handlers: dict[Claim, set[str]] = {}
        for entrance in self._surfaces.entrances:
            for claim in self._surfaces.claims(entrance):
                handlers.setdefault(claim, set()).add(handler_node(entrance))
        return handlers

    def _is_plumbing(self, entrance: Entrance) -> bool:
        """Return whether it is a script that only calls other code, or a catch-all for errors or middleware."""
        if entrance.kind == PROGRAM:
            return entrance.handler is None
        if entrance.kind == JOB:
            # The star at the end of a schedule is no path.
            return False
        if entrance.path == "*":
            return True
        if entrance.method in ("", "OPTIONS") and _CATCH_ALL.fullmatch(entrance.path):
            return True
        for name in self._surfaces.namer.names(entrance):
            _, _, full_path = name.rpartition(" ")
            if not _CATCH_ALL.fullmatch(full_path):
                return False
        return True

    def reportable(self, now: Baseline, base: Baseline) -> list[Entrance]:
        """Return the entrances that are not drift already, and that the baseline does not excuse."""
        drift = self._surfaces.coverage.drift
        files_with_drift = {path for path, _ in map(place_of, drift)}
        excused_names = {entry.subject for entry in now.others if entry.code == CODE}
        reportable = []
        for entrance in self.entrances:
            is_whole_file = entrance.handler == ""
            is_drift = entrance.unit in drift or (is_whole_file and entrance.handler_file in files_with_drift)
            if is_drift or self._was_baselined_with_handler(entrance, base):
                continue
            if excused_names.isdisjoint(self._surfaces.namer.names(entrance)):
                reportable.append(entrance)
        return reportable

    def _was_baselined_with_handler(self, entrance: Entrance, base: Baseline) -> bool:
        """Return whether a new handler has been baselined as drift since the base, which accepts its surface too."""
        entry = self._surfaces.coverage.baselined.get(entrance.unit)
        if entry is None or entry in base.drift or not entrance.is_definition:
            return False
        return entrance.unit not in self._units_with_old_surface

    @cached_property
    def _units_with_old_surface(self) -> set[str]:
        return {entrance.unit for entrance in self._surfaces.entrances if entrance not in self._all_new}


# @story unclaimed
def unclaimed(surfaces: Surfaces, entrances: Sequence[Entrance]) -> Iterator[Finding]:
    """Yield one finding for each handler, however many paths and methods lead to it."""
    by_handler: dict[tuple[str, str], list[Entrance]] = {}
    for entrance in entrances:
        handler = entrance.part if entrance.handler is None else entrance.handler
        by_handler.setdefault((entrance.handler_file, handler), []).append(entrance)
    for group in by_handler.values():
        yield _report(surfaces, group)


def _report(surfaces: Surfaces, entrances: Sequence[Entrance]) -> Finding:
    first, *others = chain.from_iterable(map(surfaces.namer.surfaces, entrances))
    what = f"{first.kind} `{first.name}`"
    if others:
        what += f" (and {len(others)} more with its handler)"
    place = (first.path, first.line, 1)
    help = surface_help(first.name, first.path)
    claims = surfaces.claims(first.entrance)
    if claims:
        message = f"{what} is new, and only {_enclosing(claims[0])} around it claims it"
        return finding(CODE, place, first.name, message, f"if that is not what it is for, {help}", detail=DOUBT)
    if CODE not in surfaces.codebase.sources.settings.severity:
        help += f"\n{_TO_BLOCK}"
    return finding(CODE, place, first.name, f"{what} is new, and no story claims it", help)


def _enclosing(claim: Claim) -> str:
    """Return the words that name a claim's marker in a message."""
    cover = claim.cover
    if cover.record:
        return f"the marker for {cover.record.kind} `{cover.record.full_id}`"
    if cover.marker:
        return f"the `@{cover.marker.kind}` marker"
    return "a marker"


def surface_help(target: str, path: str) -> str:
    """Return the help for a surface that no story claims. `target` is what `gov spec link` takes."""
    return (
        f"name the story that asks for it: `gov spec link STORY {shlex.quote(target)}`\n"
        "or, if it is wanted and has no story yet, write one first: `gov spec new ID --want TEXT`\n"
        f"{untraced_help(path)}"
    )


def untraced_help(path: str) -> str:
    """Return the last line of a help, with a whole comment in the file's language."""
    language = language_of(path)
    start, end = (language.comment, language.comment_end) if language else ("#", "")
    return f"or put `{start} @untraced REASON{end}` above it, or delete it"


def entries_for_surfaces(surfaces: Surfaces, entrances: Sequence[Entrance]) -> list[BaselineEntry]:
    """Return the baseline's entries that excuse these surfaces."""
    unmarked = (entrance for entrance in entrances if not surfaces.claims(entrance))
    return [BaselineEntry(CODE, entrance.handler_file, surfaces.namer.names(entrance)[0]) for entrance in unmarked]


def entries_in_use(surfaces: Surfaces, entries: Sequence[BaselineEntry]) -> list[BaselineEntry]:
    """Return the entries whose surface still exists, and still has no story."""
    if not entries:
        return []
    names: set[str] = set()
    for entrance in surfaces.entrances:
        if surfaces.is_unclaimed(entrance):
            names.update(surfaces.namer.names(entrance))
    return [entry for entry in entries if entry.subject in names]
