"""The `unclaimed` check: new ways into the product that name no story."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence

from governance.code.codebase import Codebase
from governance.code.languages import language_of
from governance.code.nodes import place_of
from governance.code.sources import Sources
from governance.code.surfaces.linked import Entrance
from governance.code.surfaces.model import PROGRAM
from governance.findings import DOUBT, Finding, finding
from governance.trace.baseline import Baseline, BaselineEntry
from governance.trace.claims import Claim, handler_node
from governance.trace.new_surfaces import keeps_old_surface, new_entrances, possibly_new
from governance.trace.surfaces import Surfaces

CODE = "unclaimed"
_CATCH_ALL = re.compile(r"/?(?:\{?\*\w*\}?|\(\.\*\))")
_TO_BLOCK = "this only warns; to make it block, put `severity: {unclaimed: error}` in gov.yaml"


class NewSurfaces:
    """The registrations that are new since the base, and that have no claim or only a doubtful one."""

    def __init__(self, surfaces: Surfaces, base: Sources, link_base: Callable[[], Codebase]) -> None:
        self._surfaces = surfaces
        self._base = base
        suspects = list(filter(self._lacks_claim, possibly_new(surfaces.codebase, base, surfaces.entrances)))
        self._all_new = new_entrances(surfaces.codebase, link_base()) if suspects else set()
        self.entrances = [item for item in suspects if item in self._all_new and not self._is_plumbing(item)]

    def _lacks_claim(self, entrance: Entrance) -> bool:
        claims = self._surfaces.claims(entrance)
        if not claims:
            return not self._surfaces.is_inherited(entrance)
        return all(claim.encloses and not self._was_written_for(claim, entrance) for claim in claims)

    def _was_written_for(self, claim: Claim, entrance: Entrance) -> bool:
        """Return whether a marker is on a new definition that holds no other handler, as a command's constructor."""
        path, marker, _ = claim.cover
        if marker is None or marker.symbol is None:
            return False
        claims = self._surfaces.claims
        handlers = {handler_node(item) for item in self._surfaces.entrances if claim in claims(item)}
        is_new = all(definition.symbol != marker.symbol for definition in self._base.facts(path).definitions)
        return is_new and marker.symbol in marker.covers and handlers == {handler_node(entrance)}

    def _is_plumbing(self, entrance: Entrance) -> bool:
        """Return whether it is a script that only calls other code, or a catch-all for errors or middleware."""
        if entrance.kind == PROGRAM:
            return entrance.handler is None
        if entrance.path == "*" or (entrance.method in ("", "OPTIONS") and _CATCH_ALL.fullmatch(entrance.path)):
            return True
        return all(_CATCH_ALL.fullmatch(name.rpartition(" ")[2]) for name in self._surfaces.namer.names(entrance))

    def reportable(self, now: Baseline, base: Baseline) -> list[Entrance]:
        """Return those that are not drift already, and that the baseline does not excuse."""
        surfaces, coverage = self._surfaces, self._surfaces.coverage
        excused = {entry.subject for entry in now.others if entry.code == CODE}
        drifting = {place_of(name)[0] for name in coverage.drift}
        found = []
        for entrance in self.entrances:
            # To baseline a handler that was drift is to accept its surface too.
            entry = coverage.baselined.get(entrance.unit)
            is_accepted = entry is not None and entry not in base.drift and entrance.is_definition
            if is_accepted and not keeps_old_surface(entrance.unit, surfaces.entrances, self._all_new):
                continue
            is_drift = entrance.unit in coverage.drift or (entrance.handler == "" and entrance.handler_file in drifting)
            if not is_drift and excused.isdisjoint(surfaces.namer.names(entrance)):
                found.append(entrance)
        return found


# @story unclaimed
def unclaimed(surfaces: Surfaces, entrances: Sequence[Entrance]) -> Iterator[Finding]:
    """Yield one finding for each handler, however many paths and methods lead to it."""
    by_handler: dict[tuple[str, str], list[Entrance]] = {}
    for entrance in entrances:
        handler = entrance.part if entrance.handler is None else entrance.handler
        by_handler.setdefault((entrance.handler_file, handler), []).append(entrance)
    for same in by_handler.values():
        yield _report(surfaces, same)


def _report(surfaces: Surfaces, entrances: Sequence[Entrance]) -> Finding:
    first, *others = [surface for entrance in entrances for surface in surfaces.namer.surfaces(entrance)]
    what = f"{first.kind} `{first.name}`" + (f" (and {len(others)} more with its handler)" if others else "")
    place = (first.path, first.line, 1)
    help = surface_help(first.name, first.path)
    if claims := surfaces.claims(first.entrance):
        message = f"{what} is new, and only {_enclosing(claims[0])} around it claims it"
        return finding(CODE, place, first.name, message, f"if that is not what it is for, {help}", detail=DOUBT)
    if CODE not in surfaces.codebase.sources.settings.severity:
        help += f"\n{_TO_BLOCK}"
    return finding(CODE, place, first.name, f"{what} is new, and no story claims it", help)


def _enclosing(claim: Claim) -> str:
    record, marker = claim.cover.record, claim.cover.marker
    if record:
        return f"the marker for {record.kind} `{record.full_id}`"
    return f"the `@{marker.kind}` marker" if marker else "a marker"


def surface_help(target: str, path: str) -> str:
    """Return the ways on for a surface that no story claims. `target` is what `gov spec link` takes."""
    language = language_of(path)
    comment = language.comment if language else "#"
    return (
        f"name the story that asks for it: `gov spec link STORY {shlex.quote(target)}`\n"
        "or, if it is wanted and has no story yet, write one first: `gov spec new ID --want TEXT`\n"
        f"or put `{comment} @untraced REASON` above it, or delete it"
    )


def entries_for_surfaces(surfaces: Surfaces, entrances: Sequence[Entrance]) -> list[BaselineEntry]:
    """Return the baseline's entries that excuse these surfaces."""
    unmarked = (entrance for entrance in entrances if not surfaces.claims(entrance))
    return [BaselineEntry(CODE, entrance.handler_file, surfaces.namer.names(entrance)[0]) for entrance in unmarked]


def entries_in_use(surfaces: Surfaces, entries: Sequence[BaselineEntry]) -> list[BaselineEntry]:
    """Return the entries whose surface still exists, and still has no story."""
    if not entries:
        return []
    names = {name for item in filter(surfaces.is_unclaimed, surfaces.entrances) for name in surfaces.namer.names(item)}
    return [entry for entry in entries if entry.subject in names]
