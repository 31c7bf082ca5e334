"""Languages such as Ruby and Elixir, in which a full name reaches a definition from any file, with no import.

A file binds each of its full names, written `::A::B`, as an alias of the unit that holds it. A use is written
`SCOPE>NAME`, so that it is looked up from where it stands.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import Dialect, Header, Lead
from governance.code.facts import Chain
from governance.code.world import World

if TYPE_CHECKING:
    from tree_sitter import Node


def declare(header: Header, node: Node, full: Chain, unit: str) -> None:
    """Bind a full name as an alias of its unit. An empty unit is the file's top level."""
    header.add(node, _written(full), "", (unit or full[-1],))
    if unit != full[-1]:
        header.variables.append(full[-1])


def use(header: Header, node: Node, name: Chain, scope: Chain = ()) -> None:
    header.uses.append((node.start_byte, f"{'::'.join(scope)}>{'::'.join(name)}"))


class Qualified(Dialect):
    implicit_self = True
    #: Whether naming `A::B` uses `A` as well.
    uses_outer = False

    def elsewhere(self, world: World, path: str, chain: Chain) -> list[Lead]:
        scope, scoped, name = chain[0].rpartition(">")
        if not scoped and not name[:1].isupper():
            return [(file, (name,)) for file in _declaring(world, path, name)]
        return self.find(world, path, tuple(name.split("::")) if scoped else chain, tuple(scope.split("::")))

    def find(self, world: World, path: str, name: Chain, scope: Chain = ()) -> list[Lead]:
        question = ("qualified", world.family(path), name, scope)
        return world.memo(question, lambda: self._find(world, path, name, tuple(filter(None, scope))))

    def _find(self, world: World, path: str, name: Chain, scope: Chain) -> list[Lead]:
        found: list[Lead] = []
        for depth in range(len(scope), -1, -1):
            full = scope[:depth] + name
            exact = list(_exactly(world, path, full))
            if self.uses_outer:
                for end in range(depth + 1, len(full)):
                    found += _exactly(world, path, full[:end])
            if exact:
                return found + exact
        # An ancestor or a macro may have brought it into scope, so any name that ends this way counts.
        ending = _written(name)
        for file in _declaring(world, path, name[-1]):
            found += ((file, (item.name,)) for item in world.whole(file).imports if item.name.endswith(ending))
        return found


def _exactly(world: World, path: str, full: Chain) -> Iterator[Lead]:
    written = _written(full)
    return ((file, (written,)) for file in _declaring(world, path, full[-1]) if world.binds(file, written))


def _declaring(world: World, path: str, name: str) -> list[str]:
    return [file for file in world.declaring(name) if world.family(file) == world.family(path)]


def _written(full: Chain) -> str:
    return "".join(f"::{part}" for part in full)
