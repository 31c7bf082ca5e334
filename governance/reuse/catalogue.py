"""The definitions of some workspaces, on shards small enough that an edit costs little to index again."""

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

_FILES_PER_SHARD = 64


class Catalogue:
    """The searchable definitions of some workspaces. Nothing is parsed until shards or symbols are asked for."""

    def __init__(
        self,
        sources: Sources,
        workspace_of: Callable[[str], Workspace],
        workspaces: Collection[Workspace],
        progress: Progress | None = None,
    ) -> None:
        self._sources, self._progress = sources, progress
        self._symbols: dict[str, list[Symbol]] = {}
        by_workspace: dict[Workspace, list[str]] = {workspace: [] for workspace in sorted(workspaces)}
        for path in sources.own_code():
            by_workspace.get(workspace_of(path), []).append(path)
        self.paths = [path for paths in by_workspace.values() for path in paths]
        digests = sources.digests(self.paths)
        self._files: dict[str, list[str]] = {}
        for workspace, paths in by_workspace.items():
            # A power of two, so that files change shards only when their number doubles.
            count = 1 << (len(paths) // _FILES_PER_SHARD).bit_length()
            for path in paths:
                number = zlib.crc32(path.encode(errors="surrogatepass")) % count
                self._files.setdefault(f"symbols {workspace.name} {number}", []).append(path)
        self._fingerprints = {}
        for name, paths in self._files.items():
            self._fingerprints[name] = key_of([(path, digests[path]) for path in paths])
        saved = sources.cache.get_all("symbol counts", self._files)
        #: For each shard that is up to date, how many symbols each of its files has.
        self._counts: dict[str, list[int]] = {}
        for name, (fingerprint, counts) in saved.items():
            if fingerprint == self._fingerprints[name]:
                self._counts[name] = counts

    def unread(self) -> list[str]:
        """Return the files that the next search has to index first."""
        unread = []
        for name, paths in self._files.items():
            if name not in self._counts:
                unread += paths
        return unread

    def shards(self) -> list[Shard]:
        self.load(self.unread())
        fresh = {}
        shards = []
        for name, paths in self._files.items():
            fingerprint = self._fingerprints[name]
            if name not in self._counts:
                self._counts[name] = [len(self._symbols[path]) for path in paths]
                fresh[name] = (fingerprint, self._counts[name])
            shards.append(Shard(name, fingerprint, partial(_Documents, self, paths, self._counts[name])))
        if not self._sources.store.unsettled:
            self._sources.cache.put_all("symbol counts", fresh)
        return shards

    def load(self, paths: Sequence[str]) -> None:
        """Read the symbols of many files at once, which is much quicker than one by one."""
        if missing := [path for path in paths if path not in self._symbols]:
            for path, rows in derived(self._sources, missing, describe, self._progress).items():
                self._symbols[path] = [Symbol(path, *row) for row in rows]

    def symbols(self, path: str) -> list[Symbol]:
        self.load([path])
        return self._symbols[path]

    def find(self, key: str) -> Symbol:
        """Return the symbol behind a document's key."""
        path, name = place_of(key)
        return next(symbol for symbol in self.symbols(path) if symbol.symbol == name)


class _Documents(Sequence[SearchDocument]):
    """A shard's documents. A shortlist takes a few from each shard, and only their files are opened."""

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
