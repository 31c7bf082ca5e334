"""The graph of use between units, and what can be reached in it."""

from collections.abc import Iterable, Set
from functools import cached_property

from governance.code.codebase import Codebase
from governance.code.nodes import node


class Graph:
    """A story flows along `edges`. It does not flow along `registers`, which only keeps code from being drift."""

    def __init__(self, codebase: Codebase) -> None:
        self.edges: dict[str, tuple[str, ...]] = {}
        self.registers: dict[str, list[str]] = {}
        #: The nodes that can be drift, each with the number of definitions in it.
        self.units: dict[str, int] = {}
        #: The nodes that are set apart from a unit, each with the node that holds it and the definitions in it.
        self.parts: dict[str, tuple[str, int]] = {}
        members: list[tuple[str, str]] = []
        for linked in codebase.files.values():
            self.edges.update(linked.edges)
            self.units.update(linked.units)
            members += linked.adopted
            if linked.parts:
                self.parts.update(linked.parts)
        members += [(holder, part) for part, (holder, _) in self.parts.items()]
        table = codebase.surfaces
        if table.handlers:
            mounts = [part for part in self.parts.keys() - table.registrations if part.endswith(">")]
            registered = table.handlers | (table.support.keys() & self.units.keys())
            self._register_mentions([*map(node, codebase.files), *mounts], registered)
        self._add_members(members, table.handlers | table.registrations)

    def _register_mentions(self, tables: Iterable[str], registered: Set[str]) -> None:
        """Move edges to handlers and support code into `registers`: a top level or a mount only lists those."""
        for name in tables:
            used = self.edges.get(name, ())
            if not registered.isdisjoint(used):
                self.registers[name] = [target for target in used if target in registered]
                self.edges[name] = tuple(target for target in used if target not in registered)

    def _add_members(self, members: Iterable[tuple[str, str]], surfaces: Set[str]) -> None:
        """Add edges from each type to its methods and each unit to its parts. Surfaces go into `registers`."""
        used: dict[str, list[str]] = {}
        for owner, member in members:
            if member in surfaces:
                self.registers.setdefault(owner, []).append(member)
            else:
                used.setdefault(owner, []).append(member)
        for owner, names in used.items():
            self.edges[owner] = (*self.edges.get(owner, ()), *sorted(names))

    def reach(self, roots: Iterable[str], known: Set[str] = frozenset(), *, registered: bool = False) -> set[str]:
        """Return the roots and all that they use, and perhaps register, without entering what is already known."""
        reached: set[str] = set()
        frontier = set(roots) - known
        while frontier:
            reached |= frontier
            # This runs over every node on each commit, so the inner loop is left to `map` and `union`.
            following: set[str] = set().union(*filter(None, map(self.edges.get, frontier)))
            if registered:
                following.update(*filter(None, map(self.registers.get, frontier)))
            frontier = following - reached - known
        return reached

    def node_of(self, path: str, symbol: str, unit: str) -> str:
        """Return a definition's node: that of the part which holds it, or else its unit's."""
        while symbol and node(path, symbol) not in self.parts:
            symbol = symbol.rpartition(".")[0]
        return node(path, symbol or unit)

    def unit_of(self, name: str) -> str:
        """Return the unit that holds a part. Any other node is its own."""
        while name in self.parts:
            name, _ = self.parts[name]
        return name

    @cached_property
    def users(self) -> dict[str, list[str]]:
        users: dict[str, list[str]] = {}
        for user, used in self.edges.items():
            for name in used:
                users.setdefault(name, []).append(user)
        return users

    def leading_to(self, target: str) -> set[str]:
        """Return the target and every node that uses it, however indirectly."""
        reached: set[str] = set()
        frontier = {target}
        while frontier:
            reached |= frontier
            frontier = set().union(*filter(None, map(self.users.get, frontier))) - reached
        return reached

    def next_steps_to(self, target: str) -> dict[str, str | None]:
        """Return, for each node that leads to the target, its next step on a shortest way there."""
        steps: dict[str, str | None] = {target: None}
        queue = [target]
        for name in queue:
            for user in sorted(self.users.get(name, ())):
                if user not in steps:
                    steps[user] = name
                    queue.append(user)
        return steps
