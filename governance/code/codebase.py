"""A snapshot's source files, linked. A checkpoint in the cache means that only changes cost time."""

import marshal
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from governance.code.languages import (
    BY_EXTENSION,
    Language,
    bundler_settings,
    dialect_of,
    language_by_name,
    language_of,
)
from governance.code.link import Linked, hashed, link, unlinked
from governance.code.paths import folder_of, join, name_of
from governance.code.resolve import Resolver
from governance.code.roles import LINKED, SKIPPED, SOURCE
from governance.code.sources import Sources
from governance.code.store import Wanted
from governance.code.surfaces.manifests import FrameworksInUse
from governance.code.surfaces.table import SurfaceTable
from governance.code.world import Binding, World, keys_of_change, keys_of_folders, names_of
from governance.repo.cache import Cache, key_of
from governance.repo.snapshot import UNFETCHED, Snapshot, WorkTree
from governance.util.encoding import NotText, decode
from governance.util.parallel import cores, in_forks

# Linking this many files again on each run costs about as much as saving a checkpoint once.
_WORTH_SAVING = 12
_WORTH_FORKING = 400
_MAX_LINKED_AT_ONCE = 1000
# Beyond these it is quicker to link everything than to find the files that a change affects.
_MAX_CHANGED_FILES = 50
_MAX_CHANGED_KEYS = 2000
_CONFIG_ENDINGS = ("json", "mod", "toml", "jsonc", "babelrc", "importmap", "html")


class _Checkpoint(NamedTuple):
    """The links that an earlier run saved."""

    #: Identifies the build files that it was linked with. None if nothing was saved.
    configs_key: str | None
    roles: dict[str, str]
    #: The fields of each file's `Linked`.
    rows: dict[str, tuple[Any, ...]]


def _load_checkpoint(cache: Cache, slot: str, fallback_slot: str) -> _Checkpoint:
    saved = cache.get("checkpoint", slot) or cache.get("checkpoint", fallback_slot)
    if not saved:
        return _Checkpoint(configs_key=None, roles={}, rows={})
    return _Checkpoint._make(saved)


