"""Which stories an edit belongs to."""

from collections import defaultdict
from collections.abc import Iterable

from governance.code.facts import MODULE, Marker
from governance.code.nodes import place_of
from governance.records.model import Record, Scenario, Story
from governance.review.edits import Edit
from governance.review.pieces import Piece
from governance.trace.analysis import Analysis
from governance.trace.claims import Cover


class Owners:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._records = analysis.state.records
        links = analysis.links
        self._covers: dict[str, list[Cover]] = defaultdict(list)
        self._marked: dict[str, set[Story]] = defaultdict(set)
        for cover in (*links.covers, *links.retired):
            if isinstance(cover.record, Story):
                self._covers[cover.path].append(cover)
                for name in links.nodes(cover):
                    self._marked[name].add(cover.record)
        self._handlers: dict[tuple[str, str | None], set[Story]] = defaultdict(set)
        for entrance, claims in links.claims.on.items():
            stories = _stories(claim.cover.record for claim in claims)
            self._handlers[entrance.handler_file, entrance.handler] |= stories
        self._users: dict[tuple[str, bool], set[Story]] = {}

    def of(self, edit: Edit) -> set[Story]:
        """Return the stories that claim a piece of code, or else those whose own code uses it."""
        piece = edit.piece
        if piece.is_test:
            return self._of_test(piece)
        if piece.entrance:
            return set(self._analysis.surfaces.stories(piece.entrance))
        covers = [cover for cover in self._covers.get(piece.path, ()) if _holds(cover.marker, edit)]
        # The marker on a method says more than that on its class or file.
        innermost = max(map(_depth, covers), default=0)
        claiming = _stories(cover.record for cover in covers if _depth(cover) == innermost)
        claiming |= self._handlers.get((piece.path, piece.name), set())
        if claiming or not self._analysis.state.settings.inherit:
            return claiming
        name = self._analysis.coverage.graph.node_of(piece.path, piece.name, piece.unit)
        # An application's main module imports every feature, so an import counts only if nothing else leads here.
        return self._using(name, by_import=False) or self._using(name, by_import=True)

    def is_support(self, piece: Piece) -> bool:
        """Return whether a piece of code needs no story."""
        coverage = self._analysis.coverage
        return not piece.entrance and coverage.graph.node_of(piece.path, piece.name, piece.unit) in coverage.supported

    def of_path(self, path: str) -> set[Story]:
        """Return the stories whose `paths` hold a file."""
        return {story for story in self._records.stories if story.paths and story.applies_to(path)}

    def _of_test(self, test: Piece) -> set[Story]:
        workspace = self._records.workspace_of(test.path)
        stories = self.of_path(test.path)
        for marker in test.markers:
            for id in marker.ids:
                scenario = self._records.find(Scenario, id, workspace) if marker.kind == "scenario" else None
                story = self._records.find(Story, id, workspace) if marker.kind == "story" else None
                stories |= _stories([story, scenario and scenario.story])
        return stories

    def _using(self, start: str, *, by_import: bool) -> set[Story]:
        """Return the stories of the first marked code on each way that leads to a node.

        `by_import` allows a step from one file's top level to another's.
        """
        if (start, by_import) not in self._users:
            users = self._analysis.coverage.graph.users
            stories: set[Story] = set()
            visited = {start}
            pending = [start]
            while pending:
                name = pending.pop()
                stories |= self._marked.get(name, set())
                if name not in self._marked:
                    unseen = set(users.get(name, ())) - visited
                    if not by_import and self._is_top_level(name):
                        unseen = {user for user in unseen if not self._is_top_level(user)}
                    visited |= unseen
                    pending += unseen
            self._users[start, by_import] = stories
        return self._users[start, by_import]

    def _is_top_level(self, name: str) -> bool:
        """Return whether a node is a file's top level, or an unmarked part of it such as a mount."""
        _, symbol = place_of(self._analysis.coverage.graph.unit_of(name))
        return symbol == MODULE and name not in self._marked


def _stories(records: Iterable[Record | None]) -> set[Story]:
    return {record for record in records if isinstance(record, Story)}


def _holds(marker: Marker | None, edit: Edit) -> bool:
    if marker is None or marker.covers_file:
        return True
    if edit.piece.name == MODULE:
        return any(marker.first_line <= line <= marker.last_line for line in edit.lines)
    return marker.first_line <= edit.piece.line <= marker.last_line


def _depth(cover: Cover) -> int:
    """Return how deep in its file a cover's code stands."""
    marker = cover.marker
    if marker is None or marker.covers_file:
        return 0
    return 1 + (marker.symbol or "").count(".")
