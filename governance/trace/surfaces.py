"""How each surface stands to the stories."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from governance.code.codebase import Codebase
from governance.code.nodes import node
from governance.code.surfaces.linked import Entrance
from governance.code.surfaces.model import ACTION, Part
from governance.records.model import Story
from governance.trace.claims import Claim, handler_node
from governance.trace.coverage import Coverage
from governance.trace.links import Links

if TYPE_CHECKING:
    from governance.code.surfaces.naming import Namer, Surface


class SurfaceTally(NamedTuple):
    total: int
    with_story: int
    #: The rest are `@untraced`, or serve a decision.
    unclaimed: int


class ListedSurface(NamedTuple):
    kind: str
    name: str
    #: The handler's file, line and symbol.
    path: str
    line: int
    symbol: str | None
    registered_in: str
    stories: list[Story]
    is_unclaimed: bool


class Surfaces:
    def __init__(self, codebase: Codebase, links: Links, coverage: Coverage) -> None:
        self.codebase = codebase
        self.coverage = coverage
        self.entrances = codebase.surfaces.entrances
        self._links = links

    @cached_property
    def namer(self) -> Namer:
        from governance.code.surfaces.naming import Namer

        return Namer(self.codebase)

    def named(self) -> list[Surface]:
        """Return every surface, in the order of their handlers."""
        surfaces = [surface for entrance in self.entrances for surface in self.namer.surfaces(entrance)]
        return sorted(surfaces, key=lambda surface: (surface.path, surface.line, surface.name))

    def listed(self) -> list[ListedSurface]:
        return [
            ListedSurface(
                kind=surface.kind,
                name=surface.name,
                path=surface.path,
                line=surface.line,
                symbol=surface.symbol,
                registered_in=surface.entrance.file,
                stories=self.stories(surface.entrance),
                is_unclaimed=self.is_unclaimed(surface.entrance),
            )
            for surface in self.named()
        ]

    def registered_at(self, path: str, line: int) -> Entrance | None:
        """Return the innermost registration that holds a line."""
        starts = {}
        for part in map(Part._make, self.codebase.sources.facts(path).parts):
            for first, last in part.lines:
                if first <= line <= last:
                    starts[node(path, part.name)] = first
        around = [entrance for entrance in self.entrances if entrance.part in starts]
        return max(around, key=lambda entrance: starts[entrance.part], default=None)

    def claims(self, entrance: Entrance) -> list[Claim]:
        return self._links.claims.on.get(entrance, [])

    def is_inherited(self, entrance: Entrance) -> bool:
        """Return whether code that serves a story calls the handler, or queues it.

        A call of a server action is a request from the browser, and so claims no more than a `fetch` does.
        """
        if entrance.kind == ACTION:
            return False
        handler = handler_node(entrance)
        return entrance.is_definition and handler in self.coverage.serving and handler in self._called

    @cached_property
    def _called(self) -> set[str]:
        """The nodes that serving code uses, apart from those that another surface's registration only names."""
        naming = {entrance.part for entrance in self.entrances if entrance.handler is not None}
        return set().union(*filter(None, map(self.coverage.graph.edges.get, self.coverage.serving - naming)))

    def is_unclaimed(self, entrance: Entrance) -> bool:
        return not self.claims(entrance) and not self.is_inherited(entrance)

    def stories(self, entrance: Entrance) -> list[Story]:
        """Return the stories that claim a surface, or else those of the nearest marked code that calls its handler."""
        records = [claim.cover.record for claim in self.claims(entrance)]
        if not records and self.is_inherited(entrance):
            records = list(self.nearest_stories(handler_node(entrance)))
        stories = {record for record in records if isinstance(record, Story)}
        return sorted(stories, key=lambda story: story.full_id)

    def nearest_stories(self, start: str) -> set[Story]:
        """Return the stories of the marked code that reaches a node in the fewest steps."""
        users = self.coverage.graph.users
        frontier = {start}
        visited = {start}
        while frontier:
            stories: set[Story] = set()
            callers: set[str] = set()
            for name in frontier:
                stories.update(self._stories_at.get(name, ()))
                callers.update(users.get(name, ()))
            if stories:
                return stories
            frontier = callers - visited
            visited |= frontier
        return set()

    @cached_property
    def _stories_at(self) -> dict[str, set[Story]]:
        stories: dict[str, set[Story]] = {}
        for cover in self._links.covers:
            if isinstance(cover.record, Story):
                for name in self._links.nodes(cover):
                    stories.setdefault(name, set()).add(cover.record)
        return stories

    def tally(self) -> SurfaceTally:
        total = with_story = unclaimed = 0
        for entrance in self.entrances:
            count = len(self.codebase.surfaces.places(entrance))
            claims = self.claims(entrance)
            total += count
            if claims:
                if any(isinstance(claim.cover.record, Story) for claim in claims):
                    with_story += count
            elif self.is_inherited(entrance):
                with_story += count
            else:
                unclaimed += count
        return SurfaceTally(total, with_story, unclaimed)
