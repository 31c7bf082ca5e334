"""A snapshot's source files, each read on its own."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property

from governance.code.facts import Facts
from governance.code.languages import BY_EXTENSION, language_of
from governance.code.normalise import source_or_nothing
from governance.code.paths import name_of
from governance.code.roles import LINKED, SKIPPED, SOURCE, TEST, Roles
from governance.code.store import WORTH_A_POOL, FactStore, Wanted
from governance.code.surfaces.catalog import Catalog, load_catalog
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot
from governance.settings import Settings
from governance.util.progress import Progress


class Sources:
    def __init__(
        self,
        snapshot: Snapshot,
        settings: Settings,
        cache: Cache,
        progress: Progress | None = None,
        frameworks: Catalog | None = None,
    ) -> None:
        self.snapshot = snapshot
        self.settings = settings
        self.cache = cache
        self.frameworks = frameworks or load_catalog(snapshot, cache)
        self.store = FactStore(snapshot, cache, settings.markers, self.frameworks, progress)
        self._digests: dict[str, str] = {}

    def of(self, snapshot: Snapshot) -> "Sources":
        """Return another snapshot's files, read with these settings and frameworks."""
        return Sources(snapshot, self.settings, self.cache, frameworks=self.frameworks)

    @cached_property
    def by_extension(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for path in self.snapshot.files:
            groups.setdefault(path.rpartition(".")[2], []).append(path)
        return groups

    @cached_property
    def without_extension(self) -> list[str]:
        paths = []
        for ending, group in self.by_extension.items():
            # The ending is a whole path if that has no dot, and holds a slash if the last dot is in a folder's name.
            if "/" in ending or ending in group:
                paths += group
        return paths

    @cached_property
    def attribute_files(self) -> list[str]:
        candidates = self.by_extension.get("gitattributes", ())
        return sorted(path for path in candidates if name_of(path) == ".gitattributes")

    @cached_property
    def roles(self) -> Roles:
        return Roles(self.snapshot, self.settings, self.attribute_files)

    def own_code(self) -> list[str]:
        """Return the product's source files, sorted: no tests, symlinks, or generated, vendored or excluded code."""
        found = []
        for extension in self.by_extension.keys() & BY_EXTENSION.keys():
            language = BY_EXTENSION[extension]
            if not language.grammar:
                continue
            for path in self.by_extension[extension]:
                if path == extension or path in self.snapshot.symlinks:
                    continue
                if self.roles.of(path, language) == SOURCE:
                    found.append(path)
        return sorted(found)

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        digests = self.snapshot.digests(paths)
        self._digests |= digests
        return digests

    def facts(self, path: str) -> Facts:
        """Return the facts of any path: none if it is not a source file of this snapshot."""
        if path not in self._digests:
            if path not in self.snapshot.files or path in self.snapshot.symlinks or not language_of(path):
                return Facts()
            self.digests([path])
        return self.store.get(Wanted(path, self._digests[path]))

    def parsing_ahead(self, paths: Collection[str]) -> AbstractContextManager[None]:
        """Start to parse the source files among a few paths on another core. Many are left to the pool."""
        wanted = []
        if len(paths) < WORTH_A_POOL:
            present = (path for path in paths if path in self.snapshot.files and path not in self.snapshot.symlinks)
            for path in present:
                language = language_of(path)
                role = self.roles.of(path, language) if language else SKIPPED
                if role in (*LINKED, TEST):
                    wanted.append(Wanted(path, self.digests([path])[path], markers_only=role == TEST))
        return self.store.parsing_ahead(wanted)

    def sources(self, paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        """Yield each path with the bytes that the offsets in its facts refer to."""
        return zip(paths, map(source_or_nothing, self.snapshot.read_all(paths)), strict=True)
