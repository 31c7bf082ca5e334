"""A snapshot's source files, linked. A checkpoint in the cache means that only changes cost time."""

import marshal
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from governance.code.languages import (
    BY_EXTENSION,
    Language,
    bundler_settings,
    dialect_of,
    language_by_name,
    language_of,
)
from governance.code.link import Linked, hashed, link, unlinked
from governance.code.paths import folder_of, join
from governance.code.resolve import Resolver
from governance.code.roles import LINKED, SKIPPED, SOURCE
from governance.code.sources import Sources
from governance.code.store import Wanted
from governance.code.surfaces.manifests import FrameworksInUse
from governance.code.surfaces.table import SurfaceTable
from governance.code.world import Binding, World, keys_of_change, keys_of_folders, names_of
from governance.repo.cache import key_of
from governance.repo.snapshot import WorkTree
from governance.util.encoding import NotText, decode
from governance.util.parallel import cores, in_forks

# Linking this many files again on each run costs about as much as saving a checkpoint once.
_WORTH_SAVING = 12
_WORTH_FORKING, _MAX_LINKED_AT_ONCE = 400, 1000
_CONFIG_ENDINGS = ("json", "mod", "toml", "jsonc", "babelrc", "importmap", "html")


class Codebase:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        settings, snapshot, cache = sources.settings, sources.snapshot, sources.cache
        attributes = list(snapshot.digests(sources.attribute_files).items())
        settings_key = key_of(settings.exclude, settings.tests, settings.markers, attributes, sources.frameworks.key)
        # With line-ending conversion, the work tree and git disagree about every file, so each has its own.
        slots = [f"{settings_key} disk", f"{settings_key} git"][:: 1 if isinstance(snapshot, WorkTree) else -1]
        saved: Any = cache.get("checkpoint", slots[0]) or cache.get("checkpoint", slots[1]) or ("", {}, {})
        saved_configs, saved_roles, saved_rows = saved

        #: The role of every file in a language that gov reads.
        self.roles: dict[str, str] = {}
        #: Symlinks with a source file's name that lead nowhere in the repository.
        self.dangling: list[str] = []
        self._classify(saved_roles)
        self._digests = sources.digests(path for path, role in self.roles.items() if role != SKIPPED)
        self._configs = self._read_configs()
        self.frameworks = FrameworksInUse(sources, self._families)
        self.files: dict[str, Linked] = {path: Linked._make(row) for path, row in saved_rows.items()}
        configs = key_of(self._configs, self.frameworks.homes)
        work = self._update(everything=configs != saved_configs)
        if work >= min(_WORTH_SAVING, len(self.files) // 10 + 1) and not sources.store.unsettled:
            rows = {path: tuple(linked) for path, linked in self.files.items()}
            cache.put("checkpoint", slots[0], (configs, self.roles, rows))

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

    def _declared(self, path: str) -> Iterable[str]:
        linked = self.files.get(path)
        if linked and linked.digest == self._digests[path]:
            return linked.declared.split()
        return names_of(self.sources.facts(path), _binding_for(path)).units

    def _classify(self, known: dict[str, str]) -> None:
        sources, snapshot = self.sources, self.sources.snapshot
        self._families: set[str] = set()
        for extension in sorted(sources.by_extension.keys() & BY_EXTENSION.keys()):
            language = BY_EXTENSION[extension]
            self._families.add(language.family)
            for path in sources.by_extension[extension]:
                if path in snapshot.symlinks:
                    self._check_symlink(path, language)
                elif path != extension:
                    self.roles[path] = known.get(path) or sources.roles.of(path, language)
        self._families.discard("")
        for path in [path for path in snapshot.files if "file" in path]:
            if path not in self.roles and path not in snapshot.symlinks and (named := language_by_name(path)):
                self.roles[path] = sources.roles.of(path, named)

    def _check_symlink(self, path: str, language: Language) -> None:
        snapshot = self.sources.snapshot
        target = join(folder_of(path), snapshot.read(path).decode(errors="surrogateescape"))
        if target not in snapshot.files and self.sources.roles.of(path, language) == SOURCE:
            self.dangling.append(path)

    def _read_configs(self) -> dict[str, dict[str, Any]]:
        sources = self.sources
        candidates = sorted(p for ending in _CONFIG_ENDINGS for p in sources.by_extension.get(ending, ()))
        candidates += bundler_settings(sources.by_extension)
        configs: dict[str, dict[str, Any]] = {}
        for family in sorted(self._families) if candidates else ():
            dialect = dialect_of(family)
            paths = [p for p in candidates if dialect.config_files.fullmatch(p.rpartition("/")[2])]
            digests = sources.snapshot.digests(p for p in paths if not sources.roles.is_skipped(p))
            keys = {path: f"{family} {path.rpartition('/')[2]} {digest}" for path, digest in digests.items()}
            known = sources.cache.get_all("config", keys.values())
            missing = [path for path, key in keys.items() if key not in known]
            for path, content in zip(missing, sources.snapshot.read_all(missing), strict=True):
                try:
                    known[keys[path]] = dialect.configure(path.rpartition("/")[2], decode(content).clean)
                except NotText:
                    known[keys[path]] = None
            sources.cache.put_all("config", {keys[path]: known[keys[path]] for path in missing})
            if found := {path: known[key] for path, key in keys.items() if known[key]}:
                configs[family] = found
        return configs

    def _update(self, everything: bool) -> int:
        """Bring the saved links up to this snapshot, and say how many files that touched."""
        files, digests, store = self.files, self._digests, self.sources.store
        changed = [p for p, digest in digests.items() if p not in files or files[p].digest != digest]
        removed = files.keys() - digests.keys()
        store.prepare([Wanted(path, digests[path], self.roles[path] not in LINKED) for path in changed])
        keys = None if everything else self._changed_keys([*changed, *removed])
        for path in removed:
            del files[path]
        if keys is None:
            stale = list(digests)
        else:
            wanted = hashed(keys)
            affected = (path for path, linked in files.items() if any(map(linked.keys.__contains__, wanted)))
            stale = list({*changed, *affected}) if wanted else changed
        store.prepare([Wanted(path, digests[path], self.roles[path] not in LINKED) for path in stale])
        if len(stale) < _WORTH_FORKING or len(stale) < len(digests):
            files.update((path, self._link(path)) for path in stale)
        else:
            # Every file's facts are in memory by now, so no fork touches the cache. Neighbours share answers.
            size = min(len(stale) // cores() + 1, _MAX_LINKED_AT_ONCE)
            parts = [stale[start : start + size] for start in range(0, len(stale), size)]
            for packed in in_forks(self._link_part, parts):
                files.update((path, Linked._make(row)) for path, row in marshal.loads(packed).items())
        return len(stale) + len(removed)

    def _link_part(self, paths: list[str]) -> bytes:
        """Lets go of its answers afterwards, so that memory does not grow with the repository."""
        packed = marshal.dumps({path: tuple(self._link(path)) for path in paths})
        self.resolver.world.forget()
        self.sources.store.repack()
        return packed

    def _link(self, path: str) -> Linked:
        digest, role = self._digests[path], self.roles[path]
        if role not in LINKED:
            return unlinked(digest, role, self.sources.store.get(Wanted(path, digest, True)))
        return link(self.resolver, path, digest, role, self.frameworks)

    def _changed_keys(self, paths: list[str]) -> set[str] | None:
        """None if it is quicker, or necessary, to link everything again."""
        files, sources = self.files, self.sources
        if len(paths) > max(50, len(files) // 4):
            return None
        keys: set[str] = set()
        for path in paths:
            saved = files.get(path)
            if (saved.role if saved else self.roles[path]) not in LINKED:
                continue
            old = sources.store.remembered(Wanted(path, saved.digest)) if saved else None
            if saved and old is None:
                return None
            new = sources.facts(path) if path in self._digests else None
            keys |= keys_of_change(path, old, new, _binding_for(path))
        if files.keys() != self._digests.keys():
            before = (path for path, linked in files.items() if linked.role in LINKED)
            keys |= keys_of_folders(before, (path for path in self._digests if self.roles[path] in LINKED))
        return keys if len(keys) < 2000 else None


def _binding_for(path: str) -> Binding:
    language = language_of(path)
    assert language
    return dialect_of(language.family).binding
