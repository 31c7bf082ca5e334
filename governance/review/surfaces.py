"""The surfaces that a branch added and removed."""

from collections import Counter
from collections.abc import Set

from governance.findings import Finding
from governance.review.model import ADDED, REMOVED, SurfaceChange
from governance.trace.analysis import Analysis
from governance.trace.new_surfaces import new_entrances
from governance.trace.surfaces import ListedSurface


def surface_changes(now: Analysis, base: Analysis) -> list[SurfaceChange]:
    """Return the changes, by name: to someone outside, a route with a new path is one added and one removed."""
    new = now.surfaces.listed()
    old = base.surfaces.listed()
    return [*_only_in(new, old, ADDED), *_only_in(old, new, REMOVED)]


def unasked_surfaces(
    now: Analysis, base: Analysis, changes: list[SurfaceChange], asked_for: Set[str], findings: list[Finding]
) -> list[SurfaceChange]:
    """Return the added surfaces that only stories outside `asked_for` claim, and that no finding reports.

    The checks accept these, as when a marked view gets a second path. One that was only moved or renamed is left out.
    """
    reported = {(finding.path, finding.line) for finding in findings}
    suspects = []
    for change in changes:
        is_unasked = bool(change.stories) and asked_for.isdisjoint(change.stories)
        if change.change == ADDED and is_unasked and (change.path, change.line) not in reported:
            suspects.append(change)
    if not suspects:
        return []
    new_names: set[str] = set()
    for entrance in new_entrances(now.codebase, base.codebase):
        new_names.update(now.surfaces.namer.names(entrance))
    return [change for change in suspects if change.name in new_names]


def _only_in(surfaces: list[ListedSurface], others: list[ListedSurface], change: str) -> list[SurfaceChange]:
    surplus = Counter((surface.kind, surface.name) for surface in surfaces)
    surplus.subtract((surface.kind, surface.name) for surface in others)
    places = {(surface.kind, surface.name, surface.path) for surface in others}
    changes = []
    # Of several with one name, those in another file than before are the likeliest to be the change.
    for surface in sorted(surfaces, key=lambda item: (item.kind, item.name, item.path) in places):
        if surplus[surface.kind, surface.name] > 0:
            surplus[surface.kind, surface.name] -= 1
            stories = [story.full_id for story in surface.stories]
            changes.append(SurfaceChange(surface.kind, surface.name, change, surface.path, surface.line, stories))
    return changes