class Codebase:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        settings, snapshot, cache = sources.settings, sources.snapshot, sources.cache
        attributes = list(snapshot.digests(sources.attribute_files).items())
        settings_key = key_of(settings.exclude, settings.tests, settings.markers, attributes, sources.frameworks.key)
        # With line-ending conversion, the work tree and git disagree about every file, so each has its own.
        if isinstance(snapshot, WorkTree):
            slot, fallback_slot = f"{settings_key} disk", f"{settings_key} git"
        else:
            slot, fallback_slot = f"{settings_key} git", f"{settings_key} disk"
        saved = _load_checkpoint(cache, slot, fallback_slot)

        #: The role of every file in a language that gov reads.
        self.roles: dict[str, str] = {}
        #: Symlinks with a source file's name that lead nowhere in the repository.
        self.dangling: list[str] = []
        self._families: set[str] = set()
        self._classify(saved.roles)
        self._digests = sources.digests(path for path, role in self.roles.items() if role != SKIPPED)
        self._configs = self._read_configs()
        self.frameworks = FrameworksInUse(sources, self._families)
        self.files: dict[str, Linked] = {path: Linked._make(row) for path, row in saved.rows.items()}

        configs_key = key_of(self._configs, self.frameworks.homes)
        touched = self._update(everything=configs_key != saved.configs_key)
        worth_saving = touched >= min(_WORTH_SAVING, len(self.files) // 10 + 1)
        if worth_saving and not sources.store.unsettled:
            rows = {path: tuple(linked) for path, linked in self.files.items()}
            checkpoint = _Checkpoint(configs_key=configs_key, roles=self.roles, rows=rows)
            cache.put("checkpoint", slot, tuple(checkpoint))

    @cached_property
    def resolver(self) -> Resolver:
        linkable = (path for path, role in self.roles.items() if role in LINKED)
        world = World(
            linkable, facts=self.sources.facts, declared=self._declared, configs=self._configs, binding_for=_binding_for
        )
        return Resolver(world)

    @cached_property
    def surfaces(self) -> SurfaceTable:
        wired = sorted(path for path, linked in self.files.items() if linked.wiring)
        return SurfaceTable(filter(None, (self.files[path].wiring for path in wired)))

    @cached_property
    def unfetched(self) -> set[str]:
        """The files whose content a partial clone, or Git LFS, has not fetched."""
        problem = (1, UNFETCHED.cause)
        in_lfs = {path for path, linked in self.files.items() if linked.problem == problem}
        return self.sources.snapshot.unfetched | in_lfs

    def changed_since(self, base: Snapshot) -> list[str]:
        """Return the files that gov reads and that are new or edited since a commit, sorted."""
        files, old_digests = self.files, base.files
        paths = files if base.unlike_index is None else base.unlike_index
        return sorted(path for path in paths if path in files and old_digests.get(path) != files[path].digest)

    def deleted_since(self, base: Snapshot) -> set[str]:
        """Return the files of a commit, of any kind, that are gone."""
        present = self.sources.snapshot.files
        paths = base.files if base.unlike_index is None else base.unlike_index
        return {path for path in paths if path not in present and path in base.files}

    def _declared(self, path: str) -> Iterable[str]:
        linked = self.files.get(path)
        if linked and linked.digest == self._digests[path]:
            return linked.declared.split()
        return names_of(self.sources.facts(path), _binding_for(path)).units

    def _classify(self, known: dict[str, str]) -> None:
        """Give each source file its role. `known` holds the roles that an earlier run found."""
        sources, snapshot = self.sources, self.sources.snapshot
        for extension in sorted(sources.by_extension.keys() & BY_EXTENSION.keys()):
            language = BY_EXTENSION[extension]
            self._families.add(language.family)
            for path in sources.by_extension[extension]:
                if path in snapshot.symlinks:
                    self._check_symlink(path, language)
                elif path != extension:
                    self.roles[path] = known.get(path) or sources.roles.of(path, language)
        self._families.discard("")
        # Each name that gives a language holds "file", as `Makefile` does. Testing that first saves a call per path.
        candidates = [path for path in snapshot.files if "file" in path]
        for path in candidates:
            if path in self.roles or path in snapshot.symlinks:
                continue
            named_language = language_by_name(path)
            if named_language:
                self.roles[path] = sources.roles.of(path, named_language)

    def _check_symlink(self, path: str, language: Language) -> None:
        snapshot = self.sources.snapshot
        target = join(folder_of(path), snapshot.read(path).decode(errors="surrogateescape"))
        if target not in snapshot.files and self.sources.roles.of(path, language) == SOURCE:
            self.dangling.append(path)

    def _read_configs(self) -> dict[str, dict[str, Any]]:
        """Return what each family's dialect keeps of the build files, by family and path."""
        by_extension = self.sources.by_extension
        candidates: list[str] = []
        for ending in _CONFIG_ENDINGS:
            candidates += by_extension.get(ending, ())
        candidates.sort()
        candidates += bundler_settings(by_extension)
        if not candidates:
            return {}

        configs = {}
        for family in sorted(self._families):
            family_configs = self._read_family_configs(family, candidates)
            if family_configs:
                configs[family] = family_configs
        return configs

    def _read_family_configs(self, family: str, candidates: list[str]) -> dict[str, Any]:
        sources = self.sources
        dialect = dialect_of(family)
        paths = [path for path in candidates if dialect.config_files.fullmatch(name_of(path))]
        digests = sources.snapshot.digests(path for path in paths if not sources.roles.is_skipped(path))
        keys = {path: f"{family} {name_of(path)} {digest}" for path, digest in digests.items()}
        known = sources.cache.get_all("config", keys.values())
        missing = [path for path, key in keys.items() if key not in known]
        for path, content in zip(missing, sources.snapshot.read_all(missing), strict=True):
            try:
                known[keys[path]] = dialect.configure(name_of(path), decode(content).clean)
            except NotText:
                known[keys[path]] = None
        sources.cache.put_all("config", {keys[path]: known[keys[path]] for path in missing})
        return {path: known[key] for path, key in keys.items() if known[key]}

    def _update(self, everything: bool) -> int:
        """Bring the saved links up to this snapshot, and return how many files that touched."""
        files, digests = self.files, self._digests
        changed = [path for path, digest in digests.items() if path not in files or files[path].digest != digest]
        removed = files.keys() - digests.keys()
        self._load_facts(changed)
        changed_keys = None if everything else self._changed_keys([*changed, *removed])
        for path in removed:
            del files[path]

        if changed_keys is None:
            stale = list(digests)
        elif changed_keys:
            stale = list({*changed, *self._depending_on(changed_keys)})
        else:
            stale = changed
        self._load_facts(stale)
        if len(stale) >= _WORTH_FORKING and len(stale) >= len(digests):
            self._link_in_forks(stale)
        else:
            for path in stale:
                files[path] = self._link(path)
        return len(stale) + len(removed)

    def _load_facts(self, paths: list[str]) -> None:
        wanted = [Wanted(path, self._digests[path], markers_only=self.roles[path] not in LINKED) for path in paths]
        self.sources.store.prepare(wanted)

    def _depending_on(self, keys: set[str]) -> list[str]:
        """Return the files whose linking asked about any of the keys."""
        hashes = hashed(keys)
        # This tests every hash against every file on each commit, and `map` keeps the inner loop out of Python.
        return [path for path, linked in self.files.items() if any(map(linked.keys.__contains__, hashes))]

    def _link_in_forks(self, paths: list[str]) -> None:
        """Link files on every core. All facts are in memory by now, so no fork touches the cache."""
        size = min(len(paths) // cores() + 1, _MAX_LINKED_AT_ONCE)
        # Neighbouring files stay in one batch, because they ask the same questions.
        batches = [paths[start : start + size] for start in range(0, len(paths), size)]
        for packed in in_forks(self._link_batch, batches):
            for path, row in marshal.loads(packed).items():
                self.files[path] = Linked._make(row)

    def _link_batch(self, paths: list[str]) -> bytes:
        """Return the packed links of some files. It then clears its memos, so memory does not grow with the project."""
        packed = marshal.dumps({path: tuple(self._link(path)) for path in paths})
        self.resolver.world.forget()
        self.sources.store.repack()
        return packed

    def _link(self, path: str) -> Linked:
        digest, role = self._digests[path], self.roles[path]
        if role not in LINKED:
            facts = self.sources.store.get(Wanted(path, digest, markers_only=True))
            return unlinked(digest, role, facts)
        return link(self.resolver, path, digest=digest, role=role, frameworks=self.frameworks)

    def _changed_keys(self, paths: list[str]) -> set[str] | None:
        """Return the keys that changes to these files affect, or None to link everything again.

        That is quicker after a large change, and necessary when the cache has lost a file's earlier facts.
        """
        files, sources = self.files, self.sources
        if len(paths) > max(_MAX_CHANGED_FILES, len(files) // 4):
            return None
        keys: set[str] = set()
        for path in paths:
            saved = files.get(path)
            role = saved.role if saved else self.roles[path]
            if role not in LINKED:
                continue
            old = None
            if saved:
                old = sources.store.remembered(Wanted(path, saved.digest))
                if old is None:
                    return None
            new = sources.facts(path) if path in self._digests else None
            keys |= keys_of_change(path, old, new, _binding_for(path))
        if files.keys() != self._digests.keys():
            before = (path for path, linked in files.items() if linked.role in LINKED)
            after = (path for path in self._digests if self.roles[path] in LINKED)
            keys |= keys_of_folders(before, after)
        if len(keys) >= _MAX_CHANGED_KEYS:
            return None
        return keys


def _binding_for(path: str) -> Binding:
    language = language_of(path)
    assert language
    return dialect_of(language.family).binding
