"""How widely a definition is used, and for which stories."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain

from governance.code.codebase import Codebase
from governance.code.nodes import node, place_of
from governance.code.paths import folder_of
from governance.reuse.catalogue import Catalogue
from governance.reuse.symbols import Symbol

#: What this many other files use is a shared helper.
_SHARED_BY = 2


class Usage:
    def __init__(self, codebase: Codebase) -> None:
        self._files = codebase.files

    @cached_property
    def _users(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for linked in self._files.values():
            counts.update(set(chain.from_iterable(linked.edges.values())).difference(linked.edges))
        return counts

    def files_using(self, symbol: Symbol) -> int:
        """Return how many other files use a symbol. For a method, count those that use its class."""
        return self._users[node(symbol.path, symbol.unit)]

    def shared(self, catalogue: Catalogue) -> Iterator[Symbol]:
        """Yield the shared helpers, the most widely used first."""
        paths = set(catalogue.paths)
        for name, count in sorted(self._users.items(), key=lambda item: (-item[1], item[0])):
            path, unit = place_of(name)
            if unit and count >= _SHARED_BY and path in paths:
                yield from (symbol for symbol in catalogue.symbols(path) if symbol.symbol == unit)


def is_near(path: str, places: Collection[str]) -> bool:
    """Return whether a path is beside one of the files, or below one of the folders, which end in a slash."""
    for place in places:
        if place.endswith("/"):
            if path.startswith(place):
                return True
        elif folder_of(place) == folder_of(path):
            return True
    return False


def neighbours(catalogue: Catalogue, paths: Collection[str]) -> Iterator[Symbol]:
    """Yield what the given files define, then the outermost definitions beside them. A folder ends in a slash."""
    near = [path for path in catalogue.paths if is_near(path, paths)]
    for path in sorted(near, key=lambda path: (path not in paths, path.count("/"))):
        yield from (symbol for symbol in catalogue.symbols(path) if path in paths or symbol.symbol == symbol.unit)
