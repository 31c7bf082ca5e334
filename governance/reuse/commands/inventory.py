"""`gov inventory`: what exists already that could meet a need."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice

from governance.code.nodes import node
from governance.errors import Refused, UsageError
from governance.records.model import ROOT, Story, Workspace
from governance.repo.files import read_file, write_files
from governance.reuse.catalogue import Catalogue
from governance.reuse.matches import SHORTLIST, Matches, SymbolMatch, matches
from governance.reuse.model import Inventory, InventoryEntry
from governance.reuse.render.inventory import STAMP, inventory_markdown
from governance.reuse.symbols import Symbol
from governance.reuse.usage import Usage, is_near, neighbours
from governance.search.engine import Engine
from governance.session.search_engine import open_engine
from governance.session.state import Session
from governance.trace.analysis import Analysis
from governance.trace.graph import Graph
from governance.util.progress import Progress

FILE_NAME = "existing_symbols.md"

_MAX_SHARED, _MAX_NEIGHBOURS = 15, 30
#: Further results that may tie with the last one.
_SPARE = 10
#: What is left of a score away from the given paths: enough for a much better match to stay first.
_FAR_DISCOUNT = 0.8
_MAX_IN_BRIEFING, _BRIEFING_SHORTLIST, _NEAR_BEST = 3, 12, 0.75
#: About four shards: a few tenths of a second.
_MAX_QUICK_FILES = 250


def inventory(
    session: Session,
    need: str,
    paths: Sequence[str] = (),
    *,
    limit: int = 10,
    workspace: str | None = None,
    progress: Progress | None = None,
    announce: Callable[[str], None] | None = None,
) -> Inventory:
    if not need.strip():
        raise UsageError("say what you need", 'such as `gov inventory "round a price to whole cents"`')
    analysis = Analysis(session.work_tree(), progress=progress)
    repository, records = session.repository, analysis.state.records
    places = []
    for typed in paths:
        path = repository.relative(typed)
        if not path:
            continue
        is_folder = typed.endswith("/") or os.path.isdir(repository.absolute(path))
        places.append(f"{path}/" if is_folder else path)
    homes = {records.workspace_of(path) for path in places}
    if workspace is not None or not homes:
        homes = {session.workspace(records, workspace)}
    engine = open_engine(analysis.state, progress, announce)
    return survey(analysis, engine, need, paths=places, homes=homes, limit=limit, progress=progress)


# @story inventory
def existing(
    analysis: Analysis, engine: Engine, text: str, homes: Collection[Workspace] = (), limit: int = 10
) -> Matches:
    """Return the best definitions of the root and of `homes`. It does not link the code."""
    return matches(engine, _catalogue(analysis, homes), text, limit)


def relevant_symbols(
    analysis: Analysis, engine: Engine, text: str, homes: Collection[Workspace] = (), *, only_if_quick: bool = False
) -> list[SymbolMatch]:
    """Return the few definitions that are worth showing unasked.

    With `only_if_quick`, return none if many files would have to be indexed first.
    """
    catalogue = _catalogue(analysis, homes)
    if only_if_quick and len(catalogue.unread()) > _MAX_QUICK_FILES:
        engine.index_incomplete = True
        return []
    found = matches(engine, catalogue, text, limit=_MAX_IN_BRIEFING, shortlist=_BRIEFING_SHORTLIST).results
    return [match for match in found if match.relevant and match.score >= _NEAR_BEST * found[0].score]


def survey(
    analysis: Analysis,
    engine: Engine,
    need: str,
    paths: Sequence[str] = (),
    homes: Collection[Workspace] = (),
    limit: int = 10,
    progress: Progress | None = None,
) -> Inventory:
    """Return the best matches with their use and stories, the shared helpers, and the neighbours of `paths`."""
    usage, story_index = Usage(analysis.codebase), _StoryIndex(analysis, {ROOT, *homes})
    catalogue = _catalogue(analysis, homes, progress)
    candidate_count = max(limit + _SPARE, SHORTLIST if paths else 0)
    found = matches(engine, catalogue, need, candidate_count)
    weighted = []
    for match in found.results:
        if paths and not is_near(match.symbol.path, paths):
            match = match._replace(score=match.score * _FAR_DISCOUNT)
        weighted.append(match)
    # The helper that gets written twice is usually an obscure one, so use only breaks ties.
    best = sorted(weighted, key=lambda match: (-round(match.score, 4), -usage.files_using(match.symbol)))

    def entry(symbol: Symbol) -> InventoryEntry:
        return InventoryEntry(symbol, usage.files_using(symbol), story_index.stories(symbol))

    results = [
        entry(match.symbol)._replace(score=match.score, close=match.close, relevant=match.relevant)
        for match in best[:limit]
    ]
    shared = list(map(entry, islice(usage.shared(catalogue), _MAX_SHARED)))
    near = list(map(entry, islice(neighbours(catalogue, paths), _MAX_NEIGHBOURS)))
    notes = [f"searched by words alone: {engine.note}"] if engine.note else []
    return Inventory(need=need, mode=found.mode, results=results, shared=shared, neighbours=near, notes=notes)


# @story inventory
def existing_symbols(
    analysis: Analysis, engine: Engine, need: str, paths: Sequence[str] = (), homes: Collection[Workspace] = ()
) -> str:
    """Return the text of `existing_symbols.md`. Paths are from the root, and a folder's ends in a slash."""
    return inventory_markdown(survey(analysis, engine, need, paths, homes))


