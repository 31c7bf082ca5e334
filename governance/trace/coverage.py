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
    """Such as `resetCacheForTesting`: test code, which stands in the product to reach its private state."""
    return name.endswith(_TEST_HOOKS)


class Coverage:
    """Every set holds nodes of the graph. `tip` is the commit whose history may explain a rename."""

    def __init__(self, codebase: Codebase, links: Links, baseline: Baseline, tip: str | None) -> None:
        self._codebase = codebase
        self._links = links
        self.graph = graph = Graph(codebase)
        self._inherit = codebase.sources.settings.inherit
        #: Files that are covered whole, and the symbols that markers cover in others.
        self._whole = {cover.path for cover in links.covers if not cover.marker}
        self._marked: dict[str, set[str]] = defaultdict(set)
        for path, marker, _ in links.covers:
            self._marked[path].update(marker.covers if marker else ())

        roots = {name for cover in links.covers if not cover.is_exemption for name in links.nodes(cover)}
        exempt = {name for cover in links.covers if cover.is_exemption for name in links.nodes(cover)}
        support = set(codebase.surfaces.support.values())
        #: What serves a story or a decision.
        self.serving = self._reach(roots)
        #: What needs neither: support code, `@untraced` code, and what those use.
        self.supported = self._reach(support | exempt, self.serving)
        registered = [name for holder in graph.registers.keys() & self.serving for name in graph.registers[holder]]
        #: What markers keep from being drift, with the surfaces that marked code registers.
        self.marked = self.serving | self._reach(
            [*exempt, *registered] if self._inherit else exempt, self.serving, True
        )
        self.covered = self.marked | self._reach(support, self.marked, registered=True)
        #: The number of definitions in each node that can be drift.
        self.sizes = graph.units
        # The baseline keeps what only support code covers, so that no edit to that code can make old code block.
        uncovered = graph.units.keys() - self.marked - support
        if not self._inherit:
            members = dict(self._unmarked_members(roots | exempt, baseline))
            self.sizes = graph.units | members
            uncovered |= members.keys()

        #: Each baselined node, with the one that its entry names. They differ after a move.
        self.baselined = {name: name for name in baseline.drift.keys() & uncovered}
        gone = {}
        for name in baseline.drift.keys() - uncovered:
            if name not in graph.edges:
                gone[name] = baseline.drift[name]
            elif name not in self.marked and name not in graph.units:
                self.baselined[name] = name
        left = uncovered - self.baselined.keys()
        #: What has no entry yet, and is covered only through support code.
        self.behind_support = left & self.covered
        if gone:
            candidates = left | (self.loose_modules() if any(place_of(name)[1] == MODULE for name in gone) else set())
            self.baselined |= find_moves(gone, candidates, lambda names: shapes(codebase.sources, names))
        #: Used only by baselined or unparsed code, or named as a hook for tests.
        self.doubtful: set[str] = set()
        self.drift = self._settle(left)
        if tip and self.drift and (lost := gone.keys() - set(self.baselined.values())):
            self.baselined |= find_moves_in_history(codebase.sources, tip, lost, self.drift)
            self.drift = self._settle(left)

    def _reach(self, roots: Iterable[str], known: Set[str] = frozenset(), registered: bool = False) -> set[str]:
        return self.graph.reach(roots, known, registered=registered) if self._inherit else set(roots) - known

    def _settle(self, left: set[str]) -> set[str]:
        left = left - self.baselined.keys() - self.behind_support
        if left:
            broken = [name for linked in self._codebase.files.values() if linked.problem for name in linked.edges]
            legacy = (
                self._reach([*self.baselined, *broken], self.covered, registered=True) if self._inherit else set(broken)
            )
            self.doubtful = left & legacy
            self.doubtful.update(filter(is_test_hook, left) if self._inherit else ())
        return left - self.doubtful

    def _unmarked_members(self, roots: set[str], baseline: Baseline) -> Iterator[tuple[str, int]]:
        """Without inheritance, a class with one marked method still answers for each of the others."""
        for unit in sorted(roots & self.graph.units.keys()):
            path, name = place_of(unit)
            if self.is_direct(path, name):
                continue
            definitions = self._codebase.sources.facts(path).definitions
            inside = {d.symbol for d in definitions if d.unit == name and d.kind != TYPE and not d.test}
            marked = inside & self._marked[path]
            used = {s for s in inside if any(f"{other}.".startswith(f"{s}.") for other in marked)}
            for symbol in inside - used - self._links.proofs.get(path, set()):
                if symbol.rpartition(".")[0] in used and unit not in baseline.drift:
                    yield node(path, symbol), sum(f"{other}.".startswith(f"{symbol}.") for other in inside)

    def is_direct(self, path: str, symbol: str) -> bool:
        return path in self._whole or symbol in self._marked.get(path, ())

    def has_claim_within(self, path: str, symbol: str) -> bool:
        """Return whether a definition, or one inside it, is covered directly."""
        return path in self._whole or any(
            f"{marked}.".startswith(f"{symbol}.") for marked in self._marked.get(path, ())
        )

    def loose_modules(self) -> set[str]:
        """Uncovered files with statements or variables at their top level, and no definition to answer for it."""
        files = self._codebase.files
        modules = {
            node(path) for path, linked in files.items() if not linked.units and (linked.runs or linked.declared)
        }
        return modules - self.marked - self.baselined.keys() - self._codebase.surfaces.support.keys()

    def direct_symbols(self, path: str) -> int:
        """Return how many of a file's definitions a marker or a story's `paths` covers."""
        units = self._codebase.files[path].units
        return sum(units.values()) if path in self._whole or not units else len(self._marked.get(path, ()))
