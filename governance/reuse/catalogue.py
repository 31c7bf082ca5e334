"""The definitions of some workspaces, on shelves small enough that an edit costs little to index again."""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from governance.code.derived import derived
from governance.code.nodes import place_of
from governance.code.sources import Sources
from governance.records.model import Workspace
from governance.repo.cache import key_of
from governance.reuse.symbols import Symbol, describe, document
from governance.search.documents import SearchDocument, Shard
from governance.util.progress import Progress

_FILES_PER_SHELF = 64


class Catalogue:
    """Making one parses nothing. That waits until its shelves or its symbols are asked for."""

    def __init__(
        self,
        sources: Sources,
        workspace_of: Callable[[str], Workspace],
        homes: Collection[Workspace],
        progress: Progress | None = None,
    ) -> None:
        self._sources, self._progress = sources, progress
        self._symbols: dict[str, list[Symbol]] = {}
        by_home: dict[Workspace, list[str]] = {home: [] for home in sorted(homes)}
        for path in sources.own_code():
            by_home.get(workspace_of(path), []).append(path)
        self.paths = [path for paths in by_home.values() for path in paths]
        digests = sources.digests(self.paths)
        self._files: dict[str, list[str]] = {}
        for home, paths in by_home.items():
            # A power of two, so that files change shelves only when their number doubles.
            count = 1 << (len(paths) // _FILES_PER_SHELF).bit_length()
            for path in paths:
                number = zlib.crc32(path.encode(errors="surrogatepass")) % count
                self._files.setdefault(f"symbols {home.name} {number}", []).append(path)
        self._prints = {name: key_of([(p, digests[p]) for p in paths]) for name, paths in self._files.items()}
        saved = sources.cache.get_all("symbol counts", self._files)
        #: For each shelf that is up to date, how many symbols each of its files has.
        self._counts = {name: counts for name, (mark, counts) in saved.items() if mark == self._prints[name]}

    def unread(self) -> list[str]:
        """The files that the next search has to index first."""
        return [path for name, paths in self._files.items() if name not in self._counts for path in paths]

    def shards(self) -> list[Shard]:
        self.load(self.unread())
        fresh = {n: [len(self._symbols[p]) for p in paths] for n, paths in self._files.items() if n not in self._counts}
        self._counts |= fresh
        if not self._sources.store.unsettled:
            self._sources.cache.put_all("symbol counts", {n: (self._prints[n], counts) for n, counts in fresh.items()})
        return [
            Shard(n, self._prints[n], partial(_Documents, self, p, self._counts[n])) for n, p in self._files.items()
        ]

    def load(self, paths: Sequence[str]) -> None:
        """Many files at once, which is much quicker than one by one."""
        if missing := [path for path in paths if path not in self._symbols]:
            for path, rows in derived(self._sources, missing, describe, self._progress).items():
                self._symbols[path] = [Symbol(path, *row) for row in rows]

    def symbols(self, path: str) -> list[Symbol]:
        self.load([path])
        return self._symbols[path]

    def find(self, key: str) -> Symbol:
        """The symbol behind a document's key."""
        path, name = place_of(key)
        return next(symbol for symbol in self.symbols(path) if symbol.symbol == name)


class _Documents(Sequence[SearchDocument]):
    """A shelf's documents. A shortlist takes a few from each shelf, and only their files are opened."""

    def __init__(self, catalogue: Catalogue, paths: list[str], counts: list[int]) -> None:
        self._catalogue, self._paths = catalogue, paths
        self._starts = [0, *accumulate(counts)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, number: Any) -> Any:
        file = bisect_right(self._starts, number) - 1
        return document(self._catalogue.symbols(self._paths[file])[number - self._starts[file]])

    def __iter__(self) -> Iterator[SearchDocument]:
        self._catalogue.load(self._paths)
        return (document(symbol) for path in self._paths for symbol in self._catalogue.symbols(path))