def save(session: Session, found: Inventory, typed: str) -> str:
    """Write the inventory to a file, or into a folder, and return the file's path."""
    repository = session.repository
    path = repository.relative(os.path.join(repository.cwd, typed))
    if typed.endswith("/") or os.path.isdir(repository.absolute(path)):
        path = f"{path}/{FILE_NAME}".lstrip("/")
    old = read_file(repository, path) or b""
    if old.strip() and STAMP.encode() not in old[:200] and path.rpartition("/")[2] != FILE_NAME:
        raise Refused(f"{path} exists, and is not an inventory", "name another file, or delete that one first")
    write_files(repository, {path: inventory_markdown(found).encode()})
    return path


def _catalogue(analysis: Analysis, homes: Collection[Workspace], progress: Progress | None = None) -> Catalogue:
    return Catalogue(analysis.sources, analysis.state.records.workspace_of, {ROOT, *homes}, progress)


class _StoryIndex:
    def __init__(self, analysis: Analysis, homes: Collection[Workspace]) -> None:
        self._analysis = analysis
        self._by_node: dict[str, set[str]] = {}
        self._by_member: dict[str, set[str]] = {}
        for cover in analysis.links.covers:
            story = cover.record
            if not isinstance(story, Story) or story.workspace not in homes:
                continue
            for name in analysis.links.nodes(cover):
                self._by_node.setdefault(name, set()).add(story.full_id)
            if cover.marker:
                for symbol in cover.marker.covers:
                    self._by_member.setdefault(node(cover.path, symbol), set()).add(story.full_id)

    def stories(self, symbol: Symbol) -> list[str]:
        """Return the stories that mark a symbol, or else those of the nearest marked code that uses it."""
        own = self._by_member.get(node(symbol.path, symbol.symbol))
        if own:
            return sorted(own)
        if not self._by_node:
            return []
        start = self._graph.node_of(symbol.path, symbol.symbol, symbol.unit)
        for ring in self._rings(start):
            stories: set[str] = set()
            for name in ring:
                stories.update(self._by_node.get(name, ()))
            if stories:
                return sorted(stories)
        return []

    def _rings(self, start: str) -> Iterator[set[str]]:
        """Yield the start node, then its users, then their users, breadth first."""
        ring, seen = {start}, {start}
        while ring:
            yield ring
            ring = {user for name in ring for user in self._graph.users.get(name, ())} - seen
            seen |= ring

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self._analysis.codebase)
