"""Which definitions are covered, which the baseline excuses, and which are left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from governance.code.codebase import Codebase
from governance.code.facts import MODULE, TYPE
from governance.code.nodes import node, place_of
from governance.trace.baseline import Baseline
from governance.trace.graph import Graph
from governance.trace.links import Links
from governance.trace.moves import find_moves, find_moves_in_history
from governance.trace.shapes import shapes

_TEST_HOOKS = ("ForTest", "ForTests", "ForTesting", "_for_test", "_for_tests", "_for_testing")


def is_test_hook(name: str) -> bool:
    """Return whether a name is like `resetCacheForTesting`: test code, kept in the product to reach private state."""
    return name.endswith(_TEST_HOOKS)


def _is_within(symbol: str, outer: str) -> bool:
    """Return whether a symbol is `outer` itself, or is defined inside it."""
    return f"{symbol}.".startswith(f"{outer}.")


class Coverage:
    """Sorts the nodes of the graph into covered, baselined, doubtful and drift.

    Every set holds nodes. `tip` is the commit whose history may explain a rename.
    """

    def __init__(self, codebase: Codebase, links: Links, baseline: Baseline, tip: str | None) -> None:
        self._codebase = codebase
        self._links = links
        self.graph = Graph(codebase)
        self._inherit = codebase.sources.settings.inherit
        #: The files that a story's `paths` covers whole.
        self._whole_files: set[str] = set()
        #: For each file, the symbols that its markers cover.
        self._marked_symbols: dict[str, set[str]] = defaultdict(set)
        roots: set[str] = set()
        exempt: set[str] = set()
        for cover in links.covers:
            if cover.marker:
                self._marked_symbols[cover.path].update(cover.marker.covers)
            else:
                self._whole_files.add(cover.path)
            if cover.is_exemption:
                exempt.update(links.nodes(cover))
            else:
                roots.update(links.nodes(cover))
        support = set(codebase.surfaces.support.values())

        #: What serves a story or a decision.
        self.serving = self._reach(roots)
        #: What needs neither: support code, `@untraced` code, and what those use.
        self.supported = self._reach(support | exempt, known=self.serving)
        exempt_or_registered = exempt | self._registered_by_serving_code()
        #: What markers keep from being drift, with the surfaces that marked code registers.
        self.marked = self.serving | self._reach(exempt_or_registered, known=self.serving, registered=True)
        self.covered = self.marked | self._reach(support, known=self.marked, registered=True)
        #: The number of definitions in each node that can be drift.
        self.sizes = self.graph.units
        # The baseline keeps what only support code covers, so that no edit to that code can make old code block.
        uncovered = self.graph.units.keys() - self.marked - support
        if not self._inherit:
            members = dict(self._unmarked_members(roots | exempt, baseline))
            self.sizes = self.graph.units | members
            uncovered |= members.keys()

        #: Each baselined node, with the one that its entry names. They differ after a move.
        self.baselined, gone = self._match_entries(baseline, uncovered)
        unexcused = uncovered - self.baselined.keys()
        #: What has no entry yet, and is covered only through support code.
        self.behind_support = unexcused & self.covered
        if gone:
            self.baselined |= self._find_moves(gone, unexcused)
        #: Used only by baselined or unparsed code, or named as a hook for tests.
        self.doubtful: set[str] = set()
        self.drift: set[str] = set()
        self._classify(unexcused)
        if tip and self.drift:
            lost = gone.keys() - set(self.baselined.values())
            if lost:
                self.baselined |= find_moves_in_history(codebase.sources, tip, lost, self.drift)
                self._classify(unexcused)

    def _reach(self, roots: Iterable[str], *, known: Set[str] = frozenset(), registered: bool = False) -> set[str]:
        """Return the roots that are not known yet and, with inheritance, all that they use."""
        if not self._inherit:
            return set(roots) - known
        return self.graph.reach(roots, known, registered=registered)

    def _registered_by_serving_code(self) -> set[str]:
        registered: set[str] = set()
        if self._inherit:
            for holder in self.graph.registers.keys() & self.serving:
                registered.update(self.graph.registers[holder])
        return registered

    def _match_entries(self, baseline: Baseline, uncovered: set[str]) -> tuple[dict[str, str], dict[str, str]]:
        """Return the nodes that an entry excuses in place, and the sketches of the entries whose node is gone."""
        baselined = {name: name for name in baseline.drift.keys() & uncovered}
        gone = {}
        for name in baseline.drift.keys() - uncovered:
            if name not in self.graph.edges and place_of(name)[0] not in self._codebase.unfetched:
                gone[name] = baseline.drift[name]
            elif name not in self.marked and name not in self.graph.units:
                baselined[name] = name
        return baselined, gone

    def _find_moves(self, gone: dict[str, str], unexcused: set[str]) -> dict[str, str]:
        """Return the nodes that entries have moved to, each with the node that its entry names."""
        candidates = unexcused
        gone_symbols = (symbol for _, symbol in map(place_of, gone))
        if MODULE in gone_symbols:
            candidates = unexcused | self.loose_modules()
        return find_moves(gone, candidates, lambda names: shapes(self._codebase.sources, names))

    def _classify(self, unexcused: set[str]) -> None:
        """Set `doubtful` and `drift` from the nodes that neither the baseline nor support code accounts for."""
        remaining = unexcused - self.baselined.keys() - self.behind_support
        if remaining:
            self.doubtful = self._doubtful_among(remaining)
        self.drift = remaining - self.doubtful

    def _doubtful_among(self, names: set[str]) -> set[str]:
        unparsed: set[str] = set()
        for linked in self._codebase.files.values():
            if linked.problem:
                unparsed.update(linked.edges)
        if not self._inherit:
            return names & unparsed
        legacy = self._reach([*self.baselined, *unparsed], known=self.covered, registered=True)
        return (names & legacy) | set(filter(is_test_hook, names))

    def _unmarked_members(self, roots: set[str], baseline: Baseline) -> Iterator[tuple[str, int]]:
        """Yield each unmarked member of a partly marked unit, with the number of definitions in it.

        Without inheritance, a marker on one method of a class does not cover the others.
        """
        for unit in sorted(roots & self.graph.units.keys()):
            path, name = place_of(unit)
            if self.is_direct(path, name) or unit in baseline.drift:
                continue
            definitions = self._codebase.sources.facts(path).definitions
            members = {item.symbol for item in definitions if item.unit == name and item.kind != TYPE and not item.test}
            marked = members & self._marked_symbols[path]
            used = {member for member in members if any(_is_within(symbol, member) for symbol in marked)}
            for member in members - used - self._links.proofs.get(path, set()):
                parent, _, _ = member.rpartition(".")
                if parent in used:
                    size = sum(_is_within(symbol, member) for symbol in members)
                    yield node(path, member), size

    def is_direct(self, path: str, symbol: str) -> bool:
        """Return whether a marker or a story's `paths` covers a definition."""
        return path in self._whole_files or symbol in self._marked_symbols.get(path, ())

    def has_claim_within(self, path: str, symbol: str) -> bool:
        """Return whether a definition, or one inside it, is covered directly."""
        if path in self._whole_files:
            return True
        return any(_is_within(marked, symbol) for marked in self._marked_symbols.get(path, ()))

    def loose_modules(self) -> set[str]:
        """Return the uncovered files that have top-level statements or variables, and no definition."""
        modules = set()
        for path, linked in self._codebase.files.items():
            if not linked.units and (linked.runs or linked.declared):
                modules.add(node(path))
        return modules - self.marked - self.baselined.keys() - self._codebase.surfaces.support.keys()

    def direct_symbols(self, path: str) -> int:
        """Return how many of a file's definitions a marker or a story's `paths` covers."""
        units = self._codebase.files[path].units
        if path in self._whole_files or not units:
            return sum(units.values())
        return len(self._marked_symbols.get(path, ()))
